"""Starting points for likelihoods that can have several modes in their location."""

import numpy as np

from stats_core.arrays import Floats, Numbers
from stats_core.families.likelihood import Likelihood
from stats_core.families.sample import Sample

COLLAPSE = 1e-9
"""A scale this small, against the sample's spread, has collapsed onto one value."""
_CANDIDATES, _PEAKS = 256, 6


def middle(sample: Sample) -> tuple[Floats, Floats, Numbers]:
    """The lower and upper medians, and half the interquartile range (part of the range, if that is 0)."""
    lower, upper = sample.thinned(4096).quantiles(0.25, 0.5, 0.75)
    spread = (lower[2] + upper[2] - lower[0] - upper[0]) / 4
    if not spread.all():
        spread = np.where(spread > 0, spread, (sample.greatest() - sample.least()) / 16)
    return lower[1], upper[1], spread


def peaks(likelihood: Likelihood, sample: Sample, eta: Floats) -> list[Floats]:
    """`eta` with its location moved to each of the most promising data points. NaN where a sample has fewer.

    Every mode lies near a data point. One is passed over if a neighbour within a scale of it is higher.
    """
    points = np.broadcast_to(np.sort(sample.x, axis=0), (len(sample.x), eta.shape[1]))
    points = points[np.unique(np.linspace(0, len(points) - 1, _CANDIDATES).round().astype(int))]
    trials = np.repeat(eta[None], len(points), axis=0)
    trials[:, -2] = points
    heights = np.array([likelihood.value(trial) for trial in trials])
    near, rising = np.diff(points, axis=0) < np.exp(eta[-1]), heights[1:] >= heights[:-1]
    heights[:-1][near & rising] = heights[1:][near & ~rising] = -np.inf
    trials[:, -2] = np.where(heights > -np.inf, points, np.nan)
    return list(np.take_along_axis(trials, np.argsort(-heights, axis=0)[:_PEAKS, None], 0))


def rivals_at_small_scale(
    likelihood: Likelihood, sample: Sample, summit: Floats, limit: Floats
) -> list[Floats]:
    """Peaks for the samples whose scale limit is so low that the location may have several modes."""
    split = np.flatnonzero(limit[-1] - summit[-1] < np.log(0.5))
    if not split.size or len(summit) - 2 not in likelihood.free:
        return []
    found = peaks(likelihood.take(split), sample.take(split), limit[:, split])
    rivals = np.full((len(found), *limit.shape), np.nan)
    rivals[..., split] = found
    return list(rivals)
