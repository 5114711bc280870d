"""The exact mean and variance of estimators, where they are known, and the Cramér-Rao bound."""

import math
from collections.abc import Collection
from typing import TypeAlias

import numpy as np
from scipy.special import betaincinv, expit, poch

from stats_core.arrays import Floats, Numbers
from stats_core.families import Binomial, Exponential, Family, Geometric, Normal, Poisson, Uniform
from stats_core.inference.estimators import DIVISORS, PRIOR_WEIGHT
from stats_core.inference.information import expected_information, free_names, why_no_information

Moments: TypeAlias = tuple[float, float]
"""Mean and variance. NaN if unknown or undefined, but a variance is infinite if the mean square is."""
MLE = "MLE"
_UNKNOWN = math.nan, math.nan

# The tanh-sinh rule on (0, 1), out to about 1e-14 from each end.
_T = np.linspace(-3, 3, 49)
_U = expit(np.pi * np.sinh(_T))
_WEIGHT = np.cosh(_T) * _U * _U[::-1] / (np.cosh(_T) * _U * _U[::-1]).sum()


@np.errstate(all="ignore")
def cramer_rao(law: Family, target: str, *, n: Numbers = 1, known: Collection[str] = ()) -> Numbers | None:
    """∇gᵀI⁻¹∇g/n, the least variance of an unbiased estimator of g. None if the model is not regular."""
    if why_no_information(type(law), known):
        return None

    def slope(name: str) -> Numbers:
        theta = law.values[name]
        step = 1e-5 * law.parameters[name].domain.slope(theta) + 1e-12 * abs(theta)
        up, down = (law.unchecked((law.values | {name: theta + s}).values()) for s in (step, -step))
        return np.divide(getattr(up, target) - getattr(down, target), (theta + step) - (theta - step))

    gradient = np.array([slope(name) for name in free_names(type(law), known)])
    information = expected_information(law, known)
    if not (
        np.isfinite(gradient).all() and np.isfinite(information).all() and np.linalg.det(information) > 0
    ):
        return None
    bound = float(gradient @ np.linalg.solve(information, gradient))
    return bound / n if bound > 0 else None


@np.errstate(all="ignore")
def exact_moments(
    law: Family, estimator: str, target: str, n: int, known: Collection[str] = (), guess: float = 0.0
) -> Moments:
    """The mean and variance of the estimator with that name, in samples of n."""
    mu, variance = float(law.expectation), float(np.nan_to_num(law.variance, nan=np.inf, posinf=np.inf))
    match estimator:
        case "Mean":
            return mu, variance / n
        case "First value":
            return mu, variance
        case "Shrunk mean":
            return _times(n / (n + PRIOR_WEIGHT), (mu + PRIOR_WEIGHT * guess / n, variance / n))
        case "Median":
            return _between(law, (n + 1) // 2, n // 2 + 1, n)
        case "Midrange":
            return _between(law, 1, n, n) if variance < math.inf else (math.nan, variance)
        case _ if estimator in DIVISORS and n > 1:
            spread = (_fourth_moment(law) - variance * variance * (n - 3) / (n - 1)) / n
            return _times((n - 1) / (n + DIVISORS[estimator]), (variance, spread))
    return _mle(law, target, n, known) if estimator == MLE else _UNKNOWN


def _mle(law: Family, target: str, n: int, known: Collection[str]) -> Moments:
    average = exact_moments(law, "Mean", target, n)
    match law, target:
        case Normal(), "mean" | "expectation" | "median":
            return (average[0], 0) if "mean" in known else average
        case Normal(), "sd" | "variance" if "sd" not in known:
            df, unit = n - ("mean" not in known), float(law.variance) / n
            root = math.sqrt(2 * unit) * float(poch(df / 2, 0.5))
            return (root, df * unit - root**2) if target == "sd" else _times(unit, (df, 2 * df))
        case (Poisson(), "rate" | "variance") | (
            Poisson() | Binomial() | Geometric() | Exponential(),
            "expectation",
        ):
            return average
        case Binomial(), "p":
            return _times(1 / float(law.trials), average)
        case Exponential(), "rate" if n > 1:
            return _times(float(law.rate) * n / (n - 1), (1, 1 / (n - 2) if n > 2 else math.inf))
        case Uniform(), "low" | "high":
            return _between(law, 1, 1, n) if target == "low" else _between(law, n, n, n)
        case Uniform(), "expectation" | "median" if not known:
            return _between(law, 1, n, n)
    return _UNKNOWN


def _times(factor: float, moments: Moments) -> Moments:
    return factor * moments[0], factor * factor * moments[1]


def _between(law: Family, i: int, j: int, n: int) -> Moments:
    """Of the point halfway between the ith and jth smallest values. U₍ᵢ₎ is U₍ⱼ₎ times a Beta(i, j − i)."""
    if law.discrete:
        return _UNKNOWN
    upper = betaincinv(j, n - j + 1, _U)[:, None]
    x = (law.quantile(upper) + law.quantile(upper * (betaincinv(i, j - i, _U) if i < j else 1))) / 2
    centre = x[len(x) // 2, x.shape[1] // 2]
    square = _integral((x - centre) ** 2)
    shift = (np.outer(_WEIGHT, _WEIGHT) * (x - centre)).sum() if np.isfinite(square) else math.nan
    return centre + shift, square - shift**2


def _fourth_moment(law: Family) -> float:
    if not law.discrete:
        return _integral((law.quantile(_U[:, None]) - law.expectation) ** 4)
    low, high = law.quantile([1e-15, 1 - 1e-15])
    if high - low > 10**5:
        return math.nan
    x = np.arange(low, high + 1)
    return float(law.pdf(x) @ (x - law.expectation) ** 4)


def _integral(values: Floats) -> float:
    """Over the unit square. NaN if the edges still count, as they do when a tail is too heavy."""
    terms = np.outer(_WEIGHT, _WEIGHT) * values
    return float(terms.sum()) if terms[1:-1, 1:-1].sum() >= (1 - 1e-6) * terms.sum() else math.nan
