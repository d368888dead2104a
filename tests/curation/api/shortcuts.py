from functools import partialmethod

from rest_framework.test import APIClient

from curation.actions.imports import make_preview, receive_vocabulary
from curation.actions.releases import publish_release
from curation.actions.studies import advance
from curation.actions.taxonomy import accept
from curation.actions.tokens import make_token
from curation.models import User
from curation.permissions import OPERATOR
from pipeline.corpus.readers.archives import File
from tests.curation.shortcuts import decide

FISH = b"child\tparent\ntrout\tfish\ntrout\ttrout\nfish\tanimal\n"


class Caller:
    """Calls the API with a user's token. An address is relative to the project's, unless it is absolute."""

    def __init__(self, project, user=None):
        self.client, self.base = APIClient(), f"/api/projects/{project.pk}/"
        if user:
            secret = make_token("tests", actor=User.objects.get(username=str(user)))
            self.client.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")

    def send(self, method, address, body_format="json", /, **values):
        url = address if address.startswith(("/", "http")) else self.base + address
        return getattr(self.client, method)(url, values or None, format=body_format)

    get = partialmethod(send, "get")
    post = partialmethod(send, "post")
    put = partialmethod(send, "put")
    patch = partialmethod(send, "patch")

    def rows(self, address, **filters):
        return self.get(address, **filters).json()["results"]

    def decide(self, verb, **values):
        return self.post("decisions/", verb=verb, **values)


def close(study):
    advance(study, seen=study.phase, actor=OPERATOR)


def path_values(project, study):
    """A real value for each part of a route, with an import and a release made for the purpose."""
    imported = receive_vocabulary(project, File("fish.tsv", FISH), actor=OPERATOR)
    make_preview(imported)
    decide(accept, project, "otter", "mustelid", OPERATOR)
    return {
        "import_id": imported.pk,
        "release_id": publish_release(project, "1.0", actor=OPERATOR).pk,
        "project_id": project.pk,
        "document_id": project.documents.first().pk,
        "upload_id": project.uploads.first().pk,
        "term_id": project.terms.first().pk,
        "concept_id": project.concepts.filter(visible=True).first().pk,
        "edge_id": project.edges.filter(state="proposed").first().pk,
        "study_id": study.pk,
        "number": 1,
        "position": 1,
    }
