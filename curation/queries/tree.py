"""The hierarchy as the tree pane shows it: only the open nodes, and a page of each."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field

from django.db.models import F, Q, QuerySet, Value

from curation.models import LIVE, Concept, Project, Relation

PAGE = 50
# The three kinds of concept that have no broader one.
GROUPS = {"top": "Top concepts", "loose": "Branches with no top concept", "unplaced": "Unplaced terms"}


@dataclass
class Node:
    concept: Concept
    edge_id: int | None
    state: str
    children: "Page | None" = None


@dataclass
class Page:
    """Some of the children of `parent`, which is a concept's id or the name of a group."""

    parent: str
    offset: int
    total: int
    nodes: list[Node] = field(default_factory=list)

    @property
    def previous(self) -> int:
        return max(self.offset - PAGE, 0)

    @property
    def next(self) -> int:
        return self.offset + len(self.nodes)

    @property
    def remaining(self) -> int:
        return self.total - self.next


def group_of(concept: Concept) -> str:
    return "top" if concept.is_top else "loose" if concept.narrower_count else "unplaced"


def members(project: Project, parent: str) -> QuerySet[Concept]:
    if parent not in GROUPS:
        below = Q(
            broader_edges__parent=int(parent), broader_edges__state__in=LIVE, broader_edges__relation=Relation.IS_A
        )
        # Not filtered by project: the planner would then scan the project's concepts. Callers check `parent`.
        children = Concept.objects.filter(below)
        return children.annotate(edge_id=F("broader_edges__pk"), state=F("broader_edges__state")).order_by(
            "folded", "pk"
        )
    parentless = project.concepts.filter(visible=True, broader_count=0, is_top__in=[parent == "top"])
    parentless = parentless.annotate(edge_id=Value(0), state=Value(""))
    if parent == "unplaced":
        return parentless.filter(narrower_count=0).order_by("folded", "pk")
    return parentless.filter(narrower_count__gte=int(parent == "loose")).order_by("-narrower_count", "folded", "pk")


def page(
    project: Project, parent: str, offset: int = 0, path: Sequence[int] = (), opened: Set[str] = frozenset()
) -> Page:
    """A page of children, with those in `opened` filled in. With a `path` down, the page that has its first step."""
    concepts = members(project, parent)
    found = Page(parent, offset, concepts.count())
    if path and found.total > PAGE:
        ids = list(concepts.values_list("pk", flat=True))
        found.offset = ids.index(path[0]) // PAGE * PAGE if path[0] in ids else 0
    for concept in concepts[found.offset : found.offset + PAGE]:
        node = Node(concept, concept.edge_id, concept.state)  # type: ignore[attr-defined]
        below = path[1:] if path and path[0] == concept.pk else ()
        if concept.narrower_count and (below or str(concept.pk) in opened):
            node.children = page(project, str(concept.pk), 0, below, opened - {str(concept.pk)})
        found.nodes.append(node)
    return found
