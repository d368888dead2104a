"""Pivots and their templates, as they stand."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet

from curation.models import JobState, Pivot, Project
from curation.models.entailment import Finding, Standing, Statement
from curation.queries.corpus import own_documents
from pipeline.entailment.indexing import corpus_digest


def corpus_documents(project: Project) -> dict[str, int]:
    """The ids of the documents that a pivot would read, by digest."""
    return dict(own_documents(project).filter(withdrawn=False).values_list("digest", "pk"))


def current_corpus(project: Project) -> str:
    return corpus_digest(corpus_documents(project))


def learned_pivots(project: Project) -> QuerySet[Pivot]:
    """The latest finished learning of each pivot, which is the one on show."""
    finished = project.pivots.filter(state=JobState.FINISHED).exclude(key="")
    latest = finished.values("key").annotate(latest=Max("pk")).values("latest")
    return project.pivots.filter(pk__in=latest).order_by("verb", "pk")


def on_show(pivot: Pivot) -> Pivot:
    """The pivot, or the later learning that has replaced it."""
    later = learned_pivots(pivot.project).filter(key=pivot.key) if pivot.state == JobState.FINISHED else None
    return (later is not None and later.first()) or pivot


def with_tallies(pivots: QuerySet[Pivot]) -> QuerySet:
    states = {state: Count("findings", filter=Q(findings__template__state=state)) for state in Standing.values}
    return pivots.annotate(**states)


def findings(pivot: Pivot) -> QuerySet:
    """The pivot's templates, best first, each with its `state`. There are none until it has finished."""
    rows = Finding.objects.filter(pivot=pivot, pivot__state=JobState.FINISHED, template__isnull=False)
    return rows.annotate(state=F("template__state")).order_by("rank")


def quoted() -> QuerySet:
    return Statement.objects.annotate(document_name=F("document__name")).order_by("position")


def with_examples(rows: Iterable[Any], count: int = 2) -> list[Any]:
    """Gives each finding its first `examples`."""
    examples: dict[Any, list[Statement]] = {row: [] for row in rows}
    by_id = {row.pk: listed for row, listed in examples.items()}
    for statement in quoted().filter(finding__in=by_id, position__lt=count):
        by_id[statement.finding_id].append(statement)
    for row, listed in examples.items():
        row.examples = listed
    return list(examples)
