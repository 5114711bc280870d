"""What happens to averages as n grows: the laws of large numbers and the central limit theorem."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl
from scipy.special import ndtr, ndtri

from stats_core.arrays import Floats, Ints, Numbers, whole_number
from stats_core.errors import StatsError
from stats_core.families import Family, Normal, law_curve
from stats_core.families.pictures import edges_over, grid_over
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.inference.draws import MOST_ROWS, chunks_of
from stats_core.parallel import Progress
from stats_core.simulated import Simulated
from stats_core.studies.sums import law_of_sum
from stats_core.tallies import CURVE, checkpoints, histogram

PATHS = pl.Schema({"path": pl.Int64, "n": pl.Int64, "value": pl.Float64})
BAND = pl.Schema({"n": pl.Int64, "low": pl.Float64, "high": pl.Float64})
_SIMULATED = {"n": pl.Int64, "simulated": pl.Float64, "mcse": pl.Float64, "exact": pl.Float64}
MISSES = pl.Schema(_SIMULATED | {"chebyshev": pl.Float64})
DISTANCES = pl.Schema(_SIMULATED | {"noise": pl.Float64})
_REACH = 4.0


@dataclass(frozen=True)
class Running:
    paths: pl.DataFrame
    """PATHS. A correlation is null while either variable has no spread."""
    limit: float | None
    """None if the moment that the statistic estimates is not finite."""
    band: pl.DataFrame
    """BAND: μ ± 1.96σ/√n, for a mean with finite variance. Otherwise it is empty."""


@dataclass(frozen=True)
class Standardised:
    bars: pl.DataFrame
    normal: pl.DataFrame
    exact: pl.DataFrame | None
    """The density of the standardised sum, where it is known. For counts, mass over the lattice's spacing."""
    distance: pl.DataFrame
    """One row of DISTANCES."""
    beyond: Simulated
    """The share of sums more than 4 from 0, which the bars leave out."""


def centre_and_spread(law: Family) -> tuple[float, float]:
    """The mean and standard deviation. In place of one that is not finite, the median or IQR/1.349."""
    if not isinstance(law, Family) or any(np.ndim(value) for value in law.values.values()):
        raise StatsError("Give one distribution, such as Gamma(shape=2.5, rate=1.5).")
    first, median, third = law.quantile([0.25, 0.5, 0.75])
    centre = law.expectation if np.isfinite(law.expectation) else median
    spread = np.sqrt(law.variance) if np.isfinite(law.variance) else (third - first) / (2 * ndtri(0.75))
    if not 0 < spread < math.inf:
        raise StatsError(f"{law} has no spread that can be measured. Choose less extreme parameters.")
    return float(centre), float(spread)


@np.errstate(all="ignore")
def running(
    law: Family,
    statistic: Literal["mean", "variance", "correlation"],
    *,
    n: int,
    paths: int = 20,
    correlation: float = 0.5,
    rng: Rng = None,
    progress: Progress | None = None,
) -> Running:
    """The statistic of the first 2, …, n draws, along independent paths.

    The correlation is between X and ρX + √(1 − ρ²)X′, where X′ is a second draw.
    """
    if statistic not in ("mean", "variance", "correlation") or not abs(correlation) <= 1:
        raise StatsError("The statistic must be 'mean', 'variance' or 'correlation', with ρ from −1 to 1.")
    sizes, source = checkpoints(whole_number(n, "n", 2, MOST_ROWS), 100, first=2), as_source(rng)
    (centre, spread), values = centre_and_spread(law), []
    for part in chunks_of(n, whole_number(paths, "paths", most=10**4)):
        x = law.sample((part.stop - part.start, n), source) - centre
        if statistic == "mean":
            values.append(centre + _prefix_sums(x, sizes) / sizes)
        elif statistic == "variance":
            values.append(_covariances(x, x, sizes))
        else:
            y = correlation * x + math.sqrt(1 - correlation**2) * (law.sample(x.shape, source) - centre)
            product = _covariances(x, x, sizes) * _covariances(y, y, sizes)
            values.append(np.where(product > 0, _covariances(x, y, sizes) / np.sqrt(product), np.nan))
        if progress:
            progress(part.stop / paths)
    finite = bool(np.isfinite(law.variance))
    limit = {
        "mean": law.expectation,
        "variance": law.variance,
        "correlation": correlation if finite else np.nan,
    }
    margin, value = ndtri(0.975) * spread / np.sqrt(sizes), np.vstack(values).ravel()
    band = frame(BAND, n=sizes, low=centre - margin, high=centre + margin)
    return Running(
        frame(PATHS, path=np.arange(paths).repeat(len(sizes)) + 1, n=np.tile(sizes, paths), value=value),
        float(limit[statistic]) if np.isfinite(limit[statistic]) else None,
        band if finite and statistic == "mean" else band.clear(),
    )


