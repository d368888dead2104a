"""What the pages say and offer, so that a user takes the right next step."""

import pytest
from django.urls import reverse

from curation.actions.concepts import add_concept
from curation.actions.descriptions import add_note
from curation.actions.many import decide_all
from curation.actions.releases import publish_release
from curation.actions.team import assign
from curation.queries.layers import Layer
from curation.queries.quality import checks
from curation.queries.shape import shape
from pipeline.proposal import Basis
from tests.curation.shortcuts import concept, edge, live, seen


@pytest.fixture
def at(client, project, owner):
    client.force_login(owner)
    return lambda name, *arguments: reverse(name, args=[project.pk, *arguments])


@pytest.mark.parametrize(("here", "there"), [("review", "edges"), ("edges", "review")])
def test_cards_and_list_share_their_queue(client, at, here, there):
    assert f'href="{at(there)}?status=changed"' in client.get(at(here), {"status": "changed", "page": 1}).text
    assert f'href="{at(there)}"' in client.get(at(here)).text


def test_a_preview_of_accepting_counts_the_edges_that_rest_on_inference_alone(client, at, project):
    project.edges.update(basis=Basis.DEFINITION)
    everything = {"decision": "accept", "scope": "all"}
    assert "inference alone" not in client.post(at("preview"), everything).text
    project.edges.filter(pk=edge(project, "bat", "bird").pk).update(basis=Basis.MEANING)
    page = client.post(at("preview"), everything).text
    assert ("1 rests on inference alone" in page, f'{at("edges")}?evidence=inferred"' in page) == (True, True)


def test_the_overview_leads_to_ones_own_branches_and_to_the_release(client, at, project, owner, editor):
    member = project.memberships.get(user=editor)
    assign(concept(project, "bird"), member.pk, actor=owner)
    decide_all(project, seen([edge(project, "pig", "mammal")]), {}, actor=owner)
    page = client.get(at("overview")).text
    assert (at("publish") in page, "assigned to you" in page) == (True, False)
    publish_release(project, "1.0", actor=owner)
    client.force_login(editor)
    page = client.get(at("overview")).text
    assert (at("publish") in page, f"?assignee={member.pk}" in page, ">1.0</a>" in page) == (False, True, True)


def test_the_charts_count_each_edge_once(project, owner, editor):
    for label, user in [("mammal", owner), ("mustelid", editor)]:
        assign(concept(project, label), project.memberships.get(user=user).pk, actor=owner)
    decide_all(project, seen([edge(project, "otter", "mustelid")]), {}, actor=owner)
    charts = shape(Layer(project))
    for bars in (charts["depths"], charts["confidence"]):
        assert (sum(bar.total for bar in bars), sum(bar.done for bar in bars)) == (len(live(project)), 1)
    assert [(bar.name, bar.total, bar.done) for bar in charts["assigned"]] == [("editor", 2, 1), ("owner", 4, 0)]
    assert (charts["widest"][0].name, charts["widest"][0].total) == ("mammal", 3)


def test_a_term_that_a_run_left_unplaced_is_no_orphan(project, owner):
    add_concept(project, "cage", actor=owner)
    assert not concept(project, "wombat").broader_count
    assert [each.text for each in checks(project, "orphans")[0].findings] == ["“cage”"]


def test_withdrawing_a_document_names_the_definitions_that_go_on_quoting_it(client, at, project, owner):
    document = project.documents.get()
    add_note(concept(project, "owl"), "definition", "The owl is a bird.", "en", source=document.name, actor=owner)
    assert ">owl</a>." in client.post(at("withdraw", document.pk), {"withdrawn": "1"}).text
    assert "owl" not in client.post(at("withdraw", document.pk), {"withdrawn": "0"}).text
