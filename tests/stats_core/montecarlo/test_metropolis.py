"""A bound of 5 standard errors gives a false alarm once in a million."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import signal, stats

from stats_core import Simulated, StatsError
from stats_core.generators import PRESETS
from stats_core.montecarlo import (
    Target,
    autocorrelation,
    chain_mean,
    diagnose,
    effective_size,
    metropolis,
    r_hat,
    steps_of,
)
from stats_core.montecarlo.chains import STEPS
from stats_core.montecarlo.diagnostics import AUTOCORRELATION, TRACE
from stats_core.montecarlo.target import SURFACE

BELL, HUMPS = "exp(-x^2/2)", "exp(-(x-8)^2/2) + exp(-(x+8)^2/2)"
BANANA = "exp(-x^2/2 - (y - x^2/2)^2/2)"


def bell(*x):
    return -sum(each**2 for each in x) / 2


def run(text, chains, step_size, rng, **options):
    target = Target(text)
    return diagnose(metropolis(target.log, target.starts(chains), 2000, step_size, rng=rng), **options)


@pytest.mark.parametrize(
    ("step_size", "rate"), [(0.5, 0.8440417392452614), (1, 0.7048327646991335), (2.4, 0.442284123247391)]
)
def test_acceptance_on_the_normal(step_size, rate, rng):
    assert Target(BELL).acceptance(step_size) == pytest.approx(rate, abs=5e-4)
    chains = metropolis(bell, rng.standard_normal(1000), 200, step_size, rng=rng)
    assert abs(Simulated.mean(chains.accepted.mean(axis=0)).errors_from(rate)) < 5


@given(st.sampled_from([1, 3, 16, 17]), st.integers(1, 3), st.integers(1, 40), st.integers(0, 99))
def test_both_fast_paths_take_the_textbook_steps(count, dimension, steps, seed):
    chains = metropolis(bell, np.ones((count, dimension)), steps, 1.5, rng=seed)
    for chain in (0, count - 1):
        x = np.ones(dimension)
        for step in range(steps):
            proposal = x + chains.jumps[step, :, chain]
            move = chains.uniforms[step, chain] < math.exp(bell(*proposal) - bell(*x))
            x = proposal if move else x
            assert chains.accepted[step, chain] == move
            np.testing.assert_allclose(chains.path[step + 1, :, chain], x, atol=1e-12)


@pytest.mark.parametrize("source", [1, PRESETS["MMIX"].stream(1)], ids=["PCG64", "MMIX"])
def test_chains_reach_a_bounded_law_by_normal_jumps(source):
    """Each Kolmogorov-Smirnov test gives a false alarm once in a million."""
    chains = metropolis(Target("x^2 e^-x (x > 0)").log, np.ones(3000), 150, 3, rng=source)
    assert stats.kstest(chains.path[-1, 0], stats.gamma(3).cdf).pvalue > 1e-6
    assert stats.kstest(chains.jumps[::5].ravel(), stats.norm(0, 3).cdf).pvalue > 1e-6
    assert stats.kstest(chains.path[2, 0], stats.gamma(3).cdf).pvalue < 1e-6, "two steps are too few"


@pytest.mark.parametrize(("step_size", "count"), [(2.4, 4), (0.5, 4), (2.4, 1)])
def test_error_bars_cover_and_the_naive_one_does_not(step_size, count, rng, covers):
    chains = metropolis(bell, np.tile(np.linspace(-2.3, 2.3, count), 400), 1000, step_size, rng=rng)
    draws, moves = (np.split(each, 400, axis=1) for each in (chains.path[101:, 0], chains.accepted[100:]))
    rate = 2 / math.pi * math.atan(2 / step_size)
    assert covers([abs(chain_mean(x).errors_from(0)) < 1.96 for x in draws])
    assert covers([abs(chain_mean(x).errors_from(rate)) < 1.96 for x in moves])
    assert not covers([abs(Simulated.mean(x).errors_from(0)) < 1.96 for x in draws])


def test_the_acceptance_rate_covers_when_chains_mix_slowly(rng, covers):
    chains = metropolis(bell, np.tile(np.linspace(-2.3, 2.3, 4), 200), 1000, 0.1, rng=rng)
    parts = zip(*(np.split(array, 200, axis=-1) for array in vars(chains).values()), strict=True)
    runs, rate = [type(chains)(*part) for part in parts], 2 / math.pi * math.atan(20)
    assert covers([abs(diagnose(run).acceptance.errors_from(rate)) < 1.96 for run in runs])
    assert not covers([abs(chain_mean(run.accepted[100:]).errors_from(rate)) < 1.96 for run in runs])


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("exp(-x^2) + exp(-(x - 1000)^2)", 500),
        ("exp(-x^2) + 1000 exp(-1e6 (x - 3)^2)", 1.5),
        ("100 < x < 100.01", 100.005),
        ("exp(-x^2 - y^2) + exp(-(x - 100)^2 - (y - 40)^2)", 50),
    ],
)
def test_a_target_finds_its_narrow_and_distant_humps(text, mean):
    assert Target(text).mean() == pytest.approx(mean, rel=1e-5)


@pytest.mark.parametrize("phi", [-0.3, 0, 0.8])
def test_an_autoregression(phi, rng):
    """Its correlations are φ^k. The tolerances are over 5 standard errors."""
    draws = signal.lfilter([1], [1, -phi], rng.standard_normal((50_000, 4)), axis=0)
    np.testing.assert_allclose(autocorrelation(draws)[:6], phi ** np.arange(6.0), atol=0.025)
    assert effective_size(draws) == pytest.approx(draws.size * (1 - phi) / (1 + phi), rel=0.15)


@pytest.mark.parametrize(("shift", "scale"), [(0, 1), (2, 1), (0, 4)])
def test_r_hat_against_its_definition(shift, scale, rng):
    def classic(x):
        z = stats.norm.ppf((stats.rankdata(x).reshape(x.shape) - 3 / 8) / (x.size + 1 / 4))
        n, within = len(z), z.var(axis=0, ddof=1).mean()
        return math.sqrt(((n - 1) / n * within + z.mean(axis=0).var(ddof=1)) / within)

    draws = (rng.standard_normal((1000, 2)) * [1, scale] + [0, shift]).round(1)
    halves = np.hstack(np.split(draws, 2))
    assert r_hat(draws) == pytest.approx(max(classic(halves), classic(abs(halves - np.median(halves)))))
    assert (r_hat(draws) > 1.05) == ((shift, scale) != (0, 1))


def test_two_humps_fool_one_chain_but_not_four(rng):
    one, four = run(HUMPS, 1, 2.0, rng), run(HUMPS, 4, 2.0, rng)
    assert one.doubt is None and abs(one.mean.errors_from(0)) > 50
    assert "R-hat" in four.doubt and four.ess < 10


def test_two_dimensions(rng):
    found, target = run(BANANA, 4, 1.8, rng, coordinate=1), Target(BANANA)
    assert abs(found.mean.errors_from(0.5)) < 5
    assert abs(found.acceptance.errors_from(target.acceptance(1.8))) < 5
    assert (found.trace.schema, found.autocorrelation.schema) == (TRACE, AUTOCORRELATION)
    assert target.surface().schema == SURFACE and found.trace.height < 2100


@pytest.mark.parametrize(
    ("text", "law"),
    [
        ("exp(-(x - 1000)^2/2)", stats.norm(1000)),
        ("exp(-x^2/2e-8)", stats.norm(0, 1e-4)),
        ("x^2 e^-x (x > 0)", stats.gamma(3)),
        ("x(1 - x)", stats.beta(2, 2)),
        ("(1 + x^2/3)^-2", stats.t(3)),
        (BANANA, stats.norm()),
    ],
)
def test_a_target_is_found_wherever_it_lies(text, law):
    target = Target(text)
    assert target.mean() == pytest.approx(law.mean(), abs=1e-3 * law.std()) and target.has_moment(2)
    x, y = target.curve().to_numpy().T
    np.testing.assert_allclose(y, law.pdf(x), atol=5e-3 * y.max())


def test_missing_moments():
    assert Target("1/(1 + x^2)").mean() is None
    two_degrees = Target("(1 + x^2/2)^-1.5")
    assert two_degrees.has_moment(1) and not two_degrees.has_moment(2)


def test_each_listed_decision_follows_from_its_numbers(rng):
    steps = steps_of(metropolis(bell, [0], 100, 2, rng=rng), bell)
    assert steps.schema == STEPS and steps["y"].is_null().all()
    assert (steps["accepted"] == (steps["uniform"] < steps["ratio"])).all()
    np.testing.assert_allclose(
        steps["ratio"], stats.norm.pdf(steps["proposed_x"]) / stats.norm.pdf(steps["x"])
    )


def test_a_stuck_source_is_doubted(stuck):
    assert run(BELL, 2, 1, stuck).doubt


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Target("1"), "infinite"),
        (lambda: Target("1/(1 + |x|)"), "infinite"),
        (lambda: Target("exp(-y^2)"), "infinite"),
        (lambda: Target("-1 - x^2"), "nowhere positive"),
        (lambda: metropolis(Target("x(1 - x)").log, [0.5, 2], 10), "Chain 2 starts"),
        (lambda: metropolis(bell, [], 10), "finite numbers"),
        (lambda: metropolis(bell, [0], 10, 0), "step size"),
        (lambda: metropolis(bell, [0], 10**9), "whole number"),
        (lambda: diagnose(metropolis(bell, [0], 5)), "at least 8"),
    ],
)
def test_refusals(attempt, cause):
    with pytest.raises(StatsError, match=cause):
        attempt()
