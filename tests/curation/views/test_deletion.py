from datetime import timedelta

from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from curation.actions.corpus import add_pasted_text
from curation.actions.deletion import GRACE, erase_expired_projects
from curation.actions.entailment import learn_templates, start_pivot
from curation.actions.projects import create_project
from curation.actions.runs import start_run
from curation.models import Analysis, JobState, Project, RunKind, User
from pipeline.proposal import Settings
from tests import animals
from tests.curation.api.shortcuts import Caller
from tests.curation.shortcuts import live, run_now, work_on_everything


def delete(client, project, typed="animals"):
    client.force_login(User.objects.get(username="owner"))
    return client.post(reverse("delete-project", args=[project.pk]), {"typed_title": typed})


def row_counts():
    models = apps.get_app_config("curation").get_models(include_auto_created=True)
    return {model.__name__: model._base_manager.count() for model in models}


def test_a_project_is_deleted_only_by_its_name(client, project):
    assert "type its name" in delete(client, project, "Plants").text
    assert client.get(reverse("overview", args=[project.pk])).status_code == 200


def test_a_deleted_project_shows_nowhere_and_comes_back_whole(client, project, owner):
    run = start_run(project, RunKind.TAXONOMY, Settings(), actor=owner)
    delete(client, project)
    assert client.get(reverse("overview", args=[project.pk])).status_code == 404
    assert (Caller(project, owner).get("").status_code, Caller(project, owner).rows("/api/projects/")) == (404, [])
    assert project.runs.get(pk=run.pk).state == JobState.CANCELLED
    erase_expired_projects()
    assert "Bring back" in client.get(reverse("projects")).text
    assert client.post(reverse("undelete-project", args=[project.pk]), follow=True).status_code == 200
    assert live(project) == animals.EDGES


def test_after_the_grace_it_is_erased_with_all_its_rows_and_nobody_elses(client, unlearned, owner):
    other = create_project("Other", actor=owner)
    add_pasted_text(other, "the same text", animals.TEXT, actor=owner)
    run_now(other)
    add_pasted_text(unlearned, "private", "The mole is a mammal.", actor=owner)
    run_now(unlearned)
    work_on_everything(unlearned)
    learn_templates(start_pivot(unlearned, "", actor=owner))
    kept = live(other)
    delete(client, unlearned)
    Project.objects.filter(pk=unlearned.pk).update(deleted=timezone.now() - GRACE - timedelta(seconds=1))
    assert client.post(reverse("undelete-project", args=[unlearned.pk])).status_code == 400
    erase_expired_projects()
    # Parse trees are cached too, and hold no text.
    Analysis.objects.filter(analyser__endswith="/trees").delete()
    assert (list(Project.objects.all()), live(other), Analysis.objects.count()) == ([other], kept, 1)
    Project.objects.update(deleted=timezone.now() - GRACE)
    erase_expired_projects()
    assert {name for name, count in row_counts().items() if count} == {"User"}
