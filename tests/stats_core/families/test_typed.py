"""Typed laws and families, against SciPy and against results derived by hand."""

import math
import pickle
import subprocess
import sys
import time
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

import stats_core as sc
from stats_core import families
from stats_core.families import typed_family, typed_law
from stats_core.inference.information import expected_information, observed

ANY, INF = (-math.inf, math.inf), math.inf
SHARES = np.array([1e-6, 0.01, 0.3, 0.5, 0.8, 0.999])
NORMAL = "exp(-(x-m)^2/(2 s^2))/(s sqrt(2pi))", -INF, INF, {"m": ANY}
POWER = "theta*x^(theta-1)", 0, 1


@pytest.mark.parametrize(
    ("typed", "constant", "peer"),
    [
        (("exp(-x^2/2)",), math.sqrt(2 * math.pi), stats.norm()),
        (("exp(-5000(x-1000)^2)",), 0.01 * math.sqrt(2 * math.pi), stats.norm(1000, 0.01)),
        (("1/(1+x^2)",), math.pi, stats.cauchy()),
        (("x^-0.9", 0, 1), 10, stats.beta(0.1, 1)),
        (("1/sqrt(1-x)", 0, 1), 2, stats.beta(1, 0.5)),
        (("x^-2.5", 1), 2 / 3, stats.pareto(1.5)),
        (("x^-1.05", 1), 20, stats.pareto(0.05)),
        (("exp(x)", -INF, 2), math.e**2, stats.weibull_max(1, loc=2)),
        (("x^2 exp(-1e9 x)", 0), 2e-27, stats.gamma(3, scale=1e-9)),
        (("min(x, 2-x)", 0, 2), 1, stats.triang(0.5, scale=2)),
        (("x > 1", 0, "pi"), math.pi - 1, stats.uniform(1, math.pi - 1)),
    ],
)
def test_a_typed_law_is_scipys(typed, constant, peer):
    law, x = typed_law(*typed), peer.ppf(SHARES)
    assert law.constant == pytest.approx(constant, rel=1e-8)
    assert_allclose(law.pdf(x), peer.pdf(x), rtol=1e-7)
    assert_allclose(law.cdf(x), SHARES, atol=1e-8)
    assert_allclose(peer.cdf(law.quantile(SHARES)), SHARES, atol=1e-8)
    assert_allclose([law.expectation, law.variance], peer.stats(), rtol=1e-6, atol=1e-9)


def test_a_typed_mass_is_scipys():
    law, peer, x = typed_law("300^x/x!", 0, discrete=True), stats.poisson(300), np.arange(250, 350, 4.5)
    assert math.log(law.constant) == pytest.approx(300)
    assert_allclose([law.pdf(x), law.cdf(x)], [peer.pmf(x), peer.cdf(x)], rtol=1e-9)
    assert_allclose(law.quantile(SHARES), peer.ppf(SHARES))
    assert_allclose([law.expectation, law.variance], 300)


def test_a_batch_of_laws_broadcasts_and_skips_a_missing_one():
    m, s = np.array([-3, 0, np.nan, 1e4]), np.array([[0.1], [20]])
    law = typed_family(*NORMAL).unchecked([m, s])
    assert_allclose(
        law.quantile(SHARES[:, None, None]), stats.norm.ppf(SHARES[:, None, None], m, s), atol=1e-4
    )
    assert_allclose(law.cdf(0.1), stats.norm.cdf(0.1, m, s), atol=1e-9)
    counts = typed_family("exp(-r) r^x/x!", 0, discrete=True).unchecked(
        [rates := np.array([0.5, np.nan, 90])]
    )
    assert_allclose(counts.quantile(SHARES[:, None]), stats.poisson.ppf(SHARES[:, None], rates))


def test_draws_follow_the_law_and_not_a_near_one():
    """A false alarm has chance 1e-6."""
    draws = typed_family(*POWER)(theta=2).sample(50_000, rng=1)
    assert (
        stats.kstest(draws, stats.beta(2, 1).cdf).pvalue
        > 1e-6
        > stats.kstest(draws, stats.beta(2.15, 1).cdf).pvalue
    )


