"""The parametrisations, against SciPy's independent formulas."""

import numpy as np
import pytest
from scipy import special, stats

from stats_core import families as f
from stats_core.families.special import stirling

PAIRS = [
    (f.Normal(1, 2), stats.norm(1, 2)),
    (f.Lognormal(0.5, 0.8), stats.lognorm(0.8, scale=np.exp(0.5))),
    (f.Exponential(3), stats.expon(scale=1 / 3)),
    (f.Gamma(0.4, 2), stats.gamma(0.4, scale=1 / 2)),
    (f.Weibull(2.5, 3), stats.weibull_min(2.5, scale=3)),
    (f.Beta(0.7, 3), stats.beta(0.7, 3)),
    (f.Cauchy(1, 2), stats.cauchy(1, 2)),
    (f.Laplace(1, 2), stats.laplace(1, 2)),
    (f.Logistic(1, 2), stats.logistic(1, 2)),
    (f.Gumbel(1, 2), stats.gumbel_r(1, 2)),
    (f.StudentT(3.5, 1, 2), stats.t(3.5, 1, 2)),
    (f.StudentT(np.inf, 1, 2), stats.norm(1, 2)),
    (f.Pareto(2.5, 3), stats.pareto(2.5, scale=3)),
    (f.Uniform(-1, 3), stats.uniform(-1, 4)),
    (f.Poisson(7.5), stats.poisson(7.5)),
    (f.Binomial(40, 0.2), stats.binom(40, 0.2)),
    (f.Geometric(0.2), stats.geom(0.2, loc=-1)),
    (f.NegativeBinomial(1.5, 6), stats.nbinom(1.5, 1.5 / 7.5)),
    (f.NegativeBinomial(np.inf, 6), stats.poisson(6)),
]


@pytest.mark.parametrize(("ours", "theirs"), PAIRS, ids=[repr(ours) for ours, _ in PAIRS])
def test_the_law_is_scipys(ours, theirs):
    u = np.array([1e-6, 0.011, 0.31, 0.77, 0.999])
    x = theirs.ppf(u)
    np.testing.assert_allclose(ours.quantile(u), x, 1e-8)
    x = np.r_[x, x[0] - 1, x[-1] + 1]
    np.testing.assert_allclose(ours.pdf(x), (theirs.pmf if ours.discrete else theirs.pdf)(x), 1e-9)
    np.testing.assert_allclose([ours.cdf(x), ours.sf(x)], [theirs.cdf(x), theirs.sf(x)], 1e-8)
    np.testing.assert_allclose([ours.expectation, ours.variance], theirs.stats())


def test_the_stirling_remainder_and_its_derivatives():
    x = np.geomspace(1e-3, 50, 200)
    expected = [
        special.gammaln(x) - (x - 0.5) * np.log(x) + x - np.log(2 * np.pi) / 2,
        special.digamma(x) - np.log(x) + 0.5 / x,
        special.polygamma(1, x) - 1 / x - 0.5 / x**2,
    ]
    np.testing.assert_allclose(stirling(x), expected, 1e-9, 1e-13)
