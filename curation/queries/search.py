"""Search as you type. Each process keeps a project's labels as one string, which it scans in under a millisecond."""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, chain, islice
from uuid import UUID

from django.db.models import OuterRef, Q, Subquery

from curation.models import Concept, Label
from curation.queries.layers import Layer, live_edges
from pipeline.terms.keys import fold, singular

_MOST_MATCHES = 8
_MOST_OF_A_KIND = 25


def search(layer: Layer, text: str, retired: bool = False) -> list[Concept]:
    """Concepts with these letters in a label, whatever the case or accents: whole labels, then starts, then any."""
    wanted = " ".join(fold(text).split())
    if not wanted:
        return []
    index = _index(layer.project.pk, layer.project.labels_stamp)
    closeness: dict[int, int] = {}
    for place, pattern in enumerate((f"\n{wanted}\n", f"\n{singular(wanted)}\n", f"\n{wanted}", f" {wanted}", wanted)):
        for concept in islice(index.find(pattern), _MOST_OF_A_KIND if len(closeness) < _MOST_MATCHES else 0):
            closeness.setdefault(concept, place)
    # Its parent tells a concept from its homonyms.
    under = Subquery(live_edges(layer.relation).filter(child=OuterRef("pk")).values("parent__label")[:1])
    concepts = layer.placing(Concept.objects.filter(pk__in=closeness)).annotate(under=under)
    found = [e for e in concepts if e.visible or (retired and e.retired)]
    found.sort(
        key=lambda each: (
            not each.visible,
            closeness[each.pk],
            each.folded != wanted,
            -each.below,
            len(each.folded),
            each.folded,
        )
    )
    return found[:_MOST_MATCHES]


class _Index:
    def __init__(self, labels: list[tuple[str, int]]) -> None:
        labels.sort(key=lambda each: len(each[0]))
        self._text = "".join(f"\n{label}" for label, _ in labels) + "\n"
        self._ends = list(accumulate(len(label) + 1 for label, _ in labels))
        self._concepts = [concept for _, concept in labels]

    def find(self, pattern: str) -> Iterator[int]:
        """The concepts of the labels that have it, the shortest first."""
        at = self._text.find(pattern)
        while at >= 0:
            line = bisect(self._ends, at)
            yield self._concepts[line]
            at = self._text.find(pattern, self._ends[line])


@lru_cache(maxsize=8)
def _index(project_id: int, stamp: UUID) -> _Index:
    concepts = Concept.objects.filter(Q(visible=True) | Q(retired__gt=""), project=project_id)
    labels = Label.objects.filter(concept__project=project_id, concept__visible=True)
    return _Index(list(chain(concepts.values_list("folded", "pk"), labels.values_list("folded", "concept"))))
