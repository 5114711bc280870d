"""Expansions of three numbers, and how evenly their digits and blocks of digits occur."""

from typing import TypeAlias

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy.special import chdtrc

from stats_core.arrays import proper_fraction, whole_number
from stats_core.digits.benford import DigitCounts, chi_square, tally, uniform_law
from stats_core.digits.pi import MOST_SKIP, pi_digits
from stats_core.errors import StatsError
from stats_core.frames import frame

Expansion: TypeAlias = NDArray[np.uint8]

STRETCH_TESTS = pl.Schema(
    {"start": pl.Int64, "chi_square": pl.Float64, "p_value": pl.Float64, "fails": pl.Boolean}
)
_VALUES = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))


def pi_expansion(count: int, *, base: int = 10) -> Expansion:
    """The first `count` digits of π after the point."""
    return np.frombuffer(pi_digits(count, base=base).encode().translate(_VALUES), np.uint8)


def rational_expansion(count: int, *, base: int = 10) -> Expansion:
    """The first `count` digits of 0.0123456789 recurring, or of its like in another base."""
    count, base = _checked(count, base)
    return np.tile(np.arange(base, dtype=np.uint8), count // base + 1)[:count]


def champernowne_expansion(count: int, *, base: int = 10) -> Expansion:
    """The first `count` digits of 0.1 2 3 … 9 10 11 …, the whole numbers written in that base."""
    count, base = _checked(count, base)
    digits, width = np.empty(0, np.uint8), 1
    while len(digits) < count:
        first = base ** (width - 1)
        numbers = np.arange(
            first, min(first * base, first + (count - len(digits)) // width + 1), dtype=np.int32
        )
        columns = [(numbers // base**place % base).astype(np.uint8) for place in reversed(range(width))]
        digits, width = np.append(digits, np.column_stack(columns)), width + 1
    return digits[:count]


def count_blocks(digits: ArrayLike, length: int = 1, *, base: int = 10) -> DigitCounts:
    """Disjoint blocks of that `length` against equal shares. `without` counts a last, short block."""
    x, base = _expansion(digits, base)
    length = whole_number(length, "length", 1, 20)
    if base**length > 10**6 or length > len(x):
        raise StatsError(
            f"Blocks of {length} digits are too long for this base or these digits. Shorten them."
        )
    blocks = np.zeros(len(x) // length, np.int32)
    for place in range(length):
        blocks = blocks * base + x[place : len(blocks) * length : length]
    return tally(np.append(blocks, -1) if len(x) % length else blocks, uniform_law(base**length))


def stretch_tests(digits: ArrayLike, size: int, *, base: int = 10, alpha: float = 0.05) -> pl.DataFrame:
    """A chi-square test of equal frequencies in each whole stretch of `size` digits (STRETCH_TESTS)."""
    x, base = _expansion(digits, base)
    size = whole_number(size, "The size of a stretch", 5 * base)
    if size > len(x):
        raise StatsError(f"{len(x):,} digits do not fill one stretch of {size:,}. Give more digits.")
    stretches = x[: len(x) // size * size].reshape(-1, size)
    counts = np.column_stack([(stretches == digit).sum(axis=1, dtype=np.int32) for digit in range(base)])
    statistic = chi_square(counts, np.full(base, size / base))
    p_value = chdtrc(base - 1, statistic)
    start, fails = 1 + size * np.arange(len(counts)), p_value < proper_fraction(alpha, "alpha")
    return frame(STRETCH_TESTS, start=start, chi_square=statistic, p_value=p_value, fails=fails)


def _checked(count: int, base: int) -> tuple[int, int]:
    return whole_number(count, "count", 0, MOST_SKIP), whole_number(base, "base", 2, 16)


def _expansion(digits: ArrayLike, base: int) -> tuple[Expansion, int]:
    x, base = np.asarray(digits), whole_number(base, "base", 2, 16)
    if x.ndim != 1 or x.dtype.kind not in "iu" or not x.size or x.min() < 0 or x.max() >= base:
        raise StatsError(f"The digits must be one column of whole numbers from 0 to {base - 1}.")
    return x.astype(np.uint8, copy=False), base
