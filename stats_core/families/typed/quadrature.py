"""Areas under a batch of curves that are known only by their logarithms, in bounded time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.polynomial import chebyshev, polynomial
from scipy.special import expit

from stats_core.arrays import Floats, Ints, Numbers, blocks

LogCurves: TypeAlias = Callable[[Floats, Ints], Floats]
"""log f at points x, each column of which belongs to the curve with that index. NaN where f is negative."""

_NODES = (1 - np.cos(np.linspace(0, np.pi, 9))) / 2
_PROBES = np.r_[-_NODES[1], _NODES, 1 + _NODES[1]][:, None]
"""One more beyond each end of a cell, so that a peak on its edge is seen as a peak."""
_TO_POWERS = np.linalg.inv(polynomial.polyvander(2 * _NODES - 1, 8))
_WEIGHTS = np.array([1, 0, 1 / 3, 0, 1 / 5, 0, 1 / 7, 0, 1 / 9]) @ _TO_POWERS
_ROUGHNESS = np.linalg.inv(chebyshev.chebvander(2 * _NODES - 1, 8))[-2:]
_FIRST_CELLS, _PARTS, _MOST_ROUNDS, _MOST_CELLS, _MOST_IN_ALL = 48, 4, 24, 4000, 10**6
_FARTHEST, _ORDINARY, _NEAREST = 140.0, 35.0, 2.0**-36


@dataclass(frozen=True)
class _Line:
    """Maps the whole line onto each support, so that a power of x at either end becomes an exponential."""

    low: Floats
    high: Floats

    def point(self, t: Floats, owner: Ints) -> Numbers:
        low, high = self.low[owner], self.high[owner]
        match self.bounded:
            case True, True:
                step = (high - low) * expit(-np.abs(t))
                return np.where(t < 0, low + step, high - step)
            case True, False:
                return low + np.exp(t)
            case False, True:
                return high - np.exp(-t)
        return np.sinh(t)

    def place(self, x: Floats, owner: Ints) -> Numbers:
        first, second = self._log_distances(x, owner)
        return first - second if any(self.bounded) else np.arcsinh(x)

    def log_slope(self, x: Floats, owner: Ints) -> Numbers:
        """log dx/dt, from the rounded x at which the curve is taken."""
        if not any(self.bounded):
            return np.log1p(x * x) / 2
        first, second = self._log_distances(x, owner)
        return first + second - (np.log(self.high - self.low)[owner] if all(self.bounded) else 0)

    def reach(self) -> tuple[Floats, Floats]:
        """The range of t in which doubles can tell x from the ends."""
        width = self.high - self.low if all(self.bounded) else 1.0
        first, last = (
            np.where(np.isfinite(end), np.log(_NEAREST * np.abs(end) / width), -np.inf).clip(-_FARTHEST, -1)
            for end in (self.low, self.high)
        )
        return first, -last

    @property
    def bounded(self) -> tuple[bool, bool]:
        return not np.isinf(self.low).any(), not np.isinf(self.high).any()

    def _log_distances(self, x: Floats, owner: Ints) -> tuple[Numbers, Numbers]:
        below, above = self.bounded
        return np.log(x - self.low[owner]) if below else 0, np.log(self.high[owner] - x) if above else 0


@dataclass(frozen=True)
class Areas:
    """Each curve as polynomials on cells of a line t, with an exponential tail beyond the first and last."""

    log_total: Floats
    """inf if the area diverges, and NaN if the curve is too rough to resolve or is somewhere negative."""
    negative_at: Floats
    """A point at which the curve is negative or undefined, or NaN."""
    line: _Line
    cells: Floats
    """Rows: owner, left edge, width, the share below the cell and the share in it."""
    powers: Floats
    """Of the share within each cell, as a polynomial on (-1, 1)."""
    tails: Floats
    """For each side and curve: its edge, the share beyond it, and its rate of decay."""

    @classmethod
    @np.errstate(all="ignore")
    def under(cls, curves: LogCurves, low: Floats, high: Floats, landmarks: Floats) -> Self:
        """A cell ends at each of the `landmarks`, so that whatever is there is seen."""
        line, m = _Line(low, high), len(low)
        negative_at = np.full(m, np.nan)

        def heights(t: Floats, owner: Ints) -> Floats:
            x = line.point(t, owner)
            logs = curves(x, owner)
            undefined = np.isnan(logs) & (np.abs(t) < _ORDINARY)
            # One point alone, such as 0/0 at the origin, has no area.
            if (undefined := undefined & np.roll(undefined, 1, 0)).any():
                rows, columns = np.nonzero(undefined)
                order = np.argsort(-np.abs(t[undefined]))
                negative_at[owner[columns[order]]] = x[rows[order], columns[order]]
            logs = logs + line.log_slope(x, owner)
            return np.where(logs < np.inf, logs, -np.inf)

        ends, everyone = np.array(line.reach()), np.arange(m)
        even = np.sinh(np.linspace(np.arcsinh(ends[0]), np.arcsinh(ends[1]), _FIRST_CELLS + 1))
        marks = np.fmin(np.fmax(line.place(landmarks[:, None] + np.zeros(m), everyone), even[0]), even[-1])
        owner, left, width, top, shape, error = _refined(heights, np.sort(np.vstack([even, marks]).T))
        outer, inner = np.split(heights(np.vstack([ends, ends - np.sign(ends)]), everyone), 2)
        peak = np.full(m, -np.inf)
        np.maximum.at(peak, owner, top)
        scale, rate = width * np.exp(top - peak[owner]), inner - outer
        edge, mass = np.exp(outer - peak), scale * (_WEIGHTS @ shape)
        beyond = np.where(rate > 1e-4, edge / rate, np.where(edge > 1e-14, np.inf, 0))
        beyond = np.where(edge > 0, beyond, 0)
        total = np.bincount(owner, mass, m) + beyond.sum(0)
        sound = ~(np.bincount(owner, scale * error, m) > 1e-5 * total) & np.isnan(negative_at)
        log_total = np.where(sound, np.where(peak > -np.inf, peak + np.log(total), peak), np.nan)

        share, beyond = np.nan_to_num(mass / total[owner], posinf=0), np.nan_to_num(beyond / total)
        below = np.cumsum(share) - share
        below += (beyond[0] - below[np.searchsorted(owner, everyone)])[owner]
        powers = polynomial.polyint(_TO_POWERS @ shape, lbnd=-1) * (scale / total[owner] / 2)
        cells = np.array([owner, left, width, below, share])
        return cls(log_total, negative_at, line, cells, powers, np.array([ends, beyond, rate]))

    def cdf(self, x: Floats, owner: Ints) -> Numbers:
        t = self.line.place(x, owner)
        cell = self._find(1, t, owner)
        _, left, width, below, _ = self.cells[:, cell]
        inside = below + _horner(self.powers[:, cell], 2 * (t - left) / width - 1)[0]
        (first, last), (under, over), (rise, fall) = self.tails[..., owner]
        lower = np.where(under > 0, under * np.exp(rise * (t - first)), 0)
        upper = np.where(over > 0, over * np.exp(fall * (last - t)), 0)
        return np.where(t < first, lower, np.where(t > last, 1 - upper, inside)).clip(0, 1)

    def quantile(self, u: Floats, owner: Ints) -> Numbers:
        t = np.concatenate([self._solve(u[part], owner[part]) for part in blocks(len(u), 8192)] or [u])
        least, most = self.tails[1].max(1)
        if (far := np.flatnonzero((u <= least) | (u >= 1 - most))).size:
            v, ((first, last), (under, over), (rise, fall)) = u[far], self.tails[..., owner[far]]
            t[far] = np.select(
                [v == 0, v == 1, v < under, 1 - v < over],
                [-np.inf, np.inf, first + np.log(v / under) / rise, last - np.log((1 - v) / over) / fall],
                t[far],
            )
        return np.where((u >= 0) & (u <= 1), self.line.point(t, owner), np.nan)

    def _solve(self, u: Floats, owner: Ints) -> Numbers:
        """Newton's method within each cell, kept inside a bracket."""
        cell = self._find(3, u, owner)
        _, left, width, below, share = self.cells.take(cell, axis=1)
        wanted, powers = np.clip(u - below, 0, share), self.powers.take(cell, axis=1)
        found, live = np.nan_to_num(2 * wanted / share - 1), np.indices(u.shape)[0]
        s, low, high = found, -np.ones(u.shape), np.ones(u.shape)
        for _ in range(40):
            area, height = _horner(powers, s)
            short, step = area < wanted, (wanted - area) / height
            low, high, newton = np.where(short, s, low), np.where(short, high, s), s + step
            s = found[live] = np.where((newton >= low) & (newton <= high), newton, (low + high) / 2)
            if 2 * (going := np.flatnonzero(np.abs(step) > 1e-6)).size < live.size:
                if not going.size:
                    break
                live, s, low, high, wanted = (a[going] for a in (live, s, low, high, wanted))
                powers = powers.take(going, axis=1)
        return left + width * (found + 1) / 2

    def _find(self, row: int, values: Floats, owner: Ints) -> Any:
        """The owner's last cell that starts before each value."""
        owners, starts = self.cells[0], self.cells[row]
        if len(self.log_total) == 1:
            return np.maximum(np.searchsorted(starts, values) - 1, 0)
        # Complex numbers sort by their real parts first.
        after = np.searchsorted(owners + 1j * np.nan_to_num(starts), owner + 1j * np.nan_to_num(values))
        return np.maximum(after - 1, np.searchsorted(owners, owner))


