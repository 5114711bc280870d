"""What a parameter declares once: its symbol, its domain and its typical range."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, SupportsIndex

import numpy as np
from scipy.special import expit, logit

from stats_core.arrays import Numbers


@dataclass(frozen=True)
class Domain:
    """A set of numbers, with a link θ ↦ η to the working scale on which the solver moves."""

    description: str
    low: float
    high: float
    contains: Callable[[Numbers], Numbers]
    link: Callable[[Numbers], Numbers] = np.positive
    inverse: Callable[[Numbers], Numbers] = np.positive
    slope: Callable[[Numbers], Numbers] = np.ones_like
    """dθ/dη, as a function of θ."""
    floor: float = -math.inf
    ceiling: float = math.inf
    """The working values that stand for `low` and `high`."""

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """The domains below pickle by name, which their lambdas could not do."""
        return next((name for name, it in globals().items() if it is self), "") or super().__reduce_ex__(
            protocol
        )


_LOG = np.log, np.exp, np.positive
_LOGIT = logit, expit, lambda p: p * (1 - p)

REAL = Domain("a finite number", -math.inf, math.inf, np.isfinite)
POSITIVE = Domain("above 0", 0, math.inf, lambda x: (x > 0) & (x < math.inf), *_LOG, -700, 700)
NONNEGATIVE = Domain("0 or more", 0, math.inf, lambda x: (x >= 0) & (x < math.inf), *_LOG, -60, 700)
PROPORTION = Domain("strictly between 0 and 1", 0, 1, lambda x: (x > 0) & (x < 1), *_LOGIT, -60, 60)
PROBABILITY = Domain("from 0 to 1", 0, 1, lambda x: (x >= 0) & (x <= 1), *_LOGIT, -60, 60)
CHANCE = Domain("above 0 and at most 1", 0, 1, lambda x: (x > 0) & (x <= 1), *_LOGIT, -60, 60)
COUNT = Domain(
    "a whole number, 0 or more", 0, math.inf, lambda x: (x >= 0) & (x <= 2**53) & (x == np.floor(x))
)
TRIALS = Domain("a whole number, 1 or more", 1, math.inf, lambda x: COUNT.contains(x - 1))
UP_TO_INFINITY = Domain(
    "above 0 (infinity included)",
    0,
    math.inf,
    lambda x: x > 0,
    # Like log θ when θ is small and −1/θ when it is large, so that θ = ∞ is an ordinary point, η = 0.
    link=lambda x: -np.log1p(1 / x),
    inverse=lambda eta: 1 / np.expm1(np.abs(eta)),
    slope=lambda x: x * (1 + x),
    floor=-60,
    ceiling=0,
)


@dataclass(frozen=True)
class Parameter:
    symbol: str
    domain: Domain
    typical: tuple[float, float]
    """The range of sliders and of test cases."""
    usual: float
    """The value in the family's example."""
    endpoint: bool = False
    """It bounds the support, so its estimate has no standard error."""
    limit: str = ""
    """What the family becomes when this parameter is infinite."""

    @property
    def estimable(self) -> bool:
        return self.domain is not TRIALS
