"""Ranking families, and the pictures that check them."""

import numpy as np
import pytest
from scipy import stats

import stats_core as sc
from stats_core import families as f
from stats_core.data import EXAMPLES
from stats_core.inference import comparison, diagnostics


def test_criteria_and_weights():
    """The criteria were solved in 60-digit arithmetic."""
    x, aic = (
        [0.02, 0.07, 0.15, 0.4, 0.9, 1.6, 3.8, 9.5],
        np.array([26.4643124245, 26.988723705, 29.5244135672]),
    )
    ranked = sc.compare(x, [f.Exponential, f.Gamma, f.Lognormal], resamples=0)
    assert ranked.ranking.schema == comparison.RANKING
    np.testing.assert_allclose(ranked.ranking["aic"], aic)
    np.testing.assert_allclose(ranked.ranking["bic"], [26.6231955078, 27.1476067884, 29.6038551089])
    np.testing.assert_allclose(ranked.ranking["aic_weight"], np.exp(-aic / 2) / np.exp(-aic / 2).sum())
    assert ranked.verdict.startswith("Lognormal and Gamma are too close")


def test_no_family_fits_two_humps():
    assert sc.compare(EXAMPLES["Old Faithful"].values, resamples=199, rng=0).verdict.startswith(
        "None of these"
    )


def test_every_family_is_ranked_or_left_out_with_a_reason():
    kicks = EXAMPLES["Horse kicks"]
    ranked = sc.compare(kicks.values, counts=kicks.counts, resamples=0)
    reasons = dict(ranked.left_out.rows())
    assert {*ranked.fits, *reasons} == {family.title for family in f.FAMILIES}
    assert all(fit.family.discrete for fit in ranked.fits.values())
    assert "probability mass" in reasons["Normal"] and "must be known" in reasons["Binomial"]


def test_a_density_is_never_ranked_against_a_mass():
    with pytest.raises(sc.StatsError, match="not both"):
        sc.compare([1, 2, 3], [f.Poisson, f.Normal])


def test_the_empirical_cdf_is_kaplan_and_meiers():
    weeks = EXAMPLES["Remission times"]
    seen = sc.diagnostics([sc.fit(f.Weibull, weeks.values, censored=weeks.censored)])
    theirs = stats.ecdf(stats.CensoredData.right_censored(weeks.values, weeks.censored)).cdf
    assert (seen.empirical.schema, seen.quantiles.schema) == (diagnostics.EMPIRICAL, diagnostics.QUANTILES)
    assert seen.densities.schema == seen.cdfs.schema == diagnostics.LAWS
    np.testing.assert_allclose(seen.empirical["cdf"], theirs.evaluate(seen.empirical["x"]))
    bars = seen.histogram
    assert ((bars["right"] - bars["left"]) * bars["density"]).sum() == pytest.approx(theirs.evaluate(23))


def test_without_censoring_the_band_is_clopper_and_pearsons():
    seen = sc.diagnostics([sc.fit(f.Gamma, EXAMPLES["Air conditioning"].values)])
    exact = [tuple(stats.binomtest(k, 12).proportion_ci()) for k in range(1, 13)]
    np.testing.assert_allclose(seen.empirical["low", "high"], exact, 1e-8)
    assert seen.histogram["count"].sum() == 12


def test_remote_values_are_counted():
    seen = sc.diagnostics([sc.fit(f.Cauchy, f.Cauchy(0, 1).sample(5000, 0))])
    assert seen.beyond > 0 and seen.beyond + seen.histogram["count"].sum() == 5000
