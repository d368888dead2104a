"""The review screen and its card."""

from django.core.exceptions import BadRequest
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import replace_url

from curation.actions import taxonomy
from curation.actions.history import AlreadyDone
from curation.actions.loops import WouldLoop
from curation.actions.undo import CannotUndo, undo
from curation.models import ChangeSet, Concept, Edge, Project, State, Verb
from curation.permissions import Permission
from curation.queries import review as queue
from curation.queries.layers import Layer
from curation.views.access import Request, in_project, layer_in, number, words
from pipeline.errors import UserError

Selection = tuple[Concept | None, Edge | None]


@in_project(Permission.READ)
def review(request: Request, project: Project) -> HttpResponse:
    """The `edge` or `concept` asked for, the one after or before it (`go`), or else the first that is unreviewed."""
    concept, edge = _selected(project, request.GET)
    layer = Layer(project, edge.relation) if edge else layer_in(project, request.GET)
    if concept is None or "go" in request.GET:
        concept, edge = _following(layer, (concept, edge), backwards=request.GET.get("go") == "back")
    return _show(request, layer, (concept, edge))


@require_POST
@in_project(Permission.EDIT)
def decide(request: Request, project: Project) -> HttpResponse:
    """Carry out one decision and answer with the next card, or with the same card and the reason why not."""
    layer = layer_in(project, request.POST)
    try:
        record = _carry_out(request, project)
    except AlreadyDone as retry:
        record = retry.record
    except UserError as refusal:
        to_hold = refusal.to_hold if isinstance(refusal, WouldLoop) else []
        blocked = refusal.record if isinstance(refusal, CannotUndo) else None
        selection = _selected(project, request.POST)
        return _show(request, layer, selection, refusal=refusal, to_hold=to_hold, blocked=blocked)
    decided = queue.described_edges().filter(project=project).filter(pk=record.edge_id or 0).first()
    if decided is None:
        return _show(request, layer, _following(layer, (None, None)), saved=record)
    layer = Layer(project, decided.relation)
    if record.verb == Verb.UNDO:
        return _show(request, layer, _visible(decided), saved=record)
    was_unplaced = record.verb == Verb.ATTACH
    return _show(request, layer, _following(layer, (decided.child, None if was_unplaced else decided)), saved=record)


def _carry_out(request: Request, project: Project) -> ChangeSet:
    posted, actor = request.POST, request.user
    verb, request_id, hold = posted.get("verb"), words(posted, "request_id")[:64], "hold" in posted

    def concept(field: str) -> Concept:
        return get_object_or_404(project.concepts, pk=number(posted, field))

    if verb == Verb.UNDO:
        return undo(project, actor=actor, request_id=request_id, before=number(posted, "before", 0))
    if "edge" not in posted:
        return taxonomy.attach(
            concept("concept"),
            concept("parent"),
            relation=layer_in(project, posted).relation,
            actor=actor,
            request_id=request_id,
            hold=hold,
        )
    edge, version = get_object_or_404(project.edges, pk=number(posted, "edge")), number(posted, "version")
    if "parent" in posted:
        return taxonomy.reattach(
            edge, concept("parent"), version=version, actor=actor, request_id=request_id, hold=hold
        )
    if verb == Verb.ACCEPT:
        return taxonomy.accept(edge, version=version, actor=actor, request_id=request_id, hold=hold)
    if verb == Verb.REJECT:
        return taxonomy.reject(edge, version=version, actor=actor, request_id=request_id)
    raise BadRequest("unknown decision")


def _selected(project: Project, values: QueryDict) -> Selection:
    if values.get("edge"):
        edges = queue.described_edges().filter(project=project)
        return _visible(get_object_or_404(edges, pk=number(values, "edge")))
    if values.get("concept"):
        concept = get_object_or_404(project.concepts, pk=number(values, "concept"))
        return concept if concept.visible else None, None
    return None, None


def _visible(edge: Edge) -> Selection:
    """A link may outlive its edge's being on show. It then leads to the narrower concept."""
    return edge.child if edge.child.visible else None, None if edge.state == State.DORMANT else edge


def _following(layer: Layer, selection: Selection, backwards: bool = False) -> Selection:
    """Edges lead on to the next unreviewed edge, and unplaced terms to the next unplaced term."""
    concept, edge = selection
    if concept and not edge and (unplaced := queue.next_unplaced(layer, concept, backwards)):
        return unplaced, None
    following = queue.next_proposed(layer, edge, backwards)
    return (following.child, following) if following else (None, None)


def _show(request: Request, layer: Layer, selection: Selection, **outcome: object) -> HttpResponse:
    concept, edge = selection
    card = queue.card(layer, concept, edge) if concept else None
    context = {"layer": layer, "card": card, "tally": queue.tally(layer), **outcome}
    if card is None:
        context["unplaced"] = queue.next_unplaced(layer)
    if not request.htmx:
        return render(request, "review/review.html", context)
    query = (
        ""
        if not card
        else f"?edge={card.edge.pk}"
        if card.edge
        else f"?concept={card.concept.pk}&relation={layer.relation}"
    )
    return replace_url(render(request, "review/card.html", context), reverse("review", args=[layer.project.pk]) + query)
