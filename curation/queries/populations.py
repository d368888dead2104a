"""What a study can draw from: the edges of a run, or the templates of a pivot."""

from collections.abc import Sequence
from dataclasses import dataclass

from curation.models import Evidence, Pivot, Run, Strata
from curation.queries.entailment import findings, with_examples
from curation.queries.runs import run_edges, run_hierarchy
from pipeline.evaluation.hierarchy import matching_key
from pipeline.evaluation.sampling import confidence_band, depth_band
from pipeline.proposal import Basis

# The keys of a child and a parent, or of a template and its pivot. They are the same in every run and every database.
Pair = tuple[str, str]


@dataclass(frozen=True)
class Member:
    """What an item copies, and then what its draw does."""

    child: str
    parent: str
    edge_id: int | None = None
    template_id: int | None = None
    quotation: str = ""
    terms: tuple[int, int] = (0, 0)
    stratum: str = "all"
    depth: int = 0
    confidence: float = 0
    basis: str = ""
    rank: int = 0


@dataclass(frozen=True, eq=False)
class Population:
    name: str
    members: dict[Pair, Member]
    run: Run | None = None


def edges_of(run: Run, keys: dict[int, str], strata: str) -> Population:
    edges = run_edges(run)
    depths = run_hierarchy(run, edges).depths
    members = {}
    # What people had accepted before the run is not its work.
    for edge in (each for each in edges if each.basis != Basis.DECIDED):
        depth = depths[matching_key(edge.parent)] + 1
        bands: dict[str, str] = {
            Strata.DEPTH: depth_band(depth),
            Strata.CONFIDENCE: confidence_band(edge.confidence),
            Strata.EVIDENCE: edge.basis,
        }
        members[keys[edge.child_term], keys[edge.parent_term]] = Member(
            edge.child,
            edge.parent,
            edge.edge_id,
            terms=(edge.child_term, edge.parent_term),
            stratum=bands.get(strata, "all"),
            depth=depth,
            confidence=edge.confidence,
            basis=edge.basis,
        )
    return Population(f"Run {run.number}", members, run)


def templates_of(pivot: Pivot) -> Population:
    """Those that the method found, whatever has been decided, and not those that only a decision keeps listed."""
    rows = findings(pivot).filter(rank__lte=pivot.found).select_related("template")
    members = {
        (each.template.key, pivot.key): Member(
            each.wording, pivot.wording, None, each.template_id, each.examples[0].quotation, rank=each.rank
        )
        for each in with_examples(rows, 1)
    }
    return Population(pivot.wording[:200], members)


def quotations(runs: Sequence[Run], members: Sequence[Member]) -> list[str]:
    """One sentence for each, supporting it or else showing its child: their number would hint at confidence."""
    rows = Evidence.objects.filter(run__in=runs, child__in=[each.terms[0] for each in members]).order_by("-pk")
    found: dict[tuple[int, int | None], str]
    found = {(child, parent): text for child, parent, text in rows.values_list("child", "parent", "quotation")}
    return [each.quotation or found.get(each.terms) or found.get((each.terms[0], None), "") for each in members]
