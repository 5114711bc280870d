"""A distribution, and draws from it, as frames that can be drawn together."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from stats_core.arrays import Floats
from stats_core.families.family import Family
from stats_core.frames import frame
from stats_core.tallies import CURVE, histogram


def law_range(law: Family) -> tuple[float, float]:
    """Where nearly all of the law lies. A heavy tail is cut a few interquartile ranges out."""
    low, first, third, high = law.quantile([0.001, 0.25, 0.75, 0.999])
    reach = 5 * max(third - first, law.discrete)
    return float(max(low, first - reach)), float(min(high, third + reach))


def grid_over(low: float, high: float, *, discrete: bool, points: int = 200) -> Floats:
    """At most `points` evenly spaced values, whole ones for counts."""
    x = np.linspace(low, high, points)
    return np.unique(x.round()) if discrete else x


def edges_over(low: float, high: float, *, discrete: bool, bins: int = 40) -> Floats:
    """Equal bins. For counts each holds the same number of whole values."""
    if not discrete:
        return np.linspace(low, high, bins + 1)
    width = np.ceil((high - low + 1) / bins)
    return np.arange(np.floor(low), high + width + 0.5, width) - 0.5


def law_curve(
    law: Family, span: tuple[float, float] | None = None, *, cumulative: bool = False
) -> pl.DataFrame:
    """The density or mass, or the cdf, over `span` (CURVE). An infinite peak is left out."""
    x = grid_over(*(span or law_range(law)), discrete=law.discrete)
    y = law.cdf(x) if cumulative else law.pdf(x)
    kept = np.isfinite(y)
    if not (cumulative or law.discrete):  # Just short of a pole, one point would flatten all the others.
        kept[[0, -1]] &= ~(y[[0, -1]] > 3 * y[1:-1].max())
    return frame(CURVE, x=x[kept], y=y[kept])


def law_histogram(law: Family, draws: ArrayLike, bins: int = 40) -> pl.DataFrame:
    """The draws in bins that suit the law and match `law_curve(law)` (HISTOGRAM)."""
    return histogram(draws, edges_over(*law_range(law), discrete=law.discrete, bins=bins))
