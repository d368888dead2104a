import io
from datetime import timedelta

import pytest
import rdflib
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from benchmarks.local_wiki import LICENCE, LICENCE_URL
from curation.actions import runs
from curation.actions.corpus import add_pasted_text, set_withdrawn
from curation.actions.descriptions import add_note
from curation.actions.projects import create_project
from curation.actions.taxonomy import accept
from curation.actions.terms import add_terms, set_roots
from curation.actions.web import cancel_harvest, harvest, set_web_access, start_harvest
from curation.formats.registry import FORMATS
from curation.formats.snapshots import freeze, thaw
from curation.models import Harvest, JobState, Role, Run, RunKind, User, WikiAnswer
from curation.queries.corpus import corpus_size, own_documents
from curation.queries.layers import Layer
from curation.queries.vocabulary import Scope, draft
from curation.queries.web import StoredAnswers, is_on
from curation.queries.workbooks import branch_rows
from pipeline.corpus.readers.tables import read_table
from pipeline.errors import UserError
from pipeline.progress import Stage
from pipeline.proposal import Settings
from pipeline.web import connection
from tests.curation.api.shortcuts import Caller
from tests.curation.shortcuts import concept, decide, edge, live, run_now, start_study
from tests.wikis import SITE, TERMS, TEXT, hang_up, lead, mock_wiki, real_wiki

DCT, SKOS, OWL = rdflib.DCTERMS, rdflib.SKOS, rdflib.OWL


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    monkeypatch.setattr(connection, "BACKOFF", 0)


@pytest.fixture
def empty(owner):
    return create_project("Zoo", actor=owner)


@pytest.fixture
def zoo(empty, owner):
    add_pasted_text(empty, "zoo", TEXT, actor=owner)
    add_terms(empty, TERMS, only=True, actor=owner)
    set_roots(empty, ["animal"], actor=owner)
    return empty


@pytest.fixture
def turn_on(empty, owner, settings):
    def use(api):
        settings.WIKI_API = api
        set_web_access(empty, True, actor=owner)

    return use


@pytest.fixture
def looked_up(zoo, turn_on):
    turn_on(real_wiki())
    run_now(zoo)
    return zoo


def fetch(project, actor, category="Mammals", depth=1, most_articles=50):
    job = start_harvest(project, category, depth, most_articles, actor=actor)
    harvest(job)
    return job


def test_nothing_is_sent_until_an_owner_turns_it_on_for_that_very_wiki(zoo, owner, settings, turn_on, client):
    editor = zoo.memberships.create(user=User.objects.create_user("editor"), role=Role.EDITOR).user
    with mock_wiki(SITE) as agreed, mock_wiki(SITE) as other:
        settings.WIKI_API = agreed.api
        run_now(zoo)
        with pytest.raises(UserError, match="An owner can turn them on"):
            fetch(zoo, owner)
        with pytest.raises(PermissionDenied):
            set_web_access(zoo, True, actor=editor)
        client.force_login(editor)
        asked = {"category": "Mammals", "depth": 1, "most_articles": 5, "on": 1}
        assert client.post(reverse("web", args=[zoo.pk]), asked).status_code == 403
        turn_on(agreed.api)
        settings.WIKI_API = other.api
        run_now(zoo)
    assert (agreed.asked, other.asked, is_on(zoo)) == ([], [], False)


def test_pages_are_the_runs_record_and_none_of_the_users_documents(looked_up, owner):
    first = looked_up.run
    assert {("stoat", "mustelid"), ("mustelid", "mammal")} <= live(looked_up)
    assert (corpus_size(looked_up)["documents"], first.pages.count()) == (1, 7)
    assert all(e.document.text[e.start : e.end] == e.quotation for e in first.evidence.all())
    assert set(run_now(looked_up).pages.all()) == set(first.pages.all())
    set_web_access(looked_up, False, actor=owner)
    last = run_now(looked_up)
    assert (last.pages.count(), last.documents.count(), first.pages.count()) == (0, 1, 7)
    assert not last.evidence.filter(document__is_reference=True).exists()
    assert ("stoat", "mustelid") not in live(looked_up)


def test_a_withdrawn_page_is_not_used_again(looked_up, owner):
    set_withdrawn(looked_up.documents.get(name="Localpedia: Stoat"), True, actor=owner)
    assert "Localpedia: Stoat" not in run_now(looked_up).pages.values_list("name", flat=True)
    assert ("crane", "bird") in live(looked_up)


