import csv
import io
from pathlib import Path

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from curation.actions import roles
from curation.actions.adopting import adopt_term
from curation.actions.concepts import add_concept
from curation.actions.corpus import add_documents
from curation.actions.history import AlreadyDone
from curation.actions.projects import create_project
from curation.actions.undo import undo
from curation.models import JobState, Reach, Role, RoleAnalysis, RolePart, User
from curation.permissions import OPERATOR
from curation.queries.roles import analysis_on_show, result_of
from pipeline.corpus.documents import Document
from pipeline.corpus.readers.archives import File
from pipeline.errors import UserError
from tests import sports
from tests.curation.api.shortcuts import Caller
from tests.curation.shortcuts import concept, live


@pytest.fixture
def project(owner, client):
    project = create_project("Pastimes", actor=owner)
    project.memberships.create(user=User.objects.create_user("viewer"), role=Role.VIEWER)
    add_documents(project, [Document(*each) for each in sports.DOCUMENTS.items()], actor=owner)
    client.force_login(owner)
    return project


def analyse(project, reach=Reach.FOLDERS, **options):
    job = roles.start_analysis(project, reach, actor=OPERATOR, **options)
    roles.analyse_roles(job)
    job.refresh_from_db()
    return job


def add_tree(project, **children):
    for parent, labels in children.items():
        above = add_concept(project, parent, actor=OPERATOR).concept
        for label in labels:
            add_concept(project, label, parent=above, actor=OPERATOR)


def page(client, project, route="roles", **values):
    response = client.get(reverse(route, args=[project.pk]), values)
    assert response.status_code == 200
    return response


def sizes(project):
    nodes = result_of(analysis_on_show(project)).hierarchy
    return {nodes.path(place): size for place, size in enumerate(nodes.sizes)}


def test_a_node_shows_its_markers_its_stopwords_and_a_terms_way_up(client, project):
    analyse(project)
    shown = page(client, project, node="Sport > Tennis", term="Balls").context
    assert {each.point.label for each in shown["markings"]} == {"player", "racket", "tennis racket"}
    assert [(each.point.label, each.marks_parent) for each in shown["stopwords"]] == [("ball", True)]
    assert [(label, step.point.region.symbol) for step, label, _ in shown["steps"]] == [
        ("Tennis", "φ+"),
        ("Sport", "δ+"),
    ]


def test_a_node_with_few_documents_says_so_and_gives_no_figures(client, project):
    analyse(project)
    text = page(client, project, node="Music > Polka", term="melody").text
    assert "Not enough documents" in text and 'class="dots"' not in text
    refused = client.get(reverse("roles-features", args=[project.pk]), {"node": "Music > Polka"})
    assert refused.status_code == 400 and "Not enough documents" in refused.text


def test_by_mention_a_concept_has_its_own_documents_and_those_below_it(client, project):
    add_tree(project, athlete=["striker", "player"], artist=["soprano"])
    unplaced = add_concept(project, "park", actor=OPERATOR).concept
    analyse(project, Reach.MENTION)
    assert sizes(project) == {
        "artist": 6, "artist > soprano": 6, "athlete": 12, "athlete > player": 6, "athlete > striker": 6,
    }  # fmt: skip
    shown = page(client, project, concept=concept(project, "athlete").pk).context
    assert {each.point.label: each.standing for each in shown["markings"]}["striker"] == "narrower"
    assert "is not in this analysis" in page(client, project, concept=unplaced.pk).text
    assert not shown["is_outdated"]
    add_concept(project, "dancer", parent=concept(project, "artist"), actor=OPERATOR)
    assert page(client, project).context["is_outdated"]


def test_categories_that_name_concepts_can_be_arranged_by_the_taxonomy(project):
    add_tree(project, pastime=["tennis", "operas"])
    job = analyse(project, in_taxonomy=True)
    assert sizes(project) == {"pastime": 12, "pastime > operas": 6, "pastime > tennis": 6}
    assert "“Music > Jazz”" in job.warnings[0]


def test_a_table_is_used_again_and_a_failed_analysis_leaves_the_last_on_show(client, project):
    analyse(project, Reach.TABLE, file=File("topics.csv", sports.TABLE.encode()))
    again = analyse(project, Reach.TABLE)
    analyse(project, Reach.TABLE, file=File("other.csv", b"document,category\nnothing.txt,Music"))
    assert analysis_on_show(project) == again and sizes(project)["Music"] == 13
    assert "other.csv names none of the documents" in page(client, project).text
    assert set(RolePart.objects.values_list("result", flat=True)) == {again.result}


def test_an_analysis_whose_worker_was_killed_shows_nothing_and_can_be_run_again(project):
    job = analyse(project)
    RoleAnalysis.objects.update(state=JobState.WAITING, result=None)
    job.parts.order_by("pk").last().delete()
    assert analysis_on_show(project) is None
    roles.analyse_roles(job)
    assert sizes(project)["Sport"] == 12
    assert job.parts.values("result").distinct().count() == 1


