"""Fitted laws beside their data: densities, distribution functions and quantiles."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import betaincinv

from stats_core.arrays import Floats, Ints, Numbers, proper_fraction
from stats_core.families import Sample
from stats_core.families.pictures import edges_over, law_curve
from stats_core.frames import frame
from stats_core.inference.censoring import at_risk, kaplan_meier
from stats_core.inference.fit import Fit
from stats_core.inference.rounding import Rounding
from stats_core.tallies import histogram

_BAND = {"low": pl.Float64, "high": pl.Float64}
LAWS = pl.Schema({"family": pl.String, "x": pl.Float64, "y": pl.Float64})
EMPIRICAL = pl.Schema({"x": pl.Float64, "cdf": pl.Float64} | _BAND)
QUANTILES = pl.Schema({"family": pl.String, "observed": pl.Float64, "fitted": pl.Float64} | _BAND)
_MOST_STEPS = 150


@dataclass(frozen=True)
class Diagnostics:
    histogram: pl.DataFrame
    """HISTOGRAM. A censored unit's weight is shared among the later events, as Kaplan and Meier share it."""
    beyond: int
    """Events too remote for the histogram."""
    densities: pl.DataFrame
    """LAWS, over the histogram's span."""
    empirical: pl.DataFrame
    """EMPIRICAL: the Kaplan-Meier cdf with a pointwise band."""
    cdfs: pl.DataFrame
    quantiles: pl.DataFrame
    """QUANTILES: each law's quantiles at the empirical cdf, and at the ends of its band."""


@np.errstate(all="ignore")
def diagnostics(fits: Sequence[Fit], level: float = 0.95) -> Diagnostics:
    """For one or more fits to the same data. The bands ignore the estimation, which makes them wide."""
    ordered, laws = fits[0].fits.sample.sorted(), [fit.estimate for fit in fits]
    x, events, after, size = _steps(ordered)
    before = np.r_[0, after[:-1]]
    edges = _edges(ordered, x, events, discrete=laws[0].discrete)
    span = (edges[0] + laws[0].discrete / 2, edges[-1] - laws[0].discrete / 2)

    def curves(cumulative: bool) -> pl.DataFrame:
        each = (
            law_curve(law, span, cumulative=cumulative).with_columns(family=pl.lit(law.title)) for law in laws
        )
        return pl.concat(each).select(LAWS.names())

    shown, tail = _thinned(len(x)), (1 - proper_fraction(level)) / 2
    bars = histogram(np.r_[x, np.inf], edges, counts=ordered.n * np.diff(np.r_[0, after, 1]) + 1e-9)
    beyond = int(events[(x < edges[0]) | (x > edges[-1])].sum())
    x, before, after, size = x[shown], before[shown], after[shown], size[shown]
    last, first = size * after, np.minimum(size * before + 1, size * after)
    low, high = betaincinv(last, size - last + 1, tail), betaincinv(last + 1, size - last, 1 - tail)
    shares = [
        (before + after) / 2,
        betaincinv(first, size - first + 1, tail),
        betaincinv(last, size - last + 1, 1 - tail),
    ]
    quantiles = (
        frame(QUANTILES, family=law.title, observed=x, fitted=q[0], low=q[1], high=q[2])
        for law in laws
        for q in [law.quantile(shares)]
    )
    empirical = frame(EMPIRICAL, x=x, cdf=after, low=low, high=np.where(after < 1, high, 1))
    return Diagnostics(bars, beyond, curves(False), empirical, curves(True), pl.concat(quantiles))


def _steps(ordered: Sample) -> tuple[Floats, Floats, Floats, Numbers]:
    """Where the cdf steps, the events there, its height, and the n that gives Greenwood's variance."""
    events, risk = (column[:, 0] for column in at_risk(ordered))
    rows = np.flatnonzero(events)
    x, cdf = ordered.x[rows, 0], kaplan_meier(ordered)[rows, 0]
    size = cdf / (1 - cdf) / np.cumsum(events / (risk * (risk - events)))[rows]
    last = np.r_[np.diff(x) > 0, True]
    size = np.where(cdf < 1, size, risk[rows] / (1 - np.r_[0, cdf[:-1]]))
    return x[last], np.diff(events[rows].cumsum()[last], prepend=0), cdf[last], size[last]


def _edges(ordered: Sample, x: Floats, events: Floats, *, discrete: bool) -> Numbers:
    """Bins over the events, short of any remote tail. Rounded data get bins of whole steps."""
    first, third = x[np.searchsorted(events.cumsum(), events.sum() * np.array([0.25, 0.75]))]
    near = x[np.abs(x - np.clip(x, first, third)) <= 12 * (third - first or np.inf)]
    low, high = near[0], near[-1]
    if discrete:
        return edges_over(max(low - 1, 0), high + 1, discrete=True)
    bins = int(np.clip(2 * np.sqrt(events.sum()), 5, 50))
    if grid := Rounding.seen_in(ordered):
        return low + grid.step * edges_over(0, round((high - low) / grid.step), discrete=True, bins=bins)
    margin = 0 if high > low else abs(low) / 2 or 1
    return edges_over(low - margin, high + margin, discrete=False, bins=bins)


def _thinned(steps: int) -> Ints:
    """Every step in the tails, where misfit shows, and fewer towards the middle."""
    if steps <= _MOST_STEPS:
        return np.arange(steps)
    outer = np.geomspace(1, steps / 2, _MOST_STEPS // 4) - 1
    places = np.r_[outer, np.linspace(0, steps - 1, _MOST_STEPS // 2), steps - 1 - outer]
    return np.unique(places.round().astype(int))
