"""A typed density for Metropolis, and what quadrature knows about it."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.special import ndtri

from stats_core.arrays import Floats, whole_number
from stats_core.errors import StatsError
from stats_core.formula import Formula
from stats_core.frames import frame
from stats_core.tallies import CURVE

SURFACE = pl.Schema(dict.fromkeys(("left", "right", "bottom", "top", "height"), pl.Float64))
_SIDE = {1: 3**9, 2: 243}
_STRIDES = np.geomspace(1e-9, 1e9, 120)
_SETTLED = 0.07
"""The most that a finite integral may change on a thinned grid. A logarithmic divergence moves more."""


class _Grid(NamedTuple):
    """Cells that cover the whole line or plane, finest where the density is."""

    nodes: list[Floats]
    widths: list[Floats]
    mass: Floats

    def margin(self, axis: int) -> Floats:
        mass = np.moveaxis(self.mass, axis, 0).reshape(len(self.nodes[axis]), -1).sum(axis=1)
        shares: Floats = mass / mass.sum()
        return shares

    def quantile(self, axis: int, levels: list[float]) -> Floats:
        edges = np.cumsum(self.margin(axis))
        return self.nodes[axis][np.searchsorted(edges, levels)]

    def moment(self, axis: int, power: int) -> float:
        middle = self.quantile(axis, [0.5])[0]
        return float(np.sum(self.margin(axis) * np.abs(self.nodes[axis] - middle) ** power))

    def thinned(self) -> "_Grid":
        """The same rule with a third of the cells on each axis."""
        third = slice(1, None, 3)
        mass = self.mass[(third,) * self.mass.ndim] * 3**self.mass.ndim
        return _Grid([x[third] for x in self.nodes], [3 * w[third] for w in self.widths], mass)


@dataclass(frozen=True)
class Target:
    """A density in x, or in x and y, up to a constant. It is 0 where the formula is negative or undefined."""

    text: str

    def __post_init__(self) -> None:
        _fitted_grid(self)

    @cached_property
    def formula(self) -> Formula:
        return Formula(self.text, ("x", "y"))

    @property
    def dimension(self) -> int:
        return 2 if "y" in self.formula.used else 1

    @property
    def _grid(self) -> _Grid:
        return _fitted_grid(self)

    def log(self, *point: Floats) -> Floats:
        return self.formula.log(**dict(zip("xy", point, strict=False)))

    def starts(self, chains: int) -> Floats:
        """A row for each chain, spread from the 1% point of x to its 99% point."""
        return self._points(np.linspace(0.01, 0.99, whole_number(chains, "chains", 1, 100_000))).T

    def has_moment(self, power: int, coordinate: int = 0) -> bool:
        """Whether E|X|^power seems finite: a grid that reaches three times as far finds about the same."""
        far, near = (grid.moment(coordinate, power) for grid in (self._grid, self._grid.thinned()))
        return abs(far - near) <= _SETTLED * far

    def mean(self, coordinate: int = 0) -> float | None:
        """By quadrature. None if there seems to be none."""
        mean = float(np.sum(self._grid.margin(coordinate) * self._grid.nodes[coordinate]))
        return round(mean, 10) + 0.0 if self.has_moment(1, coordinate) else None

    def acceptance(self, step_size: float) -> float:
        """E min(1, p(X + step_size Z)/p(X)), the long-run share of moves, over a lattice of X and Z."""
        i = np.arange(0.5, 2**14)
        x = self._points(i / len(i))
        z = ndtri(i * np.array([[(math.sqrt(5) - 1) / 2], [math.sqrt(2) - 1]])[: len(x)] % 1)
        return float(np.nan_to_num(np.exp(np.minimum(self.log(*x + step_size * z) - self.log(*x), 0))).mean())

    def edges(self, coordinate: int = 0, bins: int = 40) -> Floats:
        """Equal bins across the range that is worth drawing."""
        least, low, high, most = self._grid.quantile(coordinate, [0.0003, 0.05, 0.95, 0.9997])
        return np.linspace(max(least, 2 * low - high), min(most, 2 * high - low), bins + 1)

    def curve(self, coordinate: int = 0) -> pl.DataFrame:
        """One coordinate's normalised density (CURVE)."""
        grid, x = self._grid, self.edges(coordinate, 240)
        density = grid.margin(coordinate) / grid.widths[coordinate]
        return frame(CURVE, x=x, y=np.interp(x, grid.nodes[coordinate], density))

    def surface(self, side: int = 40) -> pl.DataFrame:
        """The density as a share of its highest, in the cells where that is at least 1% (SURFACE)."""
        if self.dimension == 1:
            return pl.DataFrame(schema=SURFACE)
        x, y = np.meshgrid(self.edges(0, side), self.edges(1, side))
        corners = {"left": x[1:, :-1], "right": x[1:, 1:], "bottom": y[:-1, 1:], "top": y[1:, 1:]}
        logs = _finite(self.log((x[1:, :-1] + x[1:, 1:]) / 2, (y[:-1, 1:] + y[1:, 1:]) / 2))
        cells = corners | {"height": np.exp(logs - max(logs.max(), -1e300))}
        return frame(SURFACE, **{name: a.ravel() for name, a in cells.items()}).filter(
            pl.col("height") >= 0.01
        )

    def _points(self, levels: Floats) -> Floats:
        grid = self._grid
        cells = np.unravel_index(np.searchsorted(grid.mass.cumsum(), levels), grid.mass.shape)
        return np.array([x[i] for x, i in zip(grid.nodes, cells, strict=True)])


