"""States, jumps, cycles and streams, against Python's integers and exhaustive search."""

import itertools
import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stats_core import StatsError
from stats_core.generators import PRESETS, Cycle, Lcg, split
from stats_core.generators.lcg import TRACE
from stats_core.generators.modular import affine_maps
from stats_core.generators.periods import HULL_DOBELL

EDGES = [
    1,
    2,
    3,
    2**31 - 1,
    2**32 - 1,
    2**32,
    2**32 + 1,
    2**53 + 1,
    2**63 - 1,
    2**63,
    2**63 + 1,
    2**64 - 1,
    2**64,
]
words = st.integers(0, 2**64)
moduli = st.integers(1, 2**64) | st.sampled_from(EDGES)


def by_loop(lcg, x, n):
    return [x := (lcg.a * x + lcg.c) % lcg.m for _ in range(n)]


def by_waiting(lcg, x):
    seen = {}
    while x not in seen:
        seen[x], x = len(seen), (lcg.a * x + lcg.c) % lcg.m
    return Cycle(tail=seen[x], period=len(seen) - seen[x])


# From Python's integers. The C++ standard requires the two MINSTD values at step 10,000.
@pytest.mark.parametrize(
    ("name", "seed", "x_10000", "x_billion", "period"),
    [
        ("MINSTD 1988", 1, 1043618065, 933757703, 2**31 - 2),
        ("MINSTD 1993", 1, 399268537, 950006538, 2**31 - 2),
        ("RANDU", 1, 1623524161, 481855489, 2**29),
        ("Lehmer", 47594118, 43777363, 70447983, 5882352),
        ("Numerical Recipes", 0, 2845218640, 2621190656, 2**32),
        ("drand48", 13070, 245020556138270, 100990041971982, 2**48),
        ("MMIX", 1, 4650432495379556241, 13621014012951058945, 2**64),
    ],
)
def test_the_presets_give_their_known_values(name, seed, x_10000, x_billion, period):
    lcg = PRESETS[name]
    assert int(lcg.states(seed, 10_000)[-1]) == x_10000
    assert lcg.jump(seed, 10**9) == x_billion
    assert lcg.cycle(seed) == Cycle(0, period)
    assert lcg.hull_dobell()["holds"].all() == (period == lcg.m)


@pytest.mark.parametrize(
    ("lcg", "seed", "states"),
    [
        (
            Lcg(44485709377909, 7, 2**48),
            0,
            [7, 29924988934714, 248327047534217, 67509073593764, 83315380566011],
        ),
        (
            Lcg(3000000000000000037, 0, 2**61 - 1),
            12345,
            [855429018861909754, 456807743205596558, 583995226934512080],
        ),
        (Lcg(11, 0, 64), 0, [0, 0, 0]),
        (Lcg(6, 1, 20), 0, [1, 7, 3, 19, 15, 11]),
    ],
)
def test_overflowing_and_degenerate_cases(lcg, seed, states):
    assert lcg.states(seed, len(states)).tolist() == states
    assert lcg.states(seed, 1000)[: len(states)].tolist() == states


@given(words, words, moduli, words, st.integers(0, 3000))
def test_states_and_jumps_match_a_loop(a, c, m, seed, n):
    lcg = Lcg(a, c, m)
    expected = by_loop(lcg, seed, n)
    assert lcg.states(seed, n).tolist() == expected
    assert lcg.jump(seed, n) == [seed % m, *expected][-1]


@pytest.mark.parametrize("m", [*EDGES, 2**64 - 59])
def test_long_runs_are_exact_at_every_word_boundary(m):
    lcg = Lcg(6364136223846793005, 1442695040888963407, m)
    assert lcg.states(3, 70_001).tolist() == by_loop(lcg, 3, 70_001)