def test_turning_it_off_during_a_run_ends_the_asking(zoo, owner, turn_on):
    with mock_wiki(SITE, lead("Stoat", "The stoat is a mammal with fur.")) as server:
        turn_on(server.api)

        def listener(stage, done):
            if stage is Stage.WEB and len(server.asked) == 2:
                set_web_access(zoo, False, actor=owner)

        run = run_now(zoo, listener=listener)
    assert (run.state, run.pages.count(), len(server.asked)) == (JobState.FINISHED, 0, 2)
    assert "turned off" in run.warning


def test_an_outage_costs_a_warning_and_keeps_what_came_before_it(zoo, owner, turn_on, client):
    with mock_wiki(SITE, lead("Stoat", "The stoat is a mammal with fur."), hang_up) as server:
        turn_on(server.api)
        run = run_now(zoo)
    assert (run.state, ("stoat", "mammal") in live(zoo)) == (JobState.FINISHED, True)
    client.force_login(owner)
    assert "could not be reached, so this run used only" in client.get(reverse("run", args=[zoo.pk, 1])).text


def test_a_run_that_was_killed_while_saving_can_start_again(zoo, owner, turn_on, monkeypatch):
    turn_on(real_wiki())
    run = runs.start_run(zoo, RunKind.TAXONOMY, Settings.from_plain({"method": "ontolearn"}), actor=owner)
    with monkeypatch.context() as patched:
        patched.setattr(runs, "publish", lambda run: None)
        runs.execute_run(run)
    written = run.evidence.count(), run.pages.count()
    Run.objects.update(state=JobState.WAITING)
    assert runs.execute_run(run)
    assert (run.evidence.count(), run.pages.count()) == written


def test_the_cache_drops_what_is_too_old_to_serve(db):
    StoredAnswers().store({"old": {}, "renewed": 1})
    WikiAnswer.objects.update(fetched=timezone.now() - timedelta(days=91))
    StoredAnswers().store({"renewed": 2})
    assert {key: answer for key, (_, answer) in StoredAnswers().fetch(["old", "renewed"]).items()} == {"renewed": 2}


def test_the_api_gives_the_page_revision_and_licence_of_evidence(looked_up, owner):
    api = Caller(looked_up, owner)
    [evidence] = api.get(f"edges/{edge(looked_up, 'stoat', 'mustelid').pk}/").json()["evidence"]
    assert (evidence["credit"]["title"], evidence["credit"]["licence"]) == ("Stoat", LICENCE)
    assert evidence["credit"] in [each["credit"] for each in api.rows("web/runs/1/pages/")]
    assert [(each["name"], each["credit"]) for each in api.rows("documents/")] == [("zoo", None)]


def test_the_api_credits_the_page_that_a_note_quotes(looked_up, owner):
    stoat, page = concept(looked_up, "stoat"), looked_up.documents.get(name="Localpedia: Stoat")
    add_note(stoat, "definition", page.text[-20:], "en", source=page.name, actor=owner)
    add_note(stoat, "note", "My own words", "en", actor=owner)
    notes = Caller(looked_up, owner).get(f"concepts/{stoat.pk}/").json()["notes"]
    assert {each["kind"]: each["credit"] for each in notes} == {"definition": page.page.credit, "note": None}


def test_a_studys_card_credits_the_page_that_it_quotes(looked_up, owner):
    quotation = start_study(looked_up, [owner]).items.get(child="stoat", parent="mustelid").quotation
    assert looked_up.documents.get(name="Localpedia: Stoat").page.credit["revision_url"] in quotation
    assert LICENCE in quotation


