"""The digits of numbers as typed, exactly."""

import math
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from stats_core.arrays import Floats, blocks, whole_number
from stats_core.digits.column import Numbers, as_doubles, as_typed, magnitude
from stats_core.errors import StatsError
from stats_core.parallel import map_chunks

Digits: TypeAlias = NDArray[np.int16]

MOST_BASE = 36
MOST_DECIMALS = 15
_CELL = 45
"""Low bits ignored in a look-up. A cell then spans at most 1 part in 128, too little for two boundaries."""
_SUBNORMAL = 1
_CHUNK = 2**20


def leading_digits(values: Numbers, count: int = 1, *, base: int = 10) -> Digits:
    """The first `count` significant digits of each value as one number, or 0 where there is none.

    The sign is ignored and short numbers are padded, so the first two digits of −7 are 70.
    """
    base, count = whole_number(base, "base", 2, MOST_BASE), whole_number(count, "count", 1, 14)
    if base**count > 2**15:
        raise StatsError(f"{count} digits in base {base} are more than 32,768 cases. Ask for fewer digits.")
    column = as_typed(values)
    if column.dtype == object or base != 10 or count > 2:
        return np.array([_leading(value, count, base) for value in column.tolist()], dtype=np.int16)
    two = _first_two(as_doubles(column))
    return two if count == 2 else two // 10


def second_digits(values: Numbers, *, base: int = 10) -> Digits:
    """The second significant digit of each value, or −1 where there is none."""
    two = leading_digits(values, 2, base=base)
    return np.where(two > 0, two % base, -1).astype(np.int16)


def last_digits(values: Numbers, count: int = 1, *, decimals: int = 0) -> Digits:
    """The last `count` digits of each value written to `decimals` places, or −1 where there is none.

    Further places are cut off, not rounded: ⌊|x| × 10^decimals⌋ mod 10^count.
    """
    modulus = 10 ** whole_number(count, "count", 1, 4)
    scale = 10 ** whole_number(decimals, "decimals", 0, MOST_DECIMALS)
    column = as_typed(values)
    digits, rest = np.empty(len(column), np.int16), np.ones(len(column), bool)
    if column.dtype != object:
        x = np.abs(as_doubles(column))
        rest = ~(x < 1e15 / scale)  # A double tells apart all decimals of 15 figures.
        x[rest] = 0
        units = np.rint(x * scale)
        digits[:] = (units.astype(np.int64) - (units / scale > x)) % modulus
    ratios = map(magnitude, column[rest].tolist())
    digits[rest] = [ratio[0] * scale // ratio[1] % modulus if ratio else -1 for ratio in ratios]
    return digits


def decimal_places(values: Numbers, most: int = 6) -> int:
    """The fewest decimal places, up to `most`, that write 99% of the values in full."""
    x = np.abs(as_doubles(as_typed(values)))
    x = x[x < 2**53]
    return next((d for d in range(most) if np.count_nonzero(x.round(d) != x) <= x.size // 100), most)


def _leading(value: object, count: int, base: int) -> int:
    top, bottom = magnitude(value) or (0, 1)
    if not top:
        return 0
    # The logarithm may be one out either way, so keep spare digits and drop them in integers.
    shift = math.floor(math.log(top, base) - math.log(bottom, base)) - count
    digits = top // (bottom * _power(base, shift)) if shift >= 0 else top * _power(base, -shift) // bottom
    while digits >= base**count:
        digits //= base
    return digits


@lru_cache(maxsize=1024)
def _power(base: int, exponent: int) -> int:
    return int(base**exponent)


def _first_two(x: Floats) -> Digits:
    """Each double's cell gives an entry that, added to the double's bits, leaves the digits on top."""
    table, digits = _cells(), np.empty(len(x), np.int16)

    def fill(chunk: slice) -> None:
        bits, out = x[chunk].view(np.int64), digits[chunk]
        for block in blocks(len(bits)):
            sums = table.take(bits[block] >> _CELL)
            sums += bits[block]
            sums >>= _CELL
            out[block] = sums
        out[out == 100] = 10
        tiny = np.flatnonzero(out == _SUBNORMAL)
        out[tiny] = [_leading(value, 2, 10) for value in x[chunk][tiny].tolist()]

    list(map_chunks(fill, blocks(len(x), _CHUNK), math.ceil(len(x) / _CHUNK)))
    return digits


@cache
def _cells() -> NDArray[np.int64]:
    """For each cell, the digits at its start and, below them, what makes its boundary carry into them.

    The shortest text of x reaches DD × 10ᴺ exactly when x ≥ float("DDeN").
    """
    boundaries = np.array([float(f"{d}e{n}") for n in range(-309, 308) for d in range(10, 100)]).view(
        np.int64
    )
    starts = np.arange(2**18) << _CELL
    following = np.searchsorted(boundaries, starts, side="right").clip(1, len(boundaries) - 1)
    digits = 10 + (following - 1) % 90
    carry = np.maximum(2**_CELL - (boundaries[following] - starts), 0)
    digits[:128], carry[:128] = _SUBNORMAL, 0
    digits[0], carry[0] = 0, 2**_CELL - 1  # Zero has no digits, and the rest of its cell is subnormal.
    digits[-128:], carry[-128:] = 0, 0  # Infinities and NaNs.
    entries = (digits << _CELL) + carry - starts
    return np.concatenate([entries, entries ^ np.int64(-(2**63))])  # The second half cancels a sign bit.
