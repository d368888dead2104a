"""Insights → Relations: pivots, their templates, and the pairs of concepts that they relate."""

from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from curation import tasks
from curation.actions.entailment import cancel_pivot, start_pivot
from curation.models import JobState, Pivot, Project
from curation.models.entailment import Standing
from curation.models.jobs import ACTIVE
from curation.permissions import Permission
from curation.queries import entailment
from curation.queries.corpus import corpus_size
from curation.queries.pairs import pairs_by_state, shown_pairs
from curation.views import access
from curation.views.access import Request, in_project
from pipeline.entailment.learning import FEW_TEMPLATES

_PAIRS_ON_A_PAGE = 20
_SENTENCES_ON_A_PAGE = 50
_PAIR_LISTS = {Standing.PROPOSED: "To decide", Standing.ACCEPTED: "Related", Standing.REJECTED: "Rejected"}


@in_project(Permission.READ)
def relations(request: Request, project: Project) -> HttpResponse:
    analysed = project.pivots.filter(state=JobState.FINISHED).order_by("pk").last()
    learned = list(entailment.with_tallies(entailment.learned_pivots(project)).defer("anchors", "suggestions"))
    keys = {each.key for each in learned}
    context = {
        "size": corpus_size(project),
        "analysed": analysed,
        "is_outdated": analysed and analysed.corpus != entailment.current_corpus(project),
        "suggestions": [each for each in analysed.suggestions if each["template"] not in keys] if analysed else [],
        "active": project.pivots.filter(state__in=ACTIVE).order_by("pk"),
        "learned": learned,
    }
    return render(request, "relations/relations.html", context)


@require_POST
@in_project(Permission.EDIT)
def start(request: Request, project: Project) -> HttpResponse:
    started = start_pivot(project, access.words(request.POST, "verb"), actor=request.user)
    tasks.start(started)
    return redirect("pivot", project.pk, started.number)


@require_POST
@in_project(Permission.EDIT)
def cancel(request: Request, project: Project, number: int) -> HttpResponse:
    cancel_pivot(get_object_or_404(project.pivots, number=number), actor=request.user)
    return redirect("pivot", project.pk, number)


@in_project(Permission.READ)
def pivot(request: Request, project: Project, number: int) -> HttpResponse:
    """The job's progress, and then its templates."""
    shown = entailment.on_show(get_object_or_404(project.pivots, number=number))
    if request.htmx:
        is_over = not shown.is_active
        return HttpResponseClientRefresh() if is_over else render(request, "relations/job.html#stage", {"pivot": shown})
    if shown.state != JobState.FINISHED:
        return render(request, "relations/job.html", {"pivot": shown})
    if not shown.verb:
        return redirect("relations", project.pk)
    context = template_list(shown) | {"is_outdated": shown.corpus != entailment.current_corpus(project)}
    return render(request, "relations/templates.html", context)


@in_project(Permission.READ)
def pairs(request: Request, project: Project, number: int) -> HttpResponse:
    return render(request, "relations/pairs.html", pair_list(request, learned_pivot(project, number)))


@in_project(Permission.READ)
def sentences(request: Request, project: Project, number: int) -> HttpResponse:
    """All those of the concepts `x` and `y`, or else of the `template` with that rank."""
    shown, context = learned_pivot(project, number), dict[str, object]()
    if "x" in request.GET:
        ends = access.number(request.GET, "x"), access.number(request.GET, "y")
        found = [each for listed in pairs_by_state(shown).values() for each in listed if (each.x, each.y) == ends]
        if not found:
            raise Http404
        context["pair"] = shown_pairs(found, 0)[0]
        rows = entailment.quoted().filter(pk__in=found[0].statements).order_by("position", "pk")
    else:
        context["finding"] = finding = get_object_or_404(shown.findings, rank=access.number(request.GET, "template", 0))
        rows = entailment.quoted().filter(finding=finding)
    page = Paginator(rows, _SENTENCES_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "relations/sentences.html", context | {"pivot": shown, "page": page})


def learned_pivot(project: Project, number: int) -> Pivot:
    return entailment.on_show(
        get_object_or_404(project.pivots.exclude(verb=""), number=number, state=JobState.FINISHED)
    )


def template_list(shown: Pivot) -> dict[str, object]:
    rows = entailment.with_examples(entailment.findings(shown))
    current = entailment.findings(shown).filter(state=Standing.PROPOSED).first()
    return {"pivot": shown, "findings": rows, "current": current, "is_sparse": len(rows) < FEW_TEMPLATES}


def pair_list(request: Request, shown: Pivot) -> dict[str, object]:
    if (state := request.GET.get("state", Standing.PROPOSED)) not in Standing.values:
        raise BadRequest("unknown state")
    found = pairs_by_state(shown)
    page = Paginator(found[state], _PAIRS_ON_A_PAGE).get_page(request.GET.get("page"))
    return {
        "pivot": shown,
        "state": state,
        "lists": [(each, name, len(found[each])) for each, name in _PAIR_LISTS.items()],
        "page": page,
        "pairs": shown_pairs(list(page)),
        "accepted": entailment.findings(shown).filter(state=Standing.ACCEPTED),
    }
