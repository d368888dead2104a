from collections import Counter
from itertools import combinations, permutations
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.corpus.readers.archives import File
from pipeline.errors import UserError
from pipeline.evaluation import agreement
from pipeline.evaluation.agreement import LOW_KAPPA, measure_agreement
from pipeline.evaluation.precision import precision, stratum_weights, wilson
from pipeline.evaluation.ratings import Ratings
from pipeline.evaluation.reading import read_ratings
from pipeline.evaluation.sampling import draw


def measured(table):
    """A row for each item, with each annotator's label or None."""
    cells = [(item, who, label) for item, row in enumerate(table) for who, label in enumerate(row) if label is not None]
    return measure_agreement(Ratings(*np.array(cells, dtype=int).reshape(-1, 3).T, "ABCDEF"[: len(table[0])]))


def votes(*counts):
    return measured([([0] * yes + [1] * no + [None])[:3] for yes, no in counts])


def values(found):
    return [each.value for each in (found.observed, found.fleiss_kappa, found.krippendorff_alpha, found.gwet_ac1)]


def test_the_reference_values():
    assert values(votes((3, 0), (3, 0), (2, 1), (0, 3))) == pytest.approx([0.8333, 0.625, 0.65625, 0.70], abs=1e-4)


def test_low_kappa_at_high_agreement_is_explained():
    found = votes(*18 * [(3, 0)], *2 * [(2, 1)])
    assert values(found) == pytest.approx([0.9333, -0.0345, -0.0172, 0.9287], abs=1e-4)
    assert found.notes == [LOW_KAPPA]


def test_kappa_is_undefined_with_a_reason_when_every_answer_is_the_same():
    found = votes(*10 * [(3, 0)])
    assert values(found) == [1, None, None, 1]
    assert "Every answer is the same" in found.fleiss_kappa.note == found.cohen_kappa["A", "B"].note


def test_alpha_uses_incomplete_items_and_kappa_says_that_it_does_not():
    found = votes((3, 0), (3, 0), (1, 1), (0, 3))
    assert (found.krippendorff_alpha.value, found.krippendorff_alpha.n) == (pytest.approx(0.6429, abs=1e-4), 4)
    assert (found.fleiss_kappa.value, found.fleiss_kappa.n) == (1, 3)
    assert "3 of 4 items" in found.fleiss_kappa.note


def test_the_diagnoses_of_fleiss_1971():
    """How many of six psychiatrists gave each of five diagnoses to each patient: the paper's table 1."""
    counts = (
        "00060 03003 01401 00006 03030 20400 00402 20310 20040 00006 10050 11040 03300 10050 02031 "
        "00501 30012 51000 02040 10203 00006 01050 02013 20040 10041 05010 40002 02040 10500 00006"
    )
    table = [[label for label, n in enumerate(row) for _ in range(int(n))] for row in counts.split()]
    assert measured(table).fleiss_kappa.value == pytest.approx(0.4302, abs=1e-4)


def test_wilson_intervals():
    assert wilson(0.9, 100) == pytest.approx((0.826, 0.945), abs=1e-3)
    assert wilson(1, 30) == pytest.approx((0.886, 1), abs=1e-3)


def agreeing(answers):
    return mean(a == b for a, b in combinations(answers, 2))


def beyond(observed, by_chance):
    return None if by_chance == 1 else pytest.approx((observed - by_chance) / (1 - by_chance))


TABLES = st.lists(st.lists(st.sampled_from([0, 0, 1, 2, None]), min_size=3, max_size=3), min_size=1, max_size=12)


