"""A project's draft as a plain vocabulary."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum

from django.db import connection
from django.db.models import Q, QuerySet

from curation.formats import vocabulary as plain
from curation.models import LIVE, Concept, Edge, Evidence, Label, Project, Relation, State, Term
from curation.queries.layers import Layer
from curation.queries.review import earlier_evidence
from curation.queries.runs import supporting


class Scope(StrEnum):
    ACCEPTED = "accepted"
    LIVE = "live"


@dataclass(frozen=True)
class Contents:
    concepts: int
    edges: int
    unreviewed: int
    parentless: int


def contents(project: Project, scope: Scope) -> Contents:
    edges, concepts = _edges(project, scope), _concepts(project, scope).count()
    placed = edges.values("child").distinct().count()
    return Contents(concepts, edges.count(), edges.filter(state=State.PROPOSED).count(), concepts - placed)


def draft(project: Project, scope: Scope) -> plain.Vocabulary:
    """A concept's definition is the first quotation behind an accepted edge: an expert has read that one."""
    with _one_moment():
        project = Project.objects.get(pk=project.pk)
        concepts = sorted(_concepts(project, scope).values_list("folded", "iri", "label", "pk"))
        edges = list(
            _edges(project, scope).values_list("child", "parent", "relation", "state", "confidence", "decision__at")
        )
        quotes = {relation: _quotes(Layer(project, relation)) for relation in Relation.values}
        labels = defaultdict(list)
        rows = Label.objects.filter(concept__project=project).values_list("concept", "kind", "text", "language")
        for concept, kind, text, language in sorted(rows):
            labels[concept].append((kind, plain.Text(text, language)))
    iris = {pk: iri for _, iri, _, pk in concepts}
    edges.sort(key=lambda edge: (iris[edge[0]], iris[edge[1]], edge[2]))
    definitions = {
        child: quotes[relation][child, parent][0]
        for child, parent, relation, state, *_ in edges
        if state == State.ACCEPTED and relation == Relation.IS_A and (child, parent) in quotes[relation]
    }
    return plain.Vocabulary(
        project.base_iri,
        project.title,
        [plain.Concept(iri, label, tuple(labels.get(pk, ())), definitions.get(pk)) for _, iri, label, pk in concepts],
        [
            plain.Edge(
                iris[child],
                iris[parent],
                state,
                confidence,
                tuple(quotes[relation].get((child, parent), ())),
                decided,
                relation,
            )
            for child, parent, relation, state, confidence, decided in edges
        ],
        project.language,
        project.description,
        project.licence,
    )


def _edges(project: Project, scope: Scope) -> QuerySet[Edge]:
    return project.edges.filter(state__in=LIVE if scope is Scope.LIVE else [State.ACCEPTED])


def _concepts(project: Project, scope: Scope) -> QuerySet[Concept]:
    if scope is Scope.LIVE:
        return project.concepts.filter(visible=True)
    edges = _edges(project, scope)
    return project.concepts.filter(Q(pk__in=edges.values("child")) | Q(pk__in=edges.values("parent")))


def _quotes(layer: Layer) -> dict[tuple[int, int], list[plain.Quote]]:
    """The latest run's, or else for an accepted edge those of the last run that had any. None is withdrawn."""
    latest = supporting(Evidence.objects.filter(run=layer.run_id))
    accepted = Term.objects.filter(concepts__in=layer.edges.filter(state=State.ACCEPTED).values("child"))
    by_run: dict[tuple[int, int], dict[int, list[plain.Quote]]] = defaultdict(lambda: defaultdict(list))
    for evidence in (latest, earlier_evidence(layer).filter(child__in=accepted)):
        rows = evidence.filter(document__withdrawn=False).order_by("pk")
        for run, child, parent, text, document in rows.values_list(
            "run", "child__concepts", "parent__concepts", "quotation", "document__name"
        ):
            by_run[child, parent][run].append(plain.Quote(text, document))
    return {pair: quotes[max(quotes)] for pair, quotes in by_run.items()}


@contextmanager
def _one_moment() -> Iterator[None]:
    """Read from one snapshot while people go on deciding. Django's own transactions would take SQLite's write lock."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
