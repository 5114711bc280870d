"""Many draws reduced to the few rows that a chart needs."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.special import ndtri

from stats_core.arrays import Floats, Ints, Numbers, proper_fraction
from stats_core.frames import frame

RUNNING_MEAN = pl.Schema(
    {"n": pl.Int64, "estimate": pl.Float64, "mcse": pl.Float64, "low": pl.Float64, "high": pl.Float64}
)
HISTOGRAM = pl.Schema({"left": pl.Float64, "right": pl.Float64, "count": pl.Int64, "density": pl.Float64})
CURVE = pl.Schema({"x": pl.Float64, "y": pl.Float64})


def checkpoints(n: int, points: int = 200, first: int = 1) -> Ints:
    """At most `points` whole numbers from `first` to n, evenly spread on a log axis."""
    return np.unique(np.geomspace(min(first, n), n, points).round().astype(np.int64))


class Spread(NamedTuple):
    """The exact standard deviation and skewness of one draw."""

    sd: float = 0.0
    skewness: float = 0.0

    def least_mcse(self, n: Numbers) -> Numbers:
        """σ/√n for under 25 × skewness² draws (Cochran's rule), whose own spread falls short. Else 0."""
        return np.where(n < 25 * self.skewness * self.skewness, self.sd / np.sqrt(n), 0)


def running_mean(
    draws: ArrayLike, *, level: float = 0.95, first: int = 10, spread: Spread | None = None
) -> pl.DataFrame:
    """The mean of the first n draws with its normal error band, from n = `first` on (RUNNING_MEAN)."""
    x = np.asarray(draws, dtype=np.float64)
    n = checkpoints(len(x), first=first)
    centre = x[: n[0]].mean()  # Sums of squares about it do not cancel.
    d, starts = x - centre, np.r_[0, n[:-1]]
    with np.errstate(all="ignore"):
        shift = np.add.reduceat(d, starts).cumsum() / n
        squares = np.add.reduceat(d * d, starts).cumsum() / n
        mcse = np.sqrt(np.maximum(squares - shift**2, 0) / (n - 1))
        mcse = np.maximum(mcse, spread.least_mcse(n)) if spread else mcse
        mean, margin = centre + shift, ndtri((1 + proper_fraction(level)) / 2) * mcse
        return frame(RUNNING_MEAN, n=n, estimate=mean, mcse=mcse, low=mean - margin, high=mean + margin)


def bulk_histogram(draws: ArrayLike, bins: int = 40) -> pl.DataFrame:
    """Equal bins over the middle 99% of the finite draws, which no stray one can squash (HISTOGRAM)."""
    x = np.asarray(draws, dtype=np.float64)
    finite = x[np.isfinite(x)]
    low, high = np.quantile(finite, [0.005, 0.995], method="nearest") if finite.size else (0, 0)
    margin = 0 if high - low > 1e-12 * abs(high) else abs(high) / 100 or 0.5
    return histogram(x, np.linspace(low - margin, high + margin, bins + 1))


def histogram(draws: ArrayLike, edges: Floats | int = 40, *, counts: Floats | None = None) -> pl.DataFrame:
    """Counts between `edges`, or in that many equal bins (HISTOGRAM).

    Densities are shares of all the draws, those outside the edges included, so they match the law's.
    """
    x = np.asarray(draws, dtype=np.float64).ravel()
    count, cuts = np.histogram(x, edges, weights=counts)
    total = x.size if counts is None else counts.sum()
    density = count / (total * np.diff(cuts))
    return frame(HISTOGRAM, left=cuts[:-1], right=cuts[1:], count=count.astype(np.int64), density=density)
