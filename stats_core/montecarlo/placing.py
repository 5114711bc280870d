"""Cauchy densities moved onto an integrand's bulk, for infinite limits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from stats_core.arrays import Floats, Numbers
from stats_core.formula import ladders

_OUTWARDS = np.geomspace(0.01, 1e15, 120)
_WORTHWHILE = 10
"""The gain in ∫f²/g for which the usual density is given up."""


@dataclass(frozen=True, eq=False)
class Cauchys:
    """A Cauchy density for each coordinate, cut off at the limits. Points have the coordinate first."""

    centre: Floats
    scale: Floats
    low: float
    high: float

    def place(self, u: Floats) -> Numbers:
        first, last = self._angles
        return (self.centre + self.scale * np.tan(first + (last - first) * u.T)).T

    def level(self, x: Floats) -> Numbers:
        """The inverse of `place`."""
        first, last = self._angles
        return ((np.arctan((x.T - self.centre) / self.scale) - first) / (last - first)).T

    def weight(self, x: Floats) -> Numbers:
        """1/g(x)."""
        first, last = self._angles
        return np.prod(((last - first) * (self.scale + (x.T - self.centre) ** 2 / self.scale)).T, axis=0)

    @property
    def _angles(self) -> Numbers:
        return np.arctan((np.array([[self.low], [self.high]]) - self.centre) / self.scale)


@np.errstate(all="ignore")
def fitted_cauchys(
    log_size: Callable[[Floats], Floats],
    landmarks: Sequence[Floats],
    low: float,
    high: float,
    usual_weight: Callable[[Floats], Numbers],
) -> Cauchys | None:
    """Fitted to the quartiles of |f| along each axis in turn. None if the usual density is nearly as good."""
    origin = next((float(end) for end in (low, high) if np.isfinite(end)), 0.0)
    d, moved = len(landmarks), False
    centre, scale = np.full(d, origin), np.ones(d)
    through = np.array(
        [np.median([*marks[(marks > low) & (marks < high)][-2:]] or origin) for marks in landmarks]
    )
    for axis in [*range(d)] * min(d, 2):
        edges = np.unique(
            np.r_[ladders(landmarks[axis], 1.5), origin - _OUTWARDS, origin + _OUTWARDS, origin]
        )
        edges = edges[(edges >= low) & (edges <= high)]
        x, width = (edges[1:] + edges[:-1]) / 2, np.diff(edges)
        logs = np.fmax(log_size(np.where(np.arange(d)[:, None] == axis, x, through[:, None])), -np.inf)
        if not np.isfinite(logs.max()):
            continue
        f = np.exp(logs - logs.max())
        first, through[axis], third = np.interp(
            [0.25, 0.5, 0.75], (f * width).cumsum() / (f @ width), edges[1:]
        )
        one = Cauchys(np.array([first + third]) / 2, np.array([third - first]) / 2, low, high)
        usual, fitted = (f * f * width * weight(x[None]) for weight in (usual_weight, one.weight))
        # A pole or a heavy tail leaves the variance infinite under any Cauchy.
        finite = width[worst := usual.argmax()] > 1e-9 * max(abs(x[worst]), 0.01) and abs(x[worst]) < 1e13
        if finite and third > first and usual.sum() > _WORTHWHILE * fitted.sum():
            centre[axis], scale[axis], moved = one.centre[0], one.scale[0], True
    return Cauchys(centre, scale, low, high) if moved else None
