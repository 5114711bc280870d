"""The law of a sum of n independent draws, for the families in which it is known."""

from collections.abc import Callable
from typing import Any

from stats_core.arrays import Numbers
from stats_core.families import (
    Binomial,
    Cauchy,
    Exponential,
    Family,
    Gamma,
    Geometric,
    NegativeBinomial,
    Normal,
    Poisson,
)

SUMS: dict[type[Family], Callable[[Any, Numbers], Family]] = {
    Normal: lambda law, n: Normal(n * law.mean, n**0.5 * law.sd),
    Exponential: lambda law, n: Gamma(n, law.rate),
    Gamma: lambda law, n: Gamma(n * law.shape, law.rate),
    Cauchy: lambda law, n: Cauchy(n * law.location, n * law.scale),
    Poisson: lambda law, n: Poisson(n * law.rate),
    Binomial: lambda law, n: Binomial(n * law.trials, law.p),
    Geometric: lambda law, n: NegativeBinomial(n, n * law.expectation),
    NegativeBinomial: lambda law, n: NegativeBinomial(n * law.size, n * law.mean),
}


def law_of_sum(law: Family, n: Numbers) -> Family | None:
    """The law of X₁ + … + Xₙ, or None if it has no closed form. n may be an array."""
    return SUMS[type(law)](law, n) if type(law) in SUMS else None
