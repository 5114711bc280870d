"""Where to start climbing the likelihood of a typed formula: the peaks of a grid that suits the data."""

from typing import TYPE_CHECKING

import numpy as np

from stats_core.arrays import Floats
from stats_core.families.sample import Sample

if TYPE_CHECKING:
    from stats_core.families.typed.likelihood import TypedLikelihood

SHARES = (np.arange(9) + 0.5) / 9
_MOST_STARTS = 5


def promising(likelihood: "TypedLikelihood") -> Floats:
    """The highest local maxima over a grid of candidates, judged on the quantiles of a long sample.

    The search is finer if a parameter shifts x, since each cluster of the data may then raise a mode.
    """
    rugged = any(likelihood.shifts(j) and j not in likelihood.corners for j in likelihood.free)
    x, weights = _digest(likelihood.sample, 9 if not rugged else 256 if len(likelihood.free) == 1 else 32)
    places = _digest(likelihood.sample, 48)[0] if rugged and len(likelihood.free) == 1 else likelihood.pilot
    axes = [_candidates(likelihood, j, places) for j in range(len(likelihood.domains))]
    shape = [len(axis) for axis in axes]
    grid = np.stack([axis[i.ravel()] for axis, i in zip(axes, np.indices(shape), strict=True)], axis=1)
    heights = np.array([weights @ likelihood.terms(eta, x) for eta in grid]).reshape(*shape, -1)
    peaks = np.isfinite(heights)
    for j in range(len(axes)):
        rise = np.diff(heights, axis=j, prepend=-np.inf, append=-np.inf)
        peaks &= (np.delete(rise, -1, j) > 0) & ~(np.delete(rise, 0, j) > 0)
    heights = np.where(peaks, heights, -np.inf).reshape(len(grid), 1, -1)
    best = np.argsort(-heights, axis=0, kind="stable")[: _MOST_STARTS if rugged else 3]
    heights = np.take_along_axis(heights, best, 0)
    return np.where(heights > heights[0] - 10, np.take_along_axis(grid, best, 0), np.nan)


def _digest(sample: Sample, size: int) -> tuple[Floats, Floats]:
    """Values and weights that stand for the sample: all of a short one, or quantiles and the extremes."""
    if sample.counts is None and len(sample.x) <= size + 13:
        return sample.x, np.ones(len(sample.x))
    middle = sample.quantiles(*(np.arange(size) + 0.5) / size)[0]
    edge = np.clip(size / np.max(sample.n), 0.01, 1)
    return np.vstack([sample.least(), middle, sample.greatest()]), np.r_[edge, np.ones(size), edge]


def _candidates(likelihood: "TypedLikelihood", j: int, places: Floats) -> Floats:
    """Values that would suit a location, a scale, a rate or a shape, in order on the working scale."""
    (name, parameter), pilot = list(likelihood.family.parameters.items())[j], likelihood.pilot
    if name in likelihood.known:
        return np.full((1, likelihood.width), parameter.domain.link(likelihood.known[name]))
    low, high = likelihood.lowest[j] + np.zeros(likelihood.width), likelihood.highest[j]
    spread, size = (pilot[-1] - pilot[0]) / 4, np.abs(pilot).mean(0)
    if np.isfinite(high - low).all():
        theta = low + (high - low) * np.array([[0.001], [0.02], *SHARES[:, None], [0.98], [0.999]])
    elif np.isfinite(low).all() or np.isfinite(high).all():
        away = np.array(np.broadcast_arrays(spread, 1 / spread, spread**2, size, 1 / size, 0.1, 1, 10))
        theta = low + away if np.isfinite(low).all() else high - away
    else:
        theta = np.vstack([np.log(size), -np.log(size), 0 * size + parameter.usual])
    if likelihood.shifts(j) or (np.isinf(low) & np.isinf(high)).all():
        theta = np.vstack([theta, places])
    theta = np.where((theta > low) & (theta < high) | (low == high), theta, np.nan)
    eta = np.sort(parameter.domain.link(theta), axis=0)
    if len(likelihood.free) == 1:  # Points in between show the valleys that part the modes.
        return np.insert(eta, range(1, len(eta)), (eta[1:] + eta[:-1]) / 2, axis=0)
    return eta
