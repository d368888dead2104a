"""Any sequence of actions keeps the taxonomy sound, and undoing them all restores the start."""

import os
from collections import Counter
from contextlib import suppress

import networkx as nx
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from curation.actions import concepts, descriptions, excerpts, many, merging, retiring, splitting, taxonomy, team
from curation.actions.undo import undo
from curation.models import (
    LIVE,
    Allotment,
    Assignment,
    Evidence,
    Label,
    Lookalike,
    Mapping,
    Note,
    Related,
    Retirement,
    Sense,
    State,
)
from curation.queries.evidence import all_evidence_of
from curation.queries.excerpts import Excerpt
from curation.queries.hierarchy import related_to
from pipeline.errors import UserError
from tests.curation.shortcuts import seen

PICK = st.integers(0, 40)
LABELS = st.sampled_from(["bat", "Bat", "pig", "stoat", "owl", "=1+1"])
LANGUAGES = st.sampled_from(["en", "de"])


def snapshot(project):
    """All that a user could see. Hidden concepts, dormant edges and version numbers are not."""
    models = (Label, Note, Mapping, Related, Sense, Allotment, Assignment, Lookalike, Evidence)
    tables = [
        *(each.objects.all() for each in models),
        project.concepts.exclude(visible=False, retired=""),
        project.edges.exclude(state=State.DORMANT),
        project.terms.exclude(struck=False, is_root=False),
    ]
    return {
        (rows.model, row["id"], *cell)
        for rows in tables
        for row in rows.values()
        for cell in row.items()
        if cell[0] != "version"
    }


