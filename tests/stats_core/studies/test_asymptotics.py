"""Averages, rival estimators, limit laws and robustness, against closed forms and SciPy.

A simulated value may be 5 Monte Carlo errors out. That is a false alarm once in 10⁶ for a normal error, and
the few hundred checks here, some of them skewed, raise one less than once in 1,000 seeds.
"""

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import stats_core as sc
from stats_core import families as f
from stats_core.families import Sample
from stats_core.inference import estimators
from stats_core.studies import averages, limits, rivals, robustness
from stats_core.studies.exact_risk import cramer_rao, exact_moments
from stats_core.studies.sums import SUMS, law_of_sum


def agrees(table, simulated, exact, mcse):
    known = table.drop_nulls(exact)
    return known.height and ((known[simulated] - known[exact]).abs() <= 5 * known[mcse] + 1e-12).all()


class Squared:
    """A wrong source: its uniforms are squared."""

    def random(self, size):
        return np.random.default_rng(1).random(size) ** 2


@pytest.mark.parametrize("family", SUMS)
def test_the_law_of_a_sum(family):
    """By Dvoretzky, Kiefer and Wolfowitz, a gap of 0.043 in 4,000 sums has a chance below 10⁻⁶."""
    sums = np.sort(family.example().sample((4000, 7), rng=1).sum(1))
    reached = np.searchsorted(sums, sums, side="right") / 4000
    assert np.abs(law_of_sum(family.example(), 7).cdf(sums) - reached).max() < 0.043


def test_running_statistics_are_those_of_each_prefix():
    law = f.Gamma(2, 1)
    x, other = law.sample((2, 3, 50), rng=4)
    y = 0.6 * x + 0.8 * other
    for statistic, limit, direct in [
        ("mean", 2, lambda i, n: x[i, :n].mean()),
        ("variance", 2, lambda i, n: x[i, :n].var(ddof=1)),
        ("correlation", 0.6, lambda i, n: np.corrcoef(x[i, :n], y[i, :n])[0, 1]),
    ]:
        found = averages.running(law, statistic, n=50, paths=3, correlation=0.6, rng=4)
        assert found.limit == limit and found.paths.schema == averages.PATHS
        assert found.paths["value"].to_list() == pytest.approx(
            [direct(i - 1, n) for i, n, _ in found.paths.rows()]
        )
    assert averages.running(f.Cauchy(0, 1), "mean", n=10, rng=1).limit is None
    assert averages.running(f.Pareto(1.5, 1), "correlation", n=10, rng=1).limit is None


def test_the_chance_of_a_miss():
    for n, epsilon, want in [(100, 0.1, 0.05688793364098079), (1000, 0.05, 0.0017305360849763176)]:
        last = averages.miss_chances(f.Binomial(1, 0.5), epsilon, n=n, reps=2, rng=1).row(-1, named=True)
        assert (last["exact"], last["chebyshev"]) == pytest.approx((want, 0.25 / n / epsilon**2))
    cauchy = averages.miss_chances(f.Cauchy(3, 1), 1, n=100, reps=2000, rng=1)
    assert cauchy["exact"].to_numpy() == pytest.approx(0.5) and cauchy["chebyshev"].is_null().all()
    assert cauchy.schema == averages.MISSES and agrees(cauchy, "simulated", "exact", "mcse")
    wrong = averages.miss_chances(f.Cauchy(3, 1), 1, n=100, reps=2000, rng=Squared())
    assert not agrees(wrong, "simulated", "exact", "mcse")


def test_the_distance_from_normal():
    assert law_of_sum(f.Exponential(1), 30).cdf([30, 30 + 2 * 30**0.5]) == pytest.approx(
        [0.524283, 0.9683677]
    )
    table, z = averages.normal_distances(f.Exponential(2), n=30, reps=5000, rng=1), np.linspace(-4, 4, 8001)
    want = [np.abs(stats.gamma.cdf(n + z * n**0.5, n) - stats.norm.cdf(z)).max() for n in table["n"]]
    assert table["exact"].to_list() == pytest.approx(want, rel=1e-3)
    assert table.schema == averages.DISTANCES and agrees(table, "simulated", "exact", "mcse")

    coin = averages.standardised_sums(f.Binomial(1, 0.5), n=100, reps=5000, rng=1)
    assert coin.distance["exact"][0] == pytest.approx(stats.binom.pmf(50, 100, 0.5) / 2)
    assert agrees(coin.distance, "simulated", "exact", "mcse")
    assert coin.exact["y"].max() == pytest.approx(5 * stats.binom.pmf(50, 100, 0.5))


