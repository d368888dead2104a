from itertools import accumulate, count, zip_longest

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from curation import tasks
from curation.actions.corpus import add_pasted_text, receive_files, set_withdrawn
from curation.models import JobState, Project, SkippedFile
from curation.models.jobs import ACTIVE
from curation.permissions import Permission
from curation.queries.corpus import corpus_size, defined_from, own_documents
from curation.views.access import Request, in_project, number, words
from curation.views.forms import PasteForm, refusals_shown_on
from pipeline import limits
from pipeline.corpus.readers.archives import is_clutter
from pipeline.errors import UserError

_PARAGRAPHS_ON_A_PAGE = 300


@in_project(Permission.READ, posting=Permission.EDIT)
def documents(request: Request, project: Project) -> HttpResponse:
    paste = PasteForm(request.POST or None)
    if paste.is_valid():
        with refusals_shown_on(paste):
            add_pasted_text(project, **paste.cleaned_data, actor=request.user)
            messages.success(request, "The text has been added.")
            return redirect("documents", project.pk)
    listed = own_documents(project).select_related("page").defer("text").order_by("name", "pk")
    listed = listed.filter(name__icontains=words(request.GET, "q"))
    skipped = SkippedFile.objects.filter(upload__project=project).order_by("-upload", "pk")
    context = {
        "paste": paste,
        "file_limit": limits.FILE_BYTES,
        "page": Paginator(listed, 50).get_page(request.GET.get("page")),
        "corpus": corpus_size(project),
        "is_reading": project.uploads.filter(state__in=ACTIVE).exists(),
        "failed_uploads": project.uploads.filter(state=JobState.FAILED).order_by("-pk")[:3],
        "skipped": Paginator(skipped, 100).get_page(request.GET.get("skipped")),
    }
    return render(request, "corpus/documents.html#listing" if request.htmx else "corpus/documents.html", context)


@require_POST
@in_project(Permission.EDIT)
def upload(request: Request, project: Project) -> HttpResponse:
    # Django keeps only the last part of a file's name, so our script sends each one's path within its folder too.
    files = [
        (path or file.name or "", file.size or 0, file)
        for file, path in zip_longest(request.FILES.getlist("files"), request.POST.getlist("paths"))
        if file
    ]
    if not files:
        raise UserError("Choose some files first.")
    received = receive_files(project, [file for file in files if not is_clutter(file[0])], actor=request.user)
    tasks.start(received)
    return HttpResponse(status=204) if request.htmx else redirect("documents", project.pk)


@in_project(Permission.READ)
def document(request: Request, project: Project, document_id: int) -> HttpResponse:
    """A page of the text: that of the `paragraph` or the `evidence` asked for, the latter marked."""
    shown = get_object_or_404(project.documents, pk=document_id)
    texts = shown.text.split("\n")
    paragraphs = list(zip(count(1), accumulate((len(text) + 1 for text in texts), initial=0), texts))
    evidence = shown.evidence.filter(pk=number(request.GET, "evidence", 0)).first()
    wanted = evidence.paragraph if evidence else number(request.GET, "paragraph", 1)
    page = Paginator(paragraphs, _PARAGRAPHS_ON_A_PAGE).get_page(
        request.GET.get("page") or (wanted - 1) // _PARAGRAPHS_ON_A_PAGE + 1
    )
    context = {"document": shown, "page": page, "evidence": evidence}
    if evidence:
        context["before"] = shown.text[: evidence.start].rpartition("\n")[2]
        context["after"] = shown.text[evidence.end :].partition("\n")[0]
    return render(request, "corpus/document.html", context)


@require_POST
@in_project(Permission.EDIT)
def withdraw(request: Request, project: Project, document_id: int) -> HttpResponse:
    chosen = get_object_or_404(project.documents.defer("text"), pk=document_id)
    set_withdrawn(chosen, request.POST.get("withdrawn") == "1", actor=request.user)
    defined = list(defined_from(chosen)) if chosen.withdrawn else []
    return render(request, "corpus/table.html#row", {"document": chosen, "defined": defined})
