"""A study's results, their adjudication, and their use."""

import numpy as np
from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from curation.actions.studies import adjudicate
from curation.actions.undo import undo
from curation.actions.verdicts import apply_verdicts, plan
from curation.formats.charts import kappa_heat_map, precision_chart
from curation.formats.methods import Protocol, counting_rules, methods_paragraph
from curation.formats.results import study_tables
from curation.formats.tables import write_table
from curation.formats.vocabulary import slug
from curation.models import Answer, Judgment, Phase, Project, Strata, Study
from curation.permissions import Permission
from curation.queries import studies
from curation.views.access import Request, in_project, number
from curation.views.downloads import one_or_all, result_files
from pipeline.evaluation.report import disputed


@in_project(Permission.READ)
def study(request: Request, project: Project, study_id: int) -> HttpResponse:
    """The report or, with `file`, one of its downloads."""
    shown = _readable(request, project, study_id)
    report, protocol = studies.study_report(shown), _protocol(shown)
    tables, methods = study_tables(report), methods_paragraph(report, protocol)
    charts = {"precision": precision_chart(report), "pairwise-kappa": kappa_heat_map(report.agreement.cohen_kappa)}
    if (wanted := request.GET.get("file")) and shown.phase != Phase.PILOT:
        files = result_files(tables, charts) | {
            "judgments.csv": lambda: write_table(
                studies.judgment_header(shown), studies.anonymous_judgments(shown), ","
            ),
            "methods.txt": f"{methods}\n".encode,
            "guidelines.txt": f"{shown.guidelines}\n".encode,
        }
        return one_or_all(files, wanted, slug(shown.title))
    context = {
        "study": shown,
        "report": report,
        "panel": studies.with_progress(shown.panel.all(), shown.phase == Phase.PILOT),
        "tables": {name.replace("-", "_"): (name, table) for name, table in tables.items()},
        "charts": {name.replace("-", "_"): chart for name, chart in charts.items()},
        "rules": counting_rules(report),
        "methods": methods,
    }
    return render(request, "studies/study.html", context)


@in_project(Permission.READ)
def disagreements(request: Request, project: Project, study_id: int) -> HttpResponse:
    shown = _readable(request, project, study_id)
    numbers = np.flatnonzero(disputed(studies.answers(shown).counts)).tolist()
    page = Paginator(numbers, 25).get_page(request.GET.get("page"))
    given = Judgment.objects.exclude(answer="").select_related("panelist").order_by("panelist__number")
    items = studies.current_items(shown).filter(number__in=list(page)).prefetch_related(Prefetch("judgments", given))
    return render(request, "studies/disagreements.html", {"study": shown, "page": page, "items": items})


@require_POST
@in_project(Permission.MANAGE)
def rule(request: Request, project: Project, study_id: int) -> HttpResponse:
    shown = _readable(request, project, study_id)
    item = get_object_or_404(shown.items, pk=number(request.POST, "item"))
    ruling = request.POST.get("ruling", "")
    if ruling not in (Answer.CORRECT, Answer.INCORRECT, ""):
        raise BadRequest("unknown ruling")
    adjudicate(item, Answer(ruling) if ruling else None, actor=request.user)
    item.refresh_from_db()
    return render(request, "studies/disagreements.html#ruling", {"study": shown, "item": item})


@in_project(Permission.MANAGE)
def apply(request: Request, project: Project, study_id: int) -> HttpResponse:
    shown = _readable(request, project, study_id)
    if request.method != "POST":
        return render(request, "studies/apply.html", {"study": shown, "plan": plan(shown)})
    if "undo" in request.POST and shown.application_id:
        record = undo(project, actor=request.user, which=shown.application_id)
    else:
        record = apply_verdicts(shown, previewed=request.POST.get("previewed", ""), actor=request.user)
    messages.success(request, f"You {record.summary}.")
    return redirect("study", project.pk, shown.pk)


def _readable(request: Request, project: Project, study_id: int) -> Study:
    shown = get_object_or_404(studies.shown_studies(project), pk=study_id)
    if not (shown.answers_are_shared or request.can["manage"]):
        raise PermissionDenied("Until a study is closed, only owners see its answers.")
    return shown


def _protocol(shown: Study) -> Protocol:
    panel = list(shown.panel.all())
    return Protocol(
        shown.seed,
        stratified_by="" if shown.strata == Strata.NONE else shown.get_strata_display().lower(),
        annotators=len(panel),
        judges_per_item=shown.judges_per_item,
        shows_quotations=shown.shows_quotations,
        pilot_size=shown.items.filter(is_pilot__in=[True]).count(),
        not_blind=[each.code for each in panel if not each.is_blind],
    )
