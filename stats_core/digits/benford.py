"""Benford's law, and counts of digits set against it."""

from dataclasses import dataclass
from typing import Literal, Self, TypeAlias, get_args

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.special import chdtrc

from stats_core.arrays import Floats, Ints, finite_column, whole_number
from stats_core.digits.column import Numbers
from stats_core.digits.extract import MOST_BASE, Digits, last_digits, leading_digits, second_digits
from stats_core.errors import StatsError
from stats_core.frames import frame

Place: TypeAlias = Literal["first", "second", "first two", "last", "last two"]
PLACES: tuple[Place, ...] = get_args(Place)

DIGIT_LAW = pl.Schema({"digit": pl.Int64, "law": pl.Float64})
DIGIT_COUNTS = pl.Schema(
    {"digit": pl.Int64, "count": pl.Int64, "expected": pl.Float64, "share": pl.Float64, "law": pl.Float64}
)


@dataclass(frozen=True)
class DigitCounts:
    """Counts of digits against their law. `without` values had no such digit, and are not among the `n`."""

    table: pl.DataFrame
    n: int
    without: int
    chi_square: float
    mad: float

    @classmethod
    def against(cls, law: pl.DataFrame, counts: Ints, without: int = 0) -> Self:
        """`counts` has one entry for each row of the DIGIT_LAW frame."""
        p, n = law["law"].to_numpy(), int(counts.sum())
        if not n:
            raise StatsError("No value has a digit to count. Give some finite numbers other than 0.")
        table = frame(DIGIT_COUNTS, digit=law["digit"], count=counts, expected=n * p, share=counts / n, law=p)
        return cls(table, n, without, float(chi_square(counts, n * p)), float(mad(counts, n * p)))

    @property
    def df(self) -> int:
        return self.table.height - 1

    @property
    def p_value(self) -> float:
        """The large-sample chance of so large a chi-square. It can be trusted unless `sparse`."""
        return float(chdtrc(self.df, self.chi_square)) if self.df else 1.0

    @property
    def sparse(self) -> bool:
        """Whether any expected count is under 5."""
        return bool((self.table["expected"] < 5).any())


def chi_square(counts: Ints, expected: Floats) -> Floats:
    """Pearson's Σ (O − E)²/E along the last axis."""
    return np.asarray(((counts - expected) ** 2 / expected).sum(axis=-1))


def mad(counts: Ints, expected: Floats) -> Floats:
    """The mean absolute deviation of the shares, mean |O − E|/n, along the last axis."""
    return np.asarray(np.abs(counts - expected).mean(axis=-1) / expected.sum())


def digit_law(place: Place = "first", *, base: int = 10) -> pl.DataFrame:
    """Each digit's chance (DIGIT_LAW): log_base(1 + 1/d) for leading digits d, uniform for last ones."""
    base = whole_number(base, "base", 2, MOST_BASE)
    match place:
        case "first":
            digits = np.arange(1, base)
        case "first two" | "second":
            digits = np.arange(base, base**2)
        case "last" | "last two":
            return uniform_law(base if place == "last" else base**2)
        case _:
            raise StatsError(f"place must be one of {', '.join(map(repr, PLACES))}, not {place!r}.")
    law = np.log1p(1 / digits) / np.log(base)
    if place == "second":
        return frame(DIGIT_LAW, digit=range(base), law=law.reshape(-1, base).sum(axis=0))
    return frame(DIGIT_LAW, digit=digits, law=law)


def uniform_law(cases: int) -> pl.DataFrame:
    return frame(DIGIT_LAW, digit=range(cases), law=1 / cases)


def digits_at(values: Numbers, place: Place, *, base: int = 10, decimals: int = 0) -> Digits:
    """Each value's digits in that place, or −1 where there are none."""
    count = 2 if place.endswith("two") else 1
    if place == "second":
        return second_digits(values, base=base)
    if place.startswith("first"):
        digits = leading_digits(values, count, base=base)
        digits[digits == 0] = -1
        return digits
    if base != 10:
        raise StatsError("Last digits are read in base 10 only. Choose a leading digit, or base 10.")
    return last_digits(values, count, decimals=decimals)


def count_digits(
    values: Numbers, place: Place = "first", *, base: int = 10, decimals: int = 0
) -> DigitCounts:
    """The values' digits in that place, against their law. Last digits are read at `decimals` places."""
    law = digit_law(place, base=base)
    return tally(digits_at(values, place, base=base, decimals=decimals), law)


def tally(digits: Ints, law: pl.DataFrame) -> DigitCounts:
    counts = np.bincount(digits + 1, minlength=law["digit"][-1] + 2)
    return DigitCounts.against(law, counts[-law.height :], without=int(counts[0]))


def compare_counts(counts: ArrayLike, place: Place = "first", *, base: int = 10) -> DigitCounts:
    """Counts that are already made, in the order of `digit_law`, against that law."""
    law, given = digit_law(place, base=base), finite_column(counts, "counts")
    if len(given) != law.height or (given < 0).any() or (given % 1).any() or given.sum() > 1e9:
        raise StatsError(
            f"Give {law.height} counts, one for each of {law['digit'][0]} to {law['digit'][-1]}: "
            "whole numbers, none negative, that add up to at most a billion."
        )
    return DigitCounts.against(law, given.astype(np.int64))
