"""Successive numbers as points, and a rare event that the gaps between the points distort."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import bdtr, bdtrc

from stats_core.arrays import blocks, proper_fraction, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.generators.lcg import Lcg
from stats_core.generators.source import Rng, as_source
from stats_core.simulated import Simulated
from stats_core.tallies import running_mean

TRIPLES = pl.Schema({"u1": pl.Float64, "u2": pl.Float64, "u3": pl.Float64})
SPECTRAL = pl.Schema(
    {
        "generator": pl.String,
        "t": pl.Int64,
        "nu_squared": pl.String,  # It can exceed 2⁶⁴.
        "spacing": pl.Float64,
        "planes": pl.Int64,
        "merit": pl.Float64,
        "score": pl.Float64,
    }
)
MOST_TUPLES = 10**7


def triples(n: int, *, below: float = 1.0, rng: Rng = None) -> pl.DataFrame:
    """Of the first n runs of three successive numbers, those that start under `below` (TRIPLES)."""
    if not 0 < below <= 1:
        raise StatsError(f"below must be above 0 and at most 1, not {below!r}.")
    u = as_source(rng).random(whole_number(n, "n", 1, MOST_TUPLES) + 2)
    kept = np.flatnonzero(u[:-2] < below)
    return frame(TRIPLES, u1=u[kept], u2=u[kept + 1], u3=u[kept + 2])


def spectral_table(generators: Mapping[str, Lcg]) -> pl.DataFrame:
    """The spectral test of each named generator in 2 to 8 dimensions (SPECTRAL)."""
    tests = [lcg.spectral(t) for lcg in generators.values() for t in range(2, 9)]
    return frame(
        SPECTRAL,
        generator=[name for name in generators for _ in range(2, 9)],
        t=[test.t for test in tests],
        nu_squared=[str(test.nu_squared) for test in tests],
        spacing=[test.spacing for test in tests],
        planes=[test.planes for test in tests],
        merit=[test.merit for test in tests],
        score=[test.score for test in tests],
    )


@dataclass(frozen=True)
class JointFailure:
    """The simulated chance that independent parts all fail, beside the exact one."""

    estimate: Simulated
    exact: float
    p_value: float
    """Twice the smaller binomial tail of the count, were the generator perfect."""
    running: pl.DataFrame
    """The estimate as the trials accumulate (RUNNING_MEAN)."""


def joint_failure(p: float, *, parts: int, n: int, rng: Rng = None) -> JointFailure:
    """n trials, in which a part fails if its own uniform is below p. All fail with chance p^parts."""
    p, parts = proper_fraction(p, "p"), whole_number(parts, "parts", 1, 100)
    n, source = whole_number(n, "n", 2, MOST_TUPLES), as_source(rng)
    all_fail = np.ones(n, dtype=np.bool_)
    for block in blocks(n):
        for fails in (source.random((block.stop - block.start, parts)) < p).T:
            all_fail[block] &= fails
    count, exact = int(np.count_nonzero(all_fail)), p**parts
    p_value = min(2 * float(min(bdtr(count, n, exact), bdtrc(count - 1, n, exact))), 1.0)
    return JointFailure(Simulated.share(count, n), exact, p_value, running_mean(all_fail, first=n // 10 + 2))
