from curation.actions import publishing, runs
from curation.actions.corpus import add_pasted_text, set_withdrawn
from curation.actions.runs import cancel_run, execute_run
from curation.actions.sample import start_sample
from curation.actions.taxonomy import accept, attach, reject
from curation.actions.terms import add_terms, set_struck
from curation.models import Evidence, JobState, RunKind, State
from curation.queries.terms import listed_terms
from curation.queries.vocabulary import Scope, draft
from pipeline.corpus import analysis
from pipeline.progress import Stage
from tests import animals
from tests.curation.shortcuts import card, concept, decide, edge, live, move, run_now


def visible(project):
    return set(project.concepts.filter(visible=True).values_list("label", flat=True))


def test_a_run_publishes_its_edges_and_keeps_unplaced_terms_in_view(project):
    assert live(project) == animals.EDGES
    assert visible(project) == {*animals.TERMS, "animal"}
    assert {"stage": Stage.CANDIDATES, "what": "terms left unplaced", "number": 1} in project.run.counts


def test_every_quotation_is_verbatim_at_its_offsets(owner):
    run = start_sample(actor=owner)
    add_pasted_text(run.project, "wide", "🎻 Naïve “players” say so. The rebec is a string instrument.", actor=owner)
    execute_run(run)
    run_now(run.project)
    assert Evidence.objects.filter(document__name="wide").exists()
    assert Evidence.objects.filter(basis="glossary").exists()
    for each in Evidence.objects.select_related("document"):
        text = each.document.text
        assert text[each.start : each.end] == each.quotation == "".join(piece for piece, _ in each.pieces)
        assert each.quotation in text.split("\n")[each.paragraph - 1]
        assert each.start <= each.term_start < each.term_end <= each.end


def test_a_run_cancelled_at_the_last_moment_shows_nothing(unlearned, owner, monkeypatch):
    def cancel_then_publish(run):
        cancel_run(run, actor=owner)
        publishing.publish(run)

    monkeypatch.setattr(runs, "publish", cancel_then_publish)
    assert run_now(unlearned).state == JobState.CANCELLED
    assert unlearned.edges.exists()
    assert (live(unlearned), visible(unlearned), unlearned.run) == (set(), set(), None)
    monkeypatch.undo()
    run_now(unlearned)
    assert live(unlearned) == animals.EDGES


def test_cancelling_stops_the_work_at_the_next_report(unlearned, owner):
    seen = []

    def cancel_at_terms(stage, done):
        seen.append(stage)
        if stage is Stage.TERMS:
            cancel_run(unlearned.runs.get(), actor=owner)

    assert run_now(unlearned, listener=cancel_at_terms).state == JobState.CANCELLED
    assert seen[-1] is Stage.TERMS


def test_a_crash_while_publishing_leaves_the_old_result_and_a_readable_cause(project, owner, monkeypatch):
    set_struck(project.terms.get(key="bat"), True, actor=owner)
    monkeypatch.setattr(publishing, "_add_labels", lambda *_: 1 / 0)
    run = run_now(project)
    assert (run.state, "unexpected fault" in run.error) == (JobState.FAILED, True)
    assert (live(project), project.run.number) == (animals.EDGES, 1)


def test_a_missing_model_is_a_readable_failure(unlearned, settings):
    settings.SPACY_MODEL = "no_such_pipeline"
    assert "“no_such_pipeline” can't be loaded" in run_now(unlearned).error


def test_learning_again_analyses_nothing_twice(project, monkeypatch):
    monkeypatch.setattr(analysis, "_analyse", lambda *_: 1 / 0)
    assert run_now(project).state == JobState.FINISHED


def test_learning_again_keeps_iris_and_every_decision(project, editor):
    decide(accept, project, "otter", "mustelid", editor)
    decide(reject, project, "moth", "insect", editor)
    move(project, "bat", "bird", "mammal", editor)
    before = set(project.edges.values_list("child__iri", "parent__iri", "state"))
    add_pasted_text(project, "more", "The bat is a rodent with wings.", actor=editor)
    run_now(project)
    assert set(project.edges.exclude(state=State.DORMANT).values_list("child__iri", "parent__iri", "state")) == before


def test_learning_again_withdraws_only_unreviewed_proposals(project, editor):
    decide(accept, project, "otter", "mustelid", editor)
    set_withdrawn(project.documents.get(), True, actor=editor)
    add_pasted_text(project, "new", "The wombat is a mammal that digs.", actor=editor)
    set_struck(project.terms.get(key="otter"), True, actor=editor)
    run_now(project)
    assert live(project) == {("otter", "mustelid"), ("wombat", "mammal"), ("barn owl", "owl"), ("guinea pig", "pig")}
    assert "otter" in visible(project)


def test_a_new_proposal_that_would_loop_with_a_decision_made_meanwhile_is_held(project, editor):
    add_pasted_text(project, "more", "The wombat is an insect that digs.", actor=editor)

    def decide_meanwhile(stage, done):
        if stage is Stage.RECOVERY:
            attach(concept(project, "insect"), concept(project, "wombat"), actor=editor)

    run_now(project, listener=decide_meanwhile)
    assert edge(project, "wombat", "insect").state == State.HELD
    assert edge(project, "insect", "wombat").state == State.ACCEPTED


def test_finding_terms_lists_them_and_leaves_the_taxonomy_alone(unlearned, owner):
    add_terms(unlearned, ["Stoats"], only=False, actor=owner)
    run_now(unlearned, RunKind.TERMS)
    assert {"Stoats", "night"} <= {term.label for term in listed_terms(unlearned)}
    assert not unlearned.concepts.exists()


def test_an_accepted_edge_keeps_its_quotation_and_only_a_withdrawn_one_leaves_the_export(project, editor):
    def quoted():
        kept = edge(project, "otter", "mustelid")
        [exported] = draft(project, Scope.ACCEPTED).edges
        return len(card(project, kept.child, kept).support), len(exported.evidence)

    decide(accept, project, "otter", "mustelid", editor)
    set_struck(project.terms.get(key="otter"), True, actor=editor)
    run_now(project)
    assert quoted() == (1, 1)
    set_withdrawn(project.documents.get(), True, actor=editor)
    assert quoted() == (1, 0)
