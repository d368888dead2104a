"""The hierarchy as the tree pane shows it: only the open nodes, and a page of each."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field

from django.db.models import F, Q, QuerySet, Value

from curation.models import LIVE, Concept
from curation.queries.layers import Layer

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


def group_of(layer: Layer, concept_id: int) -> str:
    top, below = layer.concepts.values_list("top", "below").get(pk=concept_id)
    return "top" if top else "loose" if below else "unplaced"


def members(layer: Layer, parent: str) -> QuerySet:
    if parent not in GROUPS:
        below = Q(
            broader_edges__parent=int(parent), broader_edges__state__in=LIVE, broader_edges__relation=layer.relation
        )
        # Not filtered by project: the planner would then scan the project's concepts. Callers check `parent`.
        children = layer.placing(Concept.objects.filter(below))
        return children.annotate(edge_id=F("broader_edges__pk"), state=F("broader_edges__state")).order_by(
            "folded", "pk"
        )
    parentless = layer.concepts.filter(visible=True, above=0, top__in=[parent == "top"])
    parentless = parentless.annotate(edge_id=Value(0), state=Value(""))
    if parent == "unplaced":
        return parentless.filter(below=0).order_by("folded", "pk")
    return parentless.filter(below__gte=int(parent == "loose")).order_by("-below", "folded", "pk")


def page(layer: Layer, parent: str, offset: int = 0, path: Sequence[int] = (), opened: Set[str] = frozenset()) -> Page:
    """A page of children, with those in `opened` filled in. With a `path` down, the page that has its first step."""
    concepts = members(layer, parent)
    found = Page(parent, offset, concepts.count())
    if path and found.total > PAGE:
        ids = list(concepts.values_list("pk", flat=True))
        found.offset = ids.index(path[0]) // PAGE * PAGE if path[0] in ids else 0
    for concept in concepts[found.offset : found.offset + PAGE]:
        node = Node(concept, concept.edge_id, concept.state)
        below = path[1:] if path and path[0] == concept.pk else ()
        if concept.below and (below or str(concept.pk) in opened):
            node.children = page(layer, str(concept.pk), 0, below, opened - {str(concept.pk)})
        found.nodes.append(node)
    return found
