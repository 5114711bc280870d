"""Uniform likelihoods: maxima on edges, an interval of them, and the range as an ancillary."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import integrate, stats

import stats_core as sc
from stats_core.families import Uniform
from stats_core.likelihood import conditional_margin, fit_unit_uniform, fixed_margin, midrange, midrange_study

SIX = [3.1, 4.6, 4.7, 4.7, 4.8, 4.9]


def test_maxima_on_the_edges_of_the_data():
    assert sc.fit(Uniform, SIX).estimate == Uniform(3.1, 4.9)
    upper = sc.fit(Uniform, SIX, known={"low": 0})
    assert_allclose(upper.interval().select("low", "high").row(0), [4.9, 8.07298996497])
    assert upper.se == {"high": None}


@pytest.mark.parametrize(
    ("values", "maxima"),
    [([0.1, 0.4, 0.9], (0.4, 0.6)), ([0.4, 0.5, 0.6], (0.1, 0.9)), ([6.9, 7.1, 7.2, 6.95], (6.7, 7.4))],
)
def test_the_interval_of_maxima(values, maxima):
    fit = fit_unit_uniform(values)
    assert_allclose([*fit.maxima, fit.midrange], [*maxima, np.mean(maxima)])


@settings(max_examples=50, deadline=None)
@given(st.lists(st.integers(0, 64), min_size=1, max_size=6), st.integers(-64, 128))
def test_the_likelihood_is_the_product_of_the_densities(values, theta):
    x, theta = np.array(values) / 64, theta / 64
    (loglik,) = fit_unit_uniform(x).curve([theta])["loglik"]
    assert (loglik == 0) == bool(stats.uniform.pdf(x, theta - 0.5).prod())


def test_a_range_above_one_is_impossible():
    with pytest.raises(sc.StatsError, match=r"0 for every θ: the values span 1\.8"):
        fit_unit_uniform(SIX)


def test_margins():
    assert_allclose([fixed_margin(n) for n in (2, 5, 10)], [0.388196601125, 0.225359864173, 0.129432775447])
    assert_allclose(conditional_margin(np.array([0.1, 0.2, 0.9])), [0.4275, 0.38, 0.0475])


class Squared:
    def random(self, size):
        return np.random.default_rng(1).random(size) ** 1.2


def test_coverage_by_range():
    """Twenty exact binomial tests at 5e-8 each: a false alarm once in a million runs."""

    def agrees(study):
        rows = study.by_range.select("coverage", "samples", "exact").rows()
        return all(stats.binomtest(round(c * n), n, min(p, 1)).pvalue > 5e-8 for c, n, p in rows)

    study = midrange_study(5, 50_000, rng=1)
    assert study.by_range.schema == midrange.COVERAGE_BY_RANGE and study.by_range["samples"].sum() == 100_000
    for low, high, exact in (
        study.by_range.filter(interval=midrange.FIXED).select("low", "high", "exact").rows()
    ):
        covered = integrate.quad(lambda r: 20 * r**3 * min(1 - r, 2 * 0.225359864173), low, high)[0]
        assert exact == pytest.approx(10 * covered, abs=1e-6)
    assert agrees(study) and not agrees(midrange_study(5, 50_000, rng=Squared()))
