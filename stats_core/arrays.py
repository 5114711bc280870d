"""Array types, and the checks that input passes on its way in."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stats_core.errors import StatsError

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Real: TypeAlias = float | Floats
Numbers: TypeAlias = Floats | Any
"""What NumPy arithmetic gives: doubles, or one double. Its stubs often cannot tell which."""

BLOCK = 32_768
"""Doubles in one pass of a kernel: few enough that its temporaries stay in the processor's cache."""


def blocks(total: int, size: int = BLOCK) -> Iterator[slice]:
    """Consecutive slices of at most `size` that cover range(total)."""
    return (slice(start, min(start + size, total)) for start in range(0, total, size))


def name_rows(chosen: Bools, most: int = 8, rows: ArrayLike | None = None) -> str:
    """'row 3' or 'rows 1, 7 and 9', counted from 1 unless `rows` gives each value's number."""
    found = np.flatnonzero(chosen) + 1 if rows is None else np.asarray(rows)[chosen]
    names = [str(row) for row in found[:most]]
    if len(found) > most:
        names.append(f"{len(found) - most:,} more")
    return f"row {names[0]}" if len(names) == 1 else f"rows {', '.join(names[:-1])} and {names[-1]}"


def finite_column(values: ArrayLike, name: str = "values") -> Floats:
    """A list, array or series as a non-empty vector of finite doubles."""
    if np.ma.is_masked(values):
        raise StatsError(f"Some {name} are masked. Remove them first.")
    try:
        column = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise StatsError(f"The {name} must be numbers. Read text with read_table first.") from error
    if column.ndim != 1:
        raise StatsError(f"The {name} must be one column of numbers, but have shape {column.shape}.")
    if not column.size:
        raise StatsError(f"There are no {name}. Give at least one number.")
    if not (finite := np.isfinite(column)).all():
        raise StatsError(
            f"The {name} are missing or infinite in {name_rows(~finite)}. Correct or remove those rows."
        )
    return column


def whole_number(value: object, name: str, least: int = 1, most: int | None = None) -> int:
    """`value` as an int from `least` to `most`."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, int | np.integer) or value < least or (most is not None and value > most):
        span = f"of at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        raise StatsError(f"{name} must be a whole number {span}, not {value!r}.")
    return int(value)


def proper_fraction(value: float, name: str = "level") -> float:
    """`value`, if it lies strictly between 0 and 1."""
    if not 0 < value < 1:
        raise StatsError(f"{name} must lie strictly between 0 and 1 (95% is 0.95), not {value!r}.")
    return float(value)
