"""U[θ − ½, θ + ½]: an interval of maxima, and a range that says how good their midpoint is."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.special import betainc, betaincinv

from stats_core.arrays import Floats, Numbers, blocks, finite_column, proper_fraction, whole_number
from stats_core.errors import StatsError
from stats_core.families import Uniform
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.likelihood.paths import LIKELIHOOD_CURVE
from stats_core.simulated import Simulated

MIDRANGES = pl.Schema({"range": pl.Float64, "error": pl.Float64})
COVERAGE_BY_RANGE = pl.Schema(
    {"interval": pl.String, "low": pl.Float64, "high": pl.Float64, "samples": pl.Int64}
    | dict.fromkeys(("coverage", "mcse", "exact"), pl.Float64)
)
FIXED, CONDITIONAL = "ignoring the range", "given the range"


@dataclass(frozen=True)
class UnitUniformFit:
    """The sample's extremes are minimal sufficient: two statistics for one parameter."""

    least: float
    greatest: float

    @property
    def maxima(self) -> tuple[float, float]:
        """The likelihood is 1 from max − ½ to min + ½, and 0 elsewhere."""
        return self.greatest - 0.5, self.least + 0.5

    @property
    def midrange(self) -> float:
        return (self.least + self.greatest) / 2

    @property
    def range(self) -> float:
        return self.greatest - self.least

    def curve(self, theta: ArrayLike) -> pl.DataFrame:
        """LIKELIHOOD_CURVE at these values: 0 among the maxima, and null elsewhere."""
        value, (low, high) = finite_column(theta), self.maxima
        flat = np.where((value >= low - 1e-12) & (value <= high + 1e-12), 0, np.nan)
        return frame(LIKELIHOOD_CURVE, value=value, loglik=flat, score=flat, observed=flat)


def unit_uniform(theta: Numbers) -> Uniform:
    return Uniform(theta - 0.5, theta + 0.5)


def fit_unit_uniform(values: ArrayLike) -> UnitUniformFit:
    x = finite_column(values)
    fit = UnitUniformFit(float(x.min()), float(x.max()))
    if fit.range > 1 + 1e-12:
        raise StatsError(
            f"The likelihood is 0 for every θ: the values span {fit.range:.6g}, and no interval of width 1 "
            "holds them all. Rescale them, or fit a uniform with both ends free."
        )
    return fit


def fixed_margin(n: int, level: float = 0.95) -> float:
    """The midrange is this close to θ in that share of all samples: P(|error| > t) = (1 − 2t)ⁿ."""
    return float(-np.expm1(np.log1p(-proper_fraction(level)) / whole_number(n, "n")) / 2)


def conditional_margin(sample_range: Numbers, level: float = 0.95) -> Numbers:
    """The same among samples with this range r, whose errors are uniform within ±(1 − r)/2."""
    return proper_fraction(level) * (1 - sample_range) / 2


@dataclass(frozen=True)
class MidrangeStudy:
    samples: pl.DataFrame
    """MIDRANGES."""
    by_range: pl.DataFrame
    """COVERAGE_BY_RANGE: both intervals, in ten equally likely bands of the range."""
    overall: dict[str, Simulated]
    margin: float


def midrange_study(n: int, reps: int, level: float = 0.95, rng: Rng = None) -> MidrangeStudy:
    """How often a fixed margin, and one that follows the range, reach θ."""
    n, reps, source = whole_number(n, "n", 2, 10_000), whole_number(reps, "reps", 1, 10**7), as_source(rng)
    draws = (source.random((part.stop - part.start, n)) for part in blocks(reps, 1 + 10**5 // n))
    least, greatest = np.hstack([[u.min(1), u.max(1)] for u in draws])
    spread, error, margin = greatest - least, (least + greatest - 1) / 2, fixed_margin(n, level)
    edges = betaincinv(n - 1, 2, np.linspace(0, 1, 11))
    band = np.searchsorted(edges[1:-1], spread)
    size = np.bincount(band, minlength=10)

    def rows(name: str, hit: Numbers, exact: Numbers) -> pl.DataFrame:
        share = np.bincount(band, hit, 10) / np.where(size > 0, size, np.nan)
        mcse = np.sqrt(share * (1 - share) / np.maximum(size, 1))
        low, high = edges[:-1], edges[1:]
        return frame(
            COVERAGE_BY_RANGE,
            interval=name,
            low=low,
            high=high,
            samples=size,
            coverage=share,
            mcse=mcse,
            exact=exact,
        )

    hits = {FIXED: np.abs(error) <= margin, CONDITIONAL: np.abs(error) <= conditional_margin(spread, level)}
    exact = {FIXED: np.diff(_covered_below(edges, n, margin)) * 10, CONDITIONAL: level}
    return MidrangeStudy(
        frame(MIDRANGES, range=spread, error=error),
        pl.concat(rows(name, hit, exact[name]) for name, hit in hits.items()),
        {name: Simulated.share(hit.sum(), reps) for name, hit in hits.items()},
        margin,
    )


def _covered_below(r: Floats, n: int, margin: float) -> Numbers:
    """P(range ≤ r and |error| ≤ margin). The range is Beta(n − 1, 2). Beyond 1 − 2 margin all hit."""
    risky = np.minimum(r, 1 - 2 * margin)
    return 2 * margin * n * risky ** (n - 1) + betainc(n - 1, 2, r) - betainc(n - 1, 2, risky)
