"""The method of moments, and the binomial whose number of trials is unknown."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

import stats_core as sc
from stats_core import families as f
from stats_core.estimation import (
    ESTIMATE_BARS,
    ESTIMATES,
    RATIOS,
    SENSITIVITY,
    TRIALS_CURVE,
    chance_of_no_estimate,
    estimate_histograms,
    mse_ratios,
    study_trials,
    trials_sensitivity,
    unknown_trials,
)

X = np.array([2, 4, 4, 4, 5, 5, 7, 9])
"""Mean 5, variance 4."""


@pytest.mark.parametrize(
    ("family", "values", "known", "expected"),
    [
        (f.Gamma, X, {}, [6.25, 1.25]),
        (
            f.Gamma,
            [0.5, 1.2, 1.9, 2.3, 2.8, 3.1, 3.6, 4.4, 5, 25],
            {},
            [0.5363918711988165, 0.1077092110840997],
        ),
        (f.Gamma, 1e-9 * X, {}, [6.25, 1.25e9]),
        (f.Normal, 1e9 + X, {}, [1e9 + 5, 2]),
        (f.Normal, X, {"mean": 0}, [29**0.5]),
        (f.Uniform, X, {}, [5 - 12**0.5, 5 + 12**0.5]),
        (f.Uniform, X, {"low": 0}, [10]),
        (f.Beta, X / 10, {}, [2.625, 2.625]),
        (f.Lognormal, X, {}, [math.log(25 / 29**0.5), math.log(29 / 25) ** 0.5]),
        (f.Laplace, X, {}, [5, 2**0.5]),
        (f.Pareto, X, {"minimum": 1}, [1.25]),
        (f.StudentT, X, {"df": 4}, [5, 2**0.5]),
        (f.NegativeBinomial, 2 * X, {}, [100 / 6, 10]),
        (f.Binomial, X, {"trials": 10}, [0.5]),
        (f.Poisson, [0, 0], {}, [0]),
        (f.Geometric, [0, 0], {}, [1]),
    ],
)
def test_estimates_are_the_closed_forms(family, values, known, expected):
    assert_allclose(sc.fit(family, values, known=known).interval(sc.moments)["estimate"], expected, rtol=1e-9)


@pytest.mark.parametrize("family", [f.Weibull, f.Gamma, f.Beta, f.Pareto, f.Gumbel, f.Lognormal, f.Logistic])
def test_every_small_sample_is_matched(family):
    for values in itertools.product(*(p.typical for p in family.parameters.values())):
        x = family(*values).sample((4, 200), rng=1)
        with np.errstate(all="ignore"):
            answers = sc.moments(sc.Fits(family, f.Sample(x), {}), 0.95)
        law = family(*(answer.estimate for answer in answers.values()))
        assert_allclose([law.expectation, law.variance], [x.mean(0), x.var(0)], rtol=1e-5, atol=1e-9)


def test_failures_are_explained():
    assert "no mean" in sc.objection(sc.moments, f.Cauchy)
    assert "do not determine" in sc.objection(sc.moments, f.StudentT)
    assert "censored" in sc.objection(sc.moments, f.Gamma, censored=True)
    narrow = sc.fit(f.NegativeBinomial, [3, 4, 4, 5, 3, 4, 5, 4, 2, 6]).interval(sc.moments)
    assert narrow["estimate"][0] is None and "no member" in narrow["note"][0]
    assert "rules out" in sc.fit(f.Uniform, [1, 1, 10], known={"low": 0}).interval(sc.moments)["note"][0]


def test_the_ratio_of_errors_is_the_exact_one():
    """On (0, θ] it is (n + 1)(n + 2)/6n. A false alarm has chance 7e-6."""
    runs = sc.simulate(f.Uniform(0, 1), [sc.moments, sc.profile], n=25, reps=20_000, known=["low"], rng=1)
    ratios, bars = mse_ratios(runs, "moments", "profile"), estimate_histograms(runs)
    assert (ratios.schema, bars.schema) == (RATIOS, ESTIMATE_BARS)
    assert abs(ratios["ratio"][0] - 26 * 27 / 150) < 4.5 * ratios["mcse"][0] < 0.5


@pytest.mark.parametrize(
    ("counts", "moments", "mle", "loglik", "low"),
    [
        # Olkin, Petkau and Zidek's counts, then the impala and the waterbuck, solved in 40 digits.
        ([16, 18, 22, 25, 27], 102.315789, 99, -14.181118773297, 31),
        ([16, 18, 22, 25, 28], 194.770492, 191, -14.4863300188, 33),
        ([15, 20, 21, 23, 26], 56.538462, 53, -13.558919735127, 27),
        ([15, 20, 21, 23, 27], 76.958904, 74, -13.93305989966, 29),
        ([53, 57, 66, 67, 72], 271.849315, 265, -16.8050395141, 87),
        ([53, 57, 66, 67, 73], 361.797101, 354, -16.988613368049, 90),
    ],
)
def test_published_counts(counts, moments, mle, loglik, low):
    fit = unknown_trials(counts)
    assert (fit.mle, fit.low, fit.high, fit.curve.schema) == (mle, low, None, TRIALS_CURVE)
    assert fit.moments == pytest.approx(moments, abs=1e-6) and fit.loglik == pytest.approx(loglik, abs=1e-9)


def test_impossible_and_missing_estimates():
    fit = unknown_trials([4] * 9 + [7])
    assert (fit.moments, fit.variance, fit.mle) == pytest.approx((5.2979942693409745, 0.81, 7))
    for counts in ([0, 1, 5], [0, 2], [0, 1, 1, 2, 9, 11]):
        assert (unknown_trials(counts).moments, unknown_trials(counts).mle) == (None, None)
    for counts in ([0, 0], [1.5], [-1, 3], [10**6]):
        with pytest.raises(sc.StatsError):
            unknown_trials(counts)
    moved = trials_sensitivity([15, 20, 21, 23, 26])
    assert moved.schema == SENSITIVITY and moved.filter(largest=27)["mle"][0] == 74


@settings(max_examples=40, deadline=None)
@given(st.lists(st.integers(0, 9), min_size=1, max_size=12).filter(any))
def test_a_search_over_every_k_agrees(counts):
    fit, k = unknown_trials(counts), np.arange(max(counts), 8000)
    heights = stats.binom.logpmf(np.array(counts)[:, None], k, np.mean(counts) / k).sum(0)
    inside = k[heights >= fit.loglik - 1.920729410347]
    assert heights.max() < fit.loglik + 1e-9
    assert fit.mle is None or heights[fit.mle - k[0]] == pytest.approx(fit.loglik)
    assert (fit.low, min(fit.high or math.inf, k[-1])) == (inside[0], inside[-1])


@pytest.mark.parametrize(
    ("k", "p", "n", "chance"),
    [
        (10, 0.1, 10, 0.24282483008194608),
        (10, 0.1, 20, 0.24573743021566233),
        (10, 0.5, 10, 0.01681499247253458),
        (20, 0.2, 10, 0.1829085273016771),
    ],
)
def test_the_chance_of_no_estimate(k, p, n, chance):
    """Each simulation raises a false alarm with chance 7e-6."""
    assert chance_of_no_estimate(f.Binomial(k, p), n) == pytest.approx(chance, abs=1e-10)
    study = study_trials(f.Binomial(k, p), n=n, reps=20_000, rng=1)
    assert abs(study.failed.errors_from(chance)) < 4.5 and study.estimates.schema == ESTIMATES
    assert study.estimates["share"].sum() + study.failed.value == pytest.approx(1)
