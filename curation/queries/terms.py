from django.db.models import F, FilteredRelation, Q, QuerySet
from django.db.models.functions import Coalesce

from curation.models import Project, Term
from pipeline.proposal import Origin
from pipeline.terms.keys import fold, term_key

FILTERS = {"used": "In use", "given": "Added by you", "struck": "Struck out"}


def listed_terms(project: Project, show: str = "used", text: str = "") -> QuerySet[Term]:
    """The terms that the next run starts from, as far as that is known, with the figures of the latest run."""
    terms = project.terms.annotate(
        latest=FilteredRelation("in_runs", condition=Q(in_runs__run=project.term_run_id or 0))
    )
    used = Q(given=True) | Q(is_root=True)
    if not project.only_given_terms:
        used |= Q(latest__origin__in=[Origin.EXTRACTED, Origin.DEFINED, Origin.KEPT])
    wanted = {"given": Q(given=True, struck=False), "struck": Q(struck=True)}.get(show, used & Q(struck=False))
    if text.strip():
        wanted &= Q(key__contains=term_key(text) or text) | Q(key__contains=fold(text.strip()))
    return (
        terms.filter(wanted)
        .annotate(
            score=Coalesce("latest__score", 0.0), frequency=F("latest__frequency"), variants=F("latest__variants")
        )
        .order_by("-score", "key")
    )
