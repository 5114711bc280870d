"""Draws set against the law that they should follow."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from stats_core.arrays import Floats, Numbers, finite_column, proper_fraction
from stats_core.errors import StatsError
from stats_core.families import Family, law_curve, law_histogram, law_range
from stats_core.frames import frame
from stats_core.sampling.table import Law, ProbabilityTable
from stats_core.tallies import CURVE, HISTOGRAM


@dataclass(frozen=True)
class Gap:
    """The largest distance between the draws' cdf and the law's, and the most that chance allows."""

    value: float
    allowed: float

    @property
    def agrees(self) -> bool:
        return self.value <= self.allowed


@dataclass(frozen=True)
class Comparison:
    bars: pl.DataFrame
    """The draws (HISTOGRAM)."""
    curve: pl.DataFrame
    """The law's density or mass (CURVE)."""
    gap: Gap


def compare(law: Law, draws: ArrayLike, *, level: float = 0.99) -> Comparison:
    """With chance at least `level`, n draws from any law have a gap within √(log(2/(1 − level))/2n)."""
    if isinstance(law, Family):
        require_resolved(law)
    x = finite_column(draws, "draws")
    distinct, counts = np.unique(x, return_counts=True)
    reached = counts.cumsum() / len(x)
    # A draw stands for everything that rounds to it, and a law may put real mass there: Beta(1, 0.05) at 1.
    over = reached - law.cdf(np.nextafter(distinct, math.inf))
    under = chance_below(law, distinct) - (reached - counts / len(x))
    allowed = math.sqrt(math.log(2 / (1 - proper_fraction(level))) / (2 * len(x)))
    gap = Gap(float(max(over.max(), under.max(), 0)), allowed)
    if isinstance(law, ProbabilityTable):
        return Comparison(_table_bars(law, x), frame(CURVE, x=law.values, y=law.chances), gap)
    return Comparison(law_histogram(law, x), law_curve(law), gap)


def require_resolved(law: Family, name: str = "law", tail: float | None = None) -> None:
    """Refuse a law whose range overflows or is one double, or which puts `tail` of its mass on an end."""
    with np.errstate(all="ignore"):
        (low, high), (start, stop) = law_range(law), law.support
        sound = math.isfinite(high - low) and (law.discrete or high - low > 1000 * np.spacing(abs(high)))
        if sound and tail:
            sound = law.quantile(tail) > start + 1e-300 and law.quantile(1 - tail) < stop
    if not sound:
        raise StatsError(f"The {name} is too narrow or too wide for doubles. Choose milder parameters.")


def chance_below(law: Law, x: ArrayLike) -> Numbers:
    """P(X < x)."""
    return law.cdf(np.nextafter(x, -math.inf))


def _table_bars(table: ProbabilityTable, draws: Floats) -> pl.DataFrame:
    x = np.array(table.values)
    half = max(0.4 * np.diff(x).min(), np.ptp(x) / 200) if len(x) > 1 else 0.4
    count = np.array([np.count_nonzero(draws == value) for value in x])
    return frame(HISTOGRAM, left=x - half, right=x + half, count=count, density=count / len(draws))
