from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from curation import tasks
from curation.actions.web import cancel_harvest, set_web_access, start_harvest
from curation.models import Project
from curation.permissions import Permission, require
from curation.queries.corpus import corpus_size
from curation.queries.web import is_on, wiki_host
from curation.views.access import Request, in_project, words
from curation.views.forms import Form, refusals_shown_on
from pipeline.web import categories


class CategoryForm(Form):
    category = forms.CharField(
        max_length=1000,
        help_text="Its name or address. Categories of kinds, such as “Birds of prey”, give the best taxonomies.",
    )
    depth = forms.IntegerField(
        label=f"Levels of subcategories (0 to {categories.DEEPEST})",
        initial=categories.USUAL_DEPTH,
        min_value=0,
        max_value=categories.DEEPEST,
    )
    most_articles = forms.IntegerField(
        label=f"Most articles (up to {categories.MOST_ARTICLES})",
        initial=categories.USUAL_ARTICLES,
        min_value=1,
        max_value=categories.MOST_ARTICLES,
    )


@in_project(Permission.READ, posting=Permission.EDIT)
def web(request: Request, project: Project) -> HttpResponse:
    latest = project.harvests.select_related("run").order_by("pk").last()
    if request.htmx and latest and not latest.is_active:
        target = reverse("run", args=[project.pk, latest.run.number]) if latest.run else request.path
        return HttpResponseClientRedirect(target)
    initial = {name: getattr(latest, name) for name in CategoryForm.base_fields} if latest else None
    form = CategoryForm(request.POST or None, initial=initial)
    if request.method == "POST":
        require(request.user, project, Permission.EDIT)
    if form.is_valid():
        with refusals_shown_on(form):
            with transaction.atomic():
                if request.POST.get("on") == "1" and not is_on(project):
                    set_web_access(project, True, actor=request.user)
                job = start_harvest(project, **form.cleaned_data, actor=request.user)
            tasks.start(job)
            return redirect("web", project.pk)
    context = {
        "form": form,
        "harvest": latest,
        "host": wiki_host(),
        "is_on": is_on(project),
        "corpus": corpus_size(project),
        "last_run": project.runs.exclude(wiki="")
        .filter(pk=project.run_id or project.part_run_id or 0)
        .only("number")
        .first(),
    }
    return render(request, "web/web.html#harvest" if request.htmx else "web/web.html", context)


@require_POST
@in_project(Permission.MANAGE)
def switch(request: Request, project: Project) -> HttpResponse:
    on = request.POST.get("on") == "1"
    set_web_access(project, on, actor=request.user)
    messages.success(
        request, "The next run will look up its terms." if on else "Later runs will use no looked-up page."
    )
    return redirect("web", project.pk)


@require_POST
@in_project(Permission.EDIT)
def cancel(request: Request, project: Project) -> HttpResponse:
    cancel_harvest(project, actor=request.user)
    return redirect("web", project.pk)


@in_project(Permission.READ)
def pages(request: Request, project: Project, number: int) -> HttpResponse:
    """The leads that a run looked up and used."""
    run = get_object_or_404(project.runs.only("number", "wiki", "project"), number=number)
    listed = run.pages.filter(name__icontains=words(request.GET, "q")).select_related("page").order_by("name", "pk")
    return render(
        request, "web/pages.html", {"run": run, "page": Paginator(listed, 50).get_page(request.GET.get("page"))}
    )
