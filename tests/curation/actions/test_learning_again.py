from curation.actions.corpus import add_pasted_text, set_withdrawn
from curation.actions.descriptions import add_label
from curation.actions.runs import execute_run, start_run
from curation.actions.taxonomy import accept, attach, reject
from curation.actions.terms import add_terms
from curation.models import RunKind
from curation.queries.layers import Layer
from curation.queries.queues import Queue
from pipeline.proposal import Settings
from tests.curation.shortcuts import card, concept, decide, live, run_now, start_study


def changed(project):
    return {(each.child.label, each.parent.label, each.news) for each in Queue(Layer(project), "changed").edges()}


def run_combined(project, actor):
    execute_run(start_run(project, RunKind.TAXONOMY, Settings(), actor=actor))
    project.refresh_from_db()


def test_only_what_changed_is_shown_and_each_is_decided_once(unlearned, editor):
    project = unlearned
    add_pasted_text(project, "old", "An insect is an animal with six legs.", actor=editor)
    run_now(project)
    assert changed(project) == set()
    decide(accept, project, "insect", "animal", editor)
    decide(reject, project, "bat", "bird", editor)
    decide(reject, project, "pig", "mammal", editor)
    set_withdrawn(project.documents.get(name="old"), True, actor=editor)
    add_pasted_text(project, "new", "The wombat is a mammal that digs. The pig is a mammal that grunts.", actor=editor)
    run_now(project)
    assert changed(project) == {
        ("wombat", "mammal", "new"),
        ("pig", "mammal", "evidence"),
        ("insect", "animal", "unsupported"),
    }
    for action, *pair in ((accept, "wombat", "mammal"), (reject, "pig", "mammal"), (accept, "insect", "animal")):
        decide(action, project, *pair, editor)
    run_now(project)
    assert changed(project) == set()


def test_a_run_builds_around_decisions_and_a_study_does_not_count_them_as_its_own(project, editor):
    decide(reject, project, "bat", "bird", editor)
    attach(concept(project, "wombat"), "marsupial", actor=editor)
    add_terms(project, ["koala"], actor=editor)
    add_pasted_text(
        project, "new", "The koala is a marsupial that sleeps. The bat is a mammal that flies.", actor=editor
    )
    run_combined(project, editor)
    assert live(project) >= {("koala", "marsupial"), ("wombat", "marsupial"), ("bat", "mammal")}
    assert ("bat", "bird") not in live(project)
    assert {"koala", "wombat"} & set(start_study(project, [editor]).items.values_list("child", flat=True)) == {"koala"}


def test_deciding_on_like_terms_brings_their_parent_to_the_front(unlearned, editor):
    add_terms(unlearned, ["kangaroo", "wallaby", "koala"], actor=editor)
    run_combined(unlearned, editor)

    attach(concept(unlearned, "kangaroo"), "pouched beast", further=True, actor=editor)
    for label in ("koala", "wombat"):
        attach(concept(unlearned, label), concept(unlearned, "pouched beast"), further=True, actor=editor)
    rivals = card(unlearned, concept(unlearned, "wallaby")).rivals
    assert ("pouched beast", "similar terms were put there") in [(each.label, each.reason) for each in rivals[:2]]


def test_the_queue_starts_with_what_is_doubtful_and_has_much_below_it(project):
    order = [each.child.label for each in Queue(Layer(project)).edges()]
    assert order[0] == "mammal"
    assert order.index("mustelid") < order.index("ferret")
    assert [each.child.label for each in Queue(Layer(project), evidence="wording").edges()] == ["barn owl"]


def test_a_top_concept_gets_no_parent_through_its_synonym(project, editor):
    add_label(concept(project, "animal"), "alternative", "beast", "en", actor=editor)
    add_terms(project, ["beast", "creature"], only=True, actor=editor)
    add_pasted_text(project, "new", "The beast is a creature that eats.", actor=editor)
    run = run_now(project)
    assert run.candidates.filter(child__key="beast", chosen=True).exists()
    assert [parent for child, parent in live(project) if child == "animal"] == []
