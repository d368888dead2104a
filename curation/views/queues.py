"""The queue and the selection that a request names."""

from dataclasses import fields
from urllib.parse import urlencode

from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.shortcuts import get_object_or_404

from curation.models import Concept, Edge, Project, Relation, State
from curation.permissions import Permission
from curation.queries.layers import Layer, described_edges
from curation.queries.queues import EVIDENCE_KINDS, ORDERS, STATUSES, Queue
from curation.views.access import layer_in, number
from pipeline.evaluation.sampling import CONFIDENCE_BANDS

Selection = tuple[Concept | None, Edge | None]

_CHOICES = {
    "status": STATUSES,
    "confidence": {"": "Any confidence"} | {band: f"{band.capitalize()} confidence" for band in CONFIDENCE_BANDS},
    "evidence": {"": "Any evidence"} | {kind: name for kind, (name, _) in EVIDENCE_KINDS.items()},
    "order": ORDERS,
}


def queue_in(project: Project, values: QueryDict, edge: Edge | None = None) -> Queue:
    """In the hierarchy of `edge`, if there is one."""
    chosen = {name: str(values[name]) for name in _CHOICES if values.get(name)}
    if any(value not in _CHOICES[name] for name, value in chosen.items()):
        raise BadRequest("unknown filter")
    layer = Layer(project, edge.relation) if edge else layer_in(project, values)
    return Queue(layer, branch=number(values, "branch", 0), assignee=number(values, "assignee", 0), **chosen)


def queue_query(queue: Queue) -> dict[str, object]:
    """What an address needs to name the queue."""
    values = {
        each.name: getattr(queue, each.name) for each in fields(queue)[1:] if getattr(queue, each.name) != each.default
    }
    return (
        values
        if queue.layer == layer_in(queue.layer.project, QueryDict())
        else values | {"relation": queue.layer.relation}
    )


def queue_values(queue: Queue) -> QueryDict:
    """The same, as the `querystring` tag takes it."""
    return QueryDict(urlencode(queue_query(queue)))


def queue_form(queue: Queue) -> dict[str, object]:
    """The context of `review/queue.html`."""
    project = queue.layer.project
    members = project.memberships.filter(role__in=Permission.EDIT.value, assignments__isnull=False).distinct()
    assignees = {0: "Anyone's branches"} | {
        pk: f"Assigned to {name}" for pk, name in members.values_list("pk", "user__username")
    }
    choices = _CHOICES | ({"assignee": assignees} if len(assignees) > 1 else {})
    return {
        "queue": queue,
        "query": queue_values(queue),
        "has_parts": project.edge_counts.filter(relation=Relation.PART_OF, number__gt=0).exists(),
        "filters": [(name, getattr(queue, name), options) for name, options in choices.items()],
        "branch": project.concepts.filter(pk=queue.branch).first(),
    }


def selected(project: Project, values: QueryDict) -> Selection:
    if values.get("edge"):
        return on_show(get_object_or_404(described_edges().filter(project=project), pk=number(values, "edge")))
    if values.get("concept"):
        return on_show(get_object_or_404(project.concepts, pk=number(values, "concept")))
    return None, None


def on_show(wanted: Edge | Concept) -> Selection:
    """A link may outlive its edge's being on show. It then leads to the narrower concept."""
    edge, concept = (wanted, wanted.child) if isinstance(wanted, Edge) else (None, wanted)
    return (
        concept if concept.visible or concept.retired else None,
        edge if edge and edge.state != State.DORMANT else None,
    )


def following(queue: Queue, concept: Concept | None, edge: Edge | None, backwards: bool = False) -> Selection:
    """Edges lead on to the queue's next edge, and unplaced terms to the next unplaced term."""
    among_unplaced = queue.status == "unplaced" or (concept and not edge)
    if among_unplaced and (unplaced := queue.unplaced_after(concept, backwards)):
        return unplaced, None
    found = queue.edge_after(edge, backwards)
    return (found.child, found) if found else (None, None)
