import csv
from dataclasses import asdict

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from curation.actions.concepts import add_concept
from curation.actions.corpus import add_pasted_text, set_withdrawn
from curation.actions.entailment import cancel_pivot, learn_templates, start_pivot
from curation.actions.history import Conflict
from curation.actions.judging import judge
from curation.actions.projects import create_project
from curation.actions.studies import advance
from curation.actions.templates import decide_pair, decide_template
from curation.actions.undo import undo
from curation.actions.verdicts import apply_verdicts, plan
from curation.models import Analysis, Answer, Finding, JobState, Pivot, Related, Role, User, WikiPage
from curation.permissions import OPERATOR
from curation.queries.entailment import findings, learned_pivots
from curation.queries.pairs import pairs_by_state, shown_pairs
from curation.queries.studies import current_judgments, study_report
from pipeline.corpus import parsing
from pipeline.corpus.documents import Credit
from pipeline.errors import UserError
from tests import facts
from tests.curation.api.shortcuts import Caller
from tests.curation.shortcuts import concept, start_study

LEAD, RESULT = "X lead to Y", "Y result from X"


@pytest.fixture
def project(owner):
    project = create_project("Ills", actor=owner)
    add_pasted_text(project, "facts", facts.TEXT, actor=owner)
    for term in reversed(facts.TERMS):
        add_concept(project, term, parent=concept(project, "disease") if term == "asthma" else None, actor=owner)
    project.refresh_from_db()
    return project


@pytest.fixture
def pivot(project):
    return learn(project)


def learn(project, verb="cause"):
    pivot = start_pivot(project, verb, actor=OPERATOR)
    learn_templates(pivot)
    return Pivot.objects.get(pk=pivot.pk)


def states(pivot):
    return {each.wording: each.state for each in findings(pivot)}


def decide(pivot, wording, state, actor, seen="proposed"):
    return decide_template(findings(pivot).get(wording=wording), state, seen=seen, actor=actor)


def pairs(pivot, state="proposed"):
    return {(each.x_label, each.y_label): each.sentences for each in shown_pairs(pairs_by_state(pivot)[state])}


def test_decisions_on_templates_outlive_learning_again_and_can_be_undone(project, pivot, owner):
    decide(pivot, LEAD, "accepted", owner)
    decide(pivot, RESULT, "rejected", owner)
    again = learn(project, "causes")
    assert (states(again), list(learned_pivots(project))) == ({LEAD: "accepted", RESULT: "rejected"}, [again])
    assert not pivot.findings.exists()
    undo(project, actor=owner)
    assert states(again) == {LEAD: "accepted", RESULT: "proposed"}


def test_an_accepted_template_stays_when_its_anchor_sets_are_gone(project, pivot, owner):
    decide(pivot, LEAD, "accepted", owner)
    set_withdrawn(project.documents.get(), True, actor=owner)
    assert pairs(pivot) == {}
    add_pasted_text(project, "rest", "\n".join(facts.OTHERS), actor=owner)
    again = learn(project)
    assert (states(again), again.found) == ({LEAD: "accepted"}, 0)
    assert set(pairs(again)) == {("pollen", "rhinitis"), ("malnutrition", "scurvy")}
    assert Analysis.objects.filter(digest="parts").count() == 1


def test_a_decision_from_a_stale_page_conflicts(pivot, owner):
    decide(pivot, LEAD, "accepted", owner)
    with pytest.raises(Conflict, match="has been accepted"):
        decide(pivot, LEAD, "rejected", owner)


def test_accepted_templates_add_pairs_and_sentences_but_never_a_pair_of_the_hierarchy(pivot, owner):
    own = {(x.lower(), y): 1 for x, y in facts.FACTS}
    assert pairs(pivot) == own | {("malnutrition", "scurvy"): 1}
    decide(pivot, LEAD, "accepted", owner)
    decide(pivot, RESULT, "accepted", owner)
    assert pairs(pivot) == dict.fromkeys(own, 3) | {("malnutrition", "scurvy"): 1, ("pollen", "rhinitis"): 1}


@pytest.mark.parametrize(("state", "links"), [("accepted", 1), ("rejected", 0)])
def test_a_decided_pair_is_not_offered_again_until_that_is_undone(project, pivot, owner, state, links):
    decide_pair(concept(project, "mold"), concept(project, "asthma"), state, actor=owner)
    other = learn(project, "lead to")
    assert (set(pairs(pivot, state)), Related.objects.count()) == ({("mold", "asthma")}, links)
    assert ("mold", "asthma") not in pairs(other)
    undo(project, actor=owner)
    assert ("mold", "asthma") in pairs(other)
    assert not Related.objects.exists()


def test_a_further_pivot_parses_nothing_and_a_new_document_only_its_new_sentences(project, pivot, owner, monkeypatch):
    parsed, parse = [], parsing._parse
    monkeypatch.setattr(parsing, "_parse", lambda words, model: parsed.extend(words) or parse(words, model))
    assert (learn(project, "lead to").queue, parsed) == ("quick", [])
    add_pasted_text(project, "more", "Mold causes asthma.\nSalt may cause a fever.", actor=owner)
    assert (learn(project).queue, parsed) == ("long", [["Salt", "may", "cause", "a", "fever", "."]])