@given(TABLES)
def test_every_figure_matches_a_count_of_pairs(table):
    found = measured(table)
    rated = [answers for row in table if (answers := [label for label in row if label is not None])]
    paired = [answers for answers in rated if len(answers) > 1]
    if not paired:
        assert values(found) == [None] * 4
        return
    observed = mean(map(agreeing, paired))
    assert found.observed.value == pytest.approx(observed)
    assert found.unanimous.value == pytest.approx(mean(len(set(answers)) == 1 for answers in paired))

    usual = max(Counter(map(len, paired)).items(), key=lambda pair: pair[::-1])[0]
    complete = [answers for answers in paired if len(answers) == usual]
    pool = [label for answers in complete for label in answers]
    assert found.fleiss_kappa.value == beyond(mean(map(agreeing, complete)), mean(a == b for a in pool for b in pool))

    pool = [label for answers in paired for label in answers]
    within = sum((a == b) / (len(answers) - 1) for answers in paired for a, b in permutations(answers, 2))
    assert found.krippendorff_alpha.value == beyond(within / len(pool), agreeing(pool))

    shares = [mean(answers.count(label) / len(answers) for answers in rated) for label in set().union(*rated)]
    assert found.gwet_ac1.value == beyond(observed, sum(p * (1 - p) for p in shares) / max(len(shares) - 1, 1))

    both = [row[:2] for row in table if None not in row[:2]]
    expected = both and beyond(mean(a == b for a, b in both), mean(a == b for a, _ in both for _, b in both))
    assert found.cohen_kappa["A", "B"].value == (expected if both else None)


def test_what_is_resampled_is_what_the_libraries_compute():
    table = np.random.default_rng(1).choice(3, (60, 3), p=[0.6, 0.3, 0.1])
    found, once = measured(table.tolist()), np.ones((1, 60))
    counts = np.array([np.bincount(row, minlength=3) for row in table])
    assert agreement._kappa(counts, once)[0] == pytest.approx(found.fleiss_kappa.value)
    assert agreement._alpha(counts, once)[0] == pytest.approx(found.krippendorff_alpha.value)
    assert agreement._paired_kappa(table[:, :2], once)[0] == pytest.approx(found.cohen_kappa["A", "B"].value)


def test_a_bootstrap_interval_is_as_wide_as_theory_says():
    low, high = measured(320 * [[0, 0]] + 80 * [[0, 1]]).observed.interval
    assert (low, high) == pytest.approx((0.8 - 1.96 * 0.02, 0.8 + 1.96 * 0.02), abs=0.006)


def test_a_stratified_sample_is_proportional_but_misses_no_stratum():
    strata = dict(enumerate(["big"] * 700 + ["middling"] * 290 + ["tiny"] * 10))
    sample = draw(strata, 100, seed=1)
    assert Counter(strata[item] for item in sample) == {"big": 67, "middling": 28, "tiny": 5}
    assert draw(dict(reversed(strata.items())), 100, seed=1) == sample != draw(strata, 100, seed=2)
    assert sorted(draw(strata, 5000, seed=1)) == list(strata)


def test_an_oversampled_stratum_is_weighted_down():
    weights = stratum_weights(["big"] * 10 + ["tiny"] * 10, {"big": 90, "tiny": 10})
    figure = precision(np.array([True] * 10 + [False] * 10), weights)
    assert figure.value == pytest.approx(0.9)
    assert figure.interval == pytest.approx(wilson(0.9, 100**2 / 820))


def test_ratings_are_read_in_any_case_with_gaps():
    data = b"My study\nItem;Rater;Label\n1;Ann;Yes\n1;bob;yes\n2;ANN;no\n2;bob;NA\n2;ann;No\n"
    ratings, missing = read_ratings(File("r.csv", data))
    assert (ratings.labels.tolist(), ratings.names, missing) == ([0, 0, 1], ["Ann", "bob"], 1)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [(b"1,a,yes\n1,a,no\n", "different label in row 3"), (b",a,yes\n", "row 2 with no item"), (b"", "no ratings")],
)
def test_unclear_ratings_are_refused(rows, cause):
    with pytest.raises(UserError, match=cause):
        read_ratings(File("r.csv", b"item,annotator,label\n" + rows))
