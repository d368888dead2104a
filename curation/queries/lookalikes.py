from django.db.models import Q, QuerySet

from curation.models import Concept, Lookalike


def still_open(lookalikes: QuerySet[Lookalike]) -> QuerySet[Lookalike]:
    pairs = lookalikes.filter(distinct=False, first__visible=True, second__visible=True)
    return pairs.select_related("first", "second").order_by("-likeness", "pk")


def twins_of(concept: Concept) -> list[Concept]:
    pairs = still_open(Lookalike.objects.filter(Q(first=concept) | Q(second=concept)))[:3]
    return [each.second if each.first == concept else each.first for each in pairs]
