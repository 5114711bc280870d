"""A simulated number, which never travels without its Monte Carlo error."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Simulated:
    """A value and its Monte Carlo standard error. It prints rounded to that error: 0.7361 ± 0.0014."""

    value: float
    mcse: float

    @classmethod
    def mean(cls, draws: ArrayLike) -> Self:
        """The mean of independent draws, with error s/√n (infinite for one draw)."""
        x = np.asarray(draws, dtype=np.float64)
        return cls(float(x.mean()), float(x.std(ddof=1) / math.sqrt(x.size)) if x.size > 1 else math.inf)

    @classmethod
    def share(cls, hits: float, n: int) -> Self:
        """The share p = hits/n, with error √(p(1 − p)/n)."""
        p = float(hits / n)
        return cls(p, math.sqrt(p * (1 - p) / n))

    def errors_from(self, exact: float) -> float:
        """How many standard errors the value lies above `exact`."""
        gap = self.value - exact
        return gap / self.mcse if self.mcse else math.copysign(math.inf, gap) if gap else 0.0

    def __str__(self) -> str:
        return format(self)

    def __format__(self, spec: str) -> str:
        """Two significant figures of the error. The spec '%' gives percentages."""
        k, unit = (100, "%") if spec == "%" else (1, "")
        value, mcse = k * self.value, k * self.mcse
        if not mcse:  # Every draw agreed, which is no proof that the error is 0.
            return f"{value:z.6g}{unit}"
        if not (0 < mcse < math.inf and math.isfinite(value)):
            return f"{value:.6g}{unit} ± {mcse:g}{unit}".replace("inf", "∞")
        places = 1 - math.floor(math.log10(mcse))
        power = math.floor(math.log10(max(abs(value), mcse)))
        if not -5 < power < 9:
            return f"({Simulated(value / 10.0**power, mcse / 10.0**power)})e{power}{unit}"
        shown = max(places, 0)
        return f"{round(value, places):z,.{shown}f}{unit} ± {round(mcse, places):,.{shown}f}{unit}"
