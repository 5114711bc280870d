"""Exact coverage, against published tables and sums written out with SciPy."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import stats_core as sc
from stats_core.families import Binomial, Exponential, Gamma, Geometric, Lognormal, Normal, Poisson
from stats_core.studies.coverage import COVERAGE, OUTCOMES, coverage_table, outcomes
from stats_core.studies.known_coverage import KNOWN_COVERAGE, known_coverage

METHODS = [sc.wald, sc.score, sc.profile, sc.exact, sc.jeffreys]


def test_the_lucky_and_unlucky_sizes_of_brown_cai_and_dasgupta():
    n, p, want = np.transpose(
        [
            (17, 0.5, 0.950958252),
            (40, 0.5, 0.9193095322),
            (591, 0.005, 0.9449482207),
            (592, 0.005, 0.7921552544),
            (1876, 0.005, 0.8983027712),
            (30, 0.2, 0.9463278927),
            (98, 0.2, 0.9280996393),
        ]
    )
    assert sc.exact_coverage(Binomial(n, p), sc.wald) == pytest.approx(want, abs=1e-9)
    assert sc.exact_coverage(Binomial(1, p), sc.wald, n=n) == pytest.approx(want, abs=1e-9)


@pytest.mark.parametrize(
    ("method", "n", "want"),
    [(sc.exact, 5, 0.9904188924), (sc.score, 15, 0.9534235719), (sc.wald, 30, 0.8749127598)],
)
def test_the_mean_coverages_of_agresti_and_coull(method, n, want):
    p = (np.arange(5000) + 0.5) / 5000
    assert sc.exact_coverage(Binomial(n, p), method).mean() == pytest.approx(want, abs=1e-4)


@pytest.mark.parametrize(
    ("truth", "want"),
    [
        (Binomial(1, 0.9), [0.6496866225, 0.9298091736, 0.9872048016, 0.9872048016, 0.9872048016]),
        (Poisson(0.5), [0.8698948886, 0.9614339957, 0.9277442607, 0.9795667844, 0.9277442607]),
    ],
)
def test_every_method(truth, want):
    table = coverage_table(truth, METHODS, n=10)
    assert table.schema == COVERAGE and table["coverage"].to_list() == pytest.approx(want, abs=1e-9)
    terms = outcomes(truth, METHODS, n=10)
    covering = terms.filter("covers").group_by("method", maintain_order=True).sum()
    assert terms.schema == OUTCOMES and covering["chance"].to_list() == pytest.approx(want, abs=1e-9)


def test_sides_and_width_for_the_geometric():
    n, p, total = 6, 0.4, np.arange(400)
    chance, estimate = stats.nbinom.pmf(total, n, p), n / (n + total)
    margin = stats.norm.ppf(0.95) * estimate * np.sqrt((1 - estimate) / n)
    want = [chance @ term for term in (estimate + margin < p, estimate - margin > p, 2 * margin)]
    table = coverage_table(Geometric(p), [sc.wald], n=n, level=0.9)
    assert table.select("too_low", "too_high", "width").row(0) == pytest.approx(want, abs=1e-9)


@settings(max_examples=30, deadline=None)
@given(st.integers(1, 300), st.floats(0, 1), st.sampled_from([0.5, 0.95, 0.999]))
def test_the_exact_interval_never_falls_short(n, share, level):
    for truth in (Binomial(3, share), Poisson(5 * share), Geometric(0.1 + 0.9 * share)):
        assert level - 1e-12 <= sc.exact_coverage(truth, sc.exact, n=n, level=level) <= 1


@pytest.mark.parametrize(
    ("truth", "n", "want"),
    [
        (Exponential(2), 5, 0.9562033726),
        (Normal(1, 3), 5, 0.8455340831),
        (Binomial(592, 0.005), 1, 0.7921552544),
    ],
)
def test_simulated_wald_coverage_meets_the_exact(truth, n, want):
    """Five Monte Carlo errors: a false alarm once in 10⁶. The nominal 0.95 is further than that from each."""
    found = sc.simulate_summary(truth, [sc.wald], n=n, reps=100_000, rng=1).filter(measure="coverage")
    assert abs(found["value"][0] - want) < 5 * found["mcse"][0] < abs(0.95 - want)


def test_arrays_broadcast():
    grid = sc.exact_coverage(Poisson(np.array([0.1, 0.5, 2])), sc.wald, n=[[10], [50]])
    assert grid.shape == (2, 3) and grid[0] == pytest.approx([0.631526374, 0.8698948886, 0.9475133259])


@pytest.mark.parametrize(
    ("truth", "method", "n", "message"),
    [
        (Normal(0, 1), sc.wald, 5, "use simulate"),
        (Poisson(1), sc.Bootstrap(), 5, "resamples"),
        (Poisson(1), sc.moments, 5, "no interval"),
        (Poisson(1), sc.wald, 2.5, "whole number"),
        (Poisson(1e14), sc.wald, 1, "limited to"),
        (Poisson(np.ones(3)), sc.wald, [1, 2], "shape"),
    ],
)
def test_refusals(truth, method, n, message):
    with pytest.raises(sc.StatsError, match=message):
        sc.exact_coverage(truth, method, n=n)


def test_known_coverage_of_the_normal_is_that_of_student_and_chi_square():
    z, n = stats.norm.ppf(0.975), np.array([2, 5, 10, 1000])
    found = known_coverage(Normal(3, 2), [sc.wald, sc.exact, sc.Bootstrap(100)], n=n)
    assert found.schema == KNOWN_COVERAGE and set(found["method"]) == {"wald", "exact"}
    assert found.filter(method="exact")["exact"].to_numpy() == pytest.approx(0.95)
    mean, sd = (found.filter(method="wald", parameter=name)["exact"].to_numpy() for name in ("mean", "sd"))
    assert mean == pytest.approx(1 - 2 * stats.t.sf(z * np.sqrt(1 - 1 / n), n - 1))
    low, high = (stats.chi2.cdf(n / (1 + side * z / np.sqrt(2 * n)) ** 2, n - 1) for side in (1, -1))
    assert sd == pytest.approx(high - low)
    assert known_coverage(Gamma(2, 1), [sc.wald], n=5).is_empty()


@pytest.mark.parametrize(
    ("law", "known"),
    [
        (Normal(3, 2), []),
        (Normal(3, 2), ["sd"]),
        (Lognormal(1, 0.5), ["meanlog"]),
        (Exponential(4), []),
        (Poisson(0.7), []),
    ],
)
def test_simulation_meets_the_known_coverage(law, known):
    """60 comparisons at five standard errors raise a false alarm about once in 10,000."""
    study = {"n": [3, 12], "level": 0.9, "known": known}
    simulated = sc.simulate_summary(law, METHODS, reps=3000, rng=1, **study).filter(measure="coverage")
    both = simulated.join(known_coverage(law, METHODS, **study), ["n", "method", "parameter"])
    value, exact = both["value"].to_numpy(), both["exact"].to_numpy()
    assert both.height == simulated.height
    assert (abs(value - exact) <= 5 * np.sqrt(exact * (1 - exact) / 3000) + 1e-9).all()
