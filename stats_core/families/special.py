"""Special functions in forms that do not cancel."""

import math

import numpy as np

from stats_core.arrays import Numbers

HALF_LOG_2PI = math.log(2 * math.pi) / 2
_STIRLING = 1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360
_SERIES = [[c * factor(2 * i + 1) for i, c in enumerate(_STIRLING)] for factor in (
    lambda p: 1, lambda p: -p, lambda p: p * (p + 1)
)]  # fmt: skip


def stirling(x: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """δ(x) = log Γ(x) − (x − ½) log x + x − ½ log 2π, and its first two derivatives.

    Below 8, Γ(x) = Γ(x + 8)/P with P = x(x + 1)…(x + 7) = u(u + 6)(u + 10)(u + 12), where u = x(x + 7).
    """
    small = x < 8
    y = x + 8.0 * small
    r = 1 / y
    r2 = r * r
    d0, d1, d2 = (_horner(c, r2) * power for c, power in zip(_SERIES, (r, r2, r2 * r), strict=True))
    if not np.any(small):
        return d0, d1, d2
    x = np.minimum(x, 8)
    u, du, t = x * (x + 7), 2 * x + 7, 1 / x
    a, b, c, d = 1 / u, 1 / (u + 6), 1 / (u + 10), 1 / (u + 12)
    first, second, growth = a + b + c + d, a * a + b * b + c * c + d * d, np.log1p(8 * t)
    y4, gap = np.square(np.square(x + 8)), r - t
    return (
        d0 + small * ((x - 0.5) * growth + np.log(y4 * y4 * (a * b * c * d)) - 8),
        d1 + small * (growth - gap / 2 - du * first),
        d2 + small * (gap + (r2 - t * t) / 2 + du * du * second - 2 * first),
    )


def log_excess(d: Numbers) -> Numbers:
    """d − log(1 + d), by its series where the difference would cancel."""
    return np.where(
        np.abs(d) < 1e-3, d * d * _horner([1 / 2, -1 / 3, 1 / 4, -1 / 5, 1 / 6], d), d - np.log1p(d)
    )


def log_poisson(x: Numbers, mean: Numbers) -> Numbers:
    """log(meanˣ e^−mean / Γ(x + 1)) for x ≥ 0, accurate when both are huge (Loader's saddle-point form)."""
    ratio = mean / x
    deviance = x * np.where(ratio < 0.5, ratio - 1 - np.log(ratio), log_excess((mean - x) / x))
    return np.where(x == 0, -mean, -deviance - stirling(x)[0] - np.log(x) / 2 - HALF_LOG_2PI)


def _horner(coefficients: list[float], x: Numbers) -> Numbers:
    total = coefficients[-1] * x
    for coefficient in coefficients[-2:0:-1]:
        total += coefficient
        total *= x
    return total + coefficients[0]
