"""Starting, watching and cancelling an analysis of term roles."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from curation import tasks
from curation.actions.roles import cancel_analysis, start_analysis
from curation.models import Project, Relation
from curation.models.roles import Reach
from curation.permissions import Permission
from curation.queries.roles import analysis_on_show, latest_analysis
from curation.views.access import Request, in_project, layer_in
from curation.views.forms import Form, refusals_shown_on, uploaded
from pipeline.roles.units import Unit


class AnalysisForm(Form):
    reach = forms.ChoiceField(choices=Reach.choices)
    file = forms.FileField(required=False, allow_empty_file=True)
    in_taxonomy = forms.BooleanField(required=False)
    relation = forms.ChoiceField(label="Hierarchy", choices=[(e, e) for e in Relation.values], required=False)
    unit = forms.ChoiceField(
        label="What to count",
        choices=[
            (Unit.AUTOMATIC.value, "Documents, or passages if they are few and long"),
            (Unit.DOCUMENTS.value, "Documents"),
            (Unit.PASSAGES.value, "Passages"),
        ],
        required=False,
    )


@in_project(Permission.EDIT)
def new(request: Request, project: Project) -> HttpResponse:
    if request.method != "POST":
        return form_page(request)
    form = AnalysisForm(request.POST, request.FILES)
    if form.is_valid():
        with refusals_shown_on(form):
            chosen = {name: value for name, value in form.cleaned_data.items() if value not in ("", None)}
            if "file" in chosen:
                chosen["file"] = uploaded(chosen["file"])
            tasks.start(start_analysis(project, **chosen, actor=request.user))
            return redirect("roles", project.pk)
    return form_page(request, form)


@in_project(Permission.READ)
def progress(request: Request, project: Project) -> HttpResponse:
    latest = latest_analysis(project)
    if latest and latest.is_active:
        return render(request, "roles/progress.html", {"latest": latest})
    return HttpResponseClientRefresh() if request.htmx else redirect("roles", project.pk)


@require_POST
@in_project(Permission.EDIT)
def cancel(request: Request, project: Project, number: int) -> HttpResponse:
    cancel_analysis(get_object_or_404(project.role_analyses, number=number), actor=request.user)
    return redirect("roles", project.pk)


def form_page(request: Request, form: AnalysisForm | None = None) -> HttpResponse:
    project = request.project
    latest, documents = latest_analysis(project), project.documents.filter(withdrawn=False, is_reference=False)
    has_folders = documents.filter(name__contains="/").exists()
    initial: dict[str, object] = {
        "reach": Reach.MENTION if project.has_taxonomy else Reach.FOLDERS if has_folders else Reach.TABLE,
        "relation": layer_in(project, request.GET).relation,
    }
    if latest:
        in_taxonomy = latest.in_taxonomy and latest.reach != Reach.MENTION
        initial = {"reach": latest.reach, "relation": latest.relation, "unit": latest.unit, "in_taxonomy": in_taxonomy}
    context = {
        "form": form or AnalysisForm(initial=initial),
        "latest": latest if latest != analysis_on_show(project) else None,
        "has_documents": documents.exists(),
        "has_folders": has_folders,
        "earlier_table": latest_analysis(project, reach=Reach.TABLE),
    }
    return render(request, "roles/new.html", context)
