"""Calls and puts, and their Black-Scholes price."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import ndtr

from stats_core.arrays import Floats
from stats_core.errors import StatsError


@dataclass(frozen=True)
class Option:
    """The right to buy (call) or sell (put) at `strike` a share that pays no dividend.

    `rate` is continuously compounded, and it and `volatility` are per year.
    """

    kind: Literal["call", "put"]
    spot: float
    strike: float
    rate: float
    volatility: float
    years: float

    def __post_init__(self) -> None:
        if self.kind not in ("call", "put"):
            raise StatsError(f"kind must be 'call' or 'put', not {self.kind!r}.")
        for name in ("spot", "strike", "volatility", "years"):
            if not 1e-12 <= (value := getattr(self, name)) <= 1e12:
                raise StatsError(f"{name} must be a positive number from 1e-12 to 1e12, not {value!r}.")
        if not (abs(self.rate) * self.years <= 10 and self.spread <= 10):
            raise StatsError(
                "rate × years and volatility × √years must each be at most 10 in size. Write 20% as 0.2."
            )

    @property
    def sign(self) -> int:
        return 1 if self.kind == "call" else -1

    @property
    def discount(self) -> float:
        return math.exp(-self.rate * self.years)

    @property
    def drift(self) -> float:
        """The mean of log(end price / spot) under the pricing law: (r − σ²/2)T."""
        return self.rate * self.years - self.spread**2 / 2

    @property
    def spread(self) -> float:
        """The standard deviation of the log of the end price: σ√T."""
        return self.volatility * math.sqrt(self.years)

    @property
    def least_steps(self) -> int:
        """The fewest steps that allow no arbitrage: d < exp(r Δt) < u needs more than T(r/σ)²."""
        return math.floor(self.years * (self.rate / self.volatility) ** 2 * (1 + 1e-12)) + 1

    def payoff(self, price: Floats) -> Floats:
        return np.maximum(self.sign * (price - self.strike), 0)

    def price(self, by_share: float, by_bond: float) -> float:
        """The European price, from the chances of ending in the money with each as the unit of account."""
        return max(0.0, float(self.sign * (self.spot * by_share - self.strike * self.discount * by_bond)))


def black_scholes(option: Option) -> float:
    """The European price ±(S Φ(±d₁) − K exp(−rT) Φ(±d₂)), with + for a call."""
    d2, sign = (math.log(option.spot / option.strike) + option.drift) / option.spread, option.sign
    return option.price(ndtr(sign * (d2 + option.spread)), ndtr(sign * d2))
