from django.urls import reverse

from curation.actions.projects import create_project
from curation.models import User
from tests.curation.shortcuts import edge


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
