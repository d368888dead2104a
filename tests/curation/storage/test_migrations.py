import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from curation.actions.undo import undo
from curation.management.upgrading import migrate
from curation.models import Project, User
from curation.queries.layers import Layer
from curation.queries.queues import Queue, Tally, tally
from curation.queries.tree import page


def store_as_the_first_release_did():
    executor, target = MigrationExecutor(connection), ("curation", "0002_studies")
    executor.migrate([target])
    old = executor.loader.project_state(target).apps
    user = old.get_model("curation", "User").objects.create(username="owner")
    project = old.get_model("curation", "Project").objects.create(title="Old", base_iri="urn:old:")
    project.memberships.create(user=user, role="owner")
    top, *children = (
        project.concepts.create(iri=f"urn:old:{label}", label=label, folded=label, visible=True, **counts)
        for label, counts in [
            ("bird", {"narrower_count": 2}),
            ("owl", {"broader_count": 1}),
            ("auk", {"broader_count": 1}),
        ]
    )
    record = project.change_sets.create(actor=user, actor_name="owner", verb="accept", summary="accepted owl")
    record.edge = project.edges.create(child=children[0], parent=top, state="accepted", version=1, decision=record)
    record.save()
    states = {
        "before": {"state": "proposed", "decision_id": None},
        "after": {"state": "accepted", "decision_id": record.pk},
    }
    record.changes.create(model="curation.edge", row=record.edge.pk, **states)
    project.edges.create(child=children[1], parent=top, state="proposed", position=2)


@pytest.mark.django_db(transaction=True)
def test_a_project_of_the_first_release_opens_whole_and_its_decisions_can_be_undone():
    try:
        store_as_the_first_release_did()
    finally:
        migrate()
    layer = Layer(Project.objects.get())
    bird = layer.concepts.get(label="bird")
    assert (tally(layer), bird.uses, bird.change_sets.count()) == (Tally(1, 1, 0, 0), 1, 1)
    assert [each.label for each in page(layer, str(bird.pk)).nodes] == ["auk", "owl"]
    undo(layer.project, actor=User.objects.get())
    assert [each.child.label for each in Queue(layer).edges()] == ["owl", "auk"]
