"""An integral over a box, rewritten as a mean over the unit cube."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from stats_core.arrays import Floats, whole_number
from stats_core.errors import StatsError
from stats_core.formula import Formula, ladders
from stats_core.montecarlo.placing import Cauchys, fitted_cauchys

MOST_DIMENSIONS = 20
_AXES = {"x": 0, "y": 1, "z": 2} | {f"x{i + 1}": i for i in range(MOST_DIMENSIONS)}
_SUMMARIES: dict[str, Callable[[Floats], ArrayLike]] = {
    "r": lambda x: np.sqrt(np.einsum("i...,i...->...", x, x)),
    "s": lambda x: x.sum(axis=0),
    "p": lambda x: x.prod(axis=0),
    "d": len,
}
COORDINATES = (*_AXES, *_SUMMARIES)
"""x, y, z or x1 to x20; their distance r from the origin, their sum s, their product p and their number d."""
_LARGEST = 1e140  # Sums of squares of smaller values cannot overflow.
_EDGE = 2.0**-53


@dataclass(frozen=True)
class Integral:
    """The integral of `f` as each of `dimension` coordinates runs from `low` to `high`, finite or not.

    `f` is a formula in COORDINATES, or a function that takes one array per coordinate.
    """

    f: str | Callable[..., ArrayLike]
    low: float = 0.0
    high: float = 1.0
    dimension: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "dimension", whole_number(self.dimension, "dimension", 1, MOST_DIMENSIONS))
        if not self.low < self.high:
            raise StatsError(f"The lower limit, {self.low:g}, must be below the upper limit, {self.high:g}.")
        if any(1e12 < abs(limit) < math.inf for limit in (self.low, self.high)):
            raise StatsError("A finite limit must lie between -1e12 and 1e12. Rescale x, or use inf.")
        if self.volume < 1e-100:
            raise StatsError("The limits are too close for this many dimensions. Rescale x.")
        if self.active > self.dimension:
            raise StatsError(
                f"The function uses coordinate {self.active}, but the dimension is {self.dimension}. "
                f"Raise the dimension to {self.active}."
            )

    @cached_property
    def formula(self) -> Formula | None:
        return Formula(self.f, COORDINATES) if isinstance(self.f, str) else None

    @property
    def active(self) -> int:
        """How many of the leading coordinates f may depend on."""
        if self.formula is None:
            return self.dimension
        return 1 + max((_AXES.get(name, self.dimension - 1) for name in self.formula.used), default=0)

    @property
    def volume(self) -> float:
        return float(self.high - self.low) ** self.dimension

    @cached_property
    def moved(self) -> Cauchys | None:
        """The density g, if a limit is infinite and the usual one would seldom land where f is large."""
        return _moved(self) if self.formula and math.isinf(self.high - self.low) else None

    def landmarks(self, axis: int = 0) -> Floats:
        """Where f may have a narrow peak or a jump along that axis, as far as its formula shows."""
        if self.formula is None:
            return np.zeros(1)
        names = [v for v in self.formula.used if _AXES.get(v, 0 if self.dimension == 1 else None) == axis]
        marks = np.concatenate([[0], *map(self.formula.landmarks, names)])
        return np.unique(np.r_[marks, -marks] if "r" in names else marks)

    @cached_property
    def cuts(self) -> Floats:
        """In one dimension: uniforms that close in on each landmark."""
        a, b, x = self.low, self.high, ladders(self.landmarks())
        x = x[(x > a) & (x < b)]
        if self.moved:
            return np.asarray(self.moved.level(x[None])[0])
        if math.isfinite(a):
            return (x - a) / (b - a if math.isfinite(b) else 1 + x - a)
        return 1 / (1 + b - x) if math.isfinite(b) else 0.5 + np.arctan(x) / np.pi

    def place(self, u: Floats) -> Floats:
        """The points x that uniforms u stand for, strictly between the limits."""
        a, b = self.low, self.high
        if self.moved:
            x: Floats = self.moved.place(u)
        elif math.isfinite(a) and math.isfinite(b):
            x = a + (b - a) * u
        elif math.isfinite(a):
            x = a + u / np.maximum(1 - u, _EDGE)
        elif math.isfinite(b):
            x = b - (1 - u) / np.maximum(u, _EDGE)
        else:
            x = np.tan(np.pi * (u - 0.5))
        return np.clip(x, np.nextafter(a, b), np.nextafter(b, a), out=x)

    def weight(self, x: Floats) -> Floats | float:
        """1/g(x), where g is the density of `place`."""
        return self.moved.weight(x) if self.moved else self._usual_weight(x)

    def _usual_weight(self, x: Floats) -> Floats | float:
        """For a g that is uniform, 1/(1 + distance from the limit)², or Cauchy."""
        ends = [limit for limit in (self.low, self.high) if math.isfinite(limit)]
        if len(ends) == 2:
            return self.volume
        weights: Floats = np.prod((1 + np.abs(x - ends[0])) ** 2 if ends else np.pi * (1 + x * x), axis=0)
        return weights

    def values(self, x: Floats) -> Floats:
        """f at points laid out (coordinate, ...)."""
        if self.formula is not None:
            return self.formula(**_scope(self.formula, x))
        assert callable(self.f)
        return np.broadcast_to(np.asarray(self.f(*x), dtype=np.float64), x.shape[1:])

    def on_cube(self, u: Floats, other: "Integral | None" = None) -> Floats:
        """f(x)/g(x) at x = place(u), whose mean over the unit cube is the integral. Or the `other`'s f."""
        with np.errstate(all="ignore"):
            x = self.place(u)
            return (other or self).values(x) * self.weight(x)

    def checked(self, u: Floats, other: "Integral | None" = None) -> Floats:
        """`on_cube`, refused if f has no usable value at one of the points."""
        h = self.on_cube(u, other)
        if not (usable := np.abs(h) < _LARGEST).all():
            first = usable.argmin()
            point = ", ".join(f"{x:.4g}" for x in self.place(u[:, first])[: self.active])
            trouble = "has no value" if np.isnan(h[first]) else "is infinite or too large"
            raise StatsError(f"The function {trouble} at x = {point}. Change the function or the limits.")
        return h

    def on_line(self, u: Floats, other: "Integral | None" = None) -> Floats:
        """`on_cube` for a one-dimensional integral, without the axis of coordinates."""
        return self.on_cube(u[None], other)


def _scope(formula: Formula, x: Floats) -> dict[str, ArrayLike]:
    return {"x": x[0]} | {v: x[_AXES[v]] if v in _AXES else _SUMMARIES[v](x) for v in formula.used}


@lru_cache(maxsize=256)
def _moved(integral: Integral) -> Cauchys | None:
    formula, marks = integral.formula, [integral.landmarks(axis) for axis in range(integral.dimension)]
    assert formula
    return fitted_cauchys(
        lambda x: formula.log_size(**_scope(formula, x)),
        marks,
        integral.low,
        integral.high,
        integral._usual_weight,
    )
