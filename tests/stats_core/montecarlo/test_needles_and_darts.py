"""A bound of 5 standard errors gives a false alarm once in a million."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import quad

from stats_core import StatsError
from stats_core.montecarlo import (
    crossing_probability,
    drop_needles,
    expected_crossings,
    hit_probability,
    throw_darts,
)
from stats_core.montecarlo.pi import DARTS, NEEDLES
from stats_core.tallies import RUNNING_MEAN


@pytest.mark.parametrize(
    ("length", "spacing", "p", "mean", "variance"),
    [
        (0.5, 1, 0.3183098861837907, 0.3183098861837907, 21.13667227921046),
        (1, 1, 0.6366197723675814, 0.6366197723675814, 5.633533939060552),
        (5, 6, 0.5305164769729844, 0.5305164769729844, 8.734161607090533),
        (2, 1, 0.8372484205582452, 1.2732395447351628, None),
        (3, 1, 0.8928797888497464, 1.909859317102744, None),
    ],
)
def test_needles(length, spacing, p, mean, variance, rng):
    assert crossing_probability(length, spacing) == pytest.approx(p, rel=1e-14)
    assert expected_crossings(length, spacing) == pytest.approx(mean, rel=1e-14)
    dropped = drop_needles(200_000, length, spacing, rng=rng)
    for found, exact in [(dropped.p_cross, p), (dropped.crossings, mean), (dropped.pi, math.pi)]:
        assert abs(found.errors_from(exact)) < 5
    if variance:
        assert 200_000 * dropped.pi.mcse**2 == pytest.approx(variance, rel=0.07)
        assert dropped.slip_pi == dropped.pi
    else:
        assert dropped.slip_pi.errors_from(math.pi) > 100


@given(st.floats(0.01, 50))
def test_the_chance_of_crossing_is_the_mean_span_capped_at_one(t):
    kink = [math.asin(min(1 / t, 1))]
    exact = quad(lambda angle: min(t * math.sin(angle), 1), 0, math.pi / 2, points=kink)[0] * 2 / math.pi
    assert crossing_probability(t) == pytest.approx(exact, rel=1e-9)


@pytest.mark.parametrize(
    ("dimension", "p"),
    [(2, 0.7853981633974483), (3, 0.5235987755982989), (5, 0.16449340668482265), (10, 0.0024903945701927202)],
)
def test_darts(dimension, p, rng):
    assert hit_probability(dimension) == pytest.approx(p, rel=1e-14)
    thrown = throw_darts(200_000, dimension, rng=rng)
    assert abs(thrown.p_hit.errors_from(p)) < 5 and abs(thrown.pi.errors_from(math.pi)) < 5


@pytest.mark.parametrize(
    "experiment",
    [
        lambda rng: drop_needles(1000, 0.8, rng=rng),
        lambda rng: drop_needles(1000, 2.5, rng=rng),
        lambda rng: throw_darts(1000, 5, rng=rng),
    ],
    ids=["short", "long", "darts"],
)
def test_the_band_for_pi_covers(experiment, rng, covers):
    lasts = [experiment(rng).running.row(-1, named=True) for _ in range(300)]
    assert covers([last["low"] < math.pi < last["high"] for last in lasts])


def test_what_is_drawn_is_what_is_counted(rng):
    dropped, thrown = drop_needles(200, 2.5, rng=rng), throw_darts(200, rng=rng)
    assert (dropped.first.schema, thrown.first.schema) == (NEEDLES, DARTS)
    assert dropped.running.schema == thrown.running.schema == RUNNING_MEAN
    x, y, x2, y2, crossings = dropped.first.to_numpy().T
    np.testing.assert_allclose(np.hypot(x2 - x, y2 - y), 2.5)
    np.testing.assert_array_equal(crossings, sum((y < line) != (y2 < line) for line in range(-2, 9)))
    assert dropped.pi.value == pytest.approx(5 / crossings.mean())
    assert thrown.pi.value == pytest.approx(4 * np.mean(np.hypot(*thrown.first["x", "y"].to_numpy().T) < 1))


def test_a_stuck_source_gives_no_estimate(stuck):
    assert drop_needles(100, 0.8, rng=stuck).pi is throw_darts(100, rng=stuck).pi is None


@pytest.mark.parametrize("given", [(0, 1), (10, 0), (10, math.nan), (10, 1, 0), (10**9, 1)])
def test_refusals(given):
    with pytest.raises(StatsError):
        drop_needles(*given)
