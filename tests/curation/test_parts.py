import pytest
import rdflib
from django.urls import reverse
from rdflib.namespace import DCTERMS, OWL, RDFS, SKOS

from curation.actions.corpus import add_pasted_text
from curation.actions.runs import execute_run, start_run
from curation.actions.taxonomy import attach
from curation.actions.terms import add_terms
from curation.formats.registry import FORMATS
from curation.models import LIVE, RunKind
from curation.queries.vocabulary import Scope, draft
from pipeline.errors import UserError
from pipeline.proposal import Method, Relation, Settings
from tests import animals
from tests.curation.formats.test_writing import pairs
from tests.curation.shortcuts import concept, edge, run_now

TEXT = """The wing is part of the owl. The wing consists of feathers and bones. The snout is the front part of the pig.
The wing of the owl is soft. The pig has a snout."""
PARTS = {("wing", "owl"), ("feather", "wing"), ("snout", "pig")}


def edges(project, relation):
    return set(project.edges.filter(state__in=LIVE, relation=relation).values_list("child__label", "parent__label"))


def learn_parts(project, actor, method):
    add_pasted_text(project, "parts", TEXT, actor=actor)
    add_terms(project, ["wing", "feather", "snout"], actor=actor)
    execute_run(start_run(project, RunKind.TAXONOMY, Settings(method, relation=Relation.PART_OF), actor=actor))
    project.refresh_from_db()


@pytest.mark.parametrize("method", [Method.COMBINED, Method.METRIC])
def test_parts_are_learned_beside_the_kinds_and_outlive_their_next_run(project, owner, method):
    learn_parts(project, owner, method)
    assert edges(project, "is-a") == animals.EDGES
    run_now(project)
    assert edges(project, "part-of") >= PARTS
    assert not edges(project, "is-a") & PARTS


def test_a_part_is_reviewed_as_one_and_makes_no_loop_with_a_kind(client, project, owner):
    learn_parts(project, owner, Method.COMBINED)
    client.force_login(owner)
    card = client.get(reverse("review", args=[project.pk]), {"edge": edge(project, "wing", "owl").pk})
    assert ("is part of</span>" in card.text, len(card.context["card"].support)) == (True, 2)
    attach(concept(project, "animal"), concept(project, "moth"), relation="part-of", actor=owner)
    attach(concept(project, "insect"), concept(project, "animal"), actor=owner)
    assert (concept(project, "animal").whole_count, concept(project, "animal").broader_count) == (1, 0)


def test_parts_are_never_exported_as_kinds(project, owner):
    learn_parts(project, owner, Method.METRIC)
    vocabulary = draft(project, Scope.LIVE)
    skos = rdflib.Graph().parse(data=FORMATS["ttl"].write(vocabulary), format="turtle")
    assert pairs(skos, SKOS.broader, SKOS.prefLabel) == animals.EDGES
    assert pairs(skos, DCTERMS.isPartOf, SKOS.prefLabel) == edges(project, "part-of")
    owl = rdflib.Graph().parse(data=FORMATS["owl"].write(vocabulary), format="xml")
    assert pairs(owl, RDFS.subClassOf / OWL.someValuesFrom, RDFS.label) == edges(project, "part-of")


def test_ontolearn_refuses_parts():
    with pytest.raises(UserError, match="give no parts"):
        Settings(Method.ONTOLEARN, relation=Relation.PART_OF)
