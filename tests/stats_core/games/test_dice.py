from collections import Counter
from itertools import product
from math import prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from stats_core import Simulated, StatsError
from stats_core.games import CUTS, TALLY, THROWS, read_chances, roll_dice
from stats_core.games.tally import tally


def test_a_fair_die_shows_the_floor_of_six_uniforms_plus_one(source):
    rolls = roll_dice([1] * 6, 500, rng=source)
    assert rolls.first["face"].to_list() == [int(6 * u) + 1 for u in rolls.first["u"]]
    assert rolls.cuts.row(1) == pytest.approx((2, 1 / 6, 1 / 3, 1 / 6))
    assert (rolls.cuts.schema, rolls.first.schema, rolls.totals.schema) == (CUTS, THROWS, TALLY)


@given(st.lists(st.integers(0, 9), min_size=1, max_size=6).filter(any), st.integers(1, 3))
def test_the_law_of_a_total_matches_enumeration(weights, dice):
    law = Counter()
    for faces in product(range(len(weights)), repeat=dice):
        law[sum(faces) + dice] += prod(weights[face] for face in faces) / sum(weights) ** dice
    rolls = roll_dice(weights, 50, dice=dice, rng=1)
    assert {int(total): p for total, p in rolls.totals["outcome", "exact"].rows()} == pytest.approx(law)
    assert rolls.exact_mean == pytest.approx(sum(total * p for total, p in law.items()))
    assert rolls.totals["count"].sum() == 50
    assert not rolls.totals.filter(exact=0)["count"].sum()


def test_heads_are_binomial_and_a_slightly_loaded_coin_is_caught(source, fits):
    law = stats.binom(10, 0.3).pmf(range(11))
    assert fits(roll_dice([0.7, 0.3], 30_000, dice=10, lowest=0, rng=source).totals["count"], law)
    assert not fits(roll_dice([0.68, 0.32], 30_000, dice=10, lowest=0, rng=source).totals["count"], law)


def test_the_error_of_the_mean_covers_and_a_smaller_one_does_not(covers):
    means = [roll_dice([1, 1, 1, 1, 1, 3], 300, dice=2, rng=seed).mean for seed in range(600)]
    assert covers(means, 2 * 33 / 8)
    assert not covers([Simulated(mean.value, 0.6 * mean.mcse) for mean in means], 2 * 33 / 8)


def test_a_tallys_limits_cover_every_chance_at_least_95_times_in_100():
    n, p = 60, np.linspace(0.0005, 0.9995, 400)[:, None]
    low, high = np.transpose(
        [tally("ab", np.array([k, n - k]), np.full(2, 0.5))["low", "high"].row(0) for k in range(n + 1)]
    )
    coverage = (stats.binom.pmf(range(n + 1), n, p) * ((low <= p) & (p <= high))).sum(axis=1)
    assert 0.95 <= coverage.min() < 0.96


@pytest.mark.parametrize("weights", [[], [0, 0], [1, -1], [1, np.nan], [1] * 101, "six"])
def test_weights_that_make_no_die_are_refused(weights):
    with pytest.raises(StatsError, match="weights"):
        roll_dice(weights, 10)


def test_weights_at_the_ends_of_the_doubles_are_fine():
    for size in (1e308, 5e-324):
        assert roll_dice([size, size], 10, rng=1).cuts["chance"].to_list() == [0.5, 0.5]


def test_typed_chances():
    assert read_chances(" 1/4, 0.5  2e-1\t1 ") == [0.25, 0.5, 0.2, 1]
    for text in ("0,5", "1/0", "half", "1/2/3"):
        with pytest.raises(StatsError, match="not a number"):
            read_chances(text)
