from dataclasses import astuple

from django.contrib import messages
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from curation.actions.history import Conflict
from curation.actions.workbooks import apply_answers, digest, preview_answers
from curation.formats.branch_workbook import Answer, read_answers, write_branch
from curation.formats.vocabulary import slug
from curation.formats.workbooks import XLSX
from curation.models import Project
from curation.permissions import Permission
from curation.queries.workbooks import branch_rows
from curation.views.access import Request, in_project, layer_in, number
from curation.views.downloads import attachment
from curation.views.forms import uploaded
from pipeline.corpus.readers.characters import one_line
from pipeline.corpus.readers.failures import naming
from pipeline.errors import UserError

_SALT = "workbook"


@in_project(Permission.READ)
def send(request: Request, project: Project) -> HttpResponse:
    head = get_object_or_404(project.concepts, pk=number(request.GET, "concept"))
    return attachment(
        f"{slug(head.label)}-review.xlsx", write_branch(branch_rows(layer_in(project, request.GET), head)), XLSX
    )


@require_POST
@in_project(Permission.EDIT)
def take_back(request: Request, project: Project) -> HttpResponse:
    """An uploaded workbook gives a preview. That page carries the answers, and posts them back to be applied."""
    name, answers = _answers(request)
    if "previewed" in request.POST:
        try:
            record = apply_answers(project, answers, name, previewed=request.POST["previewed"], actor=request.user)
            messages.success(request, f"You {record.summary}.", extra_tags=str(record.pk))
            return redirect("imports", project.pk)
        except Conflict as conflict:
            messages.error(request, str(conflict))
    outcomes = preview_answers(project, answers, actor=request.user)
    concepts = {each.row: each.concept for each in answers}
    in_order = [(each, concepts[each.row]) for each in sorted(outcomes, key=lambda each: each.row)]
    context = {
        "name": name,
        "done": [(each, concept) for each, concept in in_order if each.is_done],
        "left": [(each, concept) for each, concept in in_order if not each.is_done],
        "previewed": digest(outcomes),
        "answers": signing.dumps([name, [astuple(each) for each in answers]], salt=_SALT, compress=True),
    }
    return render(request, "imports/workbook.html", context)


def _answers(request: Request) -> tuple[str, list[Answer]]:
    if "answers" in request.POST:
        try:
            name, rows = signing.loads(request.POST["answers"], salt=_SALT)
        except signing.BadSignature as error:
            raise BadRequest("the answers were altered") from error
        return name, [Answer(*each) for each in rows]
    if not (files := request.FILES.getlist("workbook")):
        raise UserError("Choose the workbook first.")
    file = uploaded(files[0])
    with naming(file.name):
        return one_line(file.name), read_answers(file)
