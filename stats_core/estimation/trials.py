"""Binomial counts whose number of trials k is unknown, as well as the chance p."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.special import ndtri, xlog1py

from stats_core.arrays import Floats, Numbers, finite_column, name_rows, proper_fraction
from stats_core.errors import StatsError
from stats_core.families import Poisson
from stats_core.families.parameters import COUNT
from stats_core.families.special import log_excess
from stats_core.frames import frame

TRIALS_CURVE = pl.Schema({"trials": pl.Int64, "loglik": pl.Float64, "cut": pl.Float64, "poisson": pl.Float64})
SENSITIVITY = pl.Schema({"largest": pl.Int64, "moments": pl.Float64, "mle": pl.Int64})
MOST_COUNT = 20_000


@dataclass(frozen=True)
class Trials:
    mean: float
    variance: float
    """With divisor n."""
    largest: int
    moments: float | None
    """x̄²/(x̄ − S²), which may be below `largest`. None, as is `mle`, unless the variance is below the mean."""
    mle: int | None
    low: int
    high: int | None
    """The profile interval. None if the data set no upper limit."""
    loglik: float
    """At the maximum, or in the Poisson limit if there is none."""
    curve: pl.DataFrame
    """TRIALS_CURVE: the profile, its cut and its Poisson limit, each less `loglik`."""


def unknown_trials(values: ArrayLike, level: float = 0.95) -> Trials:
    """k by moments and by maximum likelihood. For either, p is the mean over k."""
    counts, drop = _Counts.of(values), ndtri((1 + proper_fraction(level)) / 2) ** 2 / 2
    mle = counts.mle()
    top = 0.0 if mle is None else float(counts.profile(mle))
    low = _first(lambda k: k >= (mle or math.inf) or counts.profile(k) >= top - drop, counts.largest)
    high = _first(lambda k: counts.profile(k) < top - drop, mle) - 1 if mle and top > drop else None
    last = 3 * high if high else 30 * (mle or low)
    k = np.unique([*np.geomspace(counts.largest, last, 120).round(), low, mle or low])
    curve = frame(
        TRIALS_CURVE, trials=k.astype(np.int64), loglik=counts.profile(k) - top, cut=-drop, poisson=-top
    )
    x = np.arange(len(counts.tally))
    loglik = float(counts.tally @ Poisson(counts.mean).logpdf(x)) + top
    variance = counts.mean - counts.shortfall / counts.n**2
    return Trials(counts.mean, variance, counts.largest, counts.moments(), mle, low, high, loglik, curve)


def with_largest_moved(values: ArrayLike, change: int) -> Floats:
    """The counts, sorted, with `change` added to the largest. It stops at 0."""
    x = np.sort(finite_column(values, "counts"))
    x[-1] = max(x[-1] + change, 0)
    return x


def trials_sensitivity(values: ArrayLike, changes: range = range(-3, 6)) -> pl.DataFrame:
    """Both estimates of k as the largest count alone is changed (SENSITIVITY)."""
    largest = _Counts.of(values).largest
    kept = [change for change in changes if 0 < largest + change <= MOST_COUNT]
    moved = [_Counts.of(with_largest_moved(values, change)) for change in kept]
    return frame(
        SENSITIVITY,
        largest=[largest + change for change in kept],
        moments=[counts.moments() or math.nan for counts in moved],
        mle=[counts.mle() for counts in moved],
    )


@dataclass(frozen=True)
class _Counts:
    tally: Floats
    n: int
    mean: float
    shortfall: int
    """n²(x̄ − S²), in whole numbers so that its sign is exact."""
    above: Floats
    """For each j below the largest count, how many counts exceed j."""

    @classmethod
    def of(cls, values: ArrayLike) -> "_Counts":
        x = finite_column(values, "counts")
        if (odd := np.logical_not(COUNT.contains(x)) | (x > MOST_COUNT)).any():
            raise StatsError(
                f"Counts must be whole numbers from 0 to {MOST_COUNT:,}, unlike {name_rows(odd)}."
            )
        if not x.any():
            raise StatsError("Every count is 0, which any number of trials explains. Give a count above 0.")
        whole = x.astype(np.int64)
        n, total, squares, tally = (
            len(x),
            int(whole.sum()),
            int(whole @ whole),
            np.bincount(whole).astype(np.float64),
        )
        return cls(tally, n, total / n, n * total - n * squares + total**2, n - tally.cumsum()[:-1])

    @property
    def largest(self) -> int:
        return len(self.above)

    def moments(self) -> float | None:
        return (self.n * self.mean) ** 2 / self.shortfall if self.shortfall > 0 else None

    def profile(self, k: Numbers) -> Numbers:
        """The log-likelihood at p = x̄/k, less its Poisson limit: nothing large is left to cancel."""
        falling = np.log1p(-np.arange(self.largest) / np.expand_dims(k, -1)) @ self.above
        return falling + self.n * (xlog1py(k - self.mean, -self.mean / k) + self.mean)

    def mle(self) -> int | None:
        """The better of the whole numbers on either side of the one turning point."""
        if self.shortfall <= 0:
            return None
        j = np.arange(self.largest)

        def falls(k: int) -> bool:
            with np.errstate(divide="ignore"):
                return bool(self.above @ (j / (k - j)) / k <= self.n * log_excess(np.array(-self.mean / k)))

        after = _first(falls, self.largest)
        return max(max(after - 1, self.largest), after, key=self.profile)


def _first(holds: Callable[[int], object], start: int) -> int:
    """The least k from `start` at which something holds that then goes on holding."""
    low, high = start - 1, start
    while high < 2**53 and not holds(high):
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
