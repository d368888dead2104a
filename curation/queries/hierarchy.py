"""Walking the live edges."""

from collections import deque
from collections.abc import Collection, Iterable

from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL

from curation.models import Concept, Edge, Related, Relation

_IS_LIVE = "edge.state IN ('proposed', 'accepted') AND edge.relation = %s"
# CROSS JOIN keeps SQLite from starting at the edges.
_ABOVE = f"""
    WITH RECURSIVE above(id) AS (
        {{seeds}}
        UNION
        SELECT edge.parent_id FROM above CROSS JOIN curation_edge edge WHERE edge.child_id = above.id AND {_IS_LIVE}
    )
    SELECT edge.* FROM above CROSS JOIN curation_edge edge WHERE edge.child_id = above.id AND {_IS_LIVE}
    ORDER BY edge.state, edge.position, edge.id
"""
_BELOW = f"""
    WITH RECURSIVE below(id) AS (
        {{seeds}}
        UNION
        SELECT edge.child_id FROM below CROSS JOIN curation_edge edge
        WHERE edge.parent_id = below.id AND {_IS_LIVE} {{unless}}
    )
    SELECT id FROM below
"""


def edges_above(concept_ids: Collection[int], relation: str) -> list[Edge]:
    """Every live edge on a path up from the concepts, accepted ones first, in one query."""
    return list(Edge.objects.raw(_ABOVE.format(seeds=_seeds(concept_ids)), [relation, relation]))


def branches(concept_ids: Collection[int], relation: str) -> RawSQL:
    """A subquery: the ids of the concepts and of all below them."""
    return RawSQL(_BELOW.format(seeds=_seeds(concept_ids), unless=""), [relation])


def assigned_to(member_id: int, relation: str) -> RawSQL:
    """A subquery: the ids of the concepts in a member's branches."""
    seeds = "SELECT concept_id FROM curation_assignment WHERE member_id = %s"
    unless = "AND edge.child_id NOT IN (SELECT concept_id FROM curation_assignment)"
    return RawSQL(_BELOW.format(seeds=seeds, unless=unless), [member_id, relation])


def _seeds(concept_ids: Collection[int]) -> str:
    return f"SELECT id FROM curation_concept WHERE id IN ({', '.join(str(int(each)) for each in [0, *concept_ids])})"


class Upwards:
    """The live edges above some concepts, read once, for many questions about them."""

    def __init__(self, concept_ids: Collection[int], relation: str) -> None:
        self._above: dict[int, list[Edge]] = {}
        for edge in edges_above(concept_ids, relation) if concept_ids else ():
            self._above.setdefault(edge.child_id, []).append(edge)

    def paths(self, start: int, avoiding: Collection[Edge] = ()) -> dict[int, list[Edge]]:
        """The shortest way up to each ancestor, and the empty one to the concept itself."""
        paths: dict[int, list[Edge]] = {start: []}
        pending = deque([start])
        while pending:
            here = pending.popleft()
            for edge in self._above.get(here, ()):
                if edge.parent_id not in paths and edge not in avoiding:
                    paths[edge.parent_id] = [*paths[here], edge]
                    pending.append(edge.parent_id)
        return paths

    def lineage(self, concept_id: int) -> list[int]:
        """One path from a parentless concept down to this one."""
        path = [concept_id]
        while path[-1] in self._above:
            path.append(self._above[path[-1]][0].parent_id)
        return path[::-1]


def ancestry(concept_id: int, relation: str = Relation.IS_A) -> dict[int, list[Edge]]:
    return Upwards([concept_id], relation).paths(concept_id)


def related_to(concept_ids: Collection[int]) -> QuerySet[Related]:
    return Related.objects.filter(Q(first__in=concept_ids) | Q(second__in=concept_ids))


def labels_of(concept_ids: Iterable[int]) -> dict[int, str]:
    return dict(Concept.objects.filter(pk__in=list(concept_ids)).values_list("pk", "label"))
