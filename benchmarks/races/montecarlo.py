"""Metropolis chains against emcee."""

from collections.abc import Iterator

import emcee
import numpy as np

from benchmarks.harness import Race
from stats_core.arrays import Floats
from stats_core.montecarlo import metropolis

STARTS = np.random.default_rng(1).standard_normal((1000, 2))
STEPS, STEP_SIZE = 1000, 1.5


def banana(x: Floats, y: Floats) -> Floats:
    return -(x**2 + (y - x**2 / 2) ** 2) / 2


def with_emcee() -> object:
    def walk(points: Floats, random: np.random.RandomState) -> tuple[Floats, Floats]:
        return points + STEP_SIZE * random.standard_normal(points.shape), np.zeros(len(points))

    moves = emcee.moves.MHMove(walk)
    sampler = emcee.EnsembleSampler(*STARTS.shape, lambda p: banana(*p.T), moves=moves, vectorize=True)
    return sampler.run_mcmc(STARTS, STEPS)


def races() -> Iterator[Race]:
    yield Race(
        "Metropolis, 1,000 chains x 1,000 steps",
        lambda: metropolis(banana, STARTS, STEPS, STEP_SIZE, rng=1),
        "emcee, vectorised",
        with_emcee,
        target=5,
    )
