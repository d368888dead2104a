import re

import pytest
import rdflib
from django.urls import reverse
from django.utils.html import escape
from rdflib.namespace import SKOS

from curation.actions.concepts import add_concept
from curation.actions.corpus import add_pasted_text
from curation.actions.many import decide_all
from curation.actions.terms import set_struck, use_only_given
from curation.formats.registry import FORMATS
from curation.models import User
from curation.queries.missing import why_missing
from curation.queries.vocabulary import Scope, draft
from tests.curation.shortcuts import concept, edge, live, run_now, seen

HTMX = {"HX-Request": "true"}


@pytest.fixture
def send(client, project, owner):
    client.force_login(owner)

    def send(route, *arguments, **values):
        request = client.post if route in ("decide", "preview") else client.get
        return request(reverse(route, args=[project.pk, *arguments]), values, headers=HTMX)

    return send


def on(project, child, parent):
    found = edge(project, child, parent)
    return {
        "edge": found.pk,
        "version": found.version,
        "concept": found.child_id,
        "concept_version": found.child.version,
    }


@pytest.mark.parametrize("siblings", [0, 60])
def test_each_click_makes_the_same_few_queries_however_many_siblings_there_are(
    send, project, owner, siblings, django_assert_num_queries
):
    for number in range(siblings):
        add_concept(project, f"weasel {number}", parent=concept(project, "mustelid"), actor=owner)
    decide_all(project, seen([edge(project, "pig", "mammal")]), {}, actor=owner)
    ferret = on(project, "ferret", "mustelid")
    parent = concept(project, "mustelid").pk
    send("search", q="a")
    for queries, route, values in [
        (17, "review", {"edge": ferret["edge"]}),
        (5, "tree", {"parent": parent}),
        (4, "search", {"q": "fer"}),
        (7 if not siblings else 9, "graph", {"concept": ferret["concept"]}),
        (38, "decide", {"verb": "accept", **ferret}),
    ]:
        with django_assert_num_queries(queries):
            assert send(route, **values).status_code == 200


@pytest.mark.parametrize(
    ("fault", "offer"),
    [
        ("reversed", "Put “bird” under “bat”"),
        ("part-of", "Make it a part of “bird”"),
        ("instance", "Reject the concept “bat” too"),
        ("synonym", "Merge it into “bird”"),
        ("too-general", "a more specific"),
        ("not-a-term", "Reject the concept “bat” too"),
    ],
)
def test_a_reason_for_rejecting_is_kept_and_its_fix_is_offered(send, project, fault, offer):
    assert offer in send("decide", verb="reject", fault=fault, **on(project, "bat", "bird")).text
    assert edge(project, "bat", "bird").fault == fault


def test_a_decision_in_a_filtered_queue_leads_to_that_queues_next_edge(send, project):
    response = send("decide", verb="accept", branch=concept(project, "mustelid").pk, **on(project, "otter", "mustelid"))
    assert response.context["card"].concept.label == "ferret"
    assert "branch=" in response["HX-Replace-Url"]
    assert send("review", status="unplaced").context["card"].concept.label == "insect"


def test_a_preview_changes_nothing_and_what_it_shows_is_what_is_done(send, project):
    ticked = [f"{edge(project, child, 'mustelid').pk}:0" for child in ("otter", "ferret")]
    rodent, before = concept(project, "rodent").pk, live(project)
    preview = send("preview", decision="move", ticked=ticked, parent=rodent)
    assert ("Move 2 edges to “rodent”?" in preview.text, live(project)) == (True, before)
    send("decide", verb="many", decision="move", parent=rodent, seen=preview.context["seen"], next="/")
    assert live(project) - before == {("otter", "rodent"), ("ferret", "rodent")}


def test_a_form_can_not_send_the_user_to_another_site(send, project):
    assert "HX-Redirect" not in send("decide", verb="add", text="stoat", next="https://other.test/")


@pytest.mark.parametrize("label", ["=1+1", "<b>x</b>", 'Crohn\'s "disease"'])
def test_a_label_is_the_same_text_everywhere(send, project, label):
    send("decide", verb="rename", text=label, **on(project, "bat", "bird"))
    renamed = concept(project, label)
    assert [each.pk for each in send("search", q=label).context["matches"]] == [renamed.pk]
    assert label in [node["label"] for node in send("graph", concept=renamed.pk).json()["nodes"]]
    pages = [send(route, concept=renamed.pk) for route in ("review", "tree", "edges", "history")]
    pages += [send("dialog", name, concept=renamed.pk) for name in ("details", "split", "merge", "history")]
    assert all(escape(label) in each.text and "<b>x</b>" not in each.text for each in pages)
    graph = rdflib.Graph().parse(data=FORMATS["ttl"].write(draft(project, Scope.LIVE)), format="turtle")
    assert str(graph.value(rdflib.URIRef(renamed.iri), SKOS.prefLabel)) == label


@pytest.mark.parametrize(
    ("phrase", "reason", "sentences"),
    [
        ("Ferrets", "in the taxonomy", 0),
        ("wombat", "waits among the unplaced", 0),
        ("pig", "struck out", 1),
        ("quagga", "No document mentions", 0),
        ("Andes", "taken for the name", 1),
        ("domesticated", "as a noun phrase", 1),
        ("burrow", "only at the end of longer phrases", 1),
        ("snout", "only once", 1),
        ("platypus", "added after the latest run", 1),
    ],
)
def test_why_a_term_is_missing(project, owner, phrase, reason, sentences):
    use_only_given(project, False, actor=owner)
    set_struck(project.terms.get(key="pig"), True, actor=owner)
    run_now(project)
    add_pasted_text(project, "later", "The platypus lays eggs.", actor=owner)
    answer = why_missing(project, phrase)
    assert (reason in answer.reason, len(answer.sentences) >= sentences) == (True, True), answer.reason


def test_only_the_administrator_makes_a_reset_link_and_it_works_once(client, editor, owner):
    client.force_login(owner)
    assert client.post(reverse("people"), {"person": editor.pk}).status_code == 403
    client.force_login(User.objects.create_superuser("administrator"))
    link = re.search(r"/reset/[^\"]+", client.post(reverse("people"), {"person": editor.pk}).text)[0]
    client.logout()
    client.post(client.get(link).url, dict.fromkeys(("new_password1", "new_password2"), "a long passphrase"))
    assert client.login(username="editor", password="a long passphrase")
    assert "has been used" in client.get(link).text
