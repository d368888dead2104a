import pytest
from django.urls import reverse

from curation.actions.projects import create_project
from curation.actions.studies import advance
from curation.models import User
from curation.permissions import OPERATOR
from curation.views.urls import in_project
from tests.curation.shortcuts import edge, start_study

# The least role that each route admits.
ROUTES = {
    "annotator": ["overview", "judge"],
    "viewer": [
        "history", "documents", "document", "terms", "run", "review", "tree", "graph", "search", "export", "download",
        "studies", "study", "disagreements", "comparison", "dialog", "siblings", "edges", "duplicates", "why-missing",
        "shape", "imports", "import", "workbook", "quality", "releases", "differences",
    ],
    "editor": [
        "upload", "withdraw", "add-terms", "set-roots", "term-source", "strike", "start-run", "cancel-run", "decide",
        "upload-gold", "preview", "confirm-import", "take-back",
    ],
    "owner": [
        "settings", "members", "change-role", "new-study", "study-phase", "guidelines", "ruling", "apply-verdicts",
        "publish",
    ],
}  # fmt: skip
LEAST_ROLE = {route: role for role, routes in ROUTES.items() for route in routes}


def closed_study(project):
    study = start_study(project, list(User.objects.filter(memberships__project=project)))
    advance(study, seen=study.phase, actor=OPERATOR)
    return study


def answers(client, project):
    """Each route's name, with its status for GET or, where it only takes that, POST."""
    rows = {
        "document_id": project.documents.get().pk,
        "term_id": project.terms.first().pk,
        "membership_id": project.memberships.first().pk,
        "number": 1,
        "import_id": project.imports.create(name="a.ttl").pk,
        "name": "add",
        "study_id": (project.studies.first() or closed_study(project)).pk,
    }
    for route in in_project:
        url = reverse(route.name, args=[project.pk, *(rows[name] for name in route.pattern.converters)])
        status = client.get(url).status_code
        yield route.name, client.post(url).status_code if status == 405 else status


@pytest.mark.parametrize("role", ROUTES)
def test_each_route_admits_just_the_roles_that_it_should(client, project, role):
    client.force_login(User.objects.get(username=role))
    order = list(ROUTES)
    for route, status in answers(client, project):
        allowed = order.index(role) >= order.index(LEAST_ROLE[route])
        assert status in ((200, 302, 400) if allowed else (403,)), route


def test_a_stranger_finds_nothing_even_as_administrator(client, project):
    client.force_login(User.objects.create_superuser("stranger"))
    assert {status for _, status in answers(client, project)} == {404}


def test_someone_signed_out_is_sent_to_sign_in_and_a_script_is_told_so(client, project):
    assert {status for _, status in answers(client, project)} == {302}
    assert client.post(reverse("decide", args=[project.pk]), headers={"HX-Request": "true"}).status_code == 401


def test_a_viewer_can_not_paste_a_document(client, project):
    client.force_login(User.objects.get(username="viewer"))
    response = client.post(reverse("documents", args=[project.pk]), {"name": "a", "text": "The mole is a mammal."})
    assert (response.status_code, project.documents.count()) == (403, 1)


def test_ids_from_another_project_lead_nowhere(client, project):
    stranger = User.objects.create_user("stranger")
    own, foreign = create_project("Mine", actor=stranger), edge(project, "ferret", "mustelid")
    client.force_login(stranger)
    assert client.get(reverse("review", args=[own.pk]), {"edge": foreign.pk}).status_code == 404
    assert client.get(reverse("tree", args=[own.pk]), {"parent": foreign.parent_id}).status_code == 404
    assert client.get(reverse("document", args=[own.pk, project.documents.get().pk])).status_code == 404
    assert client.get(reverse("graph", args=[own.pk]), {"concept": foreign.child_id}).json()["nodes"] == []
    decision = {"edge": foreign.pk, "version": foreign.version, "verb": "reject"}
    assert client.post(reverse("decide", args=[own.pk]), decision).status_code == 404
