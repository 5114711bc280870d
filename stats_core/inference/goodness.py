"""Tests of fit whose p-values allow for the estimation, because every simulated sample is refitted too."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from stats_core.arrays import Floats, Numbers
from stats_core.families import Family, Sample
from stats_core.frames import frame
from stats_core.generators import Rng
from stats_core.inference.cases import outside_support
from stats_core.inference.censoring import kaplan_meier
from stats_core.inference.draws import laws_of
from stats_core.inference.fits import Fits
from stats_core.inference.refits import over_refits
from stats_core.inference.rounding import Rounding
from stats_core.parallel import Progress

GOODNESS = pl.Schema(
    {
        "statistic": pl.String,
        "value": pl.Float64,
        "p_value": pl.Float64,
        "mcse": pl.Float64,
        "used": pl.Int64,
        "failed": pl.Int64,
        "note": pl.String,
    }
)
_MOST_CELLS = 40
_ENOUGH_EVENTS = 4000


@np.errstate(all="ignore")
def goodness_of_fit(fits: Fits, resamples: int, rng: Rng, progress: Progress | None) -> pl.DataFrame:
    """For a batch of one: p = (1 + the refits that do no better)/(1 + the refits)."""
    statistics: Callable[[Fits], list[Numbers]] = _distances
    names, testable = ["Anderson-Darling", "Kolmogorov-Smirnov"], fits.sample.events.n[0] > len(fits.free)
    if fits.family.discrete:
        tops = _pooled_cells(laws_of(fits.law, np.arange(1)), fits.sample.n[0])
        names, statistics, testable = ["chi-square"], partial(_chi_square, tops), len(tops) > len(fits.free)
    value = np.array(statistics(fits))[:, 0]
    if not testable:
        note = "too few values, or too few different ones, to test the fit"
        return frame(
            GOODNESS, statistic=names, value=value, p_value=None, mcse=None, used=0, failed=0, note=note
        )
    n, size = int(fits.sample.n[0]), simulated_size(fits.sample, discrete=fits.family.discrete)
    grid = None if fits.family.discrete or size < n else Rounding.seen_in(fits.sample)
    drawn = over_refits(
        fits,
        lambda refits, _: statistics(_rounded(refits, grid) if grid else refits),
        resamples=resamples,
        parametric=True,
        rng=rng,
        progress=progress,
        n=size,
    )[:, 0]
    drawn[1:] *= np.sqrt(size / n)  # Kolmogorov-Smirnov shrinks as 1/√n, and Anderson-Darling not at all.
    used = (~np.isnan(drawn)).sum(1)
    p = np.where(used > 0, (1 + (drawn >= value[:, None] * (1 - 1e-9)).sum(1)) / (1 + used), np.nan)
    rounded = grid and f"the simulated values were rounded as the data are, to steps of {grid.step:.6g}"
    notes = [rounded if count else "no simulated sample could be fitted" for count in used]
    mcse = np.sqrt(p * (1 - p) / used)
    return frame(
        GOODNESS,
        statistic=names,
        value=value,
        p_value=p,
        mcse=mcse,
        used=used,
        failed=resamples - used,
        note=notes,
    )


def simulated_size(sample: Sample, *, discrete: bool) -> int:
    """Past a few thousand events the statistics have their limit laws, so longer samples need not be drawn.

    That fails where ties are heavy enough to move the statistics.
    """
    n, events = int(sample.n[0]), sample.events
    if discrete or events.n[0] <= _ENOUGH_EVENTS:
        return n
    x, counts = events.x[:, 0], np.ones(len(events.x)) if events.counts is None else events.counts[:, 0]
    commonest = max(np.unique(x[counts > 0], return_counts=True)[1].max(), counts.max())
    return n if commonest > 0.1 * np.sqrt(n) else int(n * _ENOUGH_EVENTS / events.n[0])


def _rounded(refits: Fits, grid: Rounding) -> Fits:
    """Ties alone would otherwise count as misfit. An event that would leave the support stays as it is."""
    sample = refits.sample
    x = grid.nearest(sample.x)
    stays = outside_support(refits.family, sample.of(x), refits.known)
    return replace(refits, sample=sample.of(np.where(stays, sample.x, x)))


def _distances(fits: Fits) -> list[Numbers]:
    """Between the Kaplan-Meier cdf G and the fitted one u, as far as the data reach.

    Anderson-Darling is n∫(G − u)²/(u(1 − u)) du, summed by parts, and Kolmogorov-Smirnov is max |G − u|.
    """
    ordered = fits.sample.sorted()
    after = kaplan_meier(ordered)
    before = np.vstack([np.zeros_like(after[:1]), after[:-1]])
    # An estimated endpoint puts a value at u = 0 or 1, whose logarithm would swamp the rest.
    least = 0.5 / fits.sample.n if fits.endpoints else 1e-16
    u = fits.law.cdf(ordered.x).clip(least, 1 - least)
    rows, log_u, log_rest, end = Sample(u), np.log(u), np.log(1 - u), after[-1]
    inner = rows.sum(before**2 - after**2, log_u) + rows.sum((1 - after) ** 2 - (1 - before) ** 2, log_rest)
    last = np.where(end < 1, end**2 * log_u[-1] - (1 - end) ** 2 * log_rest[-1] - u[-1], -1)
    return [fits.sample.n * (inner + last), np.maximum((after - u).max(0), (u - before).max(0))]


def _pooled_cells(law: Family, n: float) -> Floats:
    """The top values of all cells but the last. Each expects 5 counts, or a fifth of a sample under 25."""
    least = min(5 / n, 0.2)
    tails = np.geomspace(least, max(least, 1 / _MOST_CELLS), 6)
    quantiles = law.quantile(np.r_[tails, np.arange(1, _MOST_CELLS) / _MOST_CELLS, 1 - tails])
    candidates, tops, reached = np.unique([quantiles, quantiles - 1]), [], 0.0
    for top, share in zip(candidates, law.cdf(candidates), strict=True):
        if share - reached >= least and 1 - share >= least:
            tops.append(top)
            reached = share
    return np.array(tops)


def _chi_square(tops: Floats, fits: Fits) -> list[Numbers]:
    """Pearson's Σ(observed − expected)²/expected."""
    sample = fits.sample
    observed = sample.count_by(np.searchsorted(tops, sample.x), len(tops) + 1)
    expected = sample.n * np.diff(fits.law.cdf(tops[:, None]), axis=0, prepend=0, append=1)
    return [((observed - expected) ** 2 / np.maximum(expected, 1e-300)).sum(0)]