def test_every_export_that_quotes_a_page_credits_it(looked_up, owner):
    decide(accept, looked_up, "stoat", "mustelid", owner)
    chosen = looked_up.run.evidence.get(child__key="crane", parent__key="bird")
    add_note(
        concept(looked_up, "crane"), "definition", chosen.quotation, "en", source=chosen.document.name, actor=owner
    )
    vocabulary = thaw(freeze(draft(looked_up, Scope.LIVE)))
    assert vocabulary == draft(looked_up, Scope.LIVE)
    stoat, crane = (looked_up.documents.get(name=f"Localpedia: {e}").page.credit for e in ("Stoat", "Crane (bird)"))
    for extension, syntax, defines in (("ttl", "turtle", None), ("owl", "xml", SKOS.definition)):
        graph = rdflib.Graph().parse(data=FORMATS[extension].write(vocabulary), format=syntax)
        for page in (rdflib.URIRef(each["revision_url"]) for each in (stoat, crane)):
            assert defines in {graph.value(each, OWL.annotatedProperty) for each in graph.subjects(DCT.source, page)}
            assert str(graph.value(page, DCT.license)) == LICENCE_URL
    for extension in ("tsv", "xlsx"):
        table = read_table(
            f"a.{extension}", FORMATS[extension].write(vocabulary), {"child": ["child"], "credit": ["credit"]}
        )
        credit = dict(zip(table.column("child"), table.column("credit"), strict=True))["stoat"]
        assert stoat["revision_url"] in credit and LICENCE in credit
    [row] = branch_rows(Layer(looked_up), concept(looked_up, "mustelid"))
    assert stoat["revision_url"] in row[2] and LICENCE in row[2]
    assert b"long tail" not in FORMATS["owl"].write(vocabulary.without_quotations())


def test_a_category_fills_an_empty_project_and_is_learned_through_the_api(empty, owner, settings):
    settings.WIKI_API, api = real_wiki(), Caller(empty, owner)
    assert api.get("web/harvest/").status_code == 404
    assert api.put("web/", on=True, host="elsewhere").json() == {"on": True, "host": real_wiki().split("/")[2]}
    assert api.post("web/harvest/", category="category:mammals").status_code == 202
    polled = api.get("web/harvest/").json()
    assert (polled["state"], polled["fetched"], polled["run"]) == ("finished", 5, 1)
    assert {("otter", "mustelid"), ("mustelid", "mammal")} <= {tuple(map(str.lower, each)) for each in live(empty)}
    assert not empty.runs.get().pages.exists()


def test_fetching_again_adds_only_what_is_missing(looked_up, owner):
    assert (fetch(looked_up, owner, most_articles=3).fetched, own_documents(looked_up).count()) == (3, 4)
    job = fetch(looked_up, owner)
    assert (job.found, Run.objects.get(harvest=job).state, own_documents(looked_up).count()) == (
        5,
        JobState.FINISHED,
        6,
    )


def test_a_category_with_no_articles_fails_with_a_hint(empty, owner, turn_on):
    turn_on(real_wiki())
    job = fetch(empty, owner, "mammal")
    assert (job.state, job.run) == (JobState.FAILED, None)
    assert "Did you mean “Mammals”?" in job.error


def test_an_outage_keeps_the_articles_that_came_or_says_that_none_did(empty, owner, turn_on):
    members = {"query": {"categorymembers": [{"ns": 0, "title": each} for each in ("Stoat", "Otter")]}}
    with mock_wiki(members, SITE, lead("Stoat", TEXT), hang_up) as server:
        turn_on(server.api)
        some, none = fetch(empty, owner), fetch(empty, owner, "Birds")
    assert (some.state, own_documents(empty).count(), none.state) == (JobState.FINISHED, 1, JobState.FAILED)
    assert "only some articles came" in some.warning and "could not be reached" in none.error


def test_a_cancelled_harvest_adds_nothing(empty, owner, turn_on, monkeypatch):
    turn_on(real_wiki())
    store = StoredAnswers.store

    def cancel_after_an_article(self, answers):
        store(self, answers)
        if Harvest.objects.filter(fetched=1, state=JobState.RUNNING).exists():
            cancel_harvest(empty, actor=owner)

    monkeypatch.setattr(StoredAnswers, "store", cancel_after_an_article)
    assert (fetch(empty, owner).state, empty.documents.count(), empty.runs.count()) == (JobState.CANCELLED, 0, 0)


@pytest.mark.parametrize("options", [[], ["--web"], ["--web", "--project", "Zoo"]])
def test_learn_looks_up_terms_only_with_its_flag(options, transactional_db, settings, tmp_path):
    settings.WIKI_API = real_wiki()
    (tmp_path / "zoo.txt").write_text(TEXT)
    (tmp_path / "terms.txt").write_text("\n".join(TERMS))
    files = [tmp_path / "zoo.txt", "--terms", tmp_path / "terms.txt", "--output", tmp_path / "out.tsv"]
    call_command("learn", *files, "--method", "ontolearn", *options, stderr=io.StringIO())
    written = (tmp_path / "out.tsv").read_text()
    assert ("stoat\tmustelid" in written, LICENCE in written, WikiAnswer.objects.exists()) == (bool(options),) * 3
