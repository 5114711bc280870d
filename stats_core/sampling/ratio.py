"""The ratio f/g of a target's density to a proposal's: its supremum, and where it passes a constant."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stats_core.arrays import Floats, Numbers
from stats_core.families import Family, Typed
from stats_core.formula import ladders

_LEVELS = (np.arange(256) + 0.5) / 256
_DOUBLINGS = 2.0 ** np.arange(-4, 300, 0.5)
_ZOOM, _ZOOMS, _PEAKS = np.linspace(0, 1, 257), 5, 6
_LARGEST_LOG = 700


@dataclass(frozen=True)
class Peak:
    """The supremum of f/g and where it is, or the reason that there is none."""

    value: float | None
    at: float | None = None
    reason: str | None = None


@dataclass(frozen=True)
class Ratio:
    target: Family
    proposal: Family

    def log(self, x: Floats) -> Numbers:
        """log(f/g): −∞ where f is 0, and NaN where rounding has swamped the difference."""
        f, g = self.target.logpdf(x), self.proposal.logpdf(x)
        with np.errstate(all="ignore"):
            swamped = 1e-15 * np.abs(f) > 1e-9 * np.maximum(1, np.abs(f - g))
            return np.where(f == -math.inf, f, np.where(swamped, np.nan, f - g))

    @cached_property
    def approaches(self) -> tuple[Floats, Floats]:
        """Points that run geometrically from the target's middle out to each end of its support."""
        first, middle, third = self.target.quantile([0.25, 0.5, 0.75])

        def towards(end: float) -> Floats:
            if math.isinf(end):
                with np.errstate(over="ignore"):
                    x = middle + math.copysign(third - first, end) * _DOUBLINGS
            else:
                x = end + (middle - end) / _DOUBLINGS[_DOUBLINGS >= 1]
            return np.asarray(x[np.isfinite(x) & (x != end)])

        low, high = self.target.support
        return towards(float(low)), towards(float(high))

    @cached_property
    def grid(self) -> tuple[Floats, Floats]:
        """Increasing points inside the target's support, and log(f/g) at them."""
        low, high = self.target.support
        body = [self.target.quantile(_LEVELS), self.proposal.quantile(_LEVELS)]
        even = np.linspace(body[0][0], body[0][-1], 1024)
        typed = (law.model.density for law in (self.target, self.proposal) if isinstance(law, Typed))
        body += [ladders(density.landmarks("x")) for density in typed]
        x = np.unique(np.concatenate([*body, even, *self.approaches, self.proposal.support]))
        x = x[(x > low) & (x < high)]
        r = self.log(x)
        return x[~np.isnan(r)], r[~np.isnan(r)]

    @cached_property
    def peak(self) -> Peak:
        (low, high), (start, stop) = self.target.support, self.proposal.support
        if (start > low and self.target.cdf(start) > 0) or (stop < high and self.target.sf(stop) > 0):
            return Peak(None, reason="the proposal never gives some values that the target does")
        for end, side, x in zip((low, high), ("left", "right"), self.approaches, strict=True):
            if _still_rising(self.log(x)):
                where = f"in the {side} tail" if math.isinf(end) else f"near x = {end:z.4g}"
                return Peak(None, reason=f"f/g grows without bound {where}")
        x, r = self._summit()
        at, top = float(x[r.argmax()]), r.max()
        beside = self.log(x[[0, -1]] + 1000 * np.spacing(abs(at)) * np.array([-1, 1]))
        if top == math.inf or top > np.fmax.reduce(beside) + 0.01:  # Still a spike at a width of 1e-10 cells.
            return Peak(None, reason=f"f/g grows without bound near x = {round(at, 9):z.4g}")
        if top > _LARGEST_LOG:
            return Peak(None, reason="f/g passes 1e300")
        return Peak(max(math.exp(top), 1.0), at)

    def above(self, c: float) -> Floats:
        """The intervals on which f > cg, a row each."""
        level, (x, r) = math.log(c), self.grid
        if self.peak.value and c >= self.peak.value * (1 - 1e-9):
            return np.empty((0, 2))
        if self.peak.at is not None:
            place = x.searchsorted(self.peak.at)
            x, r = np.insert(x, place, self.peak.at), np.insert(r, place, self.log(np.array(self.peak.at)))
        over = r > level + 1e-12
        cell = np.flatnonzero(over[1:] != over[:-1])
        left, right, rows = x[cell], x[cell + 1], np.arange(len(cell))
        for _ in range(_ZOOMS):
            fine = _between(left, right)
            changed = ((self.log(fine) > level + 1e-12) != over[cell, None]).argmax(axis=1).clip(1)
            left, right = fine[rows, changed - 1], fine[rows, changed]
        low, high = self.target.support
        return np.concatenate([[low] * int(over[0]), right, [high] * int(over[-1])]).reshape(-1, 2)

    def _summit(self) -> tuple[Floats, Floats]:
        """A tiny window about the largest value, found by zooming in on the highest few local maxima."""
        x, r = self.grid
        padded = np.r_[-math.inf, r, -math.inf]
        tops = np.flatnonzero((r >= padded[:-2]) & (r >= padded[2:]))
        tops = tops[np.argsort(-r[tops])[:_PEAKS]]
        left, right, rows = x[(tops - 1).clip(0)], x[(tops + 1).clip(max=len(x) - 1)], np.arange(len(tops))
        for _ in range(_ZOOMS):
            fine = _between(left, right)
            values = np.fmax(self.log(fine), -math.inf)
            best = values.argmax(axis=1)
            left, right = fine[rows, (best - 1).clip(0)], fine[rows, (best + 1).clip(max=len(_ZOOM) - 1)]
        row = values.max(axis=1).argmax()
        return fine[row], values[row]


def _between(left: Floats, right: Floats) -> Numbers:
    return np.clip(np.outer(left, 1 - _ZOOM) + np.outer(right, _ZOOM), left[:, None], right[:, None])


def _still_rising(r: Floats) -> bool:
    """Whether log(f/g) climbs over the last quarter of an approach to an end."""
    r = r[~np.isnan(r)]
    return bool(len(r) and (r[-1] == math.inf or r[-1] > r[3 * len(r) // 4] + 1e-3))
