"""Live edges make no cycle, and never put a concept below one that it is related to (SKOS, S27).

Whatever makes an edge live asks here first.
"""

from collections.abc import Collection

import networkx as nx
from django.db.models import QuerySet

from curation.actions.changes import Changes
from curation.models import Edge, Related, Relation, State
from curation.queries.hierarchy import Upwards, ancestry, branches, edges_above, labels_of, related_to
from pipeline import limits
from pipeline.errors import UserError


class WouldLoop(UserError):
    """`to_hold` are unreviewed proposals whose setting aside would break every loop; empty if none would."""

    def __init__(self, path: list[str], to_hold: list[Edge]) -> None:
        chain = " → ".join([path[-1], *path])
        super().__init__(f"That would make a loop: {chain}. Each is narrower than the next.")
        self.to_hold = to_hold


class WouldClash(UserError):
    def __init__(self, lower: int, upper: int) -> None:
        labels = labels_of([lower, upper])
        super().__init__(
            f"“{labels[lower]}” can't be both below “{labels[upper]}” and related to it. Remove one of the two."
        )


class TooDeep(UserError):
    pass


def admit(changes: Changes, edge: Edge, *, hold: bool = False) -> None:
    """Refuse an edge that may not become live. If asked, first hold the proposals through which it would loop."""
    upwards = Upwards([edge.parent_id], edge.relation)
    to_hold: list[Edge] = []
    first = upwards.paths(edge.parent_id).get(edge.child_id)
    while path := (above := upwards.paths(edge.parent_id, to_hold)).get(edge.child_id):
        proposals = [each for each in path if each.state == State.PROPOSED]
        if not proposals:
            first, to_hold = path, []
            break
        to_hold.append(min(proposals, key=lambda each: each.confidence or 0))
    if first and not (hold and to_hold):
        concepts = [edge.parent_id, *(each.parent_id for each in first)]
        labels = labels_of(concepts)
        raise WouldLoop([labels[concept] for concept in concepts], to_hold)
    if max(map(len, above.values())) + 2 > limits.HIERARCHY_DEPTH:
        raise TooDeep(f"A hierarchy can have {limits.HIERARCHY_DEPTH} levels, and that would make one more.")
    changes.update_all(to_hold, state=State.HELD, decision_id=changes.record.pk)
    if edge.relation == Relation.IS_A:
        _refuse_related_below(edge.child_id, above.keys())


def _refuse_related_below(child_id: int, ancestors: Collection[int]) -> None:
    links = related_to(list(ancestors)).values_list("first", "second")
    pairs = [(lower, upper) for link in links for lower, upper in (link, link[::-1]) if upper in ancestors]
    upwards = Upwards({lower for lower, _ in pairs}, Relation.IS_A)
    for lower, upper in pairs:
        if child_id in upwards.paths(lower):
            raise WouldClash(lower, upper)


def refuse_if_unsound(edges: Collection[Edge]) -> None:
    """Check edges that have been made live already. For many, this is far quicker than admitting each."""
    for relation in {edge.relation for edge in edges}:
        above = edges_above({edge.child_id for edge in edges if edge.relation == relation}, relation)
        graph = nx.DiGraph((edge.child_id, edge.parent_id) for edge in above)
        if not nx.is_directed_acyclic_graph(graph):
            loop = [child for child, _ in nx.find_cycle(graph)]
            labels = labels_of(loop)
            raise WouldLoop([labels[concept] for concept in loop], [])
        for path in related_in_line(related_to(list(graph))) if relation == Relation.IS_A else ():
            # An import may have brought a clash, which is no fault of these edges.
            if not set(path).isdisjoint(edges):
                raise WouldClash(path[0].child_id, path[-1].parent_id)


def related_in_line(links: QuerySet[Related]) -> list[list[Edge]]:
    """For each link whose one end lies below the other, a path up."""
    ends = [pair for link in links.values_list("first", "second") for pair in (link, link[::-1])]
    upwards = Upwards({lower for lower, _ in ends}, Relation.IS_A)
    return [path for lower, upper in ends if (path := upwards.paths(lower).get(upper))]


def refuse_related_in_line(one: int, other: int) -> None:
    for lower, upper in ((one, other), (other, one)):
        if upper in ancestry(lower):
            raise WouldClash(lower, upper)


def propose_or_hold(changes: Changes, edge: Edge) -> None:
    try:
        admit(changes, edge)
        changes.update(edge, state=State.PROPOSED, decision_id=None)
    except (WouldLoop, WouldClash, TooDeep):
        changes.update(edge, state=State.HELD, decision_id=None)


def requeue_superseded(changes: Changes, relation: str, below: Collection[int] | None = None) -> None:
    """An edge was set aside as implied by a more specific path. If that path is cut, it needs a decision again."""
    superseded = Edge.objects.filter(state=State.SUPERSEDED, relation=relation).order_by("pk")
    edges = list(
        superseded.filter(child__in=branches(below, relation)) if below else superseded.filter(project=changes.project)
    )
    upwards = Upwards({edge.child_id for edge in edges}, relation)
    for edge in edges:
        if edge.parent_id not in upwards.paths(edge.child_id):
            propose_or_hold(changes, edge)
