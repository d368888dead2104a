"""The graphs are rebuilt from what the paper's text says of its figures 3, 4 and 5."""

from itertools import product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.ontolearn import weighting
from pipeline.ontolearn.branching import optimal_branching, with_one_root_each
from pipeline.ontolearn.induction import induce
from pipeline.ontolearn.recovery import recover_components, recover_edges
from pipeline.ontolearn.weighting import weigh, without_false_roots_and_leaves
from pipeline.proposal import Recovery


def graph(*chains):
    built = nx.DiGraph()
    for chain in chains:
        nx.add_path(built, chain.split(" > "), support=1)
    return built


def weighted(*edges):
    built = nx.DiGraph()
    built.add_weighted_edges_from(edges)
    return built


FIGURE_3 = graph(
    "data structure > collection > list > token sequence",
    "data structure > list",
    "collection > token sequence",
    "data structure > graph > tree > binary tree",
    "image > graph",
    "list > output",
)
TERMS, UPPER = {"list", "token sequence", "graph", "tree", "binary tree"}, {"data structure"}


def test_figure_3_loses_its_false_root_and_false_leaf():
    trimmed = without_false_roots_and_leaves(FIGURE_3, TERMS, UPPER)
    assert set(nx.isolates(trimmed)) == {"image", "output"}


def test_figure_3_has_the_weights_that_the_paper_gives():
    weights = weigh(without_false_roots_and_leaves(FIGURE_3, TERMS, UPPER), TERMS, UPPER)
    assert [weights.nodes[node] for node in ("data structure", "collection", "list", "graph")] == [5, 2, 2, 3]
    assert weights.best_path["list"] == 9


def test_figure_3_keeps_the_longer_path():
    tree, _ = induce(FIGURE_3, TERMS, UPPER, Recovery.TREE)
    expected = graph(
        "data structure > collection > list > token sequence", "data structure > graph > tree > binary tree"
    )
    assert set(tree.edges) == set(expected.edges)


def test_the_cycle_of_figure_4_is_entered_from_table_and_broken_before_map():
    cycle = [("pagerank", "map", 12), ("map", "rank", 14), ("rank", "pagerank", 15)]
    forest = optimal_branching(weighted(*cycle, ("table", "map", 11), ("function", "rank", 12)))
    assert set(forest.edges) == {("table", "map"), ("map", "rank"), ("rank", "pagerank")}


def test_light_edges_at_the_root_beat_heavy_edges_back():
    forward = [("r", "a", 1), ("a", "b", 1), ("b", "c", 1), ("c", "d", 1)]
    forest = optimal_branching(weighted(*forward, ("d", "c", 10), ("c", "b", 10), ("b", "a", 10)))
    assert set(forest.edges) == {edge[:2] for edge in forward}


def test_figure_5_is_reconnected_by_noisy_edges_wording_and_decomposition():
    forest = graph(
        "structure > list",
        "structure > binary tree",
        "ordered structure > token list > word list",
        "ordered structure > balanced binary tree",
        "binary search tree > splay tree",
    )
    noisy = nx.compose(forest, graph("list > token list", "balanced binary tree > binary search tree"))
    backbone = recover_components(forest, noisy, set(noisy) - {"ordered structure"}, {"structure"})
    assert {("list", "token list"), ("binary tree", "balanced binary tree")} <= set(backbone.edges)
    assert {("balanced binary tree", "binary search tree"), ("token list", "word list")} <= set(backbone.edges)
    assert nx.is_arborescence(backbone)


@pytest.mark.parametrize(
    ("recovery", "second_parents"),
    [(Recovery.TREE, set()), (Recovery.NEAR, {"training algorithm"}), (Recovery.ANY, {"training algorithm", "update"})],
)
def test_backpropagation_gets_the_second_parents_that_the_interval_allows(recovery, second_parents):
    tree = graph("top > search procedure > backpropagation", "top > training algorithm", "top > rule > update")
    extra = graph("training algorithm > backpropagation > top", "update > backpropagation", "top > backpropagation")
    dag = recover_edges(tree, nx.compose(tree, extra), recovery)
    assert set(dag.pred["backpropagation"]) == {"search procedure"} | second_parents
    assert not dag.pred["top"]


def test_a_component_with_no_root_or_several_is_given_one():
    noisy = graph("a > b > c > a", "big > x > y", "small > y")
    rooted = with_one_root_each(noisy, weigh(noisy, {"a", "x", "y"}, set()), set())
    assert {node for node in rooted if not rooted.pred[node] and rooted[node]} == {"a", "big"}


def test_branches_that_stop_short_of_an_upper_term_are_kept():
    noisy = graph("animal > pig", "rodent > guinea pig", "insect > moth > hawk moth")
    noisy.add_node("wombat")
    dag, _ = induce(noisy, set(noisy) - {"insect", "animal"}, {"animal"}, Recovery.NEAR)
    assert (set(dag), set(dag.edges)) == (set(noisy), set(noisy.edges))


def test_a_tangle_too_large_to_walk_is_reported(monkeypatch):
    monkeypatch.setattr(weighting, "STEP_BUDGET", 50)
    tangle = nx.complete_graph("abcdefg", nx.DiGraph)
    assert weigh(tangle, set(tangle), set()).budget_hits == 1


PAIRS = st.lists(st.tuples(*2 * [st.sampled_from("abcdef")]).filter(lambda pair: pair[0] != pair[1]), max_size=12)


@given(PAIRS, st.lists(st.integers(1, 20), min_size=12, max_size=12))
def test_the_branching_is_the_best_of_all_branchings(pairs, weights):
    noisy = weighted(*((*pair, weight) for pair, weight in zip(pairs, weights, strict=False)))

    def merit(edges):
        return len(edges), sum(noisy.edges[edge]["weight"] for edge in edges)

    choices = product(*([None, *noisy.in_edges(node)] for node in noisy))
    forests = ([edge for edge in choice if edge] for choice in choices)
    best = max(merit(edges) for edges in forests if nx.is_directed_acyclic_graph(nx.DiGraph(edges)))
    assert merit(list(optimal_branching(noisy).edges)) == best


@given(PAIRS, st.sets(st.sampled_from("abcdef")), st.sampled_from(Recovery))
def test_any_graph_gives_a_dag_with_every_term_whatever_the_order(pairs, terms, recovery):
    def result(ordered):
        noisy = graph(*(" > ".join(pair) for pair in ordered if pair[1] != "a"))
        noisy.add_nodes_from(terms)
        return induce(noisy, terms, {"a"}, recovery)[0]

    dag = result(pairs)
    assert nx.is_directed_acyclic_graph(dag)
    assert terms <= set(dag)
    assert set(dag.edges) == set(result(pairs[::-1]).edges)
