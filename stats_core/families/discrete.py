"""What the families of counts share."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from stats_core.arrays import Floats, Numbers
from stats_core.families.family import Family
from stats_core.families.parameters import COUNT, Domain


class Discrete(Family):
    """A family on the whole numbers. Its formulas receive whole numbers, and quantiles are searched for."""

    data: ClassVar[Domain] = COUNT
    discrete: ClassVar[bool] = True

    def logpdf(self, x: ArrayLike) -> Numbers:
        return np.where(np.floor(x) == x, super().logpdf(x), -np.inf)[()]

    def _within(
        self, formula: Callable[[Floats], Numbers], x: ArrayLike, below: float, above: float
    ) -> Numbers:
        return super()._within(formula, np.floor(x), below, above)

    def _quantile(self, u: Floats) -> Numbers:
        if u.size > 2 and not any(np.ndim(value) for value in self.values.values()):
            low, high = self._search(np.array([u.min(), u.max()]))
            if high - low <= 10 * u.size:
                return low + np.searchsorted(self.cdf(np.arange(low, high)), u)
        return self._search(u)

    def _search(self, u: Floats) -> Numbers:
        """Double, then halve, a bracket with F(low) < u ≤ F(high)."""
        first, last = self.support
        low = first - 1 + np.zeros(np.broadcast(u, *self.values.values()).shape)
        high = np.maximum(low + 1, np.minimum(np.ceil(self.expectation), 2.0**53))
        while (short := (self.cdf(high) < u) & (high < 2.0**53)).any():
            low, high = (
                np.where(short, high, low),
                np.where(short, np.minimum(2 * high - low + high, 2.0**53), high),
            )
        while (high - low > 1).any():
            middle = low + np.ceil((high - low) / 2)
            reached = self.cdf(middle) >= u
            low, high = np.where(reached, low, middle), np.where(reached, middle, high)
        return np.where((u >= 1) & (self.variance > 0), last, np.where((u >= 0) & (u <= 1), high, np.nan))
