from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.documents import Document
from pipeline.evidence.gathering import gather
from pipeline.learning import learn
from pipeline.metric.distance import LEVELS, Lesson, Metric, fit_metric
from pipeline.metric.features import FAMILIES
from pipeline.metric.insertion import insert_all
from pipeline.metric.method import measure
from pipeline.proposal import Basis, Method, Relation, Settings, Terminology
from pipeline.start import begin
from tests import animals
from tests.pipeline.test_learning import GIVEN, edges


def parents(order, near, above, predict, evolution, roots=(0,)):
    return {term: places[0].parent for term, places in insert_all(order, roots, near, above, predict, evolution)}


def true_distances(tree):
    lengths = nx.floyd_warshall_numpy(tree, sorted(tree))
    return lambda term, others: np.tile(lengths[term, others], (LEVELS, 1))


@pytest.mark.parametrize("seed", range(5))
def test_a_perfect_metric_rebuilds_the_tree(seed):
    tree = nx.random_labeled_tree(40, seed=seed)
    expected = dict(nx.bfs_predecessors(tree, 0))
    assert parents(list(expected), dict.fromkeys(tree, range(40)), {}, true_distances(tree), 0) == expected


def test_among_terms_that_are_all_equally_far_minimum_evolution_builds_a_star():
    clique = nx.complete_graph(6)
    assert set(parents(range(1, 6), dict.fromkeys(clique, range(6)), {}, true_distances(clique), 1).values()) == {0}


def test_a_term_waits_for_the_one_that_evidence_puts_above_it_even_in_a_circle():
    star = true_distances(nx.star_graph(4))
    assert parents([1, 2, 3, 4], {}, {1: [2], 3: [4], 4: [3]}, star, 0) == {2: 0, 1: 2, 3: 0, 4: 3}


def test_each_level_gets_its_own_weights_and_a_thin_one_those_of_all():
    x, levels = np.random.default_rng(0).uniform(1, 3, 2000), np.repeat([1, 2], 1000)
    metric = Metric.from_json(fit_metric([Lesson({"x": x}, x * levels, levels)], ["x"]).to_json())
    assert metric.distances({"x": np.array([2.0, -5])})[1:4] == pytest.approx(
        np.array([[2, 1], [4, 1], [2.4, 1]]), abs=0.1
    )


def test_every_family_is_symmetric_and_tells_some_pairs_apart():
    start = begin(analyse_corpus([Document("a", animals.TEXT)]), GIVEN, Settings())
    measured = measure(gather(start, Relation.IS_A))
    one, other = np.triu_indices(len(measured.found.keys), 1)
    forth, back = measured.measures.between(one, other), measured.measures.between(other, one)
    assert all(forth[name] == pytest.approx(back[name], abs=1e-4) for name in forth)
    assert {name.partition(":")[0] for name, values in forth.items() if values.std() > 1e-3} == set(FAMILIES)


@pytest.mark.parametrize("terminology", [GIVEN, Terminology(), Terminology(("quagga",), only_given=True)])
def test_the_method_builds_a_forest_that_contradicts_no_definition(terminology):
    proposal = learn(analyse_corpus([Document("a", animals.TEXT)]), terminology, Settings(Method.METRIC))
    assert all(len(term.parents) <= 1 for term in proposal.terms)
    assert (("ferret", "mustelid") in edges(proposal)) == ("quagga" not in terminology.given)


def test_an_edge_that_was_accepted_before_is_not_passed_off_as_learned():
    terminology = replace(GIVEN, accepted=(("wombat", "mammal"),))
    proposal = learn(analyse_corpus([Document("a", animals.TEXT)]), terminology, Settings(Method.METRIC))
    [wombat] = (each for each in proposal.terms if each.key == "wombat")
    assert [(each.parent, each.basis) for each in wombat.parents] == [("mammal", Basis.DECIDED)]
