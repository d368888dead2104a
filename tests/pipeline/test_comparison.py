import math
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.errors import UserError
from pipeline.evaluation.comparison import compare
from pipeline.evaluation.hierarchy import Hierarchy


def hierarchy(**children):
    return Hierarchy.from_labels((child, parent) for parent, below in children.items() for child in below)


def scores(learned, gold):
    return {name: figure.value for name, figure in compare(learned, gold).scores.items()}


H1 = hierarchy(r="xy", x="pqe", y="ef", p="ab", q="cd")
H2 = hierarchy(r="xyg", x="abcde", y="e")


def test_figure_8_of_the_paper():
    assert compare(H2, H1).cuts == pytest.approx([0.667, 0.953, 0], abs=1e-3)
    assert scores(H2, H1)["cumulative_fowlkes_mallows"] == pytest.approx(0.429, abs=1e-3)
    assert scores(H1, H2)["cumulative_fowlkes_mallows"] == pytest.approx(0.858, abs=1e-3)


def test_labels_match_in_any_case_and_differences_keep_their_spelling():
    learned = Hierarchy.from_labels([("Sea_Lion", "SEAL"), ("Seal", "Fish"), ("otter", "")])
    found = compare(learned, Hierarchy.from_labels([("sea lion", "seal"), ("seal", "mammal")]))
    assert (found.only_learned, found.only_gold) == ([("SEAL", "Fish")], [("seal", "mammal")])


def test_a_loose_branch_hangs_under_the_golds_root_and_shifts_no_level():
    assert compare(hierarchy(r="x", x="ab", y="cd"), hierarchy(r="xy", x="ab", y="cd")).cuts == [1, 1]


def test_nothing_learned_has_no_precision_and_says_why():
    figures = compare(hierarchy(), H1).scores
    assert (figures["edge_precision"].value, figures["edge_f1"].value) == (None, 0)
    assert "no edges" in figures["edge_precision"].note


def test_a_loop_is_named_and_scored():
    looped = hierarchy(r="a", a="bx", b="ay")
    found = compare(looped, looped)
    assert {figure.value for figure in found.scores.values()} == {1}
    assert "has a loop" in found.notes[0]


def test_a_bottomless_hierarchy_is_refused():
    with pytest.raises(UserError, match="levels deep"):
        Hierarchy.from_labels((str(n + 1), str(n)) for n in range(200))


# Each concept after the first has one or two parents among those before it.
DAGS = st.lists(st.sets(st.integers(0, 99), min_size=1, max_size=2), min_size=1, max_size=9).map(
    lambda choices: nx.DiGraph((str(p % n), str(n)) for n, parents in enumerate(choices, start=1) for p in parents)
)


def together(dag, cut):
    level = {"0"}
    for _ in range(cut):
        level = {child for node in level for child in dag[node]}
    clusters = [sorted(each for each in nx.descendants(dag, node) if not dag[each]) for node in level]
    return {pair for cluster in clusters for pair in combinations(cluster, 2)}


@given(DAGS, DAGS)
def test_every_score_matches_a_count_of_pairs(learned, gold):
    found = compare(*(Hierarchy.from_labels(dag.reverse().edges) for dag in (learned, gold)))
    expected = []
    for cut in range(nx.dag_longest_path_length(gold)):
        ours, theirs = together(learned, cut), together(gold, cut)
        expected.append(len(ours & theirs) / math.sqrt(len(ours) * len(theirs) or 1))
    assert found.cuts == pytest.approx(expected)
    for kind, close in (("edge", nx.DiGraph), ("ancestor", nx.transitive_closure_dag)):
        ours, theirs = set(close(learned).edges), set(close(gold).edges)
        assert found.scores[f"{kind}_precision"].value == len(ours & theirs) / len(ours)
        assert found.scores[f"{kind}_recall"].value == len(ours & theirs) / len(theirs)
    ours, theirs = set(learned.edges), set(gold.edges)
    assert found.scores["overlapping_factor"].value == len(ours & theirs) / len(ours | theirs)
