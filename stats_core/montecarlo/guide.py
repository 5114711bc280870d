"""A density on the unit interval in proportion to a typed function, for importance sampling."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from stats_core.arrays import Floats
from stats_core.errors import StatsError
from stats_core.montecarlo.integral import Integral
from stats_core.montecarlo.rules import PANELS

# Knots crowd towards both ends, eight to each halving, so that the density can follow a pole there.
_NEAR_ZERO = np.ldexp(np.arange(8, 16)[:, None], -np.arange(10, 300)).ravel()
_KNOTS = np.unique(np.r_[_NEAR_ZERO, np.arange(1, PANELS) / PANELS, 1 - _NEAR_ZERO[_NEAR_ZERO > 2.0**-49]])


@dataclass(frozen=True, eq=False)
class Guide:
    """Linear between knots and inverted exactly, so the weights match the draws however rough the fit."""

    heights: Floats
    below: Floats

    @classmethod
    def like(cls, shape: Integral, integral: Integral) -> Self:
        """In proportion to the `shape`'s f, at the points where `integral` places the uniforms."""
        heights = np.abs(integral.on_line(_KNOTS, shape))
        if not (np.isfinite(heights).all() and heights.any()):
            raise StatsError("The guide must be finite between the limits, and not zero throughout.")
        heights /= heights.max()
        below = np.r_[0, np.cumsum(np.diff(_KNOTS) * (heights[1:] + heights[:-1]) / 2)]
        return cls(heights / below[-1], below / below[-1])

    def pdf(self, u: Floats) -> Floats:
        return np.interp(u, _KNOTS, self.heights)

    def quantile(self, p: Floats) -> Floats:
        p = np.clip(p, 2.0**-53, 1 - 2.0**-53)
        i = np.searchsorted(self.below, p) - 1
        share = (p - self.below[i]) / (self.below[i + 1] - self.below[i])
        a, b = self.heights[i], self.heights[i + 1]
        a, b = a / (a + b), b / (a + b)
        along = share / (a + np.sqrt((1 - share) * a * a + share * b * b))
        u: Floats = _KNOTS[i] + along * (_KNOTS[i + 1] - _KNOTS[i])
        return u
