"""The counts of edges that concepts and projects carry, so that showing them costs nothing."""

from collections import Counter, defaultdict

from django.db.models import Count, F, OuterRef, Subquery
from django.db.models.functions import Coalesce

from curation.actions.bulk import batches
from curation.models import LIVE, Concept, Edge, EdgeCount, Project, State
from curation.queries.layers import COLUMNS, Layer, live_edges


class Counts:
    """Follows single edges from state to state."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._of_concepts: Counter[tuple[str, int]] = Counter()
        self._of_states: Counter[tuple[str, str]] = Counter()

    def move(self, edge: Edge, new_state: str) -> None:
        columns = COLUMNS[edge.relation]
        for state, step in ((edge.state, -1), (new_state, 1)):
            self._of_states[edge.relation, state] += step * (state != State.DORMANT)
            self._of_concepts[columns.above, edge.child_id] += step * (state in LIVE)
            self._of_concepts[columns.below, edge.parent_id] += step * (state in LIVE)
            self._of_concepts[columns.uses, edge.parent_id] += step * (state == State.ACCEPTED)

    def write(self) -> None:
        groups = defaultdict(list)
        for (column, concept), step in self._of_concepts.items():
            groups[column, step].append(concept)
        for (column, step), concepts in groups.items():
            for batch in batches(concepts if step else ()):
                Concept.objects.filter(pk__in=batch).update(**{column: F(column) + step})
        counts = self._project.edge_counts
        for (relation, state), step in self._of_states.items():
            if step and not counts.filter(relation=relation, state=state).update(number=F("number") + step):
                counts.create(relation=relation, state=state, number=step)


def recount(layer: Layer) -> None:
    """After edges have been changed in bulk."""

    def count(end: str, **only: str) -> Coalesce:
        edges = live_edges(layer.relation).filter(**{end: OuterRef("pk")}, **only)
        return Coalesce(Subquery(edges.values(end).annotate(number=Count("pk")).values("number")), 0)

    project, columns = layer.project, layer.columns
    counts = count("child"), count("parent"), count("parent", state=State.ACCEPTED)
    project.concepts.update(**dict(zip((columns.above, columns.below, columns.uses), counts, strict=True)))
    project.edge_counts.filter(relation=layer.relation).delete()
    EdgeCount.objects.bulk_create(
        EdgeCount(project=project, relation=layer.relation, state=state, number=number)
        for state, number in layer.edges.exclude(state=State.DORMANT).values_list("state").annotate(Count("pk"))
    )