def test_one_analysis_runs_at_a_time_and_can_be_cancelled(project):
    job = roles.start_analysis(project, Reach.FOLDERS, actor=OPERATOR)
    with pytest.raises(UserError, match="already under way"):
        roles.start_analysis(project, Reach.FOLDERS, actor=OPERATOR)
    roles.cancel_analysis(job, actor=OPERATOR)
    roles.analyse_roles(job)
    assert analysis_on_show(project) is None
    with pytest.raises(UserError, match="no is-a hierarchy"):
        roles.start_analysis(project, Reach.MENTION, actor=OPERATOR)


def test_adopting_a_term_makes_the_category_a_concept_counts_once_and_can_be_undone(project, owner):
    adopt_term(project, "Sport", "tennis", actor=owner, request_id="one")
    with pytest.raises(AlreadyDone):
        adopt_term(project, "Sport", "tennis", actor=owner, request_id="one")
    adopt_term(project, "sports", "athletics", as_synonym=True, actor=owner)
    adopt_term(project, "Game", "tennis", actor=owner)
    assert live(project) == {("tennis", "Sport"), ("tennis", "Game")}
    assert concept(project, "Sport").labels.get().text == "athletics"
    undo(project, actor=owner)
    assert live(project) == {("tennis", "Sport")}


def test_a_refused_adoption_leaves_no_concept_behind(project, owner):
    with pytest.raises(UserError, match="narrower than itself"):
        adopt_term(project, "Sport", "sport", actor=owner)
    with pytest.raises(PermissionDenied):
        adopt_term(project, "Sport", "tennis", actor=User.objects.get(username="viewer"))
    assert not project.concepts.exists()


def test_a_viewer_reads_every_page_and_is_offered_no_change(client, project):
    analyse(project)
    client.force_login(User.objects.get(username="viewer"))
    for route in ("roles", "roles-transitions", "roles-alike"):
        text = page(client, project, route, node="Sport > Tennis").text
        assert "hx-post" not in text and "Analyse again" not in text
    assert client.post(reverse("roles-strike", args=[project.pk]), {"term": "ball", "struck": 1}).status_code == 403


def test_a_categorys_name_stays_text_in_pages_and_spreadsheets(client, project):
    table = sports.TABLE.replace("Sport >", "=1+<b >")
    analyse(project, Reach.TABLE, file=File("topics.csv", table.encode()))
    assert "=1+<b" not in page(client, project, node="=1+<b > Tennis").text
    assert "\n'=1+<b,ball," in page(client, project, "roles-features").text


def test_the_api_starts_an_analysis_reads_it_and_strikes_a_stopword(project, owner):
    api, file = Caller(project, owner), SimpleUploadedFile("topics.csv", sports.TABLE.encode())
    assert api.get("roles/findings/").status_code == 400
    assert api.post("roles/", "multipart", reach="table", file=file).status_code == 202
    roles.analyse_roles(project.role_analyses.get())
    assert api.get("roles/1/").json()["state"] == "finished"
    findings = api.get("roles/findings/").json()
    assert {"node": "Sport > Tennis", "path": "Sport > Tennis", "size": 6} in findings["nodes"]
    assert {"role": "stopword", "role_above": "marker", "count": 4} in findings["transitions"]
    ball = {"term": "ball", "inside": 6, "outside": 6, "phi": 1, "delta": 0, "role": "stopword"}
    assert api.get("roles/terms/", node="Sport > Tennis", role="stopword").json()["terms"] == [ball]
    assert "Sport\tball\t0.0\t1.0\tmarker" in api.get("roles/features/", node="Sport", format="tsv").text
    assert api.put("roles/stopwords/", term="ball", struck=True).status_code == 200
    assert [each["label"] for each in api.rows("terms/", show="struck")] == ["ball"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in sports.DOCUMENTS.items():
        Path("texts", name).parent.mkdir(parents=True, exist_ok=True)
        Path("texts", name).write_text(text)
    Path("topics.csv").write_text(sports.TABLE)


def test_the_command_gives_the_same_roles_by_table_and_by_folder(folder):
    said = io.StringIO()
    call_command("term_roles", "texts", "--categories", "topics.csv", "--output", "table.tsv", stderr=said)
    call_command("term_roles", "texts", "--output", "folders.tsv", stderr=said)
    rows = list(csv.reader(Path("table.tsv").read_text().splitlines(), delimiter="\t"))
    assert rows[0] == ["category", "term", "phi", "delta", "role"]
    assert ["Sport > Tennis", "ball", "1.0", "0.0", "stopword"] in rows
    assert ["Sport", "melody", "-0.076923", "-0.923077", "sibling marker"] in rows
    assert "Not enough documents: Music > Polka" in said.getvalue()
    assert Path("folders.tsv").read_text() == Path("table.tsv").read_text()


def test_the_command_names_the_table_when_no_category_has_enough_documents(folder):
    Path("few.csv").write_text("document,category\nPolka,Dance\nJazz park,Jazz")
    with pytest.raises(CommandError, match=r"few\.csv gives not enough documents"):
        call_command("term_roles", "texts", "--categories", "few.csv", "--output", "out.tsv", stderr=io.StringIO())
    assert not Path("out.tsv").exists()
