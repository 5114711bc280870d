import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from stats_core import StatsError
from stats_core.games import ABSORPTION, markov_chain, read_matrix
from stats_core.generators import Lcg
from stats_core.tallies import CURVE, HISTOGRAM, RUNNING_MEAN


def ruin(goal, p, start):
    matrix = p * np.eye(goal + 1, k=1) + (1 - p) * np.eye(goal + 1, k=-1)
    matrix[[0, -1]] = np.eye(goal + 1)[[0, -1]]
    return markov_chain(matrix, start=start)


def test_a_fair_gambler():
    chain, k = ruin(10, 0.5, 3), np.arange(11)
    assert chain.absorption[:, 1] == pytest.approx(k / 10)
    assert chain.steps == pytest.approx(k * (10 - k))
    assert chain.table().schema == ABSORPTION
    assert chain.table().filter(start="3", end="10").row(0)[2:] == pytest.approx((0.3, 21))


def test_a_hopeless_gamblers_chance_keeps_its_digits():
    assert ruin(100, 0.1, 1).absorption[1, 1] == pytest.approx(8 / (9**100 - 1), rel=1e-10, abs=0)


@given(st.integers(1, 7), st.integers(1, 3), st.integers(0, 2**32))
def test_any_chain_matches_its_fundamental_matrix(going, ends, seed):
    rows = np.random.default_rng(seed).dirichlet(np.ones(going + ends), going)
    chain = markov_chain(np.vstack([rows, np.eye(going + ends)[going:]]))
    q, r = rows[:, :going], rows[:, going:]
    fundamental = np.linalg.inv(np.eye(going) - q)
    assert chain.absorption[:going] == pytest.approx(fundamental @ r)
    assert chain.steps[:going] == pytest.approx(fundamental.sum(axis=1))
    assert chain.visits[:going] == pytest.approx(fundamental[0])
    assert chain.length_law(4)[4] == pytest.approx((q @ q @ q @ r)[0].sum())


def test_walks_end_where_and_when_they_should(source, fits):
    chain = markov_chain([[0.8, 0.05, 0, 0.15], *np.eye(4)[1:]], "swxy")
    walks, geometric = chain.play(40_000, source), stats.geom(0.2).pmf(range(40))
    assert fits(walks.endings()["count"], [0.25, 0, 0.75])
    assert not fits(walks.endings()["count"], [0.27, 0, 0.73])
    assert fits(np.bincount(walks.steps)[:40], geometric, 40_000)
    assert not fits(np.bincount(walks.steps + 1)[:40], geometric, 40_000)


@pytest.mark.parametrize("p", [0.3, 0.01])
def test_the_bars_and_the_law_of_the_lengths_share_their_bins(p, fits):
    bars, law = markov_chain([[1 - p, p], [0, 1]]).play(20_000, 1).lengths()
    exact = stats.geom.cdf(bars["right"], p) - stats.geom.cdf(bars["left"], p)
    assert (bars.schema, law.schema) == (HISTOGRAM, CURVE)
    assert (law["y"] * (bars["right"] - bars["left"])).to_numpy() == pytest.approx(exact)
    assert fits(bars["count"], exact, 20_000)


def test_the_errors_of_a_share_and_of_the_mean_steps_cover(covers):
    chain = ruin(5, 0.5, 2)
    runs = [chain.play(1000, seed) for seed in range(500)]
    assert covers([walks.share("5") for walks in runs], 0.4)
    assert covers([walks.mean_steps for walks in runs], 6)


def test_the_running_band_is_the_exact_interval_even_before_the_first_hit():
    walks = markov_chain([[0, 0.998, 0.002], *np.eye(3)[1:]]).play(5000, 1)
    running = walks.running_share("2")
    assert running.schema == RUNNING_MEAN
    for n, estimate, _, low, high in running.gather_every(20).rows():
        hits = int((walks.reached[:n] == 2).sum())
        assert (estimate, low, high) == pytest.approx((hits / n, *stats.binomtest(hits, n).proportion_ci()))


def test_a_walk_that_starts_at_an_end_stays_there():
    chain = ruin(3, 0.5, 3)
    assert chain.path(1) == [3]
    assert chain.play(5, 1).steps.tolist() == [0] * 5
    assert markov_chain([[1]]).play(5, 1).lengths()[1]["y"].to_list() == [1]


def test_a_generator_that_traps_the_walks_is_stopped():
    chain = markov_chain([[0.5, 0.5], [0, 1]])
    for play in (lambda rng: chain.play(1000, rng), chain.path):
        with pytest.raises(StatsError, match="too regular"):
            play(Lcg(0, 0, 2**31).stream(1))


def test_a_slow_chain_is_solved_but_not_played():
    chain = markov_chain([[1 - 1e-8, 1e-8], [0, 1]])
    assert chain.expected_steps == pytest.approx(1e8, rel=1e-12) and not chain.playable
    with pytest.raises(StatsError, match="exact answer"):
        chain.play(1)
    with pytest.raises(StatsError, match="Keep reps"):
        markov_chain([[1 - 1e-4, 1e-4], [0, 1]]).play(10**7)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "number of rows"),
        ("1 0\n1", "needs 2 chances. Correct row 2"),
        ("1.5 -0.5\n0 1", "from 0 to 1. Correct row 1"),
        ("1 0\n0.3 0.6", "add up to 1 .* row 2"),
        ("nan 1\n0 1", "missing or infinite"),
        ("0 1\n1 0", "No state absorbs"),
        ("0 1 0\n1 0 0\n0 0 1", "rows 1 and 2 the chain never ends"),
        ("1 1e-12\n0 1", "all but never ends"),
        ("a: 0 1\na: 0 1", "name of its own"),
    ],
)
def test_a_bad_matrix_is_refused_with_its_rows(text, message):
    with pytest.raises(StatsError, match=message):
        markov_chain(*read_matrix(text))


def test_a_typed_matrix_may_name_its_rows():
    assert read_matrix("at 9:30: 1/2 1/2\n\n0 1\n") == ([[0.5, 0.5], [0, 1]], ["at 9:30", "2"])
