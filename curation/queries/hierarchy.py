"""Walking the live edges."""

from collections import deque
from collections.abc import Iterable

from curation.models import Concept, Edge

_ABOVE = """
    WITH RECURSIVE above(id) AS (
        SELECT CAST(%s AS bigint)
        UNION
        SELECT edge.parent_id FROM above JOIN curation_edge edge ON edge.child_id = above.id
        WHERE edge.state IN ('proposed', 'accepted') AND edge.relation = %s
    )
    SELECT edge.* FROM above CROSS JOIN curation_edge edge
    WHERE edge.child_id = above.id AND edge.state IN ('proposed', 'accepted') AND edge.relation = %s
    ORDER BY edge.state, edge.position, edge.id
"""
_NOT_IMPLIED = """
    WITH RECURSIVE reached(edge_id, relation, concept_id) AS (
        SELECT id, relation, child_id FROM curation_edge WHERE project_id = %s AND state = 'superseded'
        UNION
        SELECT reached.edge_id, edge.relation, edge.parent_id FROM reached CROSS JOIN curation_edge edge
        WHERE edge.child_id = reached.concept_id AND edge.relation = reached.relation
            AND edge.state IN ('proposed', 'accepted')
    )
    SELECT * FROM curation_edge WHERE project_id = %s AND state = 'superseded' AND id NOT IN (
        SELECT edge.id FROM reached CROSS JOIN curation_edge edge
        WHERE edge.id = reached.edge_id AND edge.parent_id = reached.concept_id
    )
"""


def edges_above(concept_id: int, relation: str) -> list[Edge]:
    """Every live edge on a path up from the concept, accepted ones first, in one query."""
    return list(Edge.objects.raw(_ABOVE, [concept_id, relation, relation]))


def no_longer_implied(project_id: int) -> list[Edge]:
    """Superseded edges whose child no longer lies below their parent."""
    return list(Edge.objects.raw(_NOT_IMPLIED, [project_id, project_id]))


def path_up(edges: Iterable[Edge], start: int, goal: int) -> list[Edge] | None:
    """The shortest way along these edges from a concept up to another."""
    above: dict[int, list[Edge]] = {}
    for edge in edges:
        above.setdefault(edge.child_id, []).append(edge)
    paths: dict[int, list[Edge]] = {start: []}
    pending = deque([start])
    while pending and goal not in paths:
        here = pending.popleft()
        for edge in above.get(here, ()):
            if edge.parent_id not in paths:
                paths[edge.parent_id] = [*paths[here], edge]
                pending.append(edge.parent_id)
    return paths.get(goal)


def lineage(concept_id: int, relation: str) -> list[int]:
    """One path from a parentless concept down to this one."""
    parent_of = {edge.child_id: edge.parent_id for edge in reversed(edges_above(concept_id, relation))}
    path = [concept_id]
    while path[-1] in parent_of:
        path.append(parent_of.pop(path[-1]))
    return path[::-1]


def labels_of(concept_ids: Iterable[int]) -> dict[int, str]:
    return dict(Concept.objects.filter(pk__in=list(concept_ids)).values_list("pk", "label"))