@settings(max_examples=40, deadline=None)
@given(st.lists(st.integers(0, 6), min_size=2, max_size=30))
def test_statistics_of_values_and_of_frequency_tables(values):
    x = np.array(values, dtype=float)
    want = {
        "Mean": x.mean(),
        "Median": np.median(x),
        "Trimmed mean": stats.trim_mean(x, 0.2),
        "Midrange": (x.min() + x.max()) / 2,
        "Shrunk mean": (x.sum() + 6) / (len(x) + 2),
        "Divisor n − 1": x.var(ddof=1),
        "Divisor n + 1": x.var(ddof=-1),
    }
    rules = estimators.statistics_for("expectation", 3) | estimators.statistics_for("variance")
    table = Sample(np.arange(7.0)[:, None], 1.0 * np.bincount(values, minlength=7)[:, None])
    for sample in (Sample(x[:, None]), table):
        assert {name: rules[name](sample).item() for name in want} == pytest.approx(want)


@pytest.mark.parametrize(
    ("law", "estimator", "target", "n", "bias", "variance"),
    [
        (f.Normal(0, 2), "Divisor n − 1", "variance", 10, 0, 3.5555555555555554),
        (f.Normal(0, 2), "Divisor n + 1", "variance", 10, -0.7272727272727273, 2.3801652892561984),
        (f.Normal(0, 2), "MLE", "variance", 10, -0.4, 2.88),
        (f.Normal(0, 2), "MLE", "sd", 10, -0.1545087838938258, 0.19416217127495422),
        (f.Normal(0, 1), "Median", "expectation", 5, 0, 0.2868336616058765),
        (f.Normal(0, 0.5), "Median", "expectation", 25, 0, 0.01543656425797655),
        (f.Exponential(2), "MLE", "rate", 10, 0.2222222222222222, 0.6172839506172839),
        (f.Uniform(0, 2), "MLE", "high", 10, -0.18181818181818182, 0.027548209366391185),
        (f.Uniform(0, 1), "Midrange", "expectation", 100, 0, 4.8534265191225004e-05),
        (f.Uniform(0, 1), "Median", "expectation", 10, 0, 0.01893939393939394),
        (f.Binomial(1, 0.3), "Shrunk mean", "expectation", 10, 0.03333333333333333, 0.014583333333333334),
        (f.Binomial(1, 0.3), "MLE", "p", 10, 0, 0.021),
    ],
)
def test_exact_bias_and_variance(law, estimator, target, n, bias, variance):
    mean, spread = exact_moments(law, estimator, target, n, guess=0.5)
    assert (mean - getattr(law, target), spread) == pytest.approx((bias, variance), rel=1e-7, abs=1e-10)


def test_a_moment_that_diverges_is_not_given_a_value():
    assert np.isnan(exact_moments(f.Cauchy(0, 1), "Median", "median", 3)[1])
    assert np.isinf(exact_moments(f.StudentT(2, 0, 1), "Midrange", "median", 10)[1])
    risks = rivals.compare_estimators(
        f.Cauchy(0, 1), "median", ["Mean", "Midrange"], n=9, reps=50, rng=1
    ).risks
    assert risks["mse_exact"].is_infinite().all() and risks["bias_exact"].is_null().all()
    assert np.isnan(exact_moments(f.StudentT(4, 0, 1), "Divisor n", "variance", 10)[1])


def test_the_cramer_rao_bound():
    for law, target, want in [
        (f.Normal(0, 2), "variance", 3.2),
        (f.Normal(1e13, 2), "sd", 0.2),
        (f.Exponential(2), "rate", 0.4),
        (f.Binomial(1, 0.3), "p", 0.021),
        (f.Gamma(3, 2), "expectation", 0.075),
        (f.Cauchy(0, 1), "median", 0.2),
    ]:
        assert cramer_rao(law, target, n=10) == pytest.approx(want, rel=1e-2 if law.median > 1e9 else 1e-6)
    assert cramer_rao(f.Uniform(0, 1), "high") is None and cramer_rao(f.Poisson(0), "rate") is None


