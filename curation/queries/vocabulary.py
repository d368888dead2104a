"""A project's draft as a plain vocabulary."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

from django.db.models import Q, QuerySet

from curation.formats import vocabulary as plain
from curation.models import (
    LIVE,
    Concept,
    Edge,
    Label,
    Mapping,
    Note,
    Project,
    Related,
    Relation,
    Retirement,
    State,
    Term,
)
from curation.models.web import WikiPage
from curation.queries.evidence import by_concept, current_evidence, earlier_evidence
from curation.queries.layers import Layer
from curation.queries.moments import one_moment
from curation.queries.runs import supporting
from curation.queries.web import note_credits
from pipeline.corpus.documents import Credit
from pipeline.processes import collector_paused

T = TypeVar("T")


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


@collector_paused()
def draft(project: Project, scope: Scope) -> plain.Vocabulary:
    """A concept with no definition of its own takes the first quotation behind an accepted edge."""
    with one_moment():
        project = Project.objects.get(pk=project.pk)
        # Others may be using the IRI of a concept that was released or imported, so it never just goes.
        is_known = Q(retired=Retirement.DEPRECATED) | Q(released=True) | Q(imported__isnull=False)
        shown = _concepts(project, scope) | project.concepts.filter(is_known, retired__gt="")
        concepts = sorted(
            shown.values_list("folded", "iri", "pk", "label", "language", "retired", "retirement", "replacement")
        )
        moments = dict(project.change_sets.values_list("pk", "at"))
        edges = list(
            _edges(project, scope).values_list("child", "parent", "relation", "state", "confidence", "decision")
        )
        pages = WikiPage.objects.filter(document__project=project)
        credits = {document: Credit(**credit) for document, credit in pages.values_list("document", "credit")}
        quotes = {relation: _quotes(Layer(project, relation), credits) for relation in Relation.values}
        own = {"concept__project": project}
        labels = _grouped(Label.objects.filter(**own).values_list("concept", "kind", "text", "language"), plain.Label)
        notes = _grouped(_notes(project), plain.Note)
        mappings = _grouped(Mapping.objects.filter(**own).values_list("concept", "kind", "iri"), plain.Mapping)
        related = list(Related.objects.filter(first__project=project).values_list("first", "second"))
        schemes, extras = _extras(project)
    iris = {row[2]: row[1] for row in concepts}
    edges.sort(key=lambda edge: (iris[edge[0]], iris[edge[1]], edge[2]))
    for child, parent, relation, state, *_ in edges:
        quoted = (
            quotes[relation].get((child, parent)) if state == State.ACCEPTED and relation == Relation.IS_A else None
        )
        if quoted and not any(note.kind == Note.Kind.DEFINITION for note in notes.get(child, ())):
            notes[child] = (
                plain.Note("definition", quoted[0].text, project.language, quoted[0].document),
                *notes.get(child, ()),
            )
    links = _grouped(((a, iris[b]) for pair in related for a, b in (pair, pair[::-1]) if b in iris), str)
    cited = {quote.document for edge in edges for quote in quotes[edge[2]].get(edge[:2], ())} if credits else set()
    cited |= {note.source for pk in iris for note in notes.get(pk, ())}
    return plain.Vocabulary(
        project.base_iri,
        project.title,
        [
            plain.Concept(
                iri,
                label,
                labels.get(pk, ()),
                notes.get(pk, ()),
                links.get(pk, ()),
                mappings.get(pk, ()),
                deprecation=plain.Deprecation(moments.get(retirement), iris.get(replacement)) if retired else None,
                language=language,
                schemes=schemes.get(pk, ()),
                extras=extras.get(pk, ""),
            )
            for _, iri, pk, label, language, retired, retirement, replacement in concepts
        ],
        [
            plain.Edge(
                iris[child],
                iris[parent],
                state,
                confidence,
                tuple(quotes[relation].get((child, parent), ())),
                moments.get(decision),
                relation,
            )
            for child, parent, relation, state, confidence, decision in edges
        ],
        project.language,
        project.description,
        project.licence,
        project.scheme_iri,
        extras.get(None, ""),
        credits={each.citation: each for _, each in sorted(credits.items()) if each.citation in cited},
    )


def _notes(project: Project) -> Iterator[tuple]:
    notes = Note.objects.filter(concept__project=project)
    credit_of = note_credits(project, notes.values_list("source", flat=True))
    for concept, kind, text, language, source in notes.values_list("concept", "kind", "text", "language", "source"):
        credit = credit_of(source, text) if source else None
        yield concept, kind, text, language, credit.citation if credit else source


def _extras(project: Project) -> tuple[dict[int, tuple[str, ...]], dict[int | None, str]]:
    """Each concept's schemes and unmodelled statements, from the latest import that had it. All imports' others."""
    schemes, statements = {}, defaultdict[int | None, str](str)
    for concept, iris, text in project.extras.order_by("pk").values_list("concept", "schemes", "statements"):
        schemes[concept] = tuple(iris.split())
        statements[concept] = text if concept else statements[None] + text
    statements[None] = "".join(f"{line}\n" for line in dict.fromkeys(statements[None].split("\n")) if line)
    return schemes, statements


def _edges(project: Project, scope: Scope) -> QuerySet[Edge]:
    return project.edges.filter(state__in=LIVE if scope is Scope.LIVE else [State.ACCEPTED])


def _concepts(project: Project, scope: Scope) -> QuerySet[Concept]:
    if scope is Scope.LIVE:
        return project.concepts.filter(visible=True)
    edges = _edges(project, scope)
    is_vouched_for = (
        Q(imported__isnull=False) | Q(released=True) | Q(Q(is_top=True) | Q(is_top_whole=True), curated=True)
    )
    return project.concepts.filter(
        is_vouched_for | Q(pk__in=edges.values("child")) | Q(pk__in=edges.values("parent")), visible=True
    )


def _quotes(layer: Layer, credits: dict[int, Credit]) -> dict[tuple[int, int], list[plain.Quote]]:
    """People's, and then the latest run's or, for an accepted edge, those of the last run that had any."""
    accepted = Term.objects.filter(concepts__in=layer.edges.filter(state=State.ACCEPTED).values("child"))
    by_run: dict[tuple[int, int], dict[int, list[plain.Quote]]] = defaultdict(lambda: defaultdict(list))
    for evidence in (current_evidence(layer), earlier_evidence(layer).filter(child__in=accepted)):
        rows = by_concept(supporting(evidence).filter(document__withdrawn=False, child__project=layer.project))
        for run, child, parent, text, document, name in rows.order_by("pk").values_list(
            "run", "narrower", "broader", "quotation", "document", "document__name"
        ):
            source = credits[document].citation if document in credits else name
            by_run[child, parent][run or 0].append(plain.Quote(text, source))
    return {pair: [*runs.pop(0, ()), *runs.get(max(runs, default=0), ())] for pair, runs in by_run.items()}


def _grouped(rows: Iterable[tuple], make: Callable[..., T]) -> dict[int, tuple[T, ...]]:
    """Rows that start with a concept's id, as that concept's values, in an order that no database changes."""
    return {concept: tuple(make(*row[1:]) for row in own) for concept, own in groupby(sorted(rows), itemgetter(0))}
