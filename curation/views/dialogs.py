"""The forms that open over the review screen or a document."""

from collections.abc import Callable

from django.db.models import Q
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from curation.models import LIVE, Assignment, ChangeSet, Concept, Fault, Label, Mapping, Note, Project
from curation.permissions import Permission
from curation.queries.evidence import all_evidence_of
from curation.queries.excerpts import Excerpt, likely_ends
from curation.queries.hierarchy import related_to
from curation.queries.layers import described_edges
from curation.views.access import Request, in_project, layer_in, number
from curation.views.queues import selected
from pipeline import limits
from pipeline.errors import UserError

# These show the result of what is done in them.
STAYING_OPEN = ("details", "history")
_HISTORY_SHOWN = 200

Context = dict[str, object]


@in_project(Permission.READ)
def dialog(request: Request, project: Project, name: str) -> HttpResponse:
    try:
        return HttpResponse(dialog_body(request, name, request.GET))
    except UserError as refusal:
        return HttpResponse(render_to_string("parts/refusal.html", {"refusal": refusal}, request))


def dialog_body(request: Request, name: str, values: QueryDict) -> str:
    concept, edge = selected(request.project, values)
    layer = layer_in(request.project, values)
    context: Context = {"name": name, "concept": concept, "edge": edge, "layer": layer, "asked": values}
    if name == "merge":
        context["other"] = request.project.concepts.filter(pk=number(values, "other", 0)).first()
    if name in ("add-selected", "cite"):
        document = get_object_or_404(request.project.documents, pk=number(values, "document"))
        excerpt = Excerpt(document, number(values, "start"), number(values, "end"))
        context |= {"excerpt": excerpt, "ends": likely_ends(layer, excerpt)}
    elif name not in _CONTEXTS:
        raise Http404
    elif concept and (edge or name not in ("reject", "insert")):
        context |= _CONTEXTS[name](concept) | {"below": getattr(concept, layer.columns.below)}
    elif name != "add":
        raise UserError("That is no longer in the taxonomy.")
    return render_to_string(f"dialogs/{name}.html", context, request)


def _details(concept: Concept) -> Context:
    links = related_to([concept.pk]).select_related("first", "second").order_by("pk")
    return {
        "labels": concept.labels.order_by("language", "-kind", "folded"),
        "notes": concept.notes.order_by("pk"),
        "links": [(link.pk, link.second if link.first == concept else link.first) for link in links],
        "mappings": concept.mappings.order_by("pk"),
        "kinds": {"label": Label.Kind.choices, "note": Note.Kind.choices, "mapping": Mapping.Kind.choices},
    }


def _history(concept: Concept) -> Context:
    """With that of the concepts that were merged into it."""
    own = ChangeSet.concepts.through.objects.filter(concept__in=[concept, *concept.replaces.filter(retired="merged")])
    records = ChangeSet.objects.filter(pk__in=own.values("changeset")).select_related("undone_by").order_by("-pk")
    return {"changes": records[:_HISTORY_SHOWN]}


def _split(concept: Concept) -> Context:
    edges = described_edges().filter(Q(child=concept) | Q(parent=concept), state__in=LIVE).order_by("child_folded")
    return {"edges": edges[: limits.MOVES_AT_ONCE], "sentences": all_evidence_of(concept)}


def _assign(concept: Concept) -> Context:
    members = concept.project.memberships.filter(role__in=Permission.EDIT.value).select_related("user")
    return {
        "members": members.order_by("user__username"),
        "assignment": Assignment.objects.filter(concept=concept).first(),
    }


_CONTEXTS: dict[str, Callable[[Concept], Context]] = {
    **dict.fromkeys(("add", "add-parent", "insert", "deprecate", "discard", "comment", "merge"), lambda _: {}),
    "reject": lambda _: {"faults": Fault.choices},
    "details": _details,
    "history": _history,
    "split": _split,
    "assign": _assign,
}
