"""The bootstrap and the tests of fit. Each statistical check has a false-alarm rate of ALARM."""

import numpy as np
import pytest
from scipy import stats

import stats_core as sc
from stats_core import families as f
from stats_core.data import EXAMPLES
from stats_core.generators import PRESETS
from stats_core.inference.fit import RESAMPLES
from stats_core.inference.goodness import GOODNESS

ALARM = 1e-5
Z = stats.norm.isf(ALARM / 2)
HOURS = EXAMPLES["Air conditioning"].values


@pytest.mark.parametrize("source", [lambda: 0, lambda: PRESETS["MMIX"].stream(1)], ids=["numpy", "lcg"])
@pytest.mark.parametrize("counts", [None, [1] * 12], ids=["rows", "table"])
def test_resampled_means_have_the_exact_bootstrap_variance(source, counts):
    drawn = sc.fit(f.Normal, HOURS, counts=counts).bootstrap(5000, rng=source())
    assert drawn.schema == RESAMPLES
    squares = (drawn.filter(parameter="mean")["estimate"].to_numpy() - HOURS.mean()) ** 2
    assert stats.ttest_1samp(squares, HOURS.var() / 12).pvalue > ALARM


def test_parametric_resamples_of_an_exponential_rate_are_inverse_gamma():
    rates = sc.fit(f.Exponential, HOURS).bootstrap(5000, parametric=True, rng=0)["estimate"]
    assert stats.kstest(rates, stats.invgamma(12, scale=144 / HOURS.sum()).cdf).pvalue > ALARM


def test_the_parametric_bca_interval_is_close_to_the_exact_one():
    """BCa's tail shares are right to O(1/n), here 0.001. The percentile interval's are 0.005 and 0.07."""
    fit, pivot = sc.fit(f.Exponential, HOURS), stats.gamma(12, scale=1 / HOURS.sum())
    limits = fit.interval(sc.Bootstrap(100_000, parametric=True), rng=0)["low", "high"].row(0)
    assert pivot.cdf(limits) == pytest.approx([0.025, 0.975], abs=0.001 + 2 * Z * np.sqrt(0.025 / 100_000))


@pytest.mark.parametrize("bca", [False, True])
def test_resampled_intervals_agree_with_scipy(bca):
    """The limits are compared as ranks among SciPy's resamples. The difference has an error under 0.002."""
    x = f.Gamma(2, 1).sample(40, 0)
    theirs = stats.bootstrap((x,), np.mean, n_resamples=40_000, method="BCa" if bca else "percentile", rng=1)
    ours = sc.fit(f.Normal, x).interval(sc.Bootstrap(40_000, bca), rng=2)["low", "high"].row(0)
    rank = stats.ecdf(theirs.bootstrap_distribution).cdf.evaluate
    assert rank(ours) == pytest.approx(rank(theirs.confidence_interval), abs=0.002 * Z)


def test_resamples_with_no_estimate_are_kept_and_counted():
    fit = sc.fit(f.Gamma, [1, 2, 4])
    lost = fit.bootstrap(900, rng=0).filter(parameter="shape").drop_nulls("note")
    assert lost["estimate"].null_count() == lost.height and "no spread" in lost["note"][0]
    assert stats.binomtest(lost.height, 900, 1 / 9).pvalue > ALARM
    assert "resamples had no estimate" in fit.interval(sc.Bootstrap(900), rng=0)["note"][0]


def test_the_statistics_are_scipys_and_the_p_value_allows_for_estimation():
    """The valid p-value, 0.033 ± 0.002, is from 100,000 refits by other code. Tables would give 0.35."""
    x = [1.1, 1.3, 1.4, 1.6, 1.7, 1.9, 2.0, 2.2, 2.5, 2.9, 3.6, 4.4, 5.8, 7.3, 9.6]
    tests = sc.fit(f.Normal, x).goodness_of_fit(20_000, rng=0)
    known = {"loc": np.mean(x), "scale": np.std(x)}
    anderson = stats.goodness_of_fit(stats.norm, x, known_params=known, n_mc_samples=1).statistic
    assert tests.schema == GOODNESS
    assert tests["value"].to_list() == pytest.approx([anderson, 0.230518334098])
    assert tests["p_value"][1] == pytest.approx(0.033, abs=0.002 + Z * tests["mcse"][1])


def rejections(law, family, trials, *, censor=False, step=0):
    rng, count = np.random.default_rng(0), 0
    for _ in range(trials):
        x = law.sample(60, rng)
        x = np.round(x / step) * step if step else x
        stop = law.quantile(rng.uniform(0.3, 1, 60)) if censor else np.inf
        tests = sc.fit(family, np.minimum(x, stop), censored=x > stop).goodness_of_fit(19, rng=rng)
        count += tests["p_value"].to_numpy() <= 0.05
    return count


@pytest.mark.parametrize(
    ("law", "how"),
    [
        (f.Gamma(2, 1), {}),
        (f.Weibull(1.5, 2), {"censor": True}),
        (f.Normal(0, 1), {"step": 0.7}),
        (f.Uniform(0, 1), {}),
        (f.Poisson(3), {}),
    ],
    ids=repr,
)
def test_five_per_cent_of_true_models_are_rejected(law, how):
    for count in rejections(law, type(law), 400, **how):
        assert stats.binomtest(int(count), 400, 0.05).pvalue > ALARM


@pytest.mark.parametrize(("row", "critical"), [(0, 0.752), (1, 0.895 / np.sqrt(50_000))])
def test_a_long_sample_is_judged_by_the_limit_laws(row, critical):
    """These are the tabulated 5% points for an estimated normal, whose levels are good to 0.015."""
    rng = np.random.default_rng(0)
    x = stats.norm.ppf((np.arange(50_000) + 0.5) / 50_000)

    def tested(skew, resamples):
        return sc.fit(f.Normal, x + skew * x * x).goodness_of_fit(resamples, rng=rng).row(row, named=True)

    test = tested(0.01 * (critical / tested(0.01, 1)["value"]) ** (0.5, 1)[row], 2000)
    assert test["value"] == pytest.approx(critical, rel=0.01)
    assert test["p_value"] == pytest.approx(0.05, abs=0.015 + Z * 0.005)


@pytest.mark.parametrize(("law", "family"), [(f.Lognormal(0, 1), f.Normal), (f.Geometric(0.2), f.Poisson)])
def test_wrong_models_are_rejected_far_more_often(law, family):
    assert stats.binomtest(int(rejections(law, family, 20).min()), 20, 0.05).pvalue < ALARM