@pytest.mark.parametrize("m", [2**32 + 15, 2**61 - 1, 2**63 - 25, 2**63 + 29, 2**64 - 59])
def test_remainders_next_to_zero_and_m_are_exact(m):
    """These are where a quotient found in doubles can be off by one. Each m is prime."""
    near = [0, 1, 2, 58, 59, 60, m // 10**5, m // 10**4, m // 2, 3 * m // 4]
    wanted = near + [m - 1 - r for r in near]
    for a, c in itertools.product([1, 2**31 + 11, m // 3, m - 1], [0, 1, m - 1]):
        x = np.array([(r - c) * pow(a, -1, m) % m for r in wanted], dtype=np.uint64)
        affine_maps(x, m)(a, c, out := np.empty_like(x))
        assert out.tolist() == wanted


@pytest.mark.parametrize("m", [1, 2, 8, 9, 12, 13, 20])
def test_cycles_and_hull_dobell_match_exhaustive_search(m):
    for a, c in itertools.product(range(m), repeat=2):
        lcg = Lcg(a, c, m)
        assert all(lcg.cycle(seed) == by_waiting(lcg, seed) for seed in range(m))
        assert lcg.hull_dobell()["holds"].all() == (by_waiting(lcg, 0).period == m)


@given(words, words, st.integers(1, 5000), words)
def test_any_cycle_matches_waiting_for_it(a, c, m, seed):
    assert Lcg(a, c, m).cycle(seed) == by_waiting(Lcg(a, c, m), seed % m)


def test_the_longest_tail_and_a_modulus_that_is_hard_to_factor():
    assert Lcg(2, 0, 2**64).cycle(1) == Cycle(tail=64, period=1)
    m = (2**32 - 5) * (2**32 - 17)
    assert Lcg(1, 1, m).cycle(0) == Cycle(tail=0, period=m)


def test_hull_dobell_names_the_condition_that_fails():
    assert Lcg(5, 2, 16).hull_dobell()["reason"].to_list() == ["both are multiples of 2", None, None]
    assert Lcg(5, 1, 12).hull_dobell()["reason"].to_list() == [None, "3 does not divide 4", None]
    assert Lcg(3, 1, 16).hull_dobell()["reason"].to_list() == [None, None, "4 does not divide 2"]
    assert Lcg(3, 1, 16).hull_dobell().schema == HULL_DOBELL


def test_a_trace_keeps_64_bit_steps_and_states():
    trace = PRESETS["MMIX"].trace(1, 2**64 - 3, 2**64 - 1)
    assert trace.schema == TRACE
    assert trace["step"].to_list() == [2**64 - 3, 2**64 - 2, 2**64 - 1]
    assert by_loop(PRESETS["MMIX"], trace["state"][0], 3) == [*trace["state"][1:], 1]


def test_a_stream_passes_through_state_zero_with_a_finite_logarithm():
    states = np.array([0, 1, 6, 15, 12, 13, 2, 11, 8, 9, 14, 7, 4, 5, 10, 3])
    u = Lcg(5, 1, 16).stream(3).random(16)
    assert u.tolist() == ((states + 0.5) / 16).tolist()
    assert -np.log(u[0]) == pytest.approx(3.4657359028)


@pytest.mark.parametrize("m", EDGES)
def test_uniforms_stay_strictly_inside_the_interval(m):
    for state in (0, m // 3, m - 1):
        [u] = Lcg(0, state, m).stream(0).random(1)
        assert 0 < u < 1
        assert u == pytest.approx(float(Fraction(2 * state + 1, 2 * m)), rel=1e-15, abs=0)


@given(st.lists(st.integers(0, 400), max_size=6))
def test_split_streams_are_consecutive_stretches_of_the_whole(lengths):
    stream = PRESETS["drand48"].stream(5)
    parts = [pickle.loads(pickle.dumps(split(stream, n))) for n in lengths]
    rest = stream.random((2, 3)).ravel()
    pieces = [part.random(n) for part, n in zip(parts, lengths, strict=True)]
    assert np.array_equal(
        np.concatenate([*pieces, rest]), PRESETS["drand48"].stream(5).random(sum(lengths) + 6)
    )
    assert stream.drawn == sum(lengths) + 6


def test_one_large_draw_is_the_states_in_order():
    lcg = PRESETS["MINSTD 1988"]
    assert np.array_equal(lcg.stream(1).random((600, 1000)).ravel(), (lcg.states(1, 600_000) + 0.5) / lcg.m)


def test_a_stream_warns_once_it_repeats_and_not_before():
    stream = Lcg(6, 1, 20).stream(0)  # 1, 7, 3, 19, 15, 11, and then 7 again.
    stream.random(6)
    assert stream.warning is None
    stream.split(1)
    assert "drew 7 numbers from a generator with period 5" in stream.warning
    assert "period 1" in Lcg(11, 0, 64).stream(0).warning
    assert "zero leads only to zero" in PRESETS["MINSTD 1988"].stream(2**31 - 1).warning


@given(st.integers(0, 2**32))
def test_a_random_stream_has_the_longest_period(seed):
    randu = PRESETS["RANDU"]
    assert randu.cycle(randu.random_stream(seed).seed).period == 2**29


def test_numpy_integers_do_not_overflow():
    lcg = Lcg(np.int64(2**62 + 1), np.uint8(1), np.uint64(2**64 - 1))
    assert lcg.jump(np.int64(2**62), 1) == ((2**62 + 1) * 2**62 + 1) % (2**64 - 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Lcg(5, 1, 0), "modulus m"),
        (lambda: Lcg(5, 1, 2**64 + 1), "modulus m"),
        (lambda: Lcg(-5, 1, 16), "multiplier a"),
        (lambda: Lcg(5, 0.5, 16), "increment c"),
        (lambda: Lcg(6.364136223846793e18, 1, 2**64), "too large to be exact"),
        (lambda: Lcg(5, 1, 16).stream(-1), "seed"),
        (lambda: Lcg(5, 1, 16).jump(1, -1), "step"),
        (lambda: Lcg(5, 1, 16).states(1, 10**12), "number of states"),
        (lambda: Lcg(5, 1, 16).trace(1, 9, 8), "first step"),
        (lambda: Lcg(5, 1, 16).spectral(9), "dimension"),
    ],
)
def test_bad_input_is_refused_by_name(call, message):
    with pytest.raises(StatsError, match=message):
        call()