@pytest.mark.parametrize(
    "law", [f.Normal(1, 2), f.Uniform(-1, 3), f.Exponential(2), f.Poisson(3), f.Binomial(4, 0.3)]
)
def test_simulated_risks_meet_the_exact_ones(law):
    for target in rivals.targets_of(law):
        found = rivals.compare_estimators(law, target, n=20, reps=5000, guess=1, rng=1)
        assert found.risks.schema == rivals.RISKS and found.spreads.schema == rivals.SPREADS
        for measure in ("bias", "variance", "mse"):
            assert agrees(found.risks, measure, f"{measure}_exact", f"{measure}_mcse"), (target, measure)


def test_twice_the_mean_loses_to_the_maximum_and_a_wrong_source_shows():
    risks = rivals.compare_estimators(f.Uniform(0, 2), "high", n=10, reps=5000, known=["low"], rng=1).risks
    assert agrees(risks.with_columns(want=pl.Series([0.0606060606, 0.1333333333])), "mse", "want", "mse_mcse")
    wrong = rivals.compare_estimators(f.Normal(0, 1), "expectation", n=10, reps=1000, rng=Squared()).risks
    assert not agrees(wrong, "bias", "bias_exact", "bias_mcse")


@pytest.mark.parametrize(
    ("law", "target", "known", "best", "unbiased", "least"),
    [
        (f.Exponential(1), "rate", [], 8 / 10, 9 / 10, 1 / 9),
        (f.Normal(0, 2), "variance", [], 10 / 11, 10 / 9, 2.909090909),
        (f.Uniform(0, 2), "high", ["low"], 12 / 11, 11 / 10, 0.033057851),
    ],
)
def test_the_best_multiple_of_the_mle(law, target, known, best, unbiased, least):
    found = rivals.trade_off(law, target, n=10, reps=20_000, known=known, rng=1)
    assert found.best_exact == pytest.approx(best) and found.curves.schema == rivals.TRADE_OFF
    assert abs(found.best.errors_from(best)) < 5 and abs(found.unbiased.errors_from(unbiased)) < 5
    assert found.curves["mse_exact"].min() == pytest.approx(least, rel=1e-3)


def test_the_four_targets():
    shots, scores = rivals.four_targets(1.2, 0.5, 1.3, shots=2000, rng=1)
    assert scores["mse_exact"].to_list() == pytest.approx([0.25, 1.69, 1.69, 3.13])
    assert shots.schema == rivals.SHOTS and agrees(scores, "mse", "mse_exact", "mcse")


@pytest.mark.parametrize(
    ("law", "parameter", "power", "rms"),
    [
        (f.Exponential(2), "rate", 0.5, 2),
        (f.Laplace(0, 3), "scale", 0.5, 3),
        (f.Pareto(3, 2), "shape", 0.5, 3),
        (f.Pareto(3, 2), "minimum", 1, 2**0.5 * 2 / 3),
        (f.Uniform(1, 5), "high", 1, 2**0.5 * 4),
        (f.Poisson(4), "rate", 0.5, 2),
    ],
)
def test_scaled_errors_follow_their_limit(law, parameter, power, rms):
    found = limits.scaled_errors(law, parameter, n=500, reps=2000, rng=1)
    assert (found.limit.power, found.limit.rms) == pytest.approx((power, rms), rel=1e-6)
    assert abs(found.inside.errors_from(0.95)) < 5 and found.bars["count"].sum() > 1950


def test_errors_shrink_as_root_n_and_as_n():
    for law, known, theory in [(f.Normal(0, 1), ["sd"], -0.5), (f.Uniform(0, 1), [], -1)]:
        errors, slopes = limits.error_rates(law, n=1000, reps=1000, known=known, rng=1)
        first = errors.filter(parameter=slopes["parameter"][0])
        exact = np.polyfit(np.log(first["n"]), np.log(first["exact"]), 1)[0]
        assert exact == pytest.approx(theory, abs=0.02) and set(slopes["theory"]) == {theory}
        assert agrees(slopes.with_columns(exact=exact), "slope", "exact", "mcse")
        assert errors.schema == limits.RATES and agrees(errors, "rmse", "exact", "mcse")


