"""Simulation studies against exact theory. Each statistical check has a false-alarm rate of ALARM."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy import stats

import stats_core as sc
from stats_core import families as f
from stats_core.generators import PRESETS
from stats_core.studies import intervals
from stats_core.studies.study import RUNS, SAMPLES
from stats_core.studies.summary import SUMMARY

ALARM = 1e-5
Z = stats.norm.isf(ALARM / 2)


def measure(summary, name, **where):
    return sc.Simulated(*summary.filter(measure=name, **where)["value", "mcse"].row(0))


@pytest.mark.parametrize("source", [lambda: 0, lambda: PRESETS["MMIX"].stream(1)], ids=["numpy", "lcg"])
def test_the_normal_model_gives_its_exact_measures(source):
    runs = sc.simulate(f.Normal(3, 2), [sc.wald, sc.profile], n=[10], reps=20_000, rng=source())
    summary, z = sc.summarise(runs, sides=True), stats.norm.ppf(0.975)
    assert (runs.schema, summary.schema) == (RUNS, SUMMARY)
    mean_sd = 2 * stats.chi(9).mean() / np.sqrt(10)
    for method, name, exact in [
        ("wald", "bias", 0),
        ("wald", "variance", 0.4),
        ("wald", "mse", 0.4),
        ("wald", "width", 2 * z * mean_sd / np.sqrt(10)),
        ("wald", "too_low", stats.t(9).sf(z * np.sqrt(0.9))),
        ("profile", "coverage", 1 - 2 * stats.t(9).sf(np.sqrt(9 * np.expm1(z * z / 10)))),
    ]:
        assert abs(measure(summary, name, method=method, parameter="mean").errors_from(exact)) < Z
    assert measure(summary, "coverage", method="wald", parameter="mean").errors_from(0.95) < -Z


def test_each_monte_carlo_error_is_the_spread_between_studies():
    runs = sc.simulate(f.Normal(0, 1), [sc.wald], n=5, reps=100_000, known=["mean"], rng=0)
    summary = sc.summarise(runs.with_columns(n=pl.col("rep") % 200))
    for _, each in summary.group_by("measure"):
        chi_square = 199 * each["value"].var() / (each["mcse"] ** 2).mean()
        assert ALARM / 2 < stats.chi2(199).cdf(chi_square) < 1 - ALARM / 2


def test_every_measure_shows_its_denominator():
    estimate, se = (
        pl.Series([2.3, 1.6, 2.1, 2.9, 1.8, 2.4, None]),
        pl.Series([0.4, 0.3, None, 0.35, 0.3, 0.5, None]),
    )
    runs = pl.DataFrame({"estimate": estimate, "low": estimate - 1.96 * se, "high": estimate + 1.96 * se})
    summary = sc.summarise(runs.with_columns(n=1, method=pl.lit("m"), parameter=pl.lit("p"), truth=2.0))
    found = {name: rest for name, *rest in summary["measure", "value", "mcse", "used", "failed"].rows()}
    assert found["bias"] == pytest.approx([0.183333333333, 0.18870906473, 6, 1])
    assert found["coverage"] == pytest.approx([0.8, 0.1788854382, 5, 2])


def test_samples_with_no_finite_estimate_are_counted_with_their_reason():
    runs = sc.simulate(f.NegativeBinomial(20, 2), [sc.wald], n=50, reps=2000, rng=0).filter(parameter="size")
    lost = runs.filter(pl.col("estimate").is_null())
    assert lost["note"].str.contains("no finite maximum").all()
    assert sc.summarise(runs).filter(measure="bias")["failed"][0] == lost.height
    x = stats.nbinom(20, 20 / 22).rvs((2000, 50), random_state=1)
    flat = (x.var(1) <= x.mean(1)).sum()
    assert stats.fisher_exact([[lost.height, 2000 - lost.height], [flat, 2000 - flat]]).pvalue > ALARM


@pytest.mark.parametrize("family", f.FAMILIES, ids=lambda family: family.__name__)
@pytest.mark.parametrize("censor", [False, True], ids=["complete", "censored"])
def test_profile_intervals_cover_in_large_samples(family, censor):
    """At n = 100 the true coverage is within 0.015 of the level."""
    law = family.example()
    censoring = sc.Censoring((float(law.quantile(0.5)), np.inf), (0.5, 0.5)) if censor else None
    if censor and law.discrete:
        with pytest.raises(sc.StatsError, match="continuous"):
            sc.simulate(law, [sc.profile], n=100, reps=1, censoring=censoring)
        return
    summary = sc.summarise(sc.simulate(law, [sc.profile], n=100, reps=300, censoring=censoring, rng=0))
    for value, used in summary.filter(measure="coverage")["value", "used"].rows():
        assert used >= 297 and stats.binom.cdf(round(value * used), used, 0.935) > ALARM


def test_the_result_depends_on_the_seed_and_not_on_the_workers_or_the_other_methods():
    study = {"n": [5, 30], "reps": 12_000, "rng": 7}
    runs = sc.simulate(f.Gamma(2, 1), [sc.wald, sc.profile], **study)
    with ThreadPoolExecutor(3) as three:
        alone = sc.simulate(f.Gamma(2, 1), [sc.wald], executor=three, **study)
    assert_frame_equal(alone, runs.filter(method="wald"), check_exact=True)
    assert_frame_equal(sc.simulate_summary(f.Gamma(2, 1), [sc.wald], **study), sc.summarise(alone))


def test_a_bootstrap_serves_as_a_method():
    """For a normal mean with the sd known, the parametric percentile interval is exact."""
    method = sc.Bootstrap(199, bca=False, parametric=True)
    runs = sc.simulate(f.Normal(0, 1), [method], n=4, reps=2000, known=["sd"], rng=0)
    assert abs(measure(sc.summarise(runs), "coverage").errors_from(0.95)) < Z


def test_the_samples_shown_are_those_behind_the_intervals():
    study = {"n": 8, "reps": 300, "rng": 3}
    samples = sc.study_samples(f.Exponential(2), **study)
    means = samples.group_by("rep", maintain_order=True).mean()["value"]
    assert samples.schema == SAMPLES
    np.testing.assert_allclose(1 / means, sc.simulate(f.Exponential(2), [sc.wald], **study)["estimate"][:100])


def test_running_coverage_and_the_zip():
    runs = sc.simulate(f.Exponential(2), [sc.wald], n=5, reps=1000, rng=0)
    covers = ((runs["low"] <= 2) & (runs["high"] >= 2)).to_numpy()
    running, zipped = sc.running_coverage(runs), sc.zipped(runs)
    assert (running.schema, zipped.schema) == (intervals.RUNNING_COVERAGE, intervals.ZIPPED)
    np.testing.assert_allclose(running["coverage"], [covers[:m].mean() for m in running["intervals"]])
    wilson = stats.binomtest(int(covers.sum()), 1000).proportion_ci(method="wilson")
    assert running["low", "high"].row(-1) == pytest.approx(tuple(wilson))
    assert zipped["covers"].is_sorted(descending=True)
    assert zipped["covers"].mean() == pytest.approx(covers.mean(), abs=1 / 200)


def test_a_study_never_holds_all_its_samples():
    tracemalloc.start()
    with ThreadPoolExecutor(1) as one:
        sc.simulate_summary(f.Exponential(1), [sc.wald], n=200, reps=50_000, rng=0, executor=one)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200 * 50_000 * 8 / 5


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"n": 0}, "n must"),
        ({"reps": 2.5}, "reps must"),
        ({"level": 95}, "0.95"),
        ({"reps": 10**9}, "simulate_summary"),
    ],
)
def test_bad_studies_are_refused(change, message):
    with pytest.raises(sc.StatsError, match=message):
        sc.simulate(f.Normal(0, 1), [sc.wald], **{"n": 5, "reps": 10} | change)
