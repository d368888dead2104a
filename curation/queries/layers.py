"""A project has two hierarchies over the same concepts, is-a and part-of. Queries read one at a time."""

from dataclasses import dataclass

from django.db.models import F, QuerySet

from curation.models import LIVE, Concept, Edge, Project, Relation


@dataclass(frozen=True)
class Columns:
    """The names of a relation's own columns: one of `Project`, and four of `Concept`."""

    run: str
    top: str
    above: str
    below: str
    uses: str


COLUMNS: dict[str, Columns] = {
    Relation.IS_A: Columns("run_id", "is_top", "broader_count", "narrower_count", "accepted_narrower_count"),
    Relation.PART_OF: Columns("part_run_id", "is_top_whole", "whole_count", "part_count", "accepted_part_count"),
}


@dataclass(frozen=True)
class Layer:
    project: Project
    relation: str = Relation.IS_A

    @property
    def columns(self) -> Columns:
        return COLUMNS[self.relation]

    @property
    def run_id(self) -> int:
        """The run on show, or 0."""
        return getattr(self.project, self.columns.run) or 0

    @property
    def edges(self) -> QuerySet[Edge]:
        return self.project.edges.filter(relation=self.relation)

    @property
    def concepts(self) -> QuerySet:
        return self.placing(self.project.concepts.all())

    def placing(self, concepts: QuerySet[Concept]) -> QuerySet:
        """With `top`, the counts of live edges `above` and `below`, and `uses`, the accepted ones of the latter."""
        return concepts.annotate(**{name: F(getattr(self.columns, name)) for name in ("top", "above", "below", "uses")})


def live_edges(relation: str = Relation.IS_A) -> QuerySet[Edge]:
    """Of all projects: the planner finds a concept's edges fastest when it is not offered the project's."""
    return Edge.objects.filter(state__in=LIVE, relation=relation)


def described_edges() -> QuerySet[Edge]:
    """Edges with all that a card or a message says of them: both concepts, and the latest decision."""
    return Edge.objects.select_related("child", "parent", "decision")
