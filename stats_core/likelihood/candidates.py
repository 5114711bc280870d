"""A sample with many candidate distributions drawn over it, for a chart that moves between them."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from stats_core.families import Family, Sample, law_range
from stats_core.families.pictures import edges_over, grid_over
from stats_core.frames import frame
from stats_core.tallies import histogram

DENSITIES = pl.Schema({"law": pl.Int32, "x": pl.Float64, "y": pl.Float64})
OBSERVATIONS = pl.Schema({"x": pl.Float64})
MOST_POINTS = 60


@dataclass(frozen=True)
class Overlay:
    bars: pl.DataFrame
    """HISTOGRAM."""
    points: pl.DataFrame
    """OBSERVATIONS: the values of a small continuous sample. Otherwise it is empty."""
    densities: pl.DataFrame
    """DENSITIES: `width` rows for each law in turn, evenly spaced over the part of its support in view."""
    width: int
    span: tuple[float, float]
    peak: float
    """The height of the central law's density or of the bars, leaving out any spike."""
    discrete: bool
    outside: int
    """Observations too far out to be in view."""


@np.errstate(all="ignore")
def overlay(sample: Sample, centre: Family, laws: Family, width: int = 80) -> Overlay:
    """The view covers the sample, short of remote outliers, and the bulk of the law `centre`."""
    x, counts, discrete = (
        sample.x[:, 0],
        None if sample.counts is None else sample.counts[:, 0],
        laws.discrete,
    )
    first, third = sample.thinned(4096).quantiles(0.25, 0.75)[0][:, 0]
    fence, bulk = 6 * max(third - first, discrete) or np.inf, law_range(centre)
    low = max(min(x.min(), bulk[0]), first - fence)
    high = min(max(x.max(), bulk[1], low + 4 * discrete), third + fence)
    starts, ends = (np.ravel(end) for end in np.broadcast_arrays(*laws.support, *laws.values.values())[:2])
    if any(parameter.endpoint for parameter in laws.parameters.values()):
        margin = (high - low) / 20
        low, high = min(low, starts.min()) - margin, np.where(np.isfinite(ends), ends, high).max() + margin
    if discrete:
        high = min(high, ends.max())
        grid = grid_over(low, high, discrete=True, points=width)[:, None] + 0 * starts
    else:
        grid = np.linspace(np.clip(starts, low, high), np.clip(ends, low, high), width)
    flat = laws.unchecked(np.ravel(value) for value in np.broadcast_arrays(*laws.values.values()))
    density = flat.pdf(grid)
    density = np.where(
        np.isfinite(density), density, 3 * np.roll(density, -1, 0) + 3 * np.roll(density, 1, 0)
    )
    n, few = sample.n[0], not discrete and sample.n[0] <= MOST_POINTS
    bins = 40 if discrete else int(np.clip(2 * np.sqrt(n), 5, 40))
    bars = histogram(x, edges_over(low, high, discrete=discrete, bins=bins), counts=counts)
    peak = centre.pdf(centre.quantile(np.linspace(0.2, 0.8, 7))).max()
    return Overlay(
        bars,
        frame(OBSERVATIONS, x=np.repeat(x, 1 if counts is None else counts.astype(int)) if few else []),
        frame(
            DENSITIES,
            law=np.repeat(np.arange(grid.shape[1]), len(grid)),
            x=grid.T.ravel(),
            y=density.T.ravel(),
        ),
        len(grid),
        (float(low), float(high)),
        float(peak if few else max(peak, bars["density"].to_numpy().max())),
        discrete,
        int(n - bars["count"].sum()),
    )
