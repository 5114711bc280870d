"""Least squares against least absolute deviations, on the same simulated points."""

import numpy as np
import polars as pl

from stats_core.arrays import whole_number
from stats_core.estimation.lines import METHODS, both_lines
from stats_core.families import Family
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.inference.draws import chunks_of
from stats_core.studies.study import RUNS


def simulate_lines(errors: Family, *, n: int, reps: int, slope: float = 1.0, rng: Rng = None) -> pl.DataFrame:
    """Both estimates of the slope from n points evenly spread over x from 0 to 1 (RUNS)."""
    n, reps, source = whole_number(n, "n", 2), whole_number(reps, "reps", most=10**7), as_source(rng)
    x = np.linspace(0, 1, n)
    noise = (errors.sample((chunk.stop - chunk.start, n), source).T for chunk in chunks_of(n, reps))
    slopes = np.hstack([both_lines(x, slope * x[:, None] + e)[1] for e in noise])
    return frame(
        RUNS,
        n=n,
        rep=np.arange(1, reps + 1).repeat(2),
        method=METHODS * reps,
        parameter="slope",
        truth=slope,
        estimate=slopes.T.ravel(),
        low=np.nan,
        high=np.nan,
        note=None,
    )


def slope_variances(errors: Family, n: int) -> dict[str, float]:
    """In that design: exact for least squares, and the large-sample value for least absolute deviations."""
    spread = n * np.linspace(0, 1, whole_number(n, "n", 2)).var()
    variances = errors.variance, 1 / (2 * errors.pdf(errors.median)) ** 2
    return {method: float(v / spread) for method, v in zip(METHODS, variances, strict=True)}
