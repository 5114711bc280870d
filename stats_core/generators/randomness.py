"""Tests of randomness. Each takes uniforms, a sample to a row, and returns a p-value for each row."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

import numpy as np
from scipy.special import chdtrc, gammaincc, kolmogorov, ndtr, pdtrc

from stats_core.arrays import Floats, Ints

RandomnessTest: TypeAlias = Callable[[Floats], Floats]


def serial(u: Floats, t: int, cells_per_tuple: float) -> Floats:
    """Pearson's test that successive t-tuples, not overlapping, fill a grid of equal cells evenly.

    The statistic is a linear function of the number of pairs that share a cell. That count is matched to
    a gamma law by its three exact cumulants, which holds where cells are too sparse for the χ² law.
    """
    jitter, u = _spare(u)
    n = u.shape[1] // t
    d = round((cells_per_tuple * n) ** (1 / t))
    counts = _row_counts(_cells(u, t, d), d**t)
    shared = (np.einsum("ij,ij->i", counts, counts) - n) / 2 + jitter - 0.5
    p, mean = d**-t, math.comb(n, 2) / d**t
    variance = mean * (1 - p)
    scale = (1 - 2 * p + 2 * (n - 2) * p) / 2
    shape = variance / scale**2
    return np.asarray(gammaincc(shape, np.maximum(shape + (shared - mean) / scale, 0)))


def kolmogorov_smirnov(u: Floats) -> Floats:
    """The largest distance D between the sample's distribution function and the uniform one."""
    n = u.shape[1]
    distance = np.abs(np.sort(u) - (np.arange(n) + 0.5) / n).max(axis=1) + 0.5 / n
    return np.asarray(kolmogorov(math.sqrt(n) * (distance + 1 / (6 * n))))


def runs(u: Floats) -> Floats:
    """The number of runs up and down, which has mean (2n − 1)/3 and variance (16n − 29)/90."""
    jitter, u = _spare(u)
    n, rising = u.shape[1], u[:, 1:] > u[:, :-1]
    count = 1 + np.count_nonzero(rising[:, 1:] != rising[:, :-1], axis=1)
    return _two_sided((count + jitter - 0.5 - (2 * n - 1) / 3) / math.sqrt((16 * n - 29) / 90))


def gaps(u: Floats) -> Floats:
    """Pearson's test that the waits for a number below 1/8 are geometric: 0, 1, …, 6, or longer."""
    p, longest = 1 / 8, 7
    row, place = np.divmod(np.flatnonzero(u < p), u.shape[1])
    within = row[1:] == row[:-1]
    classes = row[1:] * (longest + 1) + np.minimum(np.diff(place) - 1, longest)
    counts = np.bincount(classes[within], minlength=len(u) * (longest + 1)).reshape(len(u), -1)
    total, at_least = counts.sum(axis=1, keepdims=True), (1 - p) ** np.arange(longest + 1)
    expected = np.maximum(total, 1) * -np.diff(at_least, append=0)
    return np.where(total[:, 0] > 0, chdtrc(longest, ((counts - expected) ** 2 / expected).sum(axis=1)), 0)


def autocorrelation(u: Floats) -> Floats:
    """The correlation of each number with the next: 12·Σ(uᵢ − ½)(uᵢ₊₁ − ½)/√(n − 1) is standard normal."""
    d = u - 0.5
    return _two_sided(12 * np.einsum("ij,ij->i", d[:, 1:], d[:, :-1]) / math.sqrt(u.shape[1] - 1))


def birthday_spacings(u: Floats) -> Floats:
    """Repeated spacings between n birthdays in k days, which are Poisson with mean n³/4k.

    A birthday is the cell of a pair of numbers, and k is chosen to make the mean 2.
    """
    jitter, u = _spare(u)
    n = u.shape[1] // 2
    d = math.isqrt(n**3 // 8)
    spacings = np.sort(np.diff(np.sort(_cells(u, 2, d))))
    repeats = np.count_nonzero(spacings[:, 1:] == spacings[:, :-1], axis=1)
    mean = n**3 / (4 * d**2)
    more, at_least = pdtrc(repeats, mean), np.where(repeats > 0, pdtrc(repeats - 1, mean), 1)
    return np.asarray(more + jitter * (at_least - more))


TESTS: Mapping[str, RandomnessTest] = {
    "Frequency": partial(serial, t=1, cells_per_tuple=1 / 50),
    "Kolmogorov–Smirnov": kolmogorov_smirnov,
    "Serial pairs": partial(serial, t=2, cells_per_tuple=2),
    "Serial triples": partial(serial, t=3, cells_per_tuple=4),
    "Runs": runs,
    "Gaps": gaps,
    "Autocorrelation": autocorrelation,
    "Birthday spacings": birthday_spacings,
}


def _spare(u: Floats) -> tuple[Floats, Floats]:
    """Each row's first number, and the rest. It breaks the ties in a count, so that p is uniform."""
    return u[:, 0], u[:, 1:]


def _cells(u: Floats, t: int, d: int) -> Ints:
    """The number of the cell that each t-tuple falls in, on a grid of d cells a side."""
    digits = (u[:, : u.shape[1] // t * t] * d).astype(np.int64)
    cells = digits[:, ::t]
    for i in range(1, t):
        cells = cells * d + digits[:, i::t]
    return cells


def _row_counts(cells: Ints, k: int) -> Ints:
    offsets = k * np.arange(len(cells))[:, None]
    return np.bincount((cells + offsets).ravel(), minlength=k * len(cells)).reshape(-1, k)


def _two_sided(z: Floats) -> Floats:
    return 2 * ndtr(-np.abs(z))