def test_the_power_model_by_hand():
    x = np.array([0.2, 0.5, 0.55, 0.7, 0.9, 0.95])
    fit, theta = sc.fit(typed_family(*POWER), x), -6 / np.log(x).sum()
    assert_allclose([fit.estimate.theta, fit.se["theta"]], [theta, theta / math.sqrt(6)], rtol=1e-6)
    assert expected_information(fit.estimate).item() == pytest.approx(theta**-2, rel=1e-5)
    assert fit.interval(sc.moments)["estimate"][0] == pytest.approx(x.mean() / (1 - x.mean()))
    for limit in fit.interval().select("low", "high").row(0):
        assert fit.loglik - stats.beta.logpdf(x, limit, 1).sum() == pytest.approx(1.920729, abs=1e-5)


@pytest.mark.parametrize("unit", [1e-6, 1, 1e7])
@pytest.mark.parametrize(
    ("typed", "law"),
    [
        (NORMAL, families.Normal(1e4, 2)),
        (("lambda exp(-lambda x)", 0), families.Exponential(3)),
        (("b^a x^(a-1) exp(-b x)/gamma(a)", 0), families.Gamma(40, 2)),
        (("k/s (x/s)^(k-1) exp(-(x/s)^k)", 0), families.Weibull(0.7, 2)),
        (("1/(pi s (1+((x-m)/s)^2))", -INF, INF, {"m": ANY}), families.Cauchy(-30, 2)),
        (("exp(-|(x-m)/s|)/(2s)", -INF, INF, {"m": ANY}), families.Laplace(5, 2)),
        (("1/(b-a)", "a", "b", {"a": ANY, "b": ANY}), families.Uniform(-2, 3)),
        (("a m^a/x^(a+1)", "m"), families.Pareto(3, 2)),
    ],
)
def test_a_built_in_family_typed_out_fits_alike_in_any_units(typed, law, unit):
    x = unit * law.sample(31, rng=1)
    ours, theirs = sc.fit(typed_family(*typed), x), sc.fit(type(law), x)
    assert ours.loglik == pytest.approx(theirs.loglik, abs=1e-5)
    ours, theirs = (
        fit.interval().select("estimate", "low", "high", "se").to_numpy() for fit in (ours, theirs)
    )
    assert (np.abs(ours - theirs)[:, :3] < 1e-4 * (theirs[:, 2] - theirs[:, 1])[:, None]).all()
    assert_allclose(ours[:, 3], theirs[:, 3], rtol=2e-3)


def test_censoring_counts_and_known_values():
    x, running = np.array([3.0, 5, 7, 18, 43]), [0, 0, 1, 0, 1]
    fit = sc.fit(typed_family("r exp(-r x)", 0), x, censored=running)
    assert_allclose([fit.estimate.r, fit.se["r"]], [3 / 76, 3**0.5 / 76], rtol=1e-4)
    assert sc.fit(typed_family(*NORMAL), x, known={"m": 0}).estimate.s == pytest.approx((x @ x / 5) ** 0.5)
    coin = typed_family("p^x (1-p)^(1-x)", 0, 1, {"p": (0, 1)}, discrete=True)
    assert sc.fit(coin, [0, 1], counts=[99_999, 1]).estimate.p == pytest.approx(1e-5, rel=1e-5)


def test_irregular_maxima_are_named():
    assert sc.fit(typed_family("1", "t-1/2", "t+1/2", {"t": ANY}), [2.8, 3.1, 3.4]).maxima == pytest.approx(
        (2.9, 3.3)
    )
    assert sc.fit(typed_family("1/t", "t", "2t"), [3, 4, 5]).estimate.t == 2.5
    assert sc.fit(typed_family("1/(2t)", "-t", "t"), [-4, 1, 3]).estimate.t == 4
    tilted = sc.fit(typed_family("(1+t x)/2", -1, 1, {"t": (-1, 1)}), [0.2, 0.5, 0.9])
    assert (tilted.estimate.t, tilted.case) == (1, sc.Case.BOUNDARY)
    zeros = sc.fit(typed_family("exp(-r) r^x/x!", 0, discrete=True), [0] * 10)
    assert zeros.interval().select("estimate", "high").row(0) == pytest.approx((0, 0.1920729))


