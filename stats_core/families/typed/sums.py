"""Masses on the whole numbers that are known only by their logarithms, added term by term."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from stats_core.arrays import Floats, Ints, Numbers
from stats_core.families.typed.quadrature import LogCurves

_MOST_IN_ALL = 500_000


@dataclass(frozen=True)
class Sums:
    """A batch of mass functions as a table, which answers as `Areas` does."""

    log_total: Floats
    """NaN if the terms have not died out within the limit, or one is negative."""
    negative_at: Floats
    low: Floats
    high: Floats
    masses: Floats
    """(terms, curves), from `low` upwards."""

    MOST_TERMS = 2**17

    @classmethod
    @np.errstate(all="ignore")
    def under(cls, curves: LogCurves, low: Floats, high: Floats, terms: int) -> Self:
        """That many terms are taken, and then more until they have died out."""
        everyone = np.arange(len(low))
        while True:
            x = low + np.arange(terms)[:, None]
            logs = np.where(x <= high, curves(x, everyone), -np.inf)
            peak = logs.max(0)
            masses = np.exp(logs - peak)
            unfinished = (x[-1] < high) & ~(masses[terms // 2 :].sum(0) < 1e-12) & ~np.isnan(peak)
            if not unfinished.any() or terms >= cls.MOST_TERMS or terms * len(low) > _MOST_IN_ALL:
                break
            terms *= 4
        total, undefined = masses.sum(0), np.isnan(logs)
        unfinished &= masses[terms // 2 :].sum(0) > 1e-7 * total
        log_total = np.where(np.isinf(peak), peak, np.where(unfinished, np.nan, peak + np.log(total)))
        negative_at = np.where(undefined.any(0), low + undefined.argmax(0), np.nan)
        return cls(log_total, negative_at, low, high, masses / total)

    def cdf(self, x: Floats, owner: Ints) -> Numbers:
        row = np.nan_to_num(x - self.low[owner]).clip(0, len(self.masses) - 1).astype(np.intp)
        return np.minimum(self.masses.cumsum(0), 1)[row, owner]

    def quantile(self, u: Floats, owner: Ints) -> Numbers:
        reached = np.nan_to_num(self.masses.cumsum(0))
        keys = np.arange(len(self.low)) + 1j * np.nan_to_num(reached / reached[-1])
        row = np.searchsorted(keys.T.ravel(), owner + 1j * u) - owner * len(reached)
        return np.where((u >= 0) & (u < 1), self.low[owner] + row, np.where(u == 1, self.high[owner], np.nan))
