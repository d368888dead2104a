import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from curation.actions import corpus
from curation.actions.terms import add_terms
from curation.models import State, UploadPart
from curation.queries import graph, tree
from curation.queries.layers import Layer
from curation.queries.search import search
from tests.curation.shortcuts import concept, edge, run_now
from tests.files import zipped

HTMX = {"HX-Request": "true"}


@pytest.fixture
def at(client, project, owner):
    client.force_login(owner)
    return lambda name, *arguments: reverse(name, args=[project.pk, *arguments])


def test_an_upload_is_read_in_the_background_and_reports_what_it_left_out(client, at, project, monkeypatch):
    monkeypatch.setattr(corpus, "PART_BYTES", 64)
    archive = SimpleUploadedFile("all.zip", zipped({"mole.txt": "The mole is a mammal.", "blank.txt": ""}))
    page = client.post(at("upload"), {"files": [archive, SimpleUploadedFile("none.txt", b"")]}, follow=True).text
    assert project.documents.get(name="mole.txt").text == "The mole is a mammal."
    assert "<b>blank.txt</b> is empty" in page
    assert "<b>none.txt</b> is empty" in page
    assert not UploadPart.objects.exists()


def test_refused_text_and_terms_stay_in_their_forms(client, at):
    german = "Der Maulwurf ist ein Tier, das unter der Erde lebt und nur selten zu sehen ist."
    page = client.post(at("documents"), {"name": "a", "text": german}).text
    assert ("not in English" in page, german in page) == (True, True)
    page = client.post(at("add-terms"), {"add-lines": "mole", "add-file": SimpleUploadedFile("t.csv", b"a,b")}).text
    assert ("t.csv has several columns" in page, "mole</textarea>" in page) == (True, True)


def test_a_struck_term_moves_to_its_own_list(client, at, project):
    client.post(at("strike", project.terms.get(key="wombat").pk), {"struck": "1"})
    assert "<b>wombat</b>" not in client.get(at("terms")).text
    assert "<b>wombat</b>" in client.get(at("terms"), {"show": "struck", "q": "Wombats"}).text


def test_the_card_marks_the_quotation_and_links_to_its_place(client, at, project):
    response = client.get(at("review"), {"edge": edge(project, "ferret", "mustelid").pk})
    marked = 'The <mark class="term">ferret</mark> is a domesticated <mark class="hypernym">mustelid</mark> that'
    assert marked in response.text
    [evidence] = response.context["card"].support
    assert (
        f'<span id="quotation">{marked}'
        in client.get(at("document", evidence.document_id), {"evidence": evidence.pk}).text
    )


def test_an_edge_from_wording_shows_context_and_no_support(client, at, project):
    page = client.get(at("review"), {"edge": edge(project, "barn owl", "owl").pk}).text
    assert ("inferred from the wording" in page, "For context only" in page) == (True, True)


def test_a_decision_sent_twice_is_saved_once_and_leads_to_the_next_card(client, at, project):
    first = client.get(at("review")).context["card"].edge
    form = {"edge": first.pk, "version": first.version, "verb": "accept", "request_id": "r1"}
    cards = [client.post(at("decide"), form, headers=HTMX).context["card"].edge for _ in range(2)]
    assert cards[0] == cards[1] != first
    assert cards[0].state == State.PROPOSED
    assert project.change_sets.filter(verb="accept").count() == 1


def test_markup_in_a_label_is_shown_as_text_and_found_whatever_the_accents(client, at, project, owner):
    add_terms(project, ["<b>Crème</b> =1+1"], actor=owner)
    run_now(project)
    [found] = search(Layer(project), "CREME")
    for name, query in [("review", {"concept": found.pk}), ("tree", {"concept": found.pk}), ("search", {"q": "creme"})]:
        page = client.get(at(name), query).text
        assert ("&lt;b&gt;Crème&lt;/b&gt; =1+1" in page, "<b>Crème" in page) == (True, False)


def test_the_tree_opens_down_to_the_selection_at_the_page_that_has_it(client, at, project, monkeypatch):
    monkeypatch.setattr(tree, "PAGE", 2)
    page = client.get(at("tree"), {"concept": concept(project, "guinea pig").pk}).text
    assert 'aria-current="true">guinea pig<' in page
    assert ("2 earlier…" in page, ">ferret<" in page, ">wombat<" in page) == (True, False, False)
    assert ">wombat<" in client.get(at("tree"), {"parent": "unplaced"}).text


def test_the_graph_is_whole_while_small_and_then_a_neighbourhood_that_expands(client, at, project, monkeypatch):
    def labels(**query):
        nodes = client.get(at("graph"), {"concept": concept(project, "ferret").pk, **query}).json()["nodes"]
        return {node["label"] for node in nodes}

    assert "moth" in labels()
    monkeypatch.setattr(graph, "LEGIBLE", 3)
    assert labels() == {"animal", "mammal", "mustelid", "ferret", "otter"}
    assert labels(expand=concept(project, "mammal").pk) - labels() == {"pig", "rodent"}


def test_the_base_iri_is_fixed_once_concepts_use_it(client, at):
    assert "can&#x27;t change" in client.post(at("settings"), {"title": "A", "base_iri": "https://other.test/"}).text
    assert "not a usable IRI" in client.post(reverse("new-project"), {"title": "A", "base_iri": "no iri"}).text
