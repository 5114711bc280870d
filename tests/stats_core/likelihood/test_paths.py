"""Likelihood curves, tests, Newton's steps, surfaces and invariance, against formulas and SciPy."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats
from scipy.special import polygamma

import stats_core as sc
from stats_core import families as f
from stats_core.inference.information import free_names
from stats_core.likelihood import (
    Path,
    critical_value,
    delta_method_interval,
    induced_curve,
    likelihood_surface,
    newton_steps,
    overlay,
    paths,
    round_grid,
    span_of,
    stationary_points,
    steps,
    surface,
)

DATA = np.array([2, 4, 4, 4, 5, 5, 7, 9.0])
NORMAL = sc.fit(f.Normal, DATA)
KICKS = sc.fit(f.Poisson, range(5), counts=[109, 65, 22, 3, 1])


def test_the_poisson_curve_and_both_informations():
    table = Path.along(KICKS, "rate").information()
    rate = table["value"].to_numpy()
    assert table.schema == paths.INFORMATION_CURVE
    assert_allclose(table["loglik"], stats.poisson.logpmf(range(5), rate[:, None]) @ [109, 65, 22, 3, 1])
    assert_allclose(table["score"], 122 / rate - 200, atol=1e-9)
    assert_allclose(table["observed"], 122 / rate**2)
    assert_allclose(table["expected"], 200 / rate, rtol=1e-6)


def test_the_normal_profile_refits_the_sd_and_the_slice_does_not():
    d = np.array([-3, -1, 0, 0.5])
    profile, held = (Path.along(NORMAL, "mean", 5 + d, refit=refit) for refit in (True, False))
    assert_allclose(profile.laws.sd**2, 4 + d**2)
    assert_allclose(profile.observed.loglik, NORMAL.loglik - 4 * np.log1p(d**2 / 4))
    assert_allclose(profile.curvature, 8 * (4 - d**2) / (4 + d**2) ** 2, rtol=1e-5)
    assert_allclose(held.observed.loglik, NORMAL.loglik - d**2)
    assert_allclose(held.curvature, 2)


def test_each_statistic_is_critical_at_its_intervals_limits():
    fit = sc.fit(f.Binomial, [16], known={"trials": 20})
    limits = {
        "wald": [0.6246954918846837, 0.9753045081153163],
        "score_test": [0.5839825677481064, 0.919342337420202],
        "likelihood_ratio": [0.5946356904145851, 0.9331624808670915],
    }
    for test, values in limits.items():
        table = Path.along(fit, "p", values).tests()
        assert table.schema == paths.TESTS_CURVE
        assert_allclose(table[test], critical_value(0.95), rtol=1e-6)
        assert_allclose(table[f"{test}_p"], 0.05, rtol=1e-5)


def test_refitting_spends_expected_information():
    path = Path.along(sc.fit(f.Gamma, DATA), "shape", [3.0])
    assert_allclose(path.expected, 8 * (polygamma(1, 3) - 1 / 3), rtol=1e-5)


@pytest.mark.parametrize("family", f.FAMILIES)
def test_every_family_has_a_curve_that_peaks_at_its_fit_and_densities_to_match(family):
    law = family.example()
    known = {name: value for name, value in law.values.items() if name not in free_names(family)}
    fit = sc.fit(family, law.sample(40, 1), known=known)
    for name in fit.se:
        path = Path.along(fit, name)
        assert fit.loglik - 0.1 < path.curve()["loglik"].max() < fit.loglik + 1e-6
    picture = overlay(fit.fits.sample, fit.estimate, path.laws)
    middle = picture.densities.filter(law=30)
    one = family.unchecked(
        np.broadcast_to(value, path.values.shape)[30] for value in path.laws.values.values()
    )
    assert picture.densities.height == picture.width * len(path.values)
    assert_allclose(middle["y"][1:-1], one.pdf(middle["x"][1:-1]))
    assert picture.bars["count"].sum() + picture.outside == 40


def test_a_likelihood_that_rises_to_the_poisson_limit():
    fit = sc.fit(f.NegativeBinomial, [3, 4, 4, 5, 3, 4, 5, 4, 2, 6])
    loglik = Path.along(fit, "size").curve()["loglik"]
    assert loglik.is_sorted() and -18.5 < loglik[-1] < -17.6913416932


@settings(max_examples=50, deadline=None)
@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e9))
def test_a_round_grid_covers_its_range(low, width):
    grid = round_grid(low, low + width)
    assert 200 / 3 < len(grid) <= 201
    assert grid[0] <= low + 1e-6 * width and grid[-1] >= low + width * (1 - 1e-6)


def test_refusals():
    with pytest.raises(sc.StatsError, match="not estimated"):
        Path.along(NORMAL, "rate")
    with pytest.raises(sc.StatsError, match="reach"):
        span_of(NORMAL, "mean", 50)
    with pytest.raises(sc.StatsError, match="support moves"):
        newton_steps(sc.fit(f.Uniform, DATA), "high", [10])
    with pytest.raises(sc.StatsError, match="censored"):
        Path.along(sc.fit(f.Weibull, DATA, censored=DATA > 6), "shape").information()
    with pytest.raises(sc.StatsError, match="one free parameter"):
        likelihood_surface(KICKS)
    with pytest.raises(sc.StatsError, match="location alone"):
        stationary_points(NORMAL)


def test_newton_squares_the_exponential_error_or_leaves_the_parameter_space():
    table = newton_steps(sc.fit(f.Exponential, DATA), "rate", [0.1, 0.5], 3)
    assert table.schema == steps.NEWTON_STEPS
    assert_allclose(1 - 5 * table.filter(start=0.1)["value"], 0.5 ** (2 ** np.arange(4)))
    lost = table.filter(start=0.5)
    assert lost["value"].to_list() == [0.5, pytest.approx(-0.25), None, None] and lost["loglik"].count() == 1
    assert_allclose(newton_steps(KICKS, "rate", [5], 1, scoring=True)["value"][1], 0.61, rtol=1e-6)


def test_the_cauchys_stationary_points():
    found = stationary_points(sc.fit(f.Cauchy, [-4, 0, 1, 9], known={"scale": 1}))
    assert_allclose(found["value"], [0.39449018221174875, 6.955492338094668, 8.635617231161282])
    assert_allclose(found["loglik"], [-12.365323340224684, -18.51566068869863, -18.190637534821356])
    assert found["kind"].to_list() == ["highest peak", "dip", "lower peak"]
    found = stationary_points(sc.fit(f.Cauchy, [-3, 3], known={"scale": 1}))
    assert_allclose(found["value"], [-np.sqrt(8), 0, np.sqrt(8)], atol=1e-12)
    assert found["kind"].to_list() == ["highest peak", "dip", "highest peak"]


@pytest.mark.parametrize("shape", [2.5, 1e4])
def test_contours_lie_on_their_levels_however_narrow_the_ridge(shape):
    x = f.Gamma(shape, 1).sample(30, 1)
    fit = sc.fit(f.Gamma, x)
    rings = likelihood_surface(fit).contours()
    a, rate = rings["x"].to_numpy(), rings["y"].to_numpy()
    fall = fit.loglik - stats.gamma.logpdf(x[:, None], a, scale=1 / rate).sum(0)
    assert rings.schema == surface.CONTOURS
    assert_allclose(rings["fall"].unique(maintain_order=True), stats.chi2.ppf(surface.REGIONS, 2) / 2)
    assert np.quantile(np.abs(fall - rings["fall"].to_numpy()), 0.95) < 0.1


def test_the_normal_surface():
    found = likelihood_surface(NORMAL)
    grid = found.grid()
    assert_allclose(grid["loglik"], stats.norm.logpdf(DATA[:, None], grid["x"], grid["y"]).sum(0))
    assert_allclose(found.ridges().filter(parameter="sd")["x"], 5)
    assert found.correlation == pytest.approx(0, abs=1e-9)


def test_invariance_carries_the_curve_and_the_delta_method_its_curvature():
    curve = induced_curve(KICKS, lambda law: law.pdf(0))
    rate = -np.log(curve["value"].to_numpy())
    assert_allclose(
        curve["loglik"] - KICKS.loglik, 122 * np.log(rate / 0.61) - 200 * (rate - 0.61), atol=1e-9
    )
    margin = stats.norm.ppf(0.975) / np.sqrt(0.25)
    assert_allclose(delta_method_interval(NORMAL, lambda law: law.variance), [4 - margin, 4 + margin], 1e-6)
    assert delta_method_interval(sc.fit(f.Poisson, [0] * 10), lambda law: law.pdf(0)) is None


def test_a_function_of_two_parameters_is_profiled():
    curve = induced_curve(NORMAL, lambda law: law.variance)
    ratio = curve["value"].to_numpy() / 4
    assert_allclose(
        NORMAL.loglik - curve["loglik"], 4 * (np.log(ratio) + 1 / ratio - 1), rtol=0.03, atol=1e-9
    )
