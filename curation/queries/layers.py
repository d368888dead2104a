"""A project has two hierarchies over the same concepts, is-a and part-of. Queries read one at a time."""

from dataclasses import dataclass

from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from curation.models import LIVE, Concept, Edge, Project, Relation


@dataclass(frozen=True)
class Columns:
    """The names of a relation's own columns: one of `Project`, and three of `Concept`."""

    run: str
    top: str
    above: str
    below: str


COLUMNS: dict[str, Columns] = {
    Relation.IS_A: Columns("run_id", "is_top", "broader_count", "narrower_count"),
    Relation.PART_OF: Columns("part_run_id", "is_top_whole", "whole_count", "part_count"),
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
        """With `top`, `above` and `below`: whether each is a top concept here, and its counts of live edges."""
        return concepts.annotate(top=F(self.columns.top), above=F(self.columns.above), below=F(self.columns.below))


def live_edges(relation: str = Relation.IS_A) -> QuerySet[Edge]:
    """Of all projects: the planner finds a concept's edges fastest when it is not offered the project's."""
    return Edge.objects.filter(state__in=LIVE, relation=relation)


def edge_counts(relation: str) -> dict[str, Coalesce]:
    """The true values of a relation's two counts, for an update of concepts."""

    def count(end: str) -> Coalesce:
        edges = live_edges(relation).filter(**{end: OuterRef("pk")})
        return Coalesce(Subquery(edges.values(end).annotate(number=Count("pk")).values("number")), 0)

    return {COLUMNS[relation].above: count("child"), COLUMNS[relation].below: count("parent")}