def test_the_broken_condition_is_named():
    def breaches(law, *known):
        return limits.conditions(law, known)["breach"].drop_nulls().to_list()

    assert breaches(f.Cauchy(0, 1)) == breaches(f.Pareto(3, 1), "minimum") == []
    assert breaches(f.Uniform(0, 1), "low") == ["the support moves with high"]
    assert breaches(f.Laplace(0, 1)) == ["the log-density has a corner in the location"]
    with pytest.raises(sc.StatsError, match="the true rate is on the boundary"):
        limits.limit_of(f.Poisson(0), "rate")


def test_the_midrange_tends_to_a_laplace_law_of_scale_one_half():
    found = limits.midrange_limit(n=100, reps=5000, rng=1)
    assert found.variance_exact == pytest.approx(0.48534265191225007)
    assert abs(found.variance.errors_from(0.48534)) < 5 < abs(found.variance.errors_from(2))
    assert found.curve["y"].to_numpy() == pytest.approx(np.exp(-2 * found.curve["x"].abs().to_numpy()))
    assert found.example.maxima[0] <= 0 <= found.example.maxima[1]


def test_hodges_estimator():
    assert limits.hodges_risk(np.array([0, 0.3]), 100) == pytest.approx(
        [0.018566135463043233, 5.57954376870514]
    )
    assert limits.hodges_risk(np.array([0, 0.1]), 10_000) == pytest.approx(
        [1.554159431389605e-21, 50.5], 1e-9, 0
    )
    table = limits.hodges(n=20, reps=5000, rng=1)
    assert table.schema == limits.HODGES and agrees(table.drop_nulls(), "simulated", "exact", "mcse")


def test_only_the_maximum_never_recovers_from_an_outlier():
    shifts = robustness.outlier_shifts(f.Uniform(0, 1), 12**0.5 * 2.5, n=200, reps=1000, rng=1)
    n = pl.col("n")
    for statistic, want in {"Maximum": 3 - n / (n + 1), "Mean": 2.5 / n}.items():
        assert agrees(shifts.filter(statistic=statistic).with_columns(want=want), "shift", "want", "mcse")
    assert shifts.schema == robustness.SHIFTS and agrees(shifts, "shift", "exact", "mcse")


@settings(max_examples=30, deadline=None)
@given(st.integers(1, 30), st.floats(0, 1))
def test_the_statistics_said_to_break_are_those_that_run_away(n, share):
    outliers = max(round(share * n), 1)
    curves = robustness.influence(f.Normal(0, 1), 1e6, n=n, outliers=outliers, rng=1)
    runaways = curves.filter(pl.col("value").abs() > 1000)["statistic"]
    assert set(runaways) == set(robustness.broken_by(outliers, n))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: averages.running(f.Normal(0, 1), "mode", n=10), "must be 'mean'"),
        (lambda: averages.running(f.Normal(np.zeros(2), 1), "mean", n=10), "one distribution"),
        (lambda: averages.miss_chances(f.Normal(0, 1), 0, n=10, reps=10), "epsilon"),
        (lambda: averages.standardised_sums(f.Poisson(0), n=10, reps=10), "no spread"),
        (lambda: averages.normal_distances(f.Normal(0, 1), n=10**9, reps=10), "limited to"),
        (lambda: rivals.compare_estimators(f.Cauchy(0, 1), "expectation", n=5, reps=5), "not finite"),
        (lambda: rivals.compare_estimators(f.Normal(0, 1), "sd", ["Median"], n=5, reps=5), "Choose one"),
        (lambda: rivals.trade_off(f.Normal(0, 1), "expectation", n=5, reps=5), "truth is 0"),
        (lambda: limits.limit_of(f.Normal(0, 1), "sd", ["sd"]), "not estimated"),
        (lambda: robustness.influence(f.Normal(0, 1), 5, n=3, outliers=4), "outliers"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(sc.StatsError, match=message):
        call()
