"""After a run or an import has made edges live in bulk: setting aside those that break the rules."""

import networkx as nx
from django.db.models import Exists, F, OuterRef

from curation.actions.integrity import related_in_line
from curation.models import LIVE, Edge, Import, Project, Related, State
from curation.queries.layers import Layer, live_edges


def hold_loops(layer: Layer, imported: Import | None = None) -> None:
    """A proposal gives way first, and then an edge of the import. What a person accepted never does."""
    # Only an edge whose child has children can lie on a loop.
    inner = layer.edges.filter(Exists(live_edges(layer.relation).filter(parent=OuterRef("child"))), state__in=LIVE)
    graph = nx.DiGraph((edge.child_id, edge.parent_id, {"edge": edge}) for edge in inner.order_by("pk"))
    for members in nx.strongly_connected_components(graph):
        tangle = graph.subgraph(members).copy() if len(members) > 1 else None
        while tangle and not nx.is_directed_acyclic_graph(tangle):
            loop = [tangle.edges[pair]["edge"] for pair in nx.find_cycle(tangle)]
            weakest = _hold_weakest(_proposals(loop) or [e for e in loop if imported and e.imported_id == imported.pk])
            tangle.remove_edge(weakest.child_id, weakest.parent_id)


def hold_clashes(project: Project) -> None:
    """A clash of a related link with accepted edges alone is left for the quality checks."""
    links = Related.objects.filter(first__project=project)
    while paths := [proposals for path in related_in_line(links) if (proposals := _proposals(path))]:
        for proposals in paths:
            _hold_weakest(proposals)


def _proposals(edges: list[Edge]) -> list[Edge]:
    return [edge for edge in edges if edge.state == State.PROPOSED]


def _hold_weakest(edges: list[Edge]) -> Edge:
    weakest = min(edges, key=lambda edge: edge.confidence or 0)
    Edge.objects.filter(pk=weakest.pk).update(state=State.HELD, version=F("version") + 1)
    return weakest
