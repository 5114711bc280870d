"""Fitted lines and the multivariate normal, against exact fractions, enumeration and SciPy."""

import itertools
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import optimize, stats

import stats_core as sc
from stats_core.estimation import LINES, MOVED_LINES, fit_lines, moved_lines, simulate_lines, slope_variances
from stats_core.estimation import multivariate as mv
from stats_core.families import Normal

X, Y = np.array([1, 2, 3, 4, 5, 6, 8]), np.array([2.1, 3.9, 6.2, 7.8, 10.1, 30, 16.1])


def test_reference_lines():
    lines = fit_lines(X, Y)
    assert lines.schema == LINES and lines["unique"].all()
    assert_allclose(lines["intercept", "slope"], [[-1.3934426229508197, 2.963934426229508], [0.1, 2]])
    for (_, a, b, _, scale, loglik, _), law in zip(lines.rows(), (stats.norm, stats.laplace), strict=True):
        assert loglik == pytest.approx(law.logpdf(Y, a + b * X, scale).sum())
    tied = fit_lines(range(1, 8), [2.1, 3.9, 6.2, 7.8, 10.1, 12.3, 30])
    assert (lines["loss"][1], *tied["loss", "unique"].row(1)) == pytest.approx((18.5, 16.5, False))
    assert_allclose(fit_lines(X, Y, level_only=True)["intercept"], [76.2 / 7, 7.8])
    assert fit_lines([1, 2, 3], [0.1, 0.2, 0.3])["loglik"].null_count() == 2


@settings(max_examples=300, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(-3, 3)), min_size=2, max_size=10),
    st.sampled_from([0, 1e6]),
)
def test_the_absolute_line_is_the_best_through_two_points_despite_ties(points, offset):
    x, y = np.array(points).T
    if not np.ptp(x):
        with pytest.raises(sc.StatsError, match="Every x is the same"):
            fit_lines(x, y)
        return
    pairs = (
        (p, Fraction(q[1] - p[1], q[0] - p[0])) for p, q in itertools.combinations(points, 2) if p[0] != q[0]
    )
    losses = {(a, b): sum(abs(v - a - b * u) for u, v in points) for p, b in pairs for a in [p[1] - b * p[0]]}
    least = min(losses.values())
    loss, unique = fit_lines(x + offset, y + offset)["loss", "unique"].row(1)
    assert loss == pytest.approx(float(least), abs=1e-7)
    assert unique == (list(losses.values()).count(least) == 1)


def test_moved_lines_solve_the_linear_program():
    x, y = stats.cauchy.rvs(size=(2, 80), random_state=1)
    moved = moved_lines(x, y, 3, [-500, 0, 7])
    assert moved.schema == MOVED_LINES
    for shift, method, a, b in moved.rows():
        z = y + shift * (np.arange(80) == 3)
        dual = optimize.linprog(-z, A_eq=[x**0, x], b_eq=[0, 0], bounds=(-1, 1))
        assert_allclose(
            [a, b], np.polyfit(x, z, 1)[::-1] if method == "least squares" else -dual.eqlin.marginals
        )


def test_slope_variances_with_normal_errors():
    """Each raises a false alarm with chance near 1e-5. The large-sample value is good to 1% here."""
    theory = slope_variances(Normal(3, 2), 101)
    assert_allclose(list(theory.values()), 4 / 8.585 * np.array([1, np.pi / 2]))
    summary = sc.summarise(simulate_lines(Normal(3, 2), n=101, reps=4000, rng=1)).filter(measure="variance")
    assert all(
        abs(v - theory[method]) < 4.5 * mcse for method, v, mcse in summary["method", "value", "mcse"].rows()
    )


@pytest.mark.parametrize("offset", [0, 1e7])
def test_reference_covariance(offset):
    fit = mv.fit_multivariate(np.c_[X, Y] + offset)
    covariance = [[4.979591836734694, 14.759183673469387], [14.759183673469387, 78.66122448979591]]
    assert_allclose(fit.law.mean - offset, [4.142857142857143, 10.885714285714286])
    assert_allclose(fit.law.covariance, covariance)
    assert fit.law.correlation[0, 1] == pytest.approx(0.7457360069441633)
    assert fit.loglik == pytest.approx(
        stats.multivariate_normal([X.mean(), Y.mean()], covariance).logpdf(np.c_[X, Y]).sum()
    )
    assert fit.law.entries.schema == mv.ENTRIES


def test_there_is_an_mle_only_if_the_points_fill_the_space_in_any_units():
    x = mv.chained_normal(6, 0.5).sample(7, rng=1) * np.logspace(-9, 9, 6)
    assert mv.fit_multivariate(x).loglik is not None
    assert (mv.fit_multivariate(x[:6]).loglik, mv.fit_multivariate(x[:6]).law.rank) == (None, 5)
    assert mv.fit_multivariate(np.c_[X, Y, X + Y]).loglik is None
    for table in ([[1, 2]], [[1, 2], [1, 3]], [[1, 2], [np.nan, 3]], [1, 2], [["a"], ["b"]], [[1], [2, 3]]):
        with pytest.raises(sc.StatsError):
            mv.fit_multivariate(table)


def test_draws_and_ellipses_follow_mahalanobis_distance():
    """A false alarm has chance 1e-6."""
    law = mv.fit_multivariate(np.c_[X, Y]).law

    def distances(points):
        return np.einsum("ni,ij,nj->n", points - law.mean, np.linalg.inv(law.covariance), points - law.mean)

    ring = law.ellipses(0.95)
    assert ring.schema == mv.ELLIPSE
    assert_allclose(distances(ring["x", "y"].to_numpy()), stats.chi2.ppf(0.95, 2))
    wrong = mv.MultivariateNormal(law.mean, law.covariance * [[1, 0.8], [0.8, 1]])
    right, off = (
        stats.kstest(distances(each.sample(20_000, 1)), stats.chi2(2).cdf).pvalue for each in (law, wrong)
    )
    assert right > 1e-6 > off


def test_the_shortcut_loses_everything():
    table = mv.shortcut_variances([1, 2, 3], [0, 1e9])
    assert table.schema == mv.SHORTCUT
    assert_allclose(table["centred", "shortcut"], [[2 / 3, 2 / 3], [2 / 3, 0]])


@settings(max_examples=60, deadline=None)
@given(st.lists(st.integers(-4, 4), min_size=3, max_size=8), st.integers(0, 2))
def test_a_moved_line_is_as_good_as_any_through_two_points(heights, point):
    x, shifts = np.arange(len(heights)), np.linspace(-9, 9, 13)
    for shift, method, a, b in moved_lines(x, heights, point, shifts).rows():
        y = heights + shift * (x == point)
        if method == "least squares":
            assert_allclose([b, a], np.polyfit(x, y, 1), atol=1e-9)
        else:
            pairs = itertools.combinations(x, 2)
            best = min(np.abs(y - y[i] - (y[j] - y[i]) / (j - i) * (x - i)).sum() for i, j in pairs)
            assert np.abs(y - a - b * x).sum() == pytest.approx(best, abs=1e-9)
