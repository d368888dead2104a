from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from curation import tasks
from curation.actions.imports import confirm_import, receive_vocabulary
from curation.formats.outlines import REPEATED
from curation.formats.reading import READABLE
from curation.models import Project
from curation.permissions import Permission
from curation.queries.imports import SAME_NAME
from curation.views.access import Request, in_project
from curation.views.forms import ImportForm, refusals_shown_on, uploaded


@in_project(Permission.READ, posting=Permission.EDIT)
def imports(request: Request, project: Project) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with refusals_shown_on(form):
            file, context = (
                each and uploaded(each) for each in (form.cleaned_data["file"], form.cleaned_data["context"])
            )
            received = receive_vocabulary(
                project, file, actor=request.user, context=context, as_reference=form.cleaned_data["use"] == "reference"
            )
            tasks.start(received)
            return redirect("import", project.pk, received.pk)
    earlier = project.imports.defer("data", "context").select_related("record__undone_by").order_by("-pk")[:50]
    return render(request, "imports/imports.html", {"form": form, "imports": earlier, "readable": READABLE})


@in_project(Permission.READ)
def one(request: Request, project: Project, import_id: int) -> HttpResponse:
    shown = get_object_or_404(project.imports.defer("data", "context"), pk=import_id)
    remarks = {each[0] for each in shown.preview["remarks"]} if shown.preview else set()
    context = {"import": shown, "has_repeats": REPEATED in remarks, "has_namesakes": SAME_NAME in remarks}
    return render(request, "imports/import.html#progress" if request.htmx else "imports/import.html", context)


@require_POST
@in_project(Permission.EDIT)
def confirm(request: Request, project: Project, import_id: int) -> HttpResponse:
    chosen = get_object_or_404(project.imports.defer("data", "context"), pk=import_id)
    confirm_import(
        chosen, actor=request.user, separate="separate" in request.POST, match_labels="apart" not in request.POST
    )
    tasks.start(chosen)
    return redirect("import", project.pk, chosen.pk)