def _refined(heights: LogCurves, edges: Floats) -> list[Any]:
    """Cells in order, as owner, left edge, width, greatest log height, heights relative to it, and error."""
    m, (owner, cell) = len(edges), np.nonzero(np.diff(edges))
    left, width = edges[owner, cell], np.diff(edges)[owner, cell]
    kept: list[Numbers] = []
    for remaining in reversed(range(_MOST_ROUNDS)):
        logs = heights(left + width * _PROBES, owner)
        top = logs[1:-1].max(0)
        shape = np.exp(logs[1:-1] - np.where(top > -np.inf, top, 0))
        # A narrow peak may hide far above the nodes around it, however low they are.
        hiding = (top > np.maximum(logs[0], logs[-1])) & ((logs < top - 30) & (logs > -np.inf)).any(0)
        new = [owner, left, width, top, shape, np.abs(_ROUGHNESS @ shape).sum(0), hiding]
        cells: list[Any] = (
            [np.concatenate(pair, axis=-1) for pair in zip(kept, new, strict=True)] if kept else new
        )
        owner, left, width, top, shape, error, hiding = cells
        peak = np.full(m, -np.inf)
        np.maximum.at(peak, owner, top)
        scale = width * np.exp(top - peak[owner])
        split = (scale * error > 1e-10 * np.bincount(owner, scale * (_WEIGHTS @ shape), m)[owner]) | hiding
        after = np.bincount(owner, 1 + (_PARTS - 1) * split, m)
        split &= (after <= min(_MOST_CELLS, _MOST_IN_ALL // m))[owner] & (width > 1e-14 * np.abs(left))
        if not (remaining and split.any()):
            break
        kept = [column[..., ~split] for column in cells]
        left = (left[split, None] + width[split, None] * np.arange(_PARTS) / _PARTS).ravel()
        owner, width = owner[split].repeat(_PARTS), width[split].repeat(_PARTS) / _PARTS
    order = np.lexsort((left, owner))
    return [column[..., order] for column in cells[:-1]]


def _horner(powers: Floats, s: Floats) -> tuple[Floats, Floats]:
    """A polynomial for each point, and its slope."""
    value, slope = powers[-1].copy(), np.zeros_like(s)
    for coefficient in powers[-2::-1]:
        slope *= s
        slope += value
        value *= s
        value += coefficient
    return value, slope