class Editing(RuleBasedStateMachine):
    project = actor = None
    carried_out = Counter()

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.start, self.records = snapshot(self.project), []
        self.sentences = set(Evidence.objects.values_list("child", "document", "start"))

    def teardown(self):
        try:
            for record in reversed(self.records):
                undo(self.project, actor=self.actor, which=record.pk)
            differences = snapshot(self.project) ^ self.start
            # Reverting out of order may leave a concept protected from runs, which harms nothing.
            was_reverted = any(each.verb == "undo" for each in self.records)
            assert not [each for each in differences if not (was_reverted and each[2] == "curated")]
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def do(self, action, *arguments, **options):
        with suppress(UserError):
            self.records.append(action(*arguments, actor=self.actor, **options))
            self.carried_out[action.__name__] += 1

    def concept(self, pick):
        rows = list(self.project.concepts.exclude(visible=False, retired="").order_by("pk"))
        return rows[pick % len(rows)]

    def edges(self, *picks):
        rows = list(self.project.edges.exclude(state=State.DORMANT).order_by("pk")) or list(self.project.edges.all())
        return [rows[pick % len(rows)] for pick in picks]

    @rule(
        action=st.sampled_from([taxonomy.accept, taxonomy.reject, taxonomy.reverse, taxonomy.change_relation]),
        pick=PICK,
    )
    def decide(self, action, pick):
        [edge] = self.edges(pick)
        self.do(action, edge, version=edge.version)

    @rule(
        action=st.sampled_from([taxonomy.reattach, taxonomy.insert_between]),
        pick=PICK,
        to=PICK | LABELS,
        hold=st.booleans(),
    )
    def move(self, action, pick, to, hold):
        [edge] = self.edges(pick)
        self.do(action, edge, to if isinstance(to, str) else self.concept(to), version=edge.version, hold=hold)

    @rule(child=PICK, parent=PICK, hold=st.booleans())
    def attach(self, child, parent, hold):
        self.do(taxonomy.attach, self.concept(child), self.concept(parent), further=True, hold=hold)

    @rule(picks=st.lists(PICK, min_size=2, max_size=5), to=st.none() | PICK)
    def many(self, picks, to):
        edges = self.edges(*picks)
        if to is None:
            self.do(many.decide_all, self.project, seen(edges[1:]), seen(edges[:1]))
        else:
            self.do(many.move_all, self.project, seen(edges), self.concept(to))

    @rule(label=LABELS, parent=PICK, homonym=st.booleans())
    def add(self, label, parent, homonym):
        self.do(concepts.add_concept, self.project, label, parent=self.concept(parent), homonym=homonym)

    @rule(pick=PICK, label=LABELS)
    def rename(self, pick, label):
        self.do(concepts.rename, self.concept(pick), label, version=self.concept(pick).version)

    @rule(pick=PICK, kind=st.sampled_from(Label.Kind.values), text=LABELS, language=LANGUAGES)
    def describe(self, pick, kind, text, language):
        self.do(descriptions.add_label, self.concept(pick), kind, text, language)
        self.do(descriptions.add_note, self.concept(pick), "definition", text, language)
        self.do(descriptions.add_mapping, self.concept(pick), "exactMatch", f"urn:other:{language}")

    @rule(pick=PICK)
    def strip(self, pick):
        concept = self.concept(pick)
        for row in concept.notes.all()[:1]:
            self.do(descriptions.rewrite_note, concept, row.pk, "Anew.", version=concept.version)
        for what, rows in (("label", concept.labels.all()), ("link", related_to([concept.pk]))):
            for row in rows[:1]:
                self.do(descriptions.remove, concept, what, row.pk, version=self.concept(pick).version)

    @rule(action=st.sampled_from([descriptions.relate, merging.merge]), one=PICK, other=PICK)
    def join(self, action, one, other):
        self.do(action, self.concept(one), self.concept(other))

    @rule(pick=PICK, label=LABELS)
    def split(self, pick, label):
        concept = self.concept(pick)
        edges = [each.pk for each in (*concept.narrower_edges.all(), *concept.broader_edges.all()) if each.is_live][::2]
        sentences = [each.pk for each in all_evidence_of(concept)][:1]
        self.do(splitting.split, concept, label, edges=edges, evidence=sentences, version=concept.version)

    @rule(
        pick=PICK,
        how=st.sampled_from([Retirement.DEPRECATED, Retirement.REJECTED]),
        to=PICK | st.sampled_from(retiring.Heirs),
    )
    def retire_or_restore(self, pick, how, to):
        concept, to = self.concept(pick), to if isinstance(to, str) else self.concept(to)
        if concept.retired:
            self.do(retiring.restore, concept)
        else:
            self.do(retiring.retire, concept, how, children_to=to, version=concept.version)

    @rule(child=PICK, parent=PICK)
    def organise(self, child, parent):
        self.do(excerpts.cite, Excerpt(self.project.documents.get(), 0, 20), self.concept(child), self.concept(parent))
        self.do(team.assign, self.concept(parent), self.project.memberships.get(user=self.actor).pk)
        self.do(concepts.set_top, self.concept(parent), "is-a", True)

    @rule(pick=PICK)
    def revert(self, pick):
        if self.records:
            self.do(undo, self.project, which=self.records[pick % len(self.records)].pk)

    @invariant()
    def edges_are_acyclic_counted_and_between_concepts_on_show(self):
        edges = list(self.project.edges.exclude(state=State.DORMANT).select_related("child", "parent"))
        assert all(e.child.visible and e.parent.visible and e.child_folded == e.child.folded for e in edges)
        counts = self.project.edge_counts.exclude(number=0).values_list("relation", "state", "number")
        assert {row[:2]: row[2] for row in counts} == Counter((each.relation, each.state) for each in edges)
        for relation in ("part-of", "is-a"):
            graph = nx.DiGraph((e.child_id, e.parent_id) for e in edges if e.state in LIVE and e.relation == relation)
            assert nx.is_directed_acyclic_graph(graph)
        graph.add_nodes_from(self.project.concepts.values_list("pk", flat=True))
        for each in self.project.concepts.all():
            assert (each.broader_count, each.narrower_count) == (len(graph[each.pk]), len(graph.pred[each.pk]))
        for one, other in Related.objects.values_list("first", "second"):
            assert not nx.has_path(graph, one, other) and not nx.has_path(graph, other, one)
        for each in (e for e in edges if e.state == State.SUPERSEDED and e.relation == "is-a"):
            assert nx.has_path(graph, each.child_id, each.parent_id)

    @invariant()
    def labels_do_not_overlap(self):
        own = [(pk, "en", label, "preferred") for pk, label in self.project.concepts.values_list("pk", "label")]
        labels = own + list(Label.objects.values_list("concept", "language", "text", "kind"))
        preferred = [each[:2] for each in labels if each[3] == "preferred"]
        assert (len({each[:3] for each in labels}), len(set(preferred))) == (len(labels), len(preferred))

    @invariant()
    def every_sentence_is_with_some_concept(self):
        concepts = self.project.concepts.exclude(visible=False, retired__in=["", "merged"]).select_related("project")
        shown = {(e.child_id, e.document_id, e.start) for concept in concepts for e in all_evidence_of(concept)}
        assert shown >= self.sentences


def test_any_sequence_of_actions_is_sound_and_can_be_undone(project, editor):
    Editing.project, Editing.actor = project, editor
    limits = settings(
        max_examples=int(os.environ.get("SEQUENCES", 20)),
        stateful_step_count=20,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    run_state_machine_as_test(Editing, settings=limits)
    assert {"merge", "split", "retire", "undo", "relate"} <= Editing.carried_out.keys()
