"""The intervals that particular families have in closed form: the one table that names them.

Each formula takes fits and the chance α of a miss, and gives the limits of every estimated parameter.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from scipy.special import betainccinv, betaincinv, gammainccinv, gammaincinv, ndtri, stdtrit

from stats_core.arrays import Floats, Numbers
from stats_core.families import (
    Beta,
    Binomial,
    Cauchy,
    Exponential,
    Family,
    Gamma,
    Geometric,
    Gumbel,
    Laplace,
    Logistic,
    Lognormal,
    Normal,
    Pareto,
    Poisson,
    Uniform,
    Weibull,
)
from stats_core.inference.fits import Fits
from stats_core.inference.methods import Answer

Limits: TypeAlias = dict[str, tuple[Numbers, Numbers]]
Formula: TypeAlias = Callable[[Fits, float], Limits]


def answers_from(formula: Formula, fits: Fits, level: float) -> dict[str, Answer]:
    """The formula's limits about the maximum likelihood estimates. There are none where there is no fit."""
    limits, answers = formula(fits, 1 - level), {}
    for name, estimate in fits.estimates.items():
        low, high = (np.where(np.isnan(estimate), np.nan, limit) for limit in limits[name])
        answers[name] = Answer(estimate, low, high)
    return answers


def _once_each(quantile: Callable[..., Numbers], tail: float, *shapes: Numbers) -> Numbers:
    """These quantiles are dear, and a batch of counts repeats a few shapes. A pair is one complex number."""
    distinct, places = np.unique(shapes[0] + 1j * shapes[-1], return_inverse=True)
    return quantile(*(distinct.real, distinct.imag)[: len(shapes)], tail)[places]


def _gamma(lower: Numbers, upper: Numbers, rate: Numbers, alpha: float) -> tuple[Numbers, Numbers]:
    """The lower α/2 point of one gamma law and the upper of another, with these shapes."""
    low, high = _once_each(gammaincinv, alpha / 2, lower), _once_each(gammainccinv, alpha / 2, upper)
    return np.where(lower > 0, low, 0) / rate, high / rate


def _beta(s: Numbers, f: Numbers, more_s: float, more_f: float, alpha: float) -> tuple[Numbers, Numbers]:
    """The lower α/2 point of Beta(s, f + more_f) and the upper of Beta(s + more_s, f)."""
    low, high = (
        _once_each(betaincinv, alpha / 2, s, f + more_f),
        _once_each(betainccinv, alpha / 2, s + more_s, f),
    )
    return np.where(s > 0, low, 0), np.where(f > 0, high, 1)


def _total(fits: Fits) -> Numbers:
    return fits.sample.sum(fits.sample.x)


def _trials(fits: Fits) -> Numbers:
    return fits.sample.n * fits.known["trials"]


def _clopper_pearson(fits: Fits, alpha: float) -> Limits:
    s = _total(fits)
    return {"p": _beta(s, _trials(fits) - s, 1, 1, alpha)}


def _binomial_jeffreys(fits: Fits, alpha: float) -> Limits:
    s = _total(fits)
    return {"p": _beta(s + 0.5, _trials(fits) - s + 0.5, 0, 0, alpha)}


def _garwood(fits: Fits, alpha: float) -> Limits:
    total = _total(fits)
    return {"rate": _gamma(total, total + 1, fits.sample.n, alpha)}


def _poisson_jeffreys(fits: Fits, alpha: float) -> Limits:
    shape = _total(fits) + 0.5
    return {"rate": _gamma(shape, shape, fits.sample.n, alpha)}


def _geometric_tails(fits: Fits, alpha: float) -> Limits:
    return {"p": _beta(fits.sample.n, _total(fits), 0, 1, alpha)}


def _geometric_jeffreys(fits: Fits, alpha: float) -> Limits:
    return {"p": _beta(fits.sample.n, _total(fits) + 0.5, 0, 0, alpha)}