def miss_chances(
    law: Family, epsilon: float, *, n: int, reps: int, rng: Rng = None, progress: Progress | None = None
) -> pl.DataFrame:
    """P(|mean − μ| ≥ ε) up to size n, with Chebyshev's bound (MISSES). With no μ, the median stands in."""
    if not 0 < epsilon < math.inf:
        raise StatsError(f"epsilon must be a number above 0, not {epsilon!r}.")
    sizes, centre = checkpoints(whole_number(n, "n"), 40), centre_and_spread(law)[0]
    # A count can land exactly ε away, which rounding must not decide.
    low, high = (sizes * (centre + side * epsilon * (1 - 1e-9)) for side in (-1, 1))
    sums, exact = _sums(law, sizes, reps, rng, progress), law_of_sum(law, sizes)
    share = ((sums <= low) | (sums >= high)).mean(0)
    return frame(
        MISSES,
        n=sizes,
        simulated=share,
        mcse=np.sqrt(share * (1 - share) / reps),
        exact=exact.cdf(low) + exact.sf(high) if exact else np.nan,
        chebyshev=np.minimum(law.variance / epsilon / epsilon / sizes, 1)
        if np.isfinite(law.variance)
        else np.nan,
    )


def standardised_sums(
    law: Family, *, n: int, reps: int, rng: Rng = None, progress: Progress | None = None
) -> Standardised:
    """(Σx − nμ)/(σ√n) against the standard normal, with μ and σ from `centre_and_spread`."""
    sizes, (centre, spread) = np.array([whole_number(n, "n")]), centre_and_spread(law)
    sums, shift, scale = _sums(law, sizes, reps, rng, progress), n * centre, spread * math.sqrt(n)
    span, z = (shift - _REACH * scale, shift + _REACH * scale), (sums - shift) / scale
    curve = None
    if exact := law_of_sum(law, n):
        x = grid_over(*span, discrete=law.discrete)
        curve = frame(CURVE, x=(x - shift) / scale, y=scale * exact.pdf(x)).filter(pl.col("y").is_finite())
    edges = (edges_over(*span, discrete=law.discrete, bins=48) - shift) / scale
    return Standardised(
        histogram(z, edges),
        law_curve(Normal(0, 1), (-_REACH, _REACH)),
        curve,
        _distances(law, sizes, sums),
        Simulated.share((np.abs(z) > _REACH).sum(), reps),
    )


def normal_distances(
    law: Family, *, n: int, reps: int, rng: Rng = None, progress: Progress | None = None
) -> pl.DataFrame:
    """The largest gap between the standardised sum's cdf and Φ, for sizes up to n (DISTANCES).

    `noise` is the gap that as many exactly normal sums would stay below 95% of the time.
    `mcse` is the most that a simulated cdf can have.
    """
    sizes = checkpoints(whole_number(n, "n"), 10)
    return _distances(law, sizes, _sums(law, sizes, reps, rng, progress))


def _distances(law: Family, sizes: Ints, sums: Floats) -> pl.DataFrame:
    (centre, spread), reps = centre_and_spread(law), len(sums)
    shift, scale = sizes * centre, spread * np.sqrt(sizes)
    normal = ndtr(np.sort(((sums - shift) / scale).T))
    gaps = np.abs(normal - (np.arange(reps) + 0.5) / reps)
    return frame(
        DISTANCES,
        n=sizes,
        simulated=gaps.max(1) + 0.5 / reps,
        mcse=0.5 / math.sqrt(reps),
        exact=_exact_distance(exact, shift, scale) if (exact := law_of_sum(law, sizes)) else np.nan,
        noise=1.358 / math.sqrt(reps),
    )


def _exact_distance(sums: Family, shift: Numbers, scale: Numbers) -> Numbers:
    """Over a grid, and then a finer one about the largest gap. For counts, on both sides of each jump."""
    best, z = 0.0, np.linspace(-6, 6, 121)[:, None] + 0 * shift
    for _ in range(2):
        x = np.maximum(np.round(shift + scale * z) if sums.discrete else shift + scale * z, sums.support[0])
        normal = ndtr((x - shift) / scale)
        gaps = np.abs(sums.cdf(x) - normal)
        if sums.discrete:
            gaps = np.maximum(gaps, np.abs(sums.cdf(x - 1) - normal))
        best = np.maximum(best, gaps.max(0))
        z = np.take_along_axis(z, gaps.argmax(0)[None], 0) + np.linspace(-0.1, 0.1, 41)[:, None]
    return np.round(best, 12)


def _sums(law: Family, sizes: Ints, reps: int, rng: Rng, progress: Progress | None) -> Floats:
    """For each replication (rows), the sums of its first so many draws."""
    source, n = as_source(rng), int(sizes[-1])
    parts, sums = chunks_of(n, whole_number(reps, "reps", 2, 10**6)), np.empty((reps, len(sizes)))
    for part in parts:
        with np.errstate(all="ignore"):
            sums[part] = _prefix_sums(law.sample((part.stop - part.start, n), source), sizes)
        if progress:
            progress(part.stop / reps)
    if not np.isfinite(sums).all():
        raise StatsError(f"Sums of draws from {law} overflow. Choose less extreme parameters.")
    return sums


def _prefix_sums(x: Floats, sizes: Ints) -> Numbers:
    return np.add.reduceat(x, np.r_[0, sizes[:-1]], axis=1).cumsum(1)


def _covariances(x: Floats, y: Floats, sizes: Ints) -> Numbers:
    """With divisor n − 1. Taken about the first value, equal values give exactly 0."""
    x, y = x - x[:, :1], y - y[:, :1]
    return (_prefix_sums(x * y, sizes) - _prefix_sums(x, sizes) * _prefix_sums(y, sizes) / sizes) / (
        sizes - 1
    )
