"""Twin samples find the textbook's sufficient statistics, and stopping rules leave the likelihood's shape."""

from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

import stats_core as sc
from stats_core import families as f
from stats_core.likelihood import (
    FIXED_TAILS,
    FIXED_TOSSES,
    STATISTICS,
    compare_likelihoods,
    stopping_rules,
    sufficiency,
    twin,
)

MINIMAL = [
    (f.Poisson, {}, "the sum"),
    (f.Binomial, {"trials": 10}, "the sum"),
    (f.Geometric, {}, "the sum"),
    (f.Exponential, {}, "the sum"),
    (f.Normal, {"sd": 1}, "the sum"),
    (f.Normal, {}, "the sum and the sum of squares"),
    (f.Lognormal, {}, "the sums of log x and of its square"),
    (f.Gamma, {"rate": 1.5}, "the product"),
    (f.Gamma, {}, "the sum and the product"),
    (f.Beta, {}, "the products of x and of 1 − x"),
    (f.Uniform, {"low": 0}, "the maximum"),
    (f.Uniform, {}, "the minimum and the maximum"),
    (f.Pareto, {}, "the minimum and the product"),
    *(
        (family, {}, "the ordered sample")
        for family in (f.Cauchy, f.Laplace, f.Logistic, f.Weibull, f.Gumbel)
    ),
]


@pytest.mark.parametrize(("family", "known", "minimal"), MINIMAL)
def test_the_smallest_statistic_that_keeps_the_likelihood(family, known, minimal):
    for seed in range(3):
        fit = sc.fit(family, family.example().sample(20, seed), known=known)
        assert sufficiency(fit, seed + 10).smallest == minimal


@settings(max_examples=25, deadline=None)
@given(st.integers(0, 2**32), st.integers(5, 30))
def test_a_twin_differs_but_keeps_its_sums(seed, n):
    law = f.Gamma(2.5, 1.5)
    x = law.sample(n, seed)
    if (y := twin(x, STATISTICS["the sum and the product"], law, seed + 1)) is not None:
        assert_allclose([y.sum(), y.prod()], [x.sum(), x.prod()], rtol=1e-9)
        assert not np.allclose(np.sort(x), np.sort(y), 1e-9, 0)


def test_poisson_twins_differ_by_their_factorials():
    curves = compare_likelihoods(sc.fit(f.Poisson, [0, 1, 5]), np.array([2.0, 2, 2]), "rate")[1:]
    assert_allclose(curves["second"] - curves["first"], np.log(120 / 8))


def test_a_sample_with_no_twin_gives_no_verdict():
    verdicts = sufficiency(sc.fit(f.Poisson, [0] * 5), 1).verdicts
    assert verdicts["sufficient"].to_list() == [None, None, None, True]
    assert verdicts["note"].null_count() == 1


def test_nine_heads_and_three_tails():
    rules = stopping_rules(9, 3)
    assert rules.p_values == pytest.approx({FIXED_TOSSES: 299 / 4096, FIXED_TAILS: 67 / 2048})
    first, second = (rules.likelihoods.filter(rule=rule) for rule in (FIXED_TOSSES, FIXED_TAILS))
    p = first["p"].to_numpy()
    assert_allclose(first["likelihood"], comb(12, 3) * p**9 * (1 - p) ** 3)
    assert_allclose(second["likelihood"] * rules.ratio, first["likelihood"])
    waiting = rules.outcomes.filter(rule=FIXED_TAILS)
    assert_allclose(waiting["chance"], stats.nbinom.pmf(waiting["heads"], 3, 0.5))
