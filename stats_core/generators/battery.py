"""Every test of randomness, run many times on generators side by side."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import bdtrc

from stats_core.arrays import BLOCK, blocks, proper_fraction, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.generators.randomness import TESTS
from stats_core.generators.source import Rng, as_source
from stats_core.parallel import Progress
from stats_core.simulated import Simulated

P_VALUES = pl.Schema({"generator": pl.String, "test": pl.String, "rep": pl.Int64, "p_value": pl.Float64})
FAILURES = pl.Schema(
    {
        "generator": pl.String,
        "test": pl.String,
        "failed": pl.Int64,
        "reps": pl.Int64,
        "rate": pl.Float64,
        "mcse": pl.Float64,
        "caught": pl.Boolean,
    }
)
FALSE_ALARM = 1e-5
"""The chance that one test's failures are too many for chance, when the generator is perfect."""


@dataclass(frozen=True)
class Battery:
    p_values: pl.DataFrame
    """A row for each generator, test and sample (P_VALUES)."""
    failures: pl.DataFrame
    """How often p fell below α. A generator is `caught` where that is far too often (FAILURES)."""
    overall: Mapping[str, Simulated]
    """The share of all its tests that each generator failed."""


def run_battery(
    generators: Mapping[str, Rng],
    *,
    n: int = 3000,
    reps: int = 100,
    alpha: float = 0.05,
    progress: Progress | None = None,
) -> Battery:
    """Every test in TESTS on `reps` successive samples of n numbers from each named generator."""
    n, reps = whole_number(n, "n", 1000, 10**6), whole_number(reps, "reps", 1, 10**5)
    alpha = proper_fraction(alpha, "alpha")
    if not generators:
        raise StatsError("There is no generator to test. Name at least one.")
    p = np.empty((len(generators), len(TESTS), reps))
    for i, source in enumerate(map(as_source, generators.values())):
        for block in blocks(reps, max(BLOCK // n, 1)):
            u = source.random((block.stop - block.start, n))
            p[i, :, block] = [test(u) for test in TESTS.values()]
            if progress:
                progress((i + block.stop / reps) / len(generators))
    failed = (p < alpha).sum(axis=2).ravel()
    rate = failed / reps
    failures = frame(
        FAILURES,
        generator=[name for name in generators for _ in TESTS],
        test=list(TESTS) * len(generators),
        failed=failed,
        reps=reps,
        rate=rate,
        mcse=np.sqrt(rate * (1 - rate) / reps),
        caught=bdtrc(failed - 1, reps, alpha) < FALSE_ALARM,
    )
    cell, rep = np.divmod(np.arange(p.size), reps)
    labels = {name: failures[name].gather(cell) for name in ("generator", "test")}
    overall = dict(zip(generators, map(Simulated.mean, (p < alpha).mean(axis=1)), strict=True))
    return Battery(frame(P_VALUES, **labels, rep=rep + 1, p_value=p.ravel()), failures, overall)