def test_the_highest_of_several_modes_is_found():
    family, grid = typed_family("1/(pi (1+(x-m)^2))", ranges={"m": ANY}), np.linspace(-60, 60, 6001)
    for x in stats.cauchy.rvs(scale=3, size=(40, 5), random_state=1):
        assert sc.fit(family, x).loglik > stats.cauchy.logpdf(x[:, None], grid).sum(0).max() - 1e-6


def test_a_level_top_has_both_limits():
    family = typed_family("exp(-|x-m|)/2", ranges={"m": ANY})
    runs = sc.simulate(family(0), [sc.profile], n=2, reps=200, rng=1)
    assert not runs["low"].has_nulls() and not runs["high"].has_nulls()


def test_coverage_is_the_exact_one():
    """Wald covers when −θΣ log x, which is Gamma(n), is within z√n of n. A false alarm has chance 7e-6."""
    summary = sc.summarise(sc.simulate(typed_family(*POWER)(2), [sc.wald], n=5, reps=20_000, rng=1))
    value, mcse, failed = summary.filter(measure="coverage").select("value", "mcse", "failed").row(0)
    assert (
        not failed
        and abs(value - np.diff(stats.gamma.cdf(5 + 1.959964 * 5**0.5 * np.array([-1, 1]), 5))) < 4.5 * mcse
    )


def test_a_law_reaches_a_new_process():
    law = typed_family("lambda exp(-lambda x)", 0)(2)
    assert pickle.loads(pickle.dumps(law)) == law != typed_family("lambda x^(lambda-1)", 0, 1)(2)
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).median)"
    child = subprocess.run([sys.executable, "-c", program], input=pickle.dumps(law), capture_output=True)
    assert float(child.stdout) == pytest.approx(math.log(2) / 2)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (("exp(-t x)", 0), "integrates to 0.5, not 1"),
        (("t x", 0, 1), "At t = 0.1 the formula integrates to 0.05"),
        (("(1+t x)/2", -1, 1), "negative or undefined"),
        (("t/x", 1), "integrates to infinity"),
        (("t/|x|", -1, 1), "pole"),
        (("t", 2, 1), "no support"),
        (("t", "inf", "inf"), "no support"),
        (("(x<t)/t", 0), "jumps"),
        (("1/(2s)", "m-s", "m+s"), "each end may use one"),
        (("1/(2+sin(t))", 0, "2+sin(t)"), "steadily"),
        (("a b exp(-a b x)", 0), "tell them apart"),
        (("exp(-x) t/t", 0), "tell them apart"),
        (("2x", 0, 1), "one or two parameters"),
        (("a b c x", 0, 1), "one or two parameters"),
        (("median x", 0, 1), "cannot be called"),
        (("t", 0, "x"), "uses x"),
        (("t", 0, 1, {"u": (0, 1)}), "A range must"),
    ],
)
def test_refusals_name_the_cause(typed, message):
    with pytest.raises(sc.StatsError, match=message):
        typed_family(*typed)


def test_values_and_data_are_checked():
    family = typed_family(*POWER)
    for bad in (family, lambda: family(-1), lambda: family(1, theta=2), lambda: sc.fit(family, [0.5, 2])):
        with pytest.raises(sc.StatsError):
            bad()
    with pytest.raises(sc.StatsError, match="above 0 and at most 1, which fails in row 2"):
        sc.fit(family, [0.5, 0, 1])
    with pytest.raises(sc.StatsError, match="not died out"):
        typed_law("1/x", 1, discrete=True)
    with pytest.raises(sc.StatsError, match="start at 0 or above"):
        typed_law("exp(-x^2)", discrete=True)


