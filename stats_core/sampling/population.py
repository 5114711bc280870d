"""A finite population, and the exact error of a simple random sample from it."""

import math
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy.special import gammaln, ndtri

from stats_core.arrays import Bools, Floats, Numbers, finite_column, proper_fraction, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.tallies import checkpoints

MARGINS = pl.Schema({"n": pl.Int64, "with_replacement": pl.Float64, "without_replacement": pl.Float64})
MOST_UNITS = 10**7
MOST_STRATA = 100
_LAYERS = 20


class Population:
    """Every unit's value, in the order of the list. True and False stand for a share.

    `strata` gives each unit a label. Units with no label form a stratum of their own.
    """

    def __init__(self, values: ArrayLike, strata: Iterable[object] | None = None) -> None:
        self.is_share = isinstance(values, np.ndarray) and values.dtype == bool and values.ndim == 1
        self.values: Floats | Bools = np.asarray(values) if self.is_share else finite_column(values)
        self.size = whole_number(len(self.values), "The size of a population", least=2, most=MOST_UNITS)
        if not self.is_share and np.abs(self.values).max() > 1e60:
            raise StatsError("Values above 1e60 overflow in the errors of a survey. Use larger units.")
        self.strata = None if strata is None else _grouped(self.values, strata)

    @cached_property
    def mean(self) -> float:
        return float(np.count_nonzero(self.values) / self.size if self.is_share else self.values.mean())

    @cached_property
    def variance(self) -> float:
        """σ², with divisor N."""
        return variance_of(self.values)

    def standard_error(self, n: int, *, replace: bool = False) -> float:
        """Of the mean of n random units: σ/√n, times √((N − n)/(N − 1)) without replacement."""
        n = whole_number(n, "The sample size n", most=None if replace else self.size)
        return math.sqrt(variance_of_mean(self.variance, n, math.inf if replace else self.size))

    def sample_size(self, margin: float, *, level: float = 0.95, replace: bool = False) -> int:
        """The least n for which z standard errors are at most `margin`."""
        if not 0 < margin < math.inf or math.sqrt(self.variance) > 1e9 * margin:
            raise StatsError("The margin must be positive, and at least 1e-9 standard deviations. Widen it.")
        n = (_z(level) * math.sqrt(self.variance) / margin) ** 2
        return max(1, math.ceil(n) if replace else min(math.ceil(n / (1 + (n - 1) / self.size)), self.size))

    def chance_within(self, n: int, margin: float) -> float | None:
        """That a share among n different units is within `margin` of the truth. None unless it is a share."""
        n = whole_number(n, "The sample size n", most=self.size)
        if not self.is_share:
            return None
        white, reach = round(self.mean * self.size), n * min(margin, 1) + 1
        k = np.arange(max(int(n * self.mean - reach), 0), min(n * self.mean + reach, n) + 0.5)
        k = k[is_within(k / n - self.mean, margin)]
        ways = _log_choose(white, k) + _log_choose(self.size - white, n - k)
        return min(float(np.exp(ways - _log_choose(self.size, n)).sum()), 1.0)

    def exact_sample_size(self, margin: float, *, level: float = 0.95) -> int | None:
        """For a share: the first n from `sample_size` on whose `chance_within` reaches the level."""
        sizes = range(self.sample_size(margin, level=level), self.size + 1) if self.is_share else ()
        return next(
            (n for n in sizes if n == self.size or (self.chance_within(n, margin) or 0) >= level), None
        )

    def margins(self, most: int, *, level: float = 0.95) -> pl.DataFrame:
        """z standard errors against n, up to `most`. Without replacement it is null past N (MARGINS)."""
        n = checkpoints(whole_number(most, "most", most=10**15))
        n = np.union1d(n, [min(self.size, most)])
        replaced, kept = (
            _z(level) * np.sqrt(np.where(n <= size, variance_of_mean(self.variance, n, size), np.nan))
            for size in (math.inf, self.size)
        )
        return frame(MARGINS, n=n, with_replacement=replaced, without_replacement=kept)


def _grouped(values: Floats | Bools, strata: Iterable[object]) -> list[Numbers]:
    labels = pl.Series(strata, strict=False)
    if len(labels) != len(values):
        raise StatsError(f"There are {len(values):,} values and {len(labels):,} strata. Give one for each.")
    if (count := labels.n_unique()) > MOST_STRATA:
        raise StatsError(
            f"That makes {count:,} strata, and {MOST_STRATA} is the most. Choose broader groups."
        )
    parts = pl.DataFrame({"label": labels, "value": values}).partition_by("label")
    return [part["value"].to_numpy() for part in parts]


def is_within(errors: Numbers, margin: float) -> Bools:
    """The margin itself counts, however 0.33 − 0.3 rounds."""
    return np.asarray(np.abs(errors) <= margin * (1 + 1e-12))


def variance_of(values: Floats | Bools) -> float:
    if values.dtype == bool:
        p = np.count_nonzero(values) / len(values)
        return float(p * (1 - p))
    return float((values - values[0]).var())  # The shift makes a constant column's exactly 0.


def variance_of_mean(variance: float, n: Numbers, size: float) -> Numbers:
    """σ²/n · (N − n)/(N − 1). An infinite size stands for sampling with replacement."""
    return variance / n * (1 - (n - 1) / (size - 1))


def estimated_error(sample: ArrayLike, size: float = math.inf) -> Numbers:
    """√((1 − n/N) s²/n), along the last axis. Its square is unbiased for a simple random sample."""
    x = np.atleast_1d(np.asarray(sample, dtype=np.float64))
    if not 2 <= (n := x.shape[-1]) <= size:
        raise StatsError(f"An error needs from 2 units to the whole population, but the sample has {n:,}.")
    return np.sqrt((1 - n / size) * x.var(axis=-1, ddof=1) / n)


def seed_sack(size: int = 2_000_000, share: float = 0.3, settling: float = 0.8) -> Population:
    """Seeds listed from the top of a sack down, of which round(share·size) flower white (True).

    The white share falls evenly through 20 layers: not at all at `settling` 0, and as steeply as it can at 1.
    """
    size = whole_number(size, "The number of seeds", least=_LAYERS, most=MOST_UNITS)
    if size % _LAYERS or not (0 <= share <= 1 and 0 <= settling <= 1):
        raise StatsError(f"Give a multiple of {_LAYERS} seeds, and a share and a settling from 0 to 1.")
    shares = share + settling * min(share, 1 - share) * np.linspace(1, -1, _LAYERS)
    white = np.diff((shares.cumsum() * (size // _LAYERS)).round(), prepend=0).astype(np.int32)
    return Population((_ranks(size) < white[:, None]).ravel())


@lru_cache(maxsize=4)
def _ranks(size: int) -> NDArray[np.int32]:
    """A fixed shuffle of each layer: the sack is an example, the same for every survey of it."""
    ordered = np.tile(np.arange(size // _LAYERS, dtype=np.int32), (_LAYERS, 1))
    return np.random.default_rng(0).permuted(ordered, axis=1)


def _log_choose(n: int, k: Numbers) -> Numbers:
    return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)


def _z(level: float) -> float:
    return float(ndtri((1 + proper_fraction(level)) / 2))
