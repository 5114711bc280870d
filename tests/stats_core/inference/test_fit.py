"""Fits of real and awkward data. Expected values were solved in 45- to 60-digit arithmetic, or by hand."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import stats_core as sc
from stats_core import families as f
from stats_core.data import EXAMPLES
from stats_core.inference.fit import DERIVED, INTERVALS

REAL_DATA = [
    ("Michelson's speed of light", f.Normal, -578.349472552924, {
        "mean": (299852.4, 7.86145024788684, 299836.842675025, 299867.957324975),
        "sd": (78.6145024788684, 5.55888478024145, 68.860533070403, 90.9087160970486)}),
    ("Newcomb's light times", f.StudentT, -215.375903765406, {
        "df": (2.13113300420287, 0.662310648087278, 1.19904733499876, 4.0774069664296),
        "location": (27.4017510647867, 0.60890505836534, 26.2089246311511, 28.6349352537351),
        "scale": (3.81036645439177, 0.61893616428887, 2.71119226963697, 5.16746152411416)}),
    ("Air conditioning", f.Gamma, -67.6454245558019, {
        "shape": (0.706493174804289, 0.245971733385707, 0.334301481135244, 1.31698101772403),
        "rate": (0.00653655982856705, 0.00319669157179153, 0.00196662881807838, 0.0146860415904184)}),
    ("Remission times", f.Exponential, -42.1748803003685, {
        "rate": (0.0250696378830084, 0.00835654596100279, 0.0120462780235094, 0.0451930317049677)}),
]  # fmt: skip
SKEWED = [0.02, 0.07, 0.15, 0.4, 0.9, 1.6, 3.8, 9.5]


@pytest.mark.parametrize(("title", "family", "loglik", "expected"), REAL_DATA, ids=[r[0] for r in REAL_DATA])
def test_real_data(title, family, loglik, expected):
    fit = sc.fit(family, EXAMPLES[title].values, censored=EXAMPLES[title].censored)
    assert fit.loglik == pytest.approx(loglik, rel=1e-9)
    assert fit.interval().schema == INTERVALS
    np.testing.assert_allclose(fit.interval()["estimate", "se", "low", "high"], list(expected.values()), 1e-6)


@pytest.mark.parametrize(("unit", "loglik"), [(1e6, -149.95364579), (1e-9, 126.356565369)])
def test_huge_and_tiny_units(unit, loglik):
    fit = sc.fit(f.Gamma, unit * np.array([2.1, 7.4, 13, 26, 39, 55, 98, 170]))
    assert (fit.estimate.shape, fit.estimate.rate * unit) == pytest.approx((0.849546403332, 0.0165563245473))
    assert (fit.se["shape"], fit.se["rate"] * unit) == pytest.approx((0.368536929863, 0.0095872922448))
    assert fit.loglik == pytest.approx(loglik)


def test_tightly_clustered_values():
    x = [250.003, 250.001, 249.998, 250.002, 249.999, 250.0, 250.004, 249.997]
    gamma, lognormal = sc.fit(f.Gamma, x), sc.fit(f.Lognormal, x)
    assert (gamma.estimate.shape, gamma.se["shape"]) == pytest.approx((11904809523.1, 5952404761.49))
    assert lognormal.estimate.sdlog == pytest.approx(9.16513306017e-06)
    assert (gamma.loglik, lognormal.loglik) == pytest.approx((37.2776216598, 37.2776216597))


def test_a_gamma_of_huge_shape_has_the_normals_quantile_interval():
    offsets = np.array([1.0, 2, 4, 3, 7])
    gamma = sc.fit(f.Gamma, 1e7 + offsets).quantile(0.9)["low", "high"].to_numpy() - 1e7
    np.testing.assert_allclose(gamma, sc.fit(f.Normal, offsets).quantile(0.9)["low", "high"], 1e-3)


def test_a_shape_below_one_and_the_criteria():
    fit = sc.fit(f.Gamma, pl.Series(SKEWED))
    assert (fit.estimate.shape, fit.se["rate"]) == pytest.approx((0.459849318659, 0.14836344503))
    assert (fit.aic, fit.bic) == pytest.approx((26.988723705, 27.1476067884))


@pytest.mark.parametrize("family", [f.Gamma, f.Weibull, f.Lognormal])
def test_zeros_are_named_by_row(family):
    x = [0, 0.8, 1.9, 2.4, 3.3, 5.1, 0, 7.6]
    with pytest.raises(sc.StatsError, match="rows 1 and 7"):
        sc.fit(family, x)
    with pytest.raises(sc.StatsError, match="rows 11 and 17"):
        sc.fit(family, x, rows=range(11, 19))
    assert sc.fit(f.Exponential, x).estimate.rate == pytest.approx(0.379146919431)


@pytest.mark.parametrize("family", [f for f in f.FAMILIES if len(f.parameters) > 1 and not f.discrete])
def test_no_spread(family):
    with pytest.raises(sc.StatsError, match="spread is zero"):
        sc.fit(family, [0.42] * 5)


def test_all_zero_counts_give_a_one_sided_interval():
    fit = sc.fit(f.Poisson, [0] * 15)
    assert (fit.estimate.rate, fit.se["rate"], fit.case) == (0, None, sc.Case.BOUNDARY)
    assert fit.interval()["low", "high"].row(0) == pytest.approx((0, 0.128048627356))
    assert fit.interval(level=0.99)["high"][0] == pytest.approx(0.221163220034)
    assert "no width" in fit.interval(sc.wald)["note"][0]
    assert fit.probability(below=0)["estimate"][0] == 1 and "boundary" in repr(fit)


def test_a_wald_interval_is_unclipped_and_says_so():
    low, high, note = (
        sc.fit(f.Binomial, [9], known={"trials": 10}).interval(sc.wald)["low", "high", "note"].row(0)
    )
    assert (low, high) == pytest.approx((0.714061490309, 1.08593850969))
    assert "leaves the parameter space" in note


def test_the_poisson_limit():
    fit = sc.fit(f.NegativeBinomial, [3, 4, 4, 5, 3, 4, 5, 4, 2, 6])
    assert (fit.case, fit.estimate.size, fit.se["size"]) == (sc.Case.LIMIT, np.inf, None)
    assert fit.loglik == pytest.approx(-17.6913416932)
    assert "Poisson limit" in repr(fit)


@pytest.mark.parametrize("mean", [6, 6000], ids=["small counts", "large counts"])
def test_the_negative_binomials_size_against_scipy(mean):
    x = stats.nbinom(2, 2 / (2 + mean)).rvs(80, random_state=0)
    fit = sc.fit(f.NegativeBinomial, x)
    size, se, low, high = fit.interval()["estimate", "se", "low", "high"].row(0)

    def fall(r):
        return fit.loglik - stats.nbinom(r, r / (r + x.mean())).logpmf(x).sum()

    assert [fall(size), fall(low), fall(high)] == pytest.approx([0, 1.9207294, 1.9207294], abs=1e-5)
    assert [fall(size - se / 1000), fall(size + se / 1000)] == pytest.approx([5e-7, 5e-7], rel=2e-3)


def test_an_interval_of_maxima():
    fit = sc.fit(f.Laplace, [1, 2, 6, 9])
    assert (fit.case, fit.maxima, fit.estimate.location) == (sc.Case.PLATEAU, (2, 6), 4)


def test_an_endpoint_has_no_standard_error_and_a_wider_cut():
    fit = sc.fit(f.Uniform, [3.1, 4.6, 4.7, 4.7, 4.8, 4.9], known={"low": 0})
    assert fit.se == {"high": None}
    assert fit.interval()["low", "high"].row(0) == pytest.approx((4.9, 8.07298996497))
    with pytest.raises(sc.StatsError, match="no standard error"):
        fit.interval(sc.wald)


def test_an_unbounded_likelihood_is_refused():
    with pytest.raises(sc.StatsError, match="never falls"):
        sc.fit(f.Cauchy, [1, 1, 1, 2, 5])
    with pytest.raises(sc.StatsError, match="every value is censored"):
        sc.fit(f.Weibull, [1, 2, 3], censored=[True] * 3)


@given(st.lists(st.floats(-30, 30), min_size=2, max_size=8))
def test_the_highest_of_several_modes(x):
    highest = stats.cauchy.logpdf(x, np.linspace(-30, 30, 3001)[:, None]).sum(1).max()
    assert sc.fit(f.Cauchy, x, known={"scale": 1}).loglik >= highest - 1e-9


def test_a_curve_for_two_thousand_tosses_does_not_underflow():
    fit = sc.fit(f.Binomial, [1, 0], counts=[1300, 700], known={"trials": 1})
    assert (fit.loglik, fit.se["p"] ** -2) == pytest.approx((-1294.89327807, 8791.20879121))
    p, loglik, quadratic, cut = sc.profile_curve(fit, "p").to_numpy().T
    np.testing.assert_allclose(loglik, 1300 * np.log(p / 0.65) + 700 * np.log((1 - p) / 0.35), atol=1e-9)
    np.testing.assert_allclose(quadratic, -8791.20879121 * (p - 0.65) ** 2 / 2, atol=1e-9)
    assert cut == pytest.approx(-stats.chi2.ppf(0.95, 1) / 2)


def test_the_profile_curve_of_a_normal_mean():
    x = np.array(SKEWED)
    mean, loglik = sc.profile_curve(sc.fit(f.Normal, x), "mean")["value", "loglik"].to_numpy().T
    np.testing.assert_allclose(loglik, -4 * np.log1p((mean - x.mean()) ** 2 / x.var()), atol=1e-9)


def test_derived_quantities_of_a_normal():
    """The profile interval of the mean is x̄ ± s√(e^(z²/n) − 1), and the median is the same quantity."""
    x, fit = np.array(SKEWED), sc.fit(f.Normal, SKEWED)
    margin = x.std() * np.sqrt(np.expm1(stats.chi2.ppf(0.95, 1) / 8))
    for answer in (fit.mean(), fit.quantile(0.5)):
        assert answer.schema == DERIVED
        assert answer["low", "high"].row(0) == pytest.approx((x.mean() - margin, x.mean() + margin))
    assert fit.probability(above=x.mean() + margin)["high"][0] == pytest.approx(0.5)
    assert "undefined" in sc.fit(f.Cauchy, x).mean()["note"][0]


@pytest.mark.parametrize(
    ("values", "more", "message"),
    [
        ([], {}, "no values"),
        ([1, None, 3], {}, "row 2"),
        (["a"], {}, "must be numbers"),
        ([[1, 2], [3, 4]], {}, "one column"),
        ([1, 2], {"counts": [1]}, "one for each"),
        ([1, 2], {"counts": [1, -1]}, "row 2"),
        ([1, 2], {"censored": [0, 2]}, "true or false"),
        ([1, 2], {"known": {"sigma": 1}}, "no parameter 'sigma'"),
    ],
)
def test_bad_input_names_its_cause(values, more, message):
    with pytest.raises(sc.StatsError, match=message):
        sc.fit(f.Normal, values, **more)


def test_a_long_sample_gives_the_derived_interval_that_its_table_gives():
    x, counts = f.Weibull(1.5, 2).sample(300, 0), [10] * 300
    table, rows = sc.fit(f.Weibull, x, counts=counts), sc.fit(f.Weibull, x.repeat(10))
    np.testing.assert_allclose(rows.quantile(0.01)["low", "high"], table.quantile(0.01)["low", "high"], 1e-4)


def test_a_fit_keeps_its_own_copy_of_the_data():
    x = np.array(SKEWED)
    fit, expected = sc.fit(f.Cauchy, x), sc.fit(f.Cauchy, SKEWED).interval()
    x[:] = 0
    assert fit.interval().equals(expected)


@pytest.mark.parametrize(
    "law", [f.Gamma(2, 3), f.Weibull(2, 3), f.Cauchy(2, 3), f.StudentT(4, 2, 3)], ids=repr
)
def test_a_long_sample_reaches_the_maximum_too(law):
    x = np.sort(law.sample(300_000, 0))
    fit = sc.fit(type(law), x)
    assert fit.loglik == pytest.approx(fit.estimate.logpdf(x).sum(), abs=1e-6)
    for name, se in fit.se.items():
        for step in (-se / 100, se / 100):
            nearby = type(law)(**fit.estimate.values | {name: fit.estimate.values[name] + step})
            assert nearby.logpdf(x).sum() < fit.loglik
