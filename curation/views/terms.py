from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from curation.actions.terms import add_terms, set_roots, set_struck, use_only_given
from curation.models import Project
from curation.permissions import Permission
from curation.queries.evidence import of_runs, with_documents
from curation.queries.missing import why_missing
from curation.queries.terms import FILTERS, listed_terms
from curation.views.access import Request, in_project, words
from curation.views.forms import AddTermsForm, TermsForm, refusals_shown_on, uploaded
from pipeline.corpus.readers.characters import one_line
from pipeline.corpus.readers.failures import naming
from pipeline.corpus.readers.term_lists import read_term_list, terms_on_lines
from pipeline.errors import UserError
from pipeline.terms.keys import term_key


@in_project(Permission.READ)
def terms(request: Request, project: Project) -> HttpResponse:
    return _page(request, project)


@require_POST
@in_project(Permission.EDIT)
def add(request: Request, project: Project) -> HttpResponse:
    form = AddTermsForm(request.POST, request.FILES, prefix="add")
    if form.is_valid():
        with refusals_shown_on(form):
            labels = _labels(form)
            if not labels:
                raise UserError("Type some terms, or choose a file.")
            added = add_terms(project, labels, only=form.cleaned_data["only"], actor=request.user)
            folded = f" Another {len(labels) - added:,} were variants of those." if len(labels) > added else ""
            messages.success(request, f"Added {added:,} term{pluralize(added)}.{folded}")
            return redirect("terms", project.pk)
    return _page(request, project, add_form=form)


@require_POST
@in_project(Permission.EDIT)
def roots(request: Request, project: Project) -> HttpResponse:
    form = TermsForm(request.POST, request.FILES, prefix="roots")
    if form.is_valid():
        with refusals_shown_on(form):
            set_roots(project, _labels(form), actor=request.user)
            messages.success(request, "The top concepts are saved, and apply from the next run.")
            return redirect("terms", project.pk)
    return _page(request, project, roots_form=form)


@require_POST
@in_project(Permission.EDIT)
def source(request: Request, project: Project) -> HttpResponse:
    use_only_given(project, request.POST.get("only") == "1", actor=request.user)
    return redirect("terms", project.pk)


@require_POST
@in_project(Permission.EDIT)
def strike(request: Request, project: Project, term_id: int) -> HttpResponse:
    term = get_object_or_404(project.terms, pk=term_id)
    set_struck(term, request.POST.get("struck") == "1", actor=request.user)
    return render(request, "terms/terms.html#strike", {"term": term})


@in_project(Permission.READ)
def why(request: Request, project: Project) -> HttpResponse:
    phrase = one_line(words(request.GET, "q"))
    answer = why_missing(project, phrase) if term_key(phrase) else None
    return render(request, "terms/why.html", {"phrase": phrase, "answer": answer})


def _labels(form: TermsForm) -> list[str]:
    labels = []
    if lines := form.cleaned_data["lines"]:
        with naming("The list"):
            labels += terms_on_lines(lines)
    if form.cleaned_data["file"]:
        file = uploaded(form.cleaned_data["file"])
        with naming(file.name):
            labels += read_term_list(file.name, file.data)
    return labels


def _page(request: Request, project: Project, **bound_forms: TermsForm) -> HttpResponse:
    show = request.GET.get("show", "used")
    page = Paginator(listed_terms(project, show, words(request.GET, "q")), 100).get_page(request.GET.get("page"))
    contexts = with_documents(of_runs(project.term_run_id)).filter(parent=None, child__in=[t.pk for t in page])
    by_term = {each.child_id: each for each in contexts}
    current_roots = project.terms.filter(is_root=True).order_by("key").values_list("label", flat=True)
    context = {
        "page": page,
        "rows": [(term, by_term.get(term.pk)) for term in page],
        "show": show,
        "filters": FILTERS,
        "has_given": project.terms.filter(given=True, struck=False).exists(),
        "has_documents": project.documents.filter(withdrawn=False).exists(),
        "add_form": AddTermsForm(prefix="add", initial={"only": project.only_given_terms}),
        "roots_form": TermsForm(prefix="roots", initial={"lines": "\n".join(current_roots)}),
        **bound_forms,
    }
    return render(request, "terms/terms.html#listing" if request.htmx else "terms/terms.html", context)
