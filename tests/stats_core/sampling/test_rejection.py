"""Rejection sampling. Each statistical check has a false-alarm rate of 1e-6 or less."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from stats_core import StatsError
from stats_core.families import (
    FAMILIES,
    Beta,
    Cauchy,
    Exponential,
    Gamma,
    Laplace,
    Logistic,
    Lognormal,
    Normal,
    Pareto,
    Poisson,
    StudentT,
    Uniform,
    typed_law,
)
from stats_core.generators import PRESETS, Lcg
from stats_core.sampling import Envelope
from stats_core.sampling.rejection import CURVES, INTERVALS, POINTS

ALARM = 1e-6
NORMAL, FLAT = Normal(0, 1), Uniform(0, 1)
CONTINUOUS = [family.example() for family in FAMILIES if not family.discrete]


@pytest.mark.parametrize(
    ("target", "proposal", "c"),
    [
        (NORMAL, Cauchy(0, 1), 1.520346901066281),
        (NORMAL, Cauchy(0, 2), 2.5066282746310007),
        (NORMAL, Laplace(0, 1), 1.315489246958914),
        (NORMAL, Laplace(0, 2), 1.808243311599342),
        (typed_law("exp(-x^2/2)", 0), Exponential(1), 1.315489246958914),
        (Beta(2, 2), FLAT, 1.5),
        (Beta(2, 4), FLAT, 2.109375),
        (Beta(2, 5), FLAT, 2.4576),
        (Beta(2.7, 6.3), FLAT, 2.669744011149208),
        (Gamma(1.5, 1), Exponential(1 / 1.5), 1.2573167664342257),
        (Gamma(3, 1), Exponential(1 / 3), 1.8270263236942714),
        (Beta(3, 1), FLAT, 3),  # At an end.
        (Cauchy(0, 3), Cauchy(0, 1), 3),  # Reached only in the limit.
        (Logistic(0, 1), Laplace(0, 1), 2),
        (NORMAL, NORMAL, 1),
        (Normal(1e6, 1e-3), Cauchy(1e6, 1e-3), 1.520346901066281),
        (NORMAL, Normal(1, 1.01), 1.01 * math.exp(0.5 / (1.01**2 - 1))),  # At x = −50.
        (typed_law("where(x < 0.3, x, 0.1)", 0, 1), FLAT, 0.3 / 0.115),  # At a jump.
    ],
)
def test_the_best_constant(target, proposal, c):
    assert Envelope(target, proposal).best == pytest.approx(c, rel=1e-7)


@given(st.floats(1.01, 500), st.floats(1.01, 500))
def test_a_beta_needs_its_density_at_the_mode(a, b):
    assert Envelope(Beta(a, b), FLAT).best == pytest.approx(stats.beta.pdf((a - 1) / (a + b - 2), a, b))


@pytest.mark.parametrize(
    ("target", "proposal", "reason"),
    [
        (Beta(0.6, 0.6), FLAT, "near x = 0"),
        (Beta(2, 0.99), FLAT, "near x = 1"),
        (Cauchy(0, 1), NORMAL, "tail"),
        (NORMAL, Normal(0, 0.999), "tail"),
        (NORMAL, Normal(0.01, 1), "left tail"),
        (Gamma(1.1, 1), Exponential(1), "right tail"),
        (StudentT(3, 0, 1), StudentT(3.1, 0, 1), "tail"),
        (Lognormal(0, 0.1), Exponential(0.1), "right tail"),
        (Exponential(1), Gamma(2, 0.5), "near x = 0"),
        (NORMAL, Exponential(1), "never gives"),
        (NORMAL, Uniform(-50, 50), "never gives|tail"),
        (Exponential(1), Pareto(1, 1), "never gives"),
        (FLAT, typed_law("(x - 0.3)^2", 0, 1), "near x = 0.3"),
    ],
)
def test_no_constant_exists(target, proposal, reason):
    envelope = Envelope(target, proposal)
    assert envelope.best is None
    with pytest.raises(StatsError, match=reason):
        envelope.sample(10, c=10, rng=1)


def test_a_low_envelope_is_refused_and_its_law_is_known():
    envelope = Envelope(Beta(2, 4), FLAT)
    with pytest.raises(StatsError, match=r"2\.109375"):
        envelope.sample(10, c=1.5, rng=1)
    trial = envelope.trial(100_000, 1.5, rng=1)
    assert (trial.points.schema, trial.curves.schema, trial.violations.schema) == (POINTS, CURVES, INTERVALS)
    assert trial.violations.rows() == [pytest.approx((0.104406842869, 0.44945744313), rel=1e-10)]
    assert trial.sampled_mean == pytest.approx(0.34410671064, rel=1e-9)
    area = integrate.quad(lambda x: min(20 * x * (1 - x) ** 3, 1.5), 0, 1, points=[0.1044068, 0.4494574])[0]
    assert trial.exact_acceptance == pytest.approx(area / 1.5)
    assert stats.ttest_1samp(trial.draws, trial.sampled_mean).pvalue > ALARM
    assert stats.ttest_1samp(trial.draws, 1 / 3).pvalue < ALARM
    assert envelope.trial(10, envelope.best, rng=1).exact_acceptance == pytest.approx(0.474074074074)
    assert envelope.trial(10, envelope.best * (1 - 1e-8), rng=1).violations.height == 1


@pytest.mark.parametrize("target", CONTINUOUS, ids=repr)
def test_every_pair_accepts_as_often_as_it_should(target):
    for proposal in CONTINUOUS:
        envelope = Envelope(target, proposal)
        trial = envelope.trial(4000, min(envelope.best or 2, 20), rng=1)
        assert stats.binomtest(len(trial.draws), 4000, min(trial.exact_acceptance, 1)).pvalue > ALARM / 13
        assert envelope.best or trial.violations.height
        x = target.sample(1000, 2)
        assert (target.pdf(x) <= (1 + 1e-9) * (envelope.best or 0) * proposal.pdf(x)).all() or envelope.reason


def test_the_draws_follow_the_target():
    for rng in (1, PRESETS["MMIX"].stream(1)):
        draws = Envelope(NORMAL, Cauchy(0, 1)).sample(30_000, rng=rng)
        assert len(draws) == 30_000
        assert stats.kstest(draws, "norm", method="asymp").pvalue > ALARM


def test_the_error_of_the_acceptance_covers():
    envelope, rng = Envelope(Beta(2, 2), FLAT), np.random.default_rng(1)
    errors = [envelope.trial(1000, 1.5, rng=rng).acceptance.errors_from(2 / 3) for _ in range(300)]
    assert stats.binomtest(int((np.abs(errors) < 1).sum()), 300, 0.683).pvalue > ALARM


def test_a_stuck_source_ends_in_a_refusal():
    with pytest.raises(StatsError, match="too few"):
        Envelope(Beta(5, 5), FLAT).sample(1000, rng=Lcg(a=0, c=0, m=2**31).stream(1))


def test_a_proposal_that_misses_the_target_accepts_nothing():
    trial = Envelope(Beta(2, 2), Uniform(2, 3)).trial(100, 2, rng=1)
    assert (trial.bars, trial.given, trial.sampled_mean, trial.exact_acceptance) == (None, None, None, 0)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Envelope(Poisson(2), NORMAL),
        lambda: Envelope(Exponential(1), Gamma(0.001, 1)),
        lambda: Envelope(Normal(1, 1e-300), NORMAL),
        lambda: Envelope(Normal(np.zeros(2), 1), NORMAL),
        lambda: Envelope(NORMAL, NORMAL).trial(10, 0),
        lambda: Envelope(NORMAL, NORMAL).sample(10, c=math.nan),
        lambda: Envelope(NORMAL, Normal(1, 1.01)).sample(1000),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(StatsError):
        call()


def test_a_needle_of_little_mass_sets_the_constant():
    needle = typed_law("exp(-x^2/2) + exp(-1e8 (x - 3.3)^2)")
    height = (1 + math.exp(-(3.3**2) / 2)) / (math.sqrt(2 * math.pi) + 1e-4 * math.sqrt(math.pi))
    assert Envelope(needle, Cauchy(0, 1)).best == pytest.approx(height * math.pi * (1 + 3.3**2), rel=1e-6)
