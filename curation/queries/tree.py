"""The hierarchy as the tree pane shows it: only the open nodes, and a page of each."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field

from django.db.models import F, Q, QuerySet, Value

from curation.models import Concept
from curation.queries.layers import Layer, live_edges

PAGE = 50
# The template recurses, and Python's stack holds few more. Lower levels open by a click.
_LEVELS_AT_ONCE = 40
# The kinds of concept that have no broader one.
GROUPS = {
    "top": "Top concepts",
    "loose": "Branches with no top concept",
    "unplaced": "Unplaced terms",
    "retired": "Merged, deprecated or rejected",
}


@dataclass
class Node:
    concept_id: int
    label: str
    below: int
    edge_id: int
    version: int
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
    retired, top, below = layer.concepts.values_list("retired", "top", "below").get(pk=concept_id)
    return "retired" if retired else "top" if top else "loose" if below else "unplaced"


def page(
    layer: Layer,
    parent: str,
    total: int | None = None,
    offset: int = 0,
    path: Sequence[int] = (),
    opened: Set[str] = frozenset(),
    levels: int = _LEVELS_AT_ONCE,
) -> Page:
    """A page of children, with those in `opened` filled in. With a `path` down, the page that has its first step."""
    rows = _members(layer, parent)
    found = Page(parent, offset, rows.count() if total is None else total)
    if path and found.total > PAGE:
        found.offset = _place(layer, rows, parent, path[0]) // PAGE * PAGE
    for row in rows[found.offset : found.offset + PAGE]:
        node = Node(*row)
        below, name = path[1:] if path and path[0] == node.concept_id else (), str(node.concept_id)
        if node.below and levels and (below or name in opened):
            node.children = page(layer, name, node.below, 0, below, opened - {name}, levels - 1)
        found.nodes.append(node)
    return found


def group_size(layer: Layer, name: str) -> int:
    return _members(layer, name).count()


def _members(layer: Layer, parent: str) -> QuerySet:
    """The fields of each `Node`."""
    if parent not in GROUPS:
        edges = live_edges(layer.relation).filter(parent=int(parent)).order_by("child_folded", "child")
        return edges.values_list("child", "child__label", f"child__{layer.columns.below}", "pk", "version", "state")
    concepts = layer.concepts.filter(visible=True, above=0, top__in=[parent == "top"])
    if parent == "retired":
        concepts = layer.concepts.filter(retired__gt="").order_by("folded", "pk")
    elif parent == "unplaced":
        concepts = concepts.filter(below=0).order_by("folded", "pk")
    else:
        concepts = concepts.filter(below__gte=int(parent == "loose")).order_by("-below", "folded", "pk")
    return concepts.values_list("pk", "label", "below", Value(0), F("version"), Value(""))


def _place(layer: Layer, rows: QuerySet, parent: str, concept_id: int) -> int:
    folded, below = layer.placing(Concept.objects.filter(pk=concept_id)).values_list("folded", "below").get()
    if parent not in GROUPS:
        return rows.filter(child_folded__lte=folded).exclude(child_folded=folded, child__gte=concept_id).count()
    earlier = Q(folded__lte=folded) & ~Q(folded=folded, pk__gte=concept_id)
    return rows.filter(Q(below__gt=below) | Q(earlier, below=below) if parent in ("top", "loose") else earlier).count()
