"""An integral over a box, rewritten as a mean over the unit cube."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from stats_core.arrays import Floats, whole_number
from stats_core.errors import StatsError
from stats_core.formula import Formula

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

    def place(self, u: Floats) -> Floats:
        """The points x that uniforms u stand for, strictly between the limits."""
        a, b = self.low, self.high
        if math.isfinite(a) and math.isfinite(b):
            x = a + (b - a) * u
        elif math.isfinite(a):
            x = a + u / np.maximum(1 - u, _EDGE)
        elif math.isfinite(b):
            x = b - (1 - u) / np.maximum(u, _EDGE)
        else:
            x = np.tan(np.pi * (u - 0.5))
        return np.clip(x, np.nextafter(a, b), np.nextafter(b, a), out=x)

    def weight(self, x: Floats) -> Floats | float:
        """1/g(x), where g is the density of `place`: uniform, 1/(1 + distance from the limit)², or Cauchy."""
        ends = [limit for limit in (self.low, self.high) if math.isfinite(limit)]
        if len(ends) == 2:
            return self.volume
        weights: Floats = np.prod((1 + np.abs(x - ends[0])) ** 2 if ends else np.pi * (1 + x * x), axis=0)
        return weights

    def values(self, x: Floats) -> Floats:
        """f at points laid out (coordinate, ...)."""
        if self.formula is not None:
            given = {v: x[_AXES[v]] if v in _AXES else _SUMMARIES[v](x) for v in self.formula.used}
            return self.formula(**{"x": x[0]} | given)
        assert callable(self.f)
        return np.broadcast_to(np.asarray(self.f(*x), dtype=np.float64), x.shape[1:])

    def on_cube(self, u: Floats) -> Floats:
        """f(x)/g(x) at x = place(u). Its mean over the unit cube is the integral."""
        with np.errstate(all="ignore"):
            x = self.place(u)
            return self.values(x) * self.weight(x)

    def checked(self, u: Floats) -> Floats:
        """`on_cube`, refused if f has no usable value at one of the points."""
        h = self.on_cube(u)
        if not (usable := np.abs(h) < _LARGEST).all():
            first = usable.argmin()
            point = ", ".join(f"{x:.4g}" for x in self.place(u[: self.active, first]))
            trouble = "has no value" if np.isnan(h[first]) else "is infinite or too large"
            raise StatsError(f"The function {trouble} at x = {point}. Change the function or the limits.")
        return h

    def on_line(self, u: Floats) -> Floats:
        """`on_cube` for a one-dimensional integral, without the axis of coordinates."""
        return self.on_cube(u[None])
