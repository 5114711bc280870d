"""Numbers as they were typed, which a cast to doubles would not always keep."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import TypeAlias

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from stats_core.arrays import Floats
from stats_core.errors import StatsError

Numbers: TypeAlias = ArrayLike | pl.Series | Sequence[float | Decimal | Fraction | None]
Typed: TypeAlias = Floats | NDArray[np.object_]

_NOT_NUMBERS = "The values must be numbers. Read text with read_table first."


def as_typed(values: Numbers) -> Typed:
    """A vector of doubles if doubles keep every digit, and otherwise of the numbers themselves."""
    if isinstance(values, pl.Series) and not values.dtype.is_float():
        whole = values.dtype.is_integer() and values.is_between(-(2**53), 2**53, closed="none").all()
        values = values.cast(pl.Float64) if whole else values.to_list()
    if isinstance(values, np.ma.MaskedArray):
        values = values.tolist()
    try:
        column = np.asarray(values)
    except ValueError as error:
        raise StatsError("The values must be one column of numbers, not nested lists.") from error
    if column.ndim != 1:
        raise StatsError(f"The values must be one column of numbers, but have shape {column.shape}.")
    if column.dtype.kind not in "fiuO":
        raise StatsError(_NOT_NUMBERS)
    if column.dtype.kind == "f" and column.itemsize < 8:
        return column.astype(str).astype(np.float64)  # A plain cast would turn 0.29 into 0.28999999.
    may_round = column.dtype.kind in "iu" or isinstance(values, Sequence)
    if column.dtype.kind == "O" or (may_round and (np.abs(column.astype(np.float64)) >= 2**53).any()):
        return np.array(values, dtype=object)
    return np.ascontiguousarray(column, dtype=np.float64)


def magnitude(value: object) -> tuple[int, int] | None:
    """|value| as a numerator and a denominator, or None if it is missing or infinite.

    A float stands for its shortest text, so 0.3 is 3/10.
    """
    if isinstance(value, Rational):
        return abs(int(value.numerator)), int(value.denominator)
    if isinstance(value, float | np.floating | Decimal):
        typed = Decimal(str(value))
        return typed.copy_abs().as_integer_ratio() if typed.is_finite() else None
    if value is None:
        return None
    raise StatsError(_NOT_NUMBERS)


def as_doubles(column: Typed) -> Floats:
    """The nearest doubles, with NaN for what is missing."""
    try:
        return np.asarray(column, dtype=np.float64)
    except OverflowError as error:
        raise StatsError("A value is beyond 1.8e308. Use count_digits, which takes any integer.") from error
    except (TypeError, ValueError) as error:
        raise StatsError(_NOT_NUMBERS) from error
