"""The score, exact and Jeffreys intervals, against published values, SciPy and their own definitions."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, special, stats

import stats_core as sc
from stats_core import families as f
from stats_core.inference.closed_forms import EXACT, INVARIANT, NATURAL
from stats_core.inference.information import expected_information, observed

Z = stats.norm.ppf(0.975)
X = np.array([3.1, 4.6, 4.7, 4.7, 4.8, 4.9, 2.2, 7.5, 5.6, 3.9, 6.1])


def limits(method, family, values, level=0.95, **known):
    table = sc.fit(family, values, known=known).interval(method, level)
    return {name: (low, high) for name, low, high in table.select("parameter", "low", "high").rows()}


@pytest.mark.parametrize(
    ("method", "successes", "trials", "level", "want"),
    [
        (sc.score, 81, 263, 0.95, (0.2552885199, 0.366209577)),
        (sc.score, 1, 29, 0.95, (0.0061132143, 0.1717552188)),
        (sc.score, 0, 12, 0.95, (0, 0.242494006655)),
        (sc.score, 10, 10, 0.95, (0.7224672001371107, 1)),
        (sc.exact, 15, 148, 0.95, (0.0578440101, 0.1616504903)),
        (sc.exact, 0, 12, 0.95, (0, 0.264648469397)),
        (sc.exact, 9, 10, 0.95, (0.554983882972, 0.997471421456)),
        (sc.exact, 0, 2000, 1 - 1e-8, (0, 0.00951139179259)),
        (sc.jeffreys, 67, 100, 0.95, (0.5740244592607718, 0.7562947082586777)),
        (sc.jeffreys, 0, 10, 0.95, (4.789043315758189e-05, 0.21719626750921056)),
    ],
)
def test_a_proportion(method, successes, trials, level, want):
    assert limits(method, f.Binomial, [successes], level, trials=trials)["p"] == pytest.approx(want, 1e-8, 0)


@pytest.mark.parametrize(
    ("method", "total", "want"),
    [
        (sc.score, 0, (0, 0.3841458820694126)),
        (sc.score, 1, (0.017652455493515292, 0.5664934265758973)),
        (sc.exact, 0, (0, 0.36888794541139364)),
        (sc.exact, 1, (0.0025317807984289874, 0.5571643390938898)),
        (sc.jeffreys, 0, (4.9103455858762794e-05, 0.25119430936574444)),
    ],
)
def test_a_poisson_rate(method, total, want):
    assert limits(method, f.Poisson, [total] + [0] * 9)["rate"] == pytest.approx(want, 1e-10, 0)


@settings(max_examples=25, deadline=None)
@given(st.integers(1, 10**6), st.floats(0, 1), st.floats(0.5, 0.999))
def test_any_proportion_agrees_with_scipy(trials, share, level):
    successes = round(share * trials)
    for method, name in ((sc.score, "wilson"), (sc.exact, "exact")):
        want = tuple(stats.binomtest(successes, trials).proportion_ci(level, name))
        got = limits(method, f.Binomial, [successes], level, trials=trials)["p"]
        assert got == pytest.approx(want, rel=1e-7, abs=1e-11)


def test_the_geometric_meets_each_definition():
    values, n, total = [0, 3, 1, 7, 2, 0, 4], 7, 17
    low, high = limits(sc.exact, f.Geometric, values)["p"]
    assert [stats.nbinom.cdf(total, n, low), stats.nbinom.sf(total - 1, n, high)] == pytest.approx(
        [0.025] * 2
    )
    for p in limits(sc.score, f.Geometric, values)["p"]:
        assert (n / p - total / (1 - p)) ** 2 * p * p * (1 - p) / n == pytest.approx(Z * Z)
    assert limits(sc.jeffreys, f.Geometric, values)["p"] == pytest.approx(stats.beta.interval(0.95, n, 17.5))


@pytest.mark.parametrize("method", [sc.exact, sc.jeffreys])
def test_the_normal_and_exponential_pivots(method):
    n, squares = len(X), len(X) * X.var()
    found = limits(method, f.Normal, X)
    assert found["mean"] == pytest.approx(tuple(stats.ttest_1samp(X, 0).confidence_interval()))
    assert found["sd"] == pytest.approx(np.sqrt(squares / stats.chi2.ppf([0.975, 0.025], n - 1)))
    assert limits(method, f.Lognormal, np.exp(X))["meanlog"] == pytest.approx(found["mean"])
    assert limits(method, f.Normal, X, sd=2)["mean"] == pytest.approx(X.mean() + np.r_[-2, 2] * Z / n**0.5)
    assert limits(method, f.Exponential, X)["rate"] == pytest.approx(
        stats.gamma.interval(0.95, n, scale=1 / X.sum())
    )


def test_a_uniform_endpoint_gets_the_shortest_interval():
    assert limits(sc.exact, f.Uniform, X[:6], low=0)["high"] == pytest.approx((4.9, 8.07298996497))


@pytest.mark.parametrize("family", [family for family in EXACT if not family.discrete])
def test_pivots_cover_at_their_level_whatever_is_known(family):
    """Each of 17 checks has a false alarm once in 10⁶. At n = 3 a wrong degree of freedom is far outside."""
    for known in [(), *((name,) for name in family.parameters if len(family.parameters) > 1)]:
        study = sc.simulate_summary(
            family.example(), [sc.exact], n=3, reps=10_000, level=0.8, known=known, rng=1
        )
        assert np.abs(study.filter(measure="coverage")["value"].to_numpy() - 0.8).max() < 4.9 * 0.004


def test_the_score_interval_in_closed_form():
    n, k = len(X), Z / len(X) ** 0.5
    found = limits(sc.score, f.Normal, X)
    assert found["mean"] == pytest.approx(X.mean() + np.r_[-1, 1] * X.std() * Z / np.sqrt(n - Z * Z))
    assert found["sd"] == pytest.approx(X.std() / np.sqrt(1 + np.r_[1, -1] * k * 2**0.5))
    assert limits(sc.score, f.Exponential, X)["rate"] == pytest.approx(np.r_[1 - k, 1 + k] / X.mean())
    assert limits(sc.score, f.Normal, X[:3])["mean"] == (-np.inf, np.inf)
    # For the Laplace it is the sign test: 9 signs against 2 is the first split that it rejects.
    assert limits(sc.score, f.Laplace, X)["location"] == pytest.approx(np.sort(X)[[2, -3]])


def test_the_gamma_shape_against_a_scalar_root_finder():
    def statistic(a):
        slope = np.log(a / X.mean()) - special.digamma(a) + np.log(X).mean()
        return slope * np.sqrt(len(X) / (special.polygamma(1, a) - 1 / a))

    want = [optimize.brentq(lambda a, z=z: statistic(a) - z, 0.01, 100) for z in (Z, -Z)]
    assert limits(sc.score, f.Gamma, X)["shape"] == pytest.approx(want, rel=1e-6)


@pytest.mark.parametrize("family", sorted(INVARIANT - {f.Laplace, f.Pareto} | NATURAL, key=str))
def test_the_score_test_is_on_the_edge_of_rejecting_at_each_limit(family):
    x = family.example().sample(30, rng=2)
    whole = sc.fit(family, x)
    for name, ends in limits(sc.score, family, x).items():
        for end in ends:
            law = sc.fit(family, x, known={name: end}).estimate if len(family.parameters) > 1 else family(end)
            u = observed(whole, **law.values).score
            assert u @ np.linalg.solve(30 * expected_information(law), u) == pytest.approx(Z * Z, rel=1e-4)


@pytest.mark.parametrize("unit", [1e-12, 1e12])
def test_the_score_interval_is_the_same_in_any_units(unit):
    for family, name in ((f.Weibull, "scale"), (f.Logistic, "location")):
        scaled = np.divide(limits(sc.score, family, X * unit)[name], unit)
        assert scaled == pytest.approx(limits(sc.score, family, X)[name], rel=1e-6)


def test_a_method_that_cannot_serve_says_why():
    assert "support moves" in sc.objection(sc.score, f.Uniform)
    assert "closed form" in sc.objection(sc.score, f.StudentT)
    assert sc.objection(sc.score, f.Pareto, ["minimum"]) is None
    for method in (sc.score, sc.exact, sc.jeffreys):
        assert "censored" in sc.objection(method, f.Exponential, censored=True)
    with pytest.raises(sc.StatsError, match="Weibull family has no exact interval"):
        sc.fit(f.Weibull, X).interval(sc.exact)