FORMULAS = st.recursive(
    st.sampled_from(["x", "t", "0", "1", "1e300", "0.5"]),
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from("+-*/^<"), inner)
        | st.builds(
            "{}({})".format, st.sampled_from(["exp", "log", "sin", "gamma", "abs", "floor", "-"]), inner
        )
    ),
    max_leaves=8,
)
ENDS = st.sampled_from(["0", "1", "t", "-t", "1/t", "inf", "-inf", "1e300"])


@settings(max_examples=150, deadline=None)
@given(FORMULAS, ENDS, ENDS, st.booleans())
def test_any_formula_gives_a_law_or_a_refusal_quickly(text, low, high, discrete):
    start = time.process_time()
    with suppress(sc.StatsError):
        family = typed_family(text, low, high, discrete=discrete)
        sc.fit(family, family.example().sample(5, rng=1)).interval()
    with suppress(sc.StatsError):
        law = typed_law(*(part.replace("t", "2") for part in (text, low, high)), discrete=discrete)
        x = law.quantile(SHARES)
        assert law.support[0] <= x[0] and (x[1:] >= x[:-1]).all() and x[-1] <= law.support[1]
    assert time.process_time() - start < 2


@pytest.mark.parametrize(
    ("text", "low", "area"),
    [
        ("exp(-x) + (100 < x < 101)", 0, 2),
        ("max(0, 1 - |x - 50|)", -INF, 1),
        ("1/(1+x^2) + exp(-(x - 10^6)^2/2)", -INF, math.pi + math.sqrt(2 * math.pi)),
        ("1/(1+x^2) + exp(-(x^2 - 2000x + 10^6)/2)", -INF, math.pi + math.sqrt(2 * math.pi)),
    ],
)
def test_a_narrow_remote_part_is_not_missed(text, low, area):
    assert typed_law(text, low).constant == pytest.approx(area, rel=1e-8)


def test_remote_masses_are_not_missed():
    assert typed_law("0.5^x + 1000^x exp(-1000)/x!", 0, discrete=True).constant == pytest.approx(3)


def test_a_mixture_reaches_its_highest_mode_and_has_its_curvature():
    family = typed_family(
        "(0.3 exp(-(x-a)^2/2) + 0.7 exp(-(x-b)^2/2))/sqrt(2pi)", ranges={"a": ANY, "b": ANY}
    )
    grid = np.meshgrid(*[np.linspace(-4, 7, 56)] * 2)

    def loglik(x, a, b):
        return sum(np.log(0.3 * stats.norm.pdf(v, a) + 0.7 * stats.norm.pdf(v, b)) for v in x)

    for x in family(0, 3).sample((8, 20), rng=1):
        fit, h = sc.fit(family, x), np.array([-1e-3, 0, 1e-3])
        assert fit.loglik > loglik(x, *grid).max() - 1e-6
        bend = -np.diff(loglik(x, fit.estimate.a + h, fit.estimate.b), 2) / 1e-6
        assert observed(fit).information[0, 0] == pytest.approx(bend.item(), rel=1e-4)


def test_a_likelihood_that_rises_for_ever_has_no_estimate():
    """The Lomax law tends to the exponential when the sd is below the mean."""
    with pytest.raises(sc.StatsError, match="no maximum"):
        sc.fit(typed_family("a/s (1+x/s)^(-a-1)", 0), [1, 2, 3, 4, 5, 6, 7, 12])


def test_a_limit_is_found_where_the_other_parameter_has_gone_to_0():
    folded = typed_family("(exp(-(x-m)^2/(2s^2)) + exp(-(x+m)^2/(2s^2)))/(s sqrt(2pi))", 0)
    fit = sc.fit(folded, x := np.array([2.0, 5, 9, 11, 14, 15, 19, 22, 26, 31]))
    fall = fit.loglik - stats.halfnorm.logpdf(x, scale=fit.interval()["high"][1]).sum()
    assert fall == pytest.approx(1.920729, abs=1e-4)
