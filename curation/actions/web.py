"""The switch that lets a project's terms go to the wiki, and filling a project from a category."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.db import transaction

from curation.actions.corpus import store_documents
from curation.actions.history import change_set
from curation.actions.jobs import Stopped, end, perform, while_running
from curation.actions.runs import execute_run, start_run
from curation.actions.scheduling import cancel, refuse_while_active
from curation.models import Harvest, JobState, Project, RunKind, User, Verb, WebAccess
from curation.permissions import OPERATOR, Actor, Permission
from curation.queries.corpus import own_documents
from curation.queries.web import is_on, page_names, site_wiki, wiki_host
from pipeline.corpus.documents import Document
from pipeline.errors import UserError
from pipeline.proposal import Settings
from pipeline.web import categories
from pipeline.web.wiki import Wiki

_SPARE_TITLES = 20
_OFF = "Definitions from the Web are off for this project. An owner can turn them on."


def set_web_access(project: Project, on: bool, *, actor: Actor) -> None:
    with change_set(project, actor, Verb.PROJECT, Permission.MANAGE) as changes:
        access, _ = WebAccess.objects.get_or_create(project=project)
        changes.update(access, host=wiki_host() if on else "")
        changes.describe(
            f"let the project's terms go to {wiki_host()}" if on else "turned off definitions from the Web"
        )


def start_harvest(project: Project, category: str, depth: int, most_articles: int, *, actor: Actor) -> Harvest:
    with change_set(project, actor, Verb.DOCUMENTS) as changes:
        if not is_on(project):
            raise UserError(_OFF)
        refuse_while_active(project.harvests, "A category is already being fetched. Wait for it, or cancel it.")
        job = project.harvests.create(
            actor=actor if isinstance(actor, User) else None,
            actor_name=actor.username,
            category=categories.category_name(category),
            depth=depth,
            most_articles=most_articles,
        )
        changes.describe(f"asked {wiki_host()} for the category “{job.category}”")
    return job


def cancel_harvest(project: Project, *, actor: Actor) -> None:
    with change_set(project, actor, Verb.DOCUMENTS) as changes:
        cancel(project.harvests, "No category is being fetched.")
        changes.describe("cancelled the fetching of a category")


def harvest(job: Harvest) -> None:
    """Fetch the articles, add them when all are at hand, and go on to learn from them."""
    perform(job, _fill)
    job.refresh_from_db()
    if job.run:
        execute_run(job.run)


def _fill(job: Harvest) -> None:
    def check() -> None:
        if not while_running(job).exists():
            raise Stopped
        if not is_on(job.project):
            raise UserError(_OFF)

    with site_wiki(check) as wiki:
        check()
        articles = _fetch(job, wiki)
        if not articles:
            raise UserError(
                f"{wiki.trouble}. Try again later." if wiki.trouble else categories.why_empty(wiki, job.category)
            )
    check()
    present = page_names(own_documents(job.project))
    store_documents(job.project, [document for name, document in articles.items() if name not in present])
    warning = wiki.trouble and f"{wiki.trouble}, so only some articles came. Fetch the category again for the rest."
    # In one transaction, so that a job that is run again starts no second run.
    with transaction.atomic():
        latest = job.project.runs.order_by("number").values_list("settings", flat=True).last() or {}
        settings = replace(Settings.from_plain(latest), relation=Settings.relation)
        try:
            run = start_run(job.project, RunKind.TAXONOMY, settings, actor=job.actor or OPERATOR)
        except (UserError, PermissionDenied) as refusal:
            run, warning = None, f"{warning} The articles were added, but learning did not start. {refusal}".strip()
        while_running(job).update(run=run, warning=warning)
        if not end(while_running(job), JobState.FINISHED):
            raise Stopped


def _fetch(job: Harvest, wiki: Wiki) -> dict[str, Document]:
    """By name. Those fetched before are in the cache, so starting again costs the wiki nothing."""
    titles = categories.article_titles(wiki, job.category, job.depth)
    articles: dict[str, Document] = {}
    # Some titles lead to no prose, but a category with little else must not be read to its end.
    for title in titles[: 2 * job.most_articles + _SPARE_TITLES]:
        page = wiki.article(title)
        if page and page.text.strip() and not page.lists_senses:
            articles[page.credit.name] = categories.article_document(page)
        if not while_running(job).update(found=len(titles), fetched=len(articles)):
            raise Stopped
        if len(articles) == job.most_articles:
            break
    return articles