def test_a_killed_job_shows_nothing_and_runs_again_to_the_same_result(project, pivot):
    before = states(pivot), Finding.objects.count()
    Pivot.objects.update(state=JobState.WAITING)
    assert (states(pivot), pairs(pivot), list(learned_pivots(project))) == ({}, {}, [])
    learn_templates(pivot)
    assert (states(pivot), Finding.objects.count()) == before


def test_a_cancelled_job_does_no_work(project, owner):
    pivot = start_pivot(project, "cause", actor=owner)
    assert start_pivot(project, "Cause", actor=owner) == pivot
    cancel_pivot(pivot, actor=owner)
    learn_templates(pivot)
    assert not Analysis.objects.exists()


def test_a_study_of_templates_gives_the_papers_figures_and_its_verdicts_can_be_applied(client, project, pivot, owner):
    judges = [User.objects.create_user(f"judge{number}") for number in range(3)]
    for user in judges:
        project.memberships.create(user=user, role=Role.ANNOTATOR)
    nothing = learn(project, "zorble")
    with pytest.raises(UserError, match="no templates to sample"):
        start_study(project, judges, runs=[], pivots=[nothing])
    study = start_study(project, judges, runs=[], pivots=[pivot, nothing])
    learn(project)
    said = {LEAD: ["correct"] * 3, RESULT: ["correct", "incorrect", "incorrect"]}
    for place, panelist in enumerate(study.panel.all()):
        for judgment in current_judgments(panelist):
            judge(judgment, Answer(said[judgment.item.child][place]), actor=panelist.user)
    advance(study, seen=study.phase, actor=owner)

    report = study_report(study)
    cause, mean = report.yields.verbs[0], report.yields.mean
    assert (cause.correct, cause.precision, cause.majority_precision) == (1, pytest.approx(4 / 6), 0.5)
    assert (mean.correct, mean.majority_precision, report.agreement.unanimous.value) == (0.5, 0.5, 0.5)
    assert report.agreement.cohen_kappa["A2", "A3"].value == 1
    client.force_login(owner)
    methods = client.get(reverse("study", args=[project.pk, study.pk]), {"file": "methods.txt"}).text
    assert "2 of the 2 templates of 2 verbs" in methods
    assert "edge" not in methods
    assert Caller(project, owner).get(f"studies/{study.pk}/results/").json()["yields"]["mean"]["correct"] == 0.5

    apply_verdicts(study, previewed=plan(study).digest, actor=owner)
    assert states(learned_pivots(project).first()) == {LEAD: "accepted", RESULT: "rejected"}
    undo(project, actor=owner)
    assert set(states(learned_pivots(project).first()).values()) == {"proposed"}


def test_the_api_starts_reads_and_decides(project, owner):
    api = Caller(project, owner)
    assert api.post("pivots/", verb="4").status_code == 400
    assert api.post("pivots/", verb="cause").status_code == 202
    learn_templates(project.pivots.get())
    assert api.get("pivots/1/").json()["wording"] == "X cause Y"
    first = api.rows("pivots/1/templates/")[0]
    decision = {"state": "accepted", "seen": first["state"]}
    answers = [api.post("pivots/1/templates/1/", **decision, request_id=each).status_code for each in "aab"]
    assert answers == [201, 201, 409]
    pair = api.rows("pivots/1/pairs/")[0]
    assert pair["sentences"] == len(pair["examples"]) == 2
    assert api.post("pivots/1/pairs/", x=pair["x"], y=pair["y"], state="accepted").status_code == 201
    assert api.rows("pivots/1/pairs/", state="accepted") == [pair]


def test_a_viewer_reads_but_does_not_decide(client, project, pivot):
    project.memberships.create(user=(viewer := User.objects.create_user("viewer")), role=Role.VIEWER)
    client.force_login(viewer)
    for name in ("pivot", "pivot-pairs", "pivot-sentences"):
        page = client.get(reverse(name, args=[project.pk, 1])).text
        assert "<mark" in page
        assert 'name="decision"' not in page
    for name in ("decide-template", "decide-pair", "cancel-pivot"):
        assert client.post(reverse(name, args=[project.pk, 1])).status_code == 403


@pytest.mark.django_db(transaction=True)
def test_the_command_writes_each_pivots_templates_and_explains_a_poor_result(tmp_path, capsys):
    (corpus := tmp_path / "facts.txt").write_text(facts.TEXT)
    output = tmp_path / "out.tsv"
    call_command("entailments", str(corpus), "--pivot", "cause", "zorble", "--output", str(output))
    header, *rows = csv.reader(output.read_text().splitlines(), delimiter="\t")
    assert header == ["pivot", "template", "anchor_sets", "sentences", "example"]
    assert sorted(row[:4] for row in rows) == [["cause", LEAD, "4", "4"], ["cause", RESULT, "4", "4"]]
    assert all(row[4] in facts.TEXT for row in rows)
    assert "0  Sentences with the verb" in capsys.readouterr().err
    with pytest.raises(CommandError, match="“7” is not a verb"):
        call_command("entailments", str(corpus), "--pivot", "7", "--output", str(output))


def test_a_templates_card_credits_the_wiki_that_it_quotes(project, pivot, owner):
    credit = Credit("Localpedia", "Ills", "", 7, "", "CC BY-SA 4.0", "")
    WikiPage.objects.create(document=project.documents.get(), is_looked_up=False, credit=asdict(credit))
    study = start_study(project, [owner], runs=[], pivots=[pivot])
    assert {each.quotation.endswith(credit.attribution) for each in study.items.all()} == {True}
