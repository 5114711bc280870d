"""What outliers do to the extremes, the mean and the median."""

import math
from collections.abc import Callable

import numpy as np
import polars as pl

from stats_core.arrays import Floats, Numbers, whole_number
from stats_core.errors import StatsError
from stats_core.families import Family, Sample
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.inference.draws import chunks_of
from stats_core.inference.estimators import TRIMMED, mean, median, trimmed_mean
from stats_core.parallel import Progress
from stats_core.studies.averages import centre_and_spread
from stats_core.tallies import checkpoints

STATISTICS: dict[str, Callable[[Sample], Numbers]] = {
    "Mean": mean,
    "Median": median,
    "Trimmed mean": trimmed_mean,
    "Maximum": Sample.greatest,
    "Minimum": Sample.least,
}
SHIFTS = pl.Schema(
    {"n": pl.Int64, "statistic": pl.String} | dict.fromkeys(["shift", "mcse", "exact"], pl.Float64)
)
INFLUENCE = pl.Schema(
    {"outlier": pl.Float64, "statistic": pl.String, "value": pl.Float64, "clean": pl.Float64}
)


def outlier_at(law: Family, distance: float) -> float:
    """The value that many spreads above the law's centre, as `centre_and_spread` measures them."""
    if not math.isfinite(distance):
        raise StatsError(f"The distance must be a finite number, not {distance!r}.")
    centre, spread = centre_and_spread(law)
    return centre + distance * spread


@np.errstate(all="ignore")
def outlier_shifts(
    law: Family, distance: float, *, n: int, reps: int, rng: Rng = None, progress: Progress | None = None
) -> pl.DataFrame:
    """How far, on average, each statistic moves when an outlier replaces one of 5, …, n values (SHIFTS)."""
    outlier, source = outlier_at(law, distance), as_source(rng)
    sizes = checkpoints(whole_number(n, "n", least=5), 8, first=5)
    parts = chunks_of(n, whole_number(reps, "reps", 2, 10**5))
    shifts = np.empty((len(sizes), len(STATISTICS), reps))
    for part in parts:
        clean = law.sample((part.stop - part.start, n), source)
        spoilt = clean.copy()
        spoilt[:, 0] = outlier
        for i, size in enumerate(sizes):
            shifts[i, :, part] = _statistics(spoilt[:, :size].T) - _statistics(clean[:, :size].T)
        if progress:
            progress(part.stop / reps)
    exact = np.full(shifts.shape[:2], np.nan)
    exact[:, 0] = (outlier - law.expectation) / sizes if np.isfinite(law.expectation) else np.nan
    return frame(
        SHIFTS,
        n=sizes.repeat(len(STATISTICS)),
        statistic=list(STATISTICS) * len(sizes),
        shift=shifts.mean(-1).ravel(),
        mcse=shifts.std(-1, ddof=1).ravel() / math.sqrt(reps),
        exact=exact.ravel(),
    )


@np.errstate(all="ignore")
def influence(law: Family, distance: float, *, n: int, outliers: int = 1, rng: Rng = None) -> pl.DataFrame:
    """Each statistic of one sample, as some values move together from −distance to distance (INFLUENCE)."""
    clean = law.sample((whole_number(n, "n", most=10**5), 1), rng)
    places = np.linspace(outlier_at(law, -distance), outlier_at(law, distance), 101)
    spoilt = np.where(np.arange(n)[:, None] < whole_number(outliers, "outliers", most=n), places, clean)
    return frame(
        INFLUENCE,
        outlier=places.repeat(len(STATISTICS)),
        statistic=list(STATISTICS) * len(places),
        value=_statistics(spoilt).T.ravel(),
        clean=np.tile(_statistics(clean)[:, 0], len(places)),
    )


def broken_by(outliers: int, n: int) -> list[str]:
    """The statistics that so many bad values among n can carry any distance."""
    withstood = {"Median": (n - 1) // 2, "Trimmed mean": math.floor(TRIMMED * n)}
    return [name for name in STATISTICS if outliers > withstood.get(name, 0)]


def _statistics(x: Floats) -> Floats:
    ordered = Sample(x).sorted()
    return np.array([statistic(ordered) for statistic in STATISTICS.values()])
