"""A law given as a table of values and their chances."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from stats_core.arrays import Floats, Numbers, finite_column
from stats_core.errors import StatsError
from stats_core.families import Family

MOST_VALUES = 200


@dataclass(frozen=True, init=False)
class ProbabilityTable:
    """Values with chances in proportion to `chances`. It keeps each possible value once, in order."""

    values: tuple[float, ...]
    chances: tuple[float, ...]
    discrete: ClassVar[bool] = True

    def __init__(self, values: ArrayLike, chances: ArrayLike) -> None:
        x, weights = finite_column(values), finite_column(chances, "chances")
        if len(x) != len(weights):
            raise StatsError(f"There are {len(x)} values and {len(weights)} chances. Give one for each.")
        if weights.min() < 0 or not weights.any() or len(x) > MOST_VALUES:
            raise StatsError(f"Give up to {MOST_VALUES} chances, none negative and at least one above 0.")
        distinct, place = np.unique(x[weights > 0], return_inverse=True)
        merged = np.bincount(place, weights[weights > 0] / weights.max())
        object.__setattr__(self, "values", tuple(distinct.tolist()))
        object.__setattr__(self, "chances", tuple((merged / merged.sum()).tolist()))

    @cached_property
    def _levels(self) -> Floats:
        # Rounded so that 0.7 + 0.1 reaches u = 0.8, as it does on paper.
        return np.concatenate([[0], np.cumsum(self.chances[:-1]).round(14), [1]])

    def cdf(self, x: ArrayLike) -> Numbers:
        """P(X ≤ x)."""
        return self._levels[np.searchsorted(self.values, np.asarray(x, dtype=np.float64), side="right")]

    def quantile(self, u: ArrayLike) -> Numbers:
        """The least x with P(X ≤ x) ≥ u."""
        return np.take(self.values, np.searchsorted(self._levels[1:-1], np.asarray(u, dtype=np.float64)))


Law: TypeAlias = Family | ProbabilityTable
