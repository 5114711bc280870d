"""The spectral test, and what the gaps that it finds do to points and probabilities."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from stats_core import StatsError
from stats_core.generators import PRESETS, Lcg, joint_failure, spectral_table, triples
from stats_core.generators.lattice import SPECTRAL, TRIPLES

# ν² for t = 2, …, 8, from fpylll's reduction and enumeration.
NU_SQUARED = {
    "Lehmer": [530, 530, 530, 530, 447, 174, 91],
    "RANDU": [2147221514, 118, 116, 116, 116, 116, 116],
    "MINSTD 1988": [282475250, 408197, 21682, 4439, 895, 274, 160],
    "MINSTD 1993": [1990735345, 1433881, 47418, 4404, 1402, 289, 82],
    "Numerical Recipes": [4938916874, 2322494, 63712, 4092, 1038, 322, 188],
    "drand48": [84862060372330, 3489362614, 4788790, 312120, 47650, 15680, 2948],
    "MMIX": [8810664174654508192, 6398304806574, 4112636266, 45662836, 1846368, 302470, 53256],
    "Toy": [274, 30, 14, 6, 4, 4, 4],
}


@pytest.mark.parametrize("name", PRESETS)
def test_the_presets_have_their_known_spectra(name):
    table = spectral_table({name: PRESETS[name]})
    assert table.schema == SPECTRAL
    assert [int(value) for value in table["nu_squared"]] == NU_SQUARED[name]


@given(st.integers(0, 300), st.integers(1, 300), st.integers(2, 8))
def test_the_vector_is_as_short_as_any_found_by_exhaustive_search(a, m, t):
    test = Lcg(a, 0, m).spectral(t)
    assert sum(h * a**i for i, h in enumerate(test.vector)) % m == 0
    reach = int(test.nu_squared**0.5)
    later = np.indices([2 * reach + 1] * (t - 1)).reshape(t - 1, -1) - reach
    first = np.array([pow(a, i, m) for i in range(1, t)]) @ later % m
    lengths = np.minimum(first, m - first) ** 2 + (later**2).sum(axis=0)
    assert test.nu_squared == lengths[lengths > 0].min(initial=m * m)


def test_the_search_improves_on_the_reduction():
    """Here LLL's first vector has squared length 66301. The answer is fpylll's."""
    assert Lcg(413353283879693568, 0, 2**64).spectral(8).nu_squared == 65536


@pytest.mark.parametrize(("a", "nu_squared"), [(0, 1), (1, 2), (2**64 - 1, 2), (2, 5), (3, 10)])
def test_extremely_lopsided_lattices(a, nu_squared):
    assert {Lcg(a, 1, 2**64).spectral(t).nu_squared for t in range(2, 9)} == {nu_squared}


def test_figures_of_merit():
    randu = PRESETS["RANDU"].spectral(3)
    assert randu.merit == pytest.approx(4 / 3 * np.pi * 118**1.5 / 2**31)
    assert randu.score == pytest.approx(118**0.5 / (2 ** (1 / 6) * 2 ** (31 / 3)))
    assert max(Lcg(a, 0, 61).spectral(t).score for a in range(61) for t in range(2, 9)) <= 1


def test_randus_triples_lie_on_fifteen_planes():
    test, points = PRESETS["RANDU"].spectral(3), triples(20_000, rng=PRESETS["RANDU"].stream(1))
    heights = points.to_numpy() @ [9, -6, 1]
    assert points.schema == TRIPLES
    assert np.unique(heights.round(6)).tolist() == list(range(-5, 10))
    assert (test.vector, test.planes, test.spacing) == ((9, -6, 1), 15, pytest.approx(118**-0.5))


@pytest.mark.parametrize("t", [2, 3])
@pytest.mark.parametrize("lcg", [Lcg(21, 1, 2**14), Lcg(23, 0, 10007), PRESETS["Toy"]])
def test_the_count_of_planes_is_the_number_that_the_points_occupy(lcg, t):
    test, x = lcg.spectral(t), lcg.states(1, lcg.m + t).astype(int)
    heights = np.lib.stride_tricks.sliding_window_view(x, t) @ test.vector
    assert len(set(heights)) == test.planes


def test_triples_can_be_kept_to_a_strip():
    u = np.random.default_rng(1).random(502)
    kept = [tuple(u[i : i + 3]) for i in range(500) if u[i] < 0.1]
    assert triples(500, below=0.1, rng=1).rows() == kept


def test_a_good_generator_gets_a_joint_failure_right():
    """False-alarm rate 1e-6."""
    found = joint_failure(0.05, parts=3, n=10**6, rng=1)
    count = round(found.estimate.value * 10**6)
    assert found.exact == pytest.approx(1 / 8000)
    tails = stats.binom.cdf(count, 10**6, 1 / 8000), stats.binom.sf(count - 1, 10**6, 1 / 8000)
    assert 1e-6 < found.p_value == pytest.approx(min(2 * min(tails), 1))
    assert found.running["estimate"][-1] == pytest.approx(found.estimate.value)


def test_randu_gives_the_area_of_its_plane_in_place_of_the_volume():
    """The plane 9u₁ − 6u₂ + u₃ = 0 holds 11p²/108 of the points in the corner. False-alarm rate 1e-6."""
    found = joint_failure(0.05, parts=3, n=10**6, rng=PRESETS["RANDU"].stream(1))
    assert found.p_value < 1e-6
    assert stats.binomtest(round(found.estimate.value * 10**6), 10**6, 11 * 0.05**2 / 108).pvalue > 1e-6


@pytest.mark.parametrize(
    "call",
    [
        lambda: triples(10**9),
        lambda: triples(10, below=0),
        lambda: joint_failure(1.5, parts=2, n=100),
        lambda: joint_failure(0.5, parts=0, n=100),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(StatsError, match="must"):
        call()
