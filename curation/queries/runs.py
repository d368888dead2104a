"""What a finished run proposed, whatever has been decided since."""

from dataclasses import dataclass

from django.db.models import QuerySet

from curation.models import Evidence, JobState, Project, Relation, Run, RunKind
from pipeline.corpus.readers.failures import naming
from pipeline.evaluation.hierarchy import Hierarchy
from pipeline.proposal import Basis, Origin


@dataclass(frozen=True)
class RunEdge:
    child_term: int
    parent_term: int
    child: str
    parent: str
    confidence: float
    basis: str
    edge_id: int | None


@dataclass(frozen=True)
class Structure:
    """The paper's table 6. The noisy graph has every initial term, and every edge that a kept definition gave."""

    initial_terms: int
    placed_terms: int
    noisy_nodes: int
    noisy_edges: int
    definitions: int


def supporting(evidence: QuerySet[Evidence]) -> QuerySet[Evidence]:
    """Without context, and without the definitions that the domain filter set aside."""
    return evidence.filter(parent__isnull=False).exclude(basis=Basis.OFF_DOMAIN)


def finished_runs(project: Project) -> QuerySet[Run]:
    """Those that studies and comparisons can use, which speak of is-a edges."""
    return (
        project.runs.filter(state=JobState.FINISHED, kind=RunKind.TAXONOMY, relation=Relation.IS_A)
        .defer("terminology")
        .order_by("-number")
    )


def run_edges(run: Run) -> list[RunEdge]:
    labels = dict(run.terms.values_list("term", "label"))
    rows = run.candidates.filter(chosen__in=[True]).values_list("child", "parent", "confidence", "basis", "edge")
    return [RunEdge(row[0], row[1], labels[row[0]], labels[row[1]], *row[2:]) for row in rows]


def run_hierarchy(run: Run, edges: list[RunEdge] | None = None) -> Hierarchy:
    with naming(f"Run {run.number}"):
        return Hierarchy.from_labels((edge.child, edge.parent) for edge in edges or run_edges(run))


def structure(run: Run) -> Structure:
    edges = run_edges(run)
    initial = set(run.terms.exclude(origin=Origin.HYPERNYM).values_list("term", flat=True))
    kept = supporting(run.evidence.all())
    rows = list(kept.values_list("child", "parent", "document", "start"))
    return Structure(
        initial_terms=len(initial),
        placed_terms=len(initial & {end for edge in edges for end in (edge.child_term, edge.parent_term)}),
        noisy_nodes=len(initial | {end for row in rows for end in row[:2]}),
        noisy_edges=len({row[:2] for row in rows}),
        definitions=len({(child, document, start) for child, _, document, start in rows}),
    )
