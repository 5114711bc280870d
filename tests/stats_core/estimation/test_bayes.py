"""Conjugate posteriors, against reference values and against Bayes' rule on a grid."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import stats_core as sc
from stats_core import families as f
from stats_core.estimation import BELIEFS, CONJUGATES, COVERED, credibility, posterior

X, COUNTS = np.array([1.2, 1.5, 2.1, 3.4]), np.array([0, 2, 3, 1])
BETA, GAMMA = (f.Beta(2, 3), stats.beta(2, 3)), (f.Gamma(3, 2), stats.gamma(3, scale=0.5))
NORMAL = f.Normal(1, 0.5), stats.norm(1, 0.5)
MODELS = {
    f.Binomial: ({"trials": 5}, BETA, lambda t: stats.binom(5, t).pmf),
    f.Geometric: ({}, BETA, lambda t: stats.geom(t, loc=-1).pmf),
    f.Poisson: ({}, GAMMA, lambda t: stats.poisson(t).pmf),
    f.Exponential: ({}, GAMMA, lambda t: stats.expon(scale=1 / t).pdf),
    f.Gamma: ({"shape": 2.5}, GAMMA, lambda t: stats.gamma(2.5, scale=1 / t).pdf),
    f.Normal: ({"sd": 2}, NORMAL, lambda t: stats.norm(t, 2).pdf),
    f.Lognormal: ({"sdlog": 2}, NORMAL, lambda t: stats.lognorm(2, scale=np.exp(t)).pdf),
    f.Pareto: ({"minimum": 0.8}, GAMMA, lambda t: stats.pareto(t, scale=0.8).pdf),
    f.Uniform: ({"low": 0}, (f.Pareto(2, 1), stats.pareto(2)), lambda t: stats.uniform(0, t).pdf),
}


@pytest.mark.parametrize(
    ("fit", "prior", "expected", "mode"),
    [
        (
            (f.Binomial, [9], {"trials": 10}),
            f.Beta(1, 1),
            [5 / 6, 0.5872200830116173, 0.9771688017000404],
            0.9,
        ),
        (
            (f.Binomial, [67], {"trials": 100}),
            f.Beta(2, 2),
            [69 / 104, 0.57032499155387, 0.75064249857049],
            2 / 3,
        ),
        (
            (f.Poisson, [2, 3] * 5, {}),
            f.Gamma(2, 1),
            [27 / 11, 1.6175609210695248, 3.46327491664773],
            26 / 11,
        ),
    ],
)
def test_reference_posteriors(fit, prior, expected, mode):
    found = posterior(sc.fit(fit[0], fit[1], known=fit[2]), prior)
    assert_allclose(
        [*found.intervals["estimate", "low", "high"].row(0), found.mode], [*expected, mode], rtol=1e-10
    )


@pytest.mark.parametrize("family", CONJUGATES)
def test_the_posterior_is_proportional_to_prior_times_likelihood(family):
    known, (prior, peer), density = MODELS[family]
    x = COUNTS if family.discrete else X
    found = posterior(sc.fit(family, x, known=known), prior)
    assert found.curves.schema == BELIEFS and not found.curves["density"].has_nulls()
    theta = found.curves.filter(curve="prior")["value"].to_numpy()
    likelihood = density(theta)(x[:, None]).prod(0)
    for curve, expected in (("likelihood", likelihood), ("posterior", likelihood * peer.pdf(theta))):
        drawn = found.curves.filter(curve=curve)["density"].to_numpy()
        assert_allclose(drawn / drawn.max(), expected / expected.max(), atol=1e-7)


@pytest.mark.parametrize("family", CONJUGATES)
def test_coverage_over_the_prior_is_the_level(family):
    """Each raises a false alarm with chance 7e-6."""
    known, (prior, _), _ = MODELS[family]
    found = credibility(family, prior, n=4, reps=1000, known=known, level=0.8, rng=1)
    assert abs(found.credible.errors_from(0.8)) < 4.5 and found.by_truth.schema == COVERED
    assert found.by_truth.filter(method="credible")["coverage"].min() < 0.7


def test_coverage_at_each_truth_is_the_enumerated_one():
    """A false alarm has chance 2e-5 in all."""
    rows = credibility(f.Binomial, f.Beta(6, 3), n=10, reps=2000, known={"trials": 1}, rng=1).by_truth
    s = np.arange(11)
    low, high = stats.beta(6 + s, 13 - s).interval(0.95)
    for p, coverage in rows.filter(method="credible")["truth", "coverage"].rows():
        exact = min(stats.binom.pmf(s, 10, p) @ ((low <= p) & (p <= high)), 1)
        assert stats.binomtest(round(2000 * coverage), 2000, exact).pvalue > 1e-6


@pytest.mark.parametrize(
    ("family", "options", "prior", "message"),
    [
        (f.Weibull, {}, f.Gamma(1, 1), "no conjugate prior"),
        (f.Normal, {}, f.Normal(0, 1), "Make every other parameter known"),
        (f.Exponential, {}, f.Beta(1, 1), "one Gamma law"),
        (f.Exponential, {"censored": [0, 0, 0, 1]}, f.Gamma(1, 1), "not censored"),
        (f.Uniform, {"known": {"low": 1}}, f.Pareto(1, 1), "starts at 0"),
    ],
)
def test_refusals(family, options, prior, message):
    with pytest.raises(sc.StatsError, match=message):
        posterior(sc.fit(family, X, **options), prior)