def _mean_by_score(total: Numbers, n: Numbers, c: float, alpha: float) -> tuple[Numbers, Numbers]:
    """The roots μ of n(x̄ − μ)² = z²(μ + cμ²). The lower comes from their product, which cannot cancel."""
    mean, k = total / n, ndtri(alpha / 2) ** 2 / n
    q = mean + k / 2 + np.sqrt(k * (mean * (1 + c * mean) + k / 4))
    return mean**2 / q, q / np.maximum(1 - c * k, 0)


def _wilson(fits: Fits, alpha: float) -> Limits:
    s, trials = _total(fits), _trials(fits)
    low, high = _mean_by_score(s, trials, -1, alpha)
    return {"p": (low, np.where(s < trials, high, 1))}


def _poisson_score(fits: Fits, alpha: float) -> Limits:
    return {"rate": _mean_by_score(_total(fits), fits.sample.n, 0, alpha)}


def _geometric_score(fits: Fits, alpha: float) -> Limits:
    low, high = _mean_by_score(_total(fits), fits.sample.n, 1, alpha)
    return {"p": (1 / (1 + high), 1 / (1 + low))}


def _exponential(fits: Fits, alpha: float) -> Limits:
    """λΣx is Gamma(n)."""
    return {"rate": _gamma(fits.sample.n, fits.sample.n, _total(fits), alpha)}


def _normal(fits: Fits, alpha: float) -> Limits:
    """Student's t, or z if the spread is known, and χ². Through its estimates they serve the lognormal."""
    (centre, mean), (spread, sd), n = *fits.law.values.items(), fits.sample.n
    df = n - (centre in fits.free)
    half = -sd * (
        stdtrit(df, alpha / 2) / np.sqrt(df) if spread in fits.free else ndtri(alpha / 2) / np.sqrt(n)
    )
    low, high = _gamma(df / 2, df / 2, n / 2, alpha)
    return {centre: (mean - half, mean + half), spread: (sd / np.sqrt(high), sd / np.sqrt(low))}


def _overshoot(n: Floats, alpha: float) -> Numbers:
    """c with (1 + c)⁻ⁿ = α."""
    return np.expm1(-np.log(alpha) / n)


def _uniform(fits: Fits, alpha: float) -> Limits:
    """An endpoint is c fitted widths out or more with chance (1 + c)⁻ⁿ, with n − 1 if both are free."""
    low, high = fits.law.support
    gap = (high - low) * _overshoot(fits.sample.n + 1 - len(fits.free), alpha)
    return {"low": (low - gap, low), "high": (high, high + gap)}


def _pareto(fits: Fits, alpha: float) -> Limits:
    """The logarithms are exponential above log(minimum)."""
    (shape, minimum), n = fits.law.values.values(), fits.sample.n
    df = n - ("minimum" in fits.free)
    gap = (_overshoot(df, alpha) if "shape" in fits.free else -np.log(alpha) / n) / shape
    return {"shape": _gamma(df, df, n / shape, alpha), "minimum": (minimum * np.exp(-gap), minimum)}


_PIVOTAL: dict[type[Family], Formula] = {Normal: _normal, Lognormal: _normal, Exponential: _exponential}

EXACT: dict[type[Family], Formula] = _PIVOTAL | {
    Pareto: _pareto,
    Uniform: _uniform,
    Poisson: _garwood,
    Binomial: _clopper_pearson,
    Geometric: _geometric_tails,
}
JEFFREYS: dict[type[Family], Formula] = _PIVOTAL | {
    Poisson: _poisson_jeffreys,
    Binomial: _binomial_jeffreys,
    Geometric: _geometric_jeffreys,
}
SCORE: dict[type[Family], Formula] = {Poisson: _poisson_score, Binomial: _wilson, Geometric: _geometric_score}

INVARIANT = frozenset({Normal, Lognormal, Exponential, Weibull, Cauchy, Laplace, Logistic, Gumbel, Pareto})
"""Location and scale families, in x or log x: in natural units their information is the same everywhere."""
NATURAL = frozenset({Gamma, Beta})
"""Exponential families in positive natural parameters, whose observed information is the expected one."""
