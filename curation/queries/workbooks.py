from collections import defaultdict
from collections.abc import Iterator

from curation.formats.vocabulary import short_digest
from curation.models import LIVE, Concept, Edge, Evidence
from curation.queries.cards import best_quotations
from curation.queries.hierarchy import branches
from curation.queries.layers import Layer, described_edges
from pipeline import limits
from pipeline.corpus.documents import Credit
from pipeline.errors import UserError

_EDGES_AT_ONCE = 400


def row_key(edge: Edge) -> str:
    """It names the edge, and the versions of it and its child that were sent. Ids alone would fit any site."""
    return f"{short_digest(edge.child.iri)}-{edge.pk}-{edge.version}-{edge.child.version}"


def branch_rows(layer: Layer, head: Concept) -> Iterator[tuple[str, ...]]:
    """The live edges below a concept, each before those below its child."""
    found = described_edges().filter(
        parent__in=branches([head.pk], layer.relation), relation=layer.relation, state__in=LIVE
    )
    below = defaultdict(list)
    for edge in found.order_by("-child_folded", "pk")[: limits.EDGES_AT_ONCE + 1]:
        below[edge.parent_id].append(edge)
    if not 0 < sum(map(len, below.values())) <= limits.EDGES_AT_ONCE:
        raise UserError(
            f"A workbook takes a branch of from 1 to {limits.EDGES_AT_ONCE:,} edges. Choose another concept."
        )
    edges, pending = [], below.pop(head.pk)
    while pending:
        edges.append(pending.pop())
        pending += below.pop(edges[-1].child_id, [])
    for start in range(0, len(edges), _EDGES_AT_ONCE):
        some = edges[start : start + _EDGES_AT_ONCE]
        for edge, evidence in zip(some, best_quotations(layer, some), strict=True):
            yield edge.child.label, edge.parent.label, _quotation(evidence), edge.state, *[""] * 5, row_key(edge)


def _quotation(evidence: Evidence | None) -> str:
    if evidence is None:
        return ""
    text = evidence.quotation if evidence.parent_id else f"(Context only) {evidence.quotation}"
    credit = getattr(evidence, "credit", None)
    return Credit(**credit).after(text) if credit else text