def _finite(logs: Floats) -> Floats:
    return np.where(np.isfinite(logs), logs, -np.inf)


@lru_cache(maxsize=16)
def _fitted_grid(target: Target) -> _Grid:
    """The midpoint rule in t, where x = centre + scale × tan t, refitted to the middle 90% of the density."""
    frames = [(1e-3 / math.pi, 1.0)] * target.dimension  # Off centre, to miss a pole at 0.
    humps = _humps(target)
    for _ in range(4):
        axes = (_axis(frame, humps[:, axis], _SIDE[target.dimension]) for axis, frame in enumerate(frames))
        nodes, widths = map(list, zip(*axes, strict=True))
        logs = _finite(target.log(*np.ix_(*nodes)))
        if logs.max() == -np.inf:
            raise StatsError(
                "The density is nowhere positive, as far as a search can find. Check the formula."
            )
        mass = np.exp(logs - logs.max()) * math.prod(np.ix_(*widths))
        grid = _Grid(nodes, widths, mass / mass.sum())
        earlier, frames = frames, [_frame(grid, axis) for axis in range(target.dimension)]
    spreading = any(now > 2 * before for (_, now), (_, before) in zip(frames, earlier, strict=True))
    if spreading or not abs(grid.thinned().mass.sum() - 1) < _SETTLED:
        raise StatsError(
            "The density's integral seems infinite, or too rough to find. Make it fall to 0 far out, "
            "or bound it with a factor such as (0 < x < 1)."
        )
    return grid


def _humps(target: Target) -> Floats:
    """The summits of any weight at or between the formula's landmarks: (hump, axis, centre or width)."""
    marks = map(target.formula.landmarks, "xy"[: target.dimension])
    points = np.reshape(np.meshgrid(*(np.r_[x, (x[1:] + x[:-1]) / 2] for x in marks)), (target.dimension, -1))
    top, widths = _finite(target.log(*points)), []
    with np.errstate(all="ignore"):
        for move in np.eye(target.dimension)[..., None, None] * _STRIDES:
            drop = top[:, None] - np.fmax(*(target.log(*points[..., None] + side * move) for side in (-1, 1)))
            first = (np.abs(drop) > 0.5).argmax(axis=1)
            widths.append(np.where(drop[np.arange(len(top)), first] > 0.5, _STRIDES[first], 0))
        weight = top + np.log(widths).sum(axis=0)
    return np.array([points, widths]).T.compress(weight > weight.max() - 20, axis=0)


def _axis(frame: tuple[float, float], humps: Floats, side: int) -> tuple[Floats, Floats]:
    """Nodes and widths from the quantiles of a Cauchy, mixed with one for each hump that it would blur."""
    centre, scale = frame
    cell = np.pi / side * (scale + (humps[:, 0] - centre) ** 2 / scale)
    centres, scales = np.unique([frame, *humps[cell > humps[:, 1] / 4]], axis=0).T[..., None]
    angles = np.pi * (np.arange(0.5, side) / side - 0.5)

    def angle_and_slope(x: Floats) -> tuple[Floats, Floats]:
        z = (x - centres) / scales
        return np.arctan(z).mean(axis=0), (1 / (scales * (1 + z * z))).mean(axis=0)

    x = np.sort((centres + scales * np.tan(angles)).ravel())
    if len(centres) > 1:
        x = np.interp(angles, angle_and_slope(x)[0], x)
        for _ in range(2):
            angle, slope = angle_and_slope(x)
            x += (angles - angle) / slope
    return x, np.pi / side / angle_and_slope(x)[1]


def _frame(grid: _Grid, axis: int) -> tuple[float, float]:
    low, high = grid.quantile(axis, [0.05, 0.95])
    cell = grid.widths[axis][np.searchsorted(grid.nodes[axis], low)]
    return (low + high) / 2, max(high - low, cell) / 2
