from itertools import zip_longest

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from curation.actions.releases import publish_release
from curation.formats.differences import differences
from curation.formats.registry import FORMATS
from curation.formats.vocabulary import Vocabulary
from curation.models import Project
from curation.permissions import Permission
from curation.queries.quality import checks
from curation.queries.releases import vocabulary_of
from curation.queries.vocabulary import Scope, contents, draft
from curation.views.access import Request, in_project, number, words
from curation.views.downloads import attachment
from curation.views.forms import ReleaseForm, refusals_shown_on

_SHOWN, _ON_A_PAGE = 8, 200


@in_project(Permission.READ)
def quality(request: Request, project: Project) -> HttpResponse:
    """The first few findings of every check or, with `check`, a page of that one's."""
    only = words(request.GET, "check")
    found = checks(project, only)
    if not found:
        raise Http404
    pages = [
        (each, Paginator(each.findings, _ON_A_PAGE if only else _SHOWN).get_page(request.GET.get("page")))
        for each in found
        if each.findings
    ]
    passed = [each for each in found if not each.findings]
    return render(request, "releases/quality.html", {"pages": pages, "passed": passed, "only": only})


@in_project(Permission.READ)
def releases(request: Request, project: Project) -> HttpResponse:
    published = list(project.releases.defer("snapshot").order_by("-pk"))
    context = {"releases": published, "with_previous": list(zip_longest(published, published[1:])), "formats": FORMATS}
    return render(request, "releases/releases.html", context)


@in_project(Permission.MANAGE)
def publish(request: Request, project: Project) -> HttpResponse:
    form = ReleaseForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            release = publish_release(project, **form.cleaned_data, actor=request.user)
            messages.success(request, f"The release “{release.name}” is published.")
            return redirect("releases", project.pk)
    accepted, live = (contents(project, scope) for scope in (Scope.ACCEPTED, Scope.LIVE))
    context = {
        "form": form,
        "accepted": accepted,
        "previous": project.releases.defer("snapshot").order_by("pk").last(),
        "unreviewed": live.unreviewed,
        "left_out": live.concepts - accepted.concepts,
        "cut_off": checks(project, "cut-off")[0].findings,
    }
    return render(request, "releases/publish.html", context)


@in_project(Permission.READ)
def compare(request: Request, project: Project) -> HttpResponse:
    """`old` and `new` are releases' ids. With none, a side is what the draft would release now."""

    def side(name: str) -> Vocabulary:
        release = number(request.GET, name, 0)
        return (
            vocabulary_of(get_object_or_404(project.releases, pk=release))
            if release
            else draft(project, Scope.ACCEPTED)
        )

    old, new = side("old"), side("new")
    title, found = f"From {old.version or 'the draft'} to {new.version or 'the draft'}", differences(old, new)
    if "text" in request.GET:
        sections = (
            "\n".join([f"{heading} ({len(lines):,})", *(f"- {each}" for each in lines)])
            for heading, lines in found.items()
        )
        return attachment("differences.txt", "\n\n".join([title, *sections, ""]).encode(), "text/plain; charset=utf-8")
    sections_shown = [(heading, len(lines), lines[:_ON_A_PAGE]) for heading, lines in found.items()]
    return render(request, "releases/differences.html", {"title": title, "sections": sections_shown})
