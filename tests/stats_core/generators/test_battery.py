"""Each test of randomness holds its level, and catches the fault that it is meant for."""

import numpy as np
import pytest
from scipy import stats

from stats_core import StatsError
from stats_core.generators import PRESETS, TESTS, Lcg, run_battery
from stats_core.generators.battery import FAILURES, P_VALUES


@pytest.fixture(scope="module")
def good():
    return run_battery({"PCG64": 1}, n=1000, reps=4000)


@pytest.mark.parametrize("test", TESTS)
def test_a_good_generator_fails_at_the_nominal_rate(good, test):
    """False-alarm rate 1e-6 for each assertion."""
    assert stats.binomtest(good.failures.filter(test=test)["failed"].item(), 4000, 0.05).pvalue > 1e-6
    assert stats.kstest(good.p_values.filter(test=test)["p_value"], "uniform").pvalue > 1e-6


def test_the_tables_agree_with_each_other(good):
    assert (good.failures.schema, good.p_values.schema) == (FAILURES, P_VALUES)
    failed = (good.p_values["p_value"] < 0.05).sum()
    assert good.failures["failed"].sum() == failed
    assert good.overall["PCG64"].value == pytest.approx(failed / (8 * 4000))


def sticky(u):
    u[:, 1::10] = u[:, ::10]
    return u


@pytest.mark.parametrize(
    ("test", "spoil"),
    [
        ("Frequency", lambda u: u**1.3),
        ("Kolmogorov–Smirnov", lambda u: u**1.3),
        ("Serial pairs", lambda u: PRESETS["Lehmer"].stream(1).random(u.shape)),
        ("Serial triples", lambda u: PRESETS["RANDU"].stream(1).random(u.shape)),
        ("Runs", lambda u: np.sort(u.reshape(-1, 3)).reshape(u.shape)),
        ("Gaps", sticky),
        ("Autocorrelation", sticky),
        ("Birthday spacings", lambda u: PRESETS["MINSTD 1988"].stream(1).random(u.shape)),
    ],
)
def test_each_test_catches_its_fault(test, spoil):
    assert TESTS[test](spoil(np.random.default_rng(1).random((3, 30_000)))).max() < 1e-6


def test_p_values_match_scipys():
    u = np.random.default_rng(1).random((20, 5001))
    assert TESTS["Kolmogorov–Smirnov"](u) == pytest.approx(
        stats.kstest(u, "uniform", axis=1).pvalue, abs=1e-3
    )
    counts = [np.histogram(row[1:], 100, (0, 1))[0] for row in u]
    assert TESTS["Frequency"](u) == pytest.approx(stats.chisquare(counts, axis=1).pvalue, abs=2e-3)


def test_randu_is_caught_by_its_triples_alone():
    """The other seven tests each have a false-alarm rate of 1e-5."""
    shares = []
    battery = run_battery({"RANDU": PRESETS["RANDU"].stream(1)}, n=2000, reps=20, progress=shares.append)
    assert battery.failures.filter("caught")["test"].to_list() == ["Serial triples"]
    assert shares[-1] == 1


@pytest.mark.parametrize("state", [0, 2**63, 2**64 - 1])
def test_a_constant_is_caught_with_finite_p_values(state):
    battery = run_battery({"stuck": Lcg(0, state, 2**64).stream(0)}, n=1000, reps=10)
    assert battery.p_values["p_value"].is_between(0, 1).sum() == 80
    assert battery.failures["caught"].sum() >= 7  # A constant ½ has no autocorrelation about ½.


@pytest.mark.parametrize("options", [{"n": 999}, {"n": 10**7}, {"reps": 0}, {"alpha": 5}, {"generators": {}}])
def test_bad_input_is_refused(options):
    with pytest.raises(StatsError):
        run_battery(**{"generators": {"PCG64": 1}} | options)
