import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from curation.actions.runs import start_run
from curation.formats.registry import FORMATS
from curation.models import Project, RunKind
from pipeline.proposal import Settings
from tests import animals
from tests.curation.api.shortcuts import Caller


def test_a_whole_job_can_be_scripted(owner):
    made = Caller(Project(), owner).post("/api/projects/", title="Zoo").json()
    api = Caller(Project(pk=made["id"]), owner)
    assert api.get("export/", format="ttl").status_code == 400
    files = [SimpleUploadedFile("animals.txt", animals.TEXT.encode()), SimpleUploadedFile("empty.txt", b"")]
    upload = f"uploads/{api.post('uploads/', 'multipart', files=files).json()['id']}/"
    assert api.get(upload).json().items() >= {"state": "finished", "loaded": 1}.items()
    assert [each["name"] for each in api.rows(upload + "skipped/")] == ["empty.txt"]
    assert api.post("terms/", labels=animals.TERMS, only=True).json() == {"added": len(animals.TERMS)}
    assert api.put("roots/", labels=["animal"]).json() == {"labels": ["animal"]}
    assert api.post("runs/", method="ontolearn").status_code == 202
    assert api.get("runs/1/").json()["state"] == "finished"
    edges = api.rows("edges/", state="proposed")
    assert {(each["child_label"], each["parent_label"]) for each in edges} == animals.EDGES
    api.decide("decide-many", accepted=[{"edge": each["id"], "version": each["version"]} for each in edges])
    for extension, chosen in FORMATS.items():
        response = api.client.get(f"{api.base}export/?format={extension}&scope=accepted", HTTP_ACCEPT="text/turtle")
        assert (response.status_code, response["Content-Type"]) == (200, chosen.media_type)


def test_details_documents_terms_and_runs_can_be_changed(api, project, owner):
    assert api.patch("", licence="CC0").json().items() >= {"title": "Animals", "licence": "CC0"}.items()
    assert api.patch("", base_iri="https://example.org/other/").status_code == 400
    start_run(project, RunKind.TERMS, Settings(), actor=owner)
    assert api.post("runs/2/cancel/").json()["state"] == "cancelled"
    [document], [term] = api.rows("documents/", q="ANIM"), api.rows("terms/", q="wombats")
    api.put(f"documents/{document['id']}/", withdrawn=True)
    api.put(f"terms/{term['id']}/", struck=True)
    assert (api.rows("documents/", withdrawn=False), len(api.rows("documents/"))) == ([], 1)
    assert [each["label"] for each in api.rows("terms/", show="struck")] == ["wombat"]


def test_bad_input_is_refused_in_json(api):
    huge = 10**30
    queries = [
        "concepts/?q=%00", "concepts/?iri=%00", "documents/?q=%00", "terms/?q=%00", f"edges/?child={huge}",
        f"edges/?after={huge}", "edges/?min_confidence=nan", "edges/?limit=0", "export/?format=doc",
    ]  # fmt: skip
    bodies = [
        "", "{", "[]", "null", "[" * 100_000, '{"verb": "\\ud800"}', '{"verb": "add", "label": "\\ud800"}',
        '{"verb": "add", "label": "a\\u0000"}', f'{{"verb": "undo", "decision": {huge}}}', '{"verb": []}',
        '{"verb": "undo", "decision": 1e999}', '{"verb": "decide-many", "accepted": [1]}', b"\xff",
    ]  # fmt: skip
    many = [SimpleUploadedFile("a.txt", b"a") for _ in range(101)]
    answers = [
        *map(api.get, queries),
        *(api.client.post(api.base + "decisions/", body, content_type="application/json") for body in bodies),
        api.post("runs/", domain_threshold=10**400),
        api.post("uploads/", "multipart", files=many),
        api.post("terms/", labels=["ﷺ" * 200]),
        api.patch("", licence="ﬃ" * 500),
    ]
    for answer in answers:
        assert (answer.status_code, "detail" in answer.json()) == (400, True), answer.request["PATH_INFO"]
    for address in (f"edges/{huge}/", f"/api/projects/{huge}/", "edges/%00/", "/api/nothing/"):
        assert (api.get(address).status_code, list(api.get(address).json())) == (404, ["detail"])


@pytest.mark.django_db
def test_the_documentation_page_has_no_inline_script_and_loads_only_local_files(client):
    page = client.get("/api/").text
    assert not re.search("<script(?! src=)", page)
    for address in re.findall('(?:src|href)="(.*?)"', page):
        assert re.match(r"/\w", address) and client.get(address).status_code == 200
