"""Expected and observed information, against closed forms and differences of SciPy's densities."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats
from scipy.special import polygamma

import stats_core as sc
from stats_core import families as f
from stats_core.inference.information import expected_information, observed, why_no_information

EULER, DATA = np.euler_gamma, [2, 4, 4, 4, 5, 5, 7, 9]


def trigamma(x):
    return float(polygamma(1, x))


def student(v):
    by_df = (trigamma(v / 2) - trigamma((v + 1) / 2)) / 4 - (v + 5) / (2 * v * (v + 1) * (v + 3))
    cross = -2 / ((v + 1) * (v + 3))
    return [[by_df, 0, cross], [0, (v + 1) / (v + 3), 0], [cross, 0, 2 * v / (v + 3)]]


CLOSED_FORMS = [
    (f.Normal(1e9, 2), [[1 / 4, 0], [0, 2 / 4]]),
    (f.Lognormal(14, 0.5), [[4, 0], [0, 8]]),
    (f.Lognormal(-60, 0.5), [[4, 0], [0, 8]]),
    (f.Exponential(1e-8), [[1e16]]),
    (f.Gamma(0.2, 3), [[trigamma(0.2), -1 / 3], [-1 / 3, 0.2 / 9]]),
    (f.Gamma(1e6, 3), [[trigamma(1e6), -1 / 3], [-1 / 3, 1e6 / 9]]),
    (f.Weibull(2, 3), [[((1 - EULER) ** 2 + np.pi**2 / 6) / 4, (EULER - 1) / 3], [(EULER - 1) / 3, 4 / 9]]),
    (f.Beta(2, 4), np.diag([trigamma(2), trigamma(4)]) - trigamma(6)),
    (f.Cauchy(0, 1e-30), np.eye(2) * 0.5e60),
    (f.Laplace(3, 2), np.eye(2) / 4),
    (f.Logistic(0, 1), np.diag([1 / 3, (np.pi**2 + 3) / 9])),
    (f.Gumbel(0, 1), [[1, EULER - 1], [EULER - 1, (1 - EULER) ** 2 + np.pi**2 / 6]]),
    (f.StudentT(4, 0, 1), student(4)),
    (f.Poisson(0.61), [[1 / 0.61]]),
    (f.Poisson(1e-7), [[1e7]]),
    (f.Binomial(10, 0.9), [[10 / 0.09]]),
    (f.Geometric(0.3), [[1 / (0.09 * 0.7)]]),
]


@pytest.mark.parametrize(("law", "exact"), CLOSED_FORMS, ids=lambda value: str(value)[:30])
def test_expected_information_matches_its_closed_form(law, exact):
    scale = np.sqrt(np.outer(np.diag(exact), np.diag(exact)))
    assert_allclose(expected_information(law) / scale, exact / scale, atol=2e-6)


def test_long_runs_of_counts_are_summed_in_cells():
    assert_allclose(expected_information(f.Poisson(1e9)), 1e-9, rtol=1e-5)
    assert_allclose(expected_information(f.Geometric(1e-6)), 1e12, rtol=1e-5)
    assert_allclose(expected_information(f.NegativeBinomial(0.3, 1000), ["size"]), 0.3 / 1000300, rtol=1e-5)


@settings(max_examples=25, deadline=None)
@given(st.lists(st.floats(1e-4, 1 - 1e-4), min_size=1, max_size=5), st.integers(1, 300))
def test_array_parameters_give_a_matrix_each(p, trials):
    p = np.array(p)
    assert_allclose(expected_information(f.Binomial(trials, p))[0, 0], trials / (p * (1 - p)), rtol=1e-5)


def test_where_there_is_none():
    assert expected_information(f.Poisson(0)).item() == np.inf
    assert expected_information(f.Binomial(5, 1)).item() == np.inf
    assert np.isnan(expected_information(f.Beta(0.01, 0.01))).all()
    assert_allclose(expected_information(f.StudentT(np.inf, 0, 1)), np.diag([0, 1, 2]), atol=1e-6)
    assert why_no_information(f.Pareto, ["minimum"]) is None
    assert_allclose(expected_information(f.Pareto(3, 2), {"minimum": 2}), 1 / 9, rtol=1e-6)
    with pytest.raises(sc.StatsError, match="support moves with high"):
        expected_information(f.Uniform(0, 1), ["low"])


def test_observed_information_at_the_estimate():
    normal, gamma = observed(sc.fit(f.Normal, DATA)), observed(sc.fit(f.Gamma, DATA))
    assert normal.loglik == pytest.approx(-16.896685710116945)
    assert_allclose(normal.information, [[2, 0], [0, 4]], atol=1e-9)
    assert_allclose(gamma.score, 0, atol=1e-8)
    assert_allclose(gamma.information, [[1.3977239011, -6.4421461159], [-6.4421461159, 32.2107305797]], 1e-6)
    for heads, trials, exact in [(9, 10, 111.1111111), (16, 20, 125), (67, 100, 452.2840344)]:
        fit = sc.fit(f.Binomial, [heads], known={"trials": trials})
        assert observed(fit).information.item() == pytest.approx(exact)


@pytest.mark.parametrize(
    ("family", "at", "log_density"),
    [
        (f.Gamma, (3, 0.7), lambda a, b: stats.gamma.logpdf(DATA, a, scale=1 / b)),
        (f.Weibull, (2, 4), lambda a, b: stats.weibull_min.logpdf(DATA, a, scale=b)),
        (f.Cauchy, (7, 0.4), lambda a, b: stats.cauchy.logpdf(DATA, a, b)),
        (f.NegativeBinomial, (3, 4), lambda a, b: stats.nbinom.logpmf(DATA, a, a / (a + b))),
    ],
)
def test_score_and_information_anywhere(family, at, log_density):
    def loglik(step):
        return log_density(*(at + step)).sum()

    steps = 1e-4 * np.eye(2)
    there = observed(sc.fit(family, DATA), **dict(zip(family.parameters, at, strict=True)))
    hessian = [[loglik(a + b) - loglik(a - b) - loglik(b - a) + loglik(-a - b) for a in steps] for b in steps]
    assert there.loglik == pytest.approx(loglik(np.zeros(2)))
    assert_allclose(there.score, [(loglik(a) - loglik(-a)) / 2e-4 for a in steps], rtol=1e-5)
    assert_allclose(there.information, -np.array(hessian) / 4e-8, rtol=1e-4, atol=1e-5)


def test_boundaries_and_impossible_parameters():
    zeros = observed(sc.fit(f.Poisson, [0] * 10), rate=np.array([0, 0.2]))
    assert_allclose(
        [zeros.loglik, zeros.score[0], zeros.information[0, 0]], [[0, -2], [-10, -10], [0, 0]], 0, 1e-4
    )
    heads = observed(sc.fit(f.Binomial, [9], known={"trials": 10}), p=np.array([0, 1, 2]))
    assert (heads.loglik == -np.inf).all() and np.isnan(heads.score).all()
    edge = observed(sc.fit(f.Uniform, DATA, known={"low": 0}), high=np.array([8.9, 9, 10]))
    assert_allclose(edge.loglik, [-np.inf, -8 * np.log(9), -8 * np.log(10)])
    with pytest.raises(sc.StatsError, match="not estimated"):
        observed(sc.fit(f.Poisson, DATA), mean=1)


def test_a_batch_takes_a_value_for_each_sample():
    fits = sc.Fits(f.Poisson, f.Sample(np.array([[1.0, 4], [3, 8]])), {})
    assert_allclose(observed(fits, rate=np.array([1.0, 2])).score, [[2, 4]])
    assert_allclose(observed(fits, rate=2.0).score, [[0, 4]], atol=1e-12)
