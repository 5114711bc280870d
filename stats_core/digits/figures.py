"""A column of figures: which rows a digit test can use, and whether Benford's law can be expected of them."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
import polars as pl

from stats_core.arrays import Floats, whole_number
from stats_core.digits.benford import Place, digit_law, digits_at
from stats_core.digits.column import Numbers, as_doubles, as_typed
from stats_core.digits.extract import MOST_DECIMALS, decimal_places
from stats_core.errors import StatsError
from stats_core.frames import frame

Signs: TypeAlias = Literal["both", "positive", "negative"]

STATUSES = (
    "used",
    "missing",
    "infinite",
    "zero",
    "other sign",
    "below the minimum",
    "too few digits",
    "too many digits",
)
FIGURE_ROWS = pl.Schema(
    {"row": pl.Int64(), "value": pl.Float64(), "digit": pl.Int16(), "status": pl.Enum(STATUSES)}
)
ACCOUNT = pl.Schema({"status": pl.String, "rows": pl.Int64})

LEAST_DECADES = 2
LEAST_MIDDLE_DECADES = 1.5
"""A lognormal law whose middle 90% is this wide has first digits within a MAD of 0.002 of Benford's."""
LEAST_TURNS = 2
_SHORTEST = {"first": 0, "second": 10, "first two": 10, "last": 100, "last two": 1000}
"""The least size that each test uses, in units of the last decimal place."""


@dataclass(frozen=True)
class Figures:
    """Every row of a column, with its digits or the reason that it was set aside."""

    rows: pl.DataFrame
    account: pl.DataFrame
    """The number of rows with each status. They add up to the column's length."""
    place: Place
    decimals: int
    """The places at which last digits are read."""
    negatives: int
    """Rows in use that were negative, and are read without their sign."""
    padded: int
    """Rows in use that were recorded with one digit, so that their second digit is taken to be 0."""
    decades: float
    """log₁₀(largest/smallest) of the sizes in use."""
    middle_decades: float
    """The same for their middle 90%, which a stray value cannot stretch."""
    turns: float
    """How many times the last digits run through all their cases across that middle 90%."""

    @property
    def used(self) -> pl.DataFrame:
        return self.rows.filter(pl.col("status") == "used")

    @property
    def sizes(self) -> Floats:
        """The absolute values in use."""
        return self.used["value"].abs().to_numpy()

    @property
    def narrow(self) -> bool:
        """Whether the range is too narrow for the law of this place to be expected."""
        if self.place.startswith("last"):
            return self.turns < LEAST_TURNS
        return self.decades < LEAST_DECADES or self.middle_decades < LEAST_MIDDLE_DECADES


def sort_figures(
    values: Numbers,
    place: Place = "first",
    *,
    signs: Signs = "both",
    minimum: float = 0,
    decimals: int | None = None,
) -> Figures:
    """The values sorted into those that a test of this place uses and those that it sets aside.

    Last digits are read at `decimals` places (by default, those that the values have). They are uniform only
    if two more digits come before them, so shorter numbers are set aside. So are doubles too long to have
    kept their last digit. A value recorded with one digit has no second: it counts as 0 while there are too
    few such values to move a bar, and otherwise they are all set aside.
    """
    cases = digit_law(place).height
    if signs not in ("both", "positive", "negative"):
        raise StatsError(f"signs must be 'both', 'positive' or 'negative', not {signs!r}.")
    if not minimum >= 0:
        raise StatsError(
            f"minimum applies to sizes without their sign, so must be 0 or more, not {minimum!r}."
        )
    column = as_typed(values)
    x = as_doubles(column)
    decimals = decimal_places(x) if decimals is None else whole_number(decimals, "decimals", 0, MOST_DECIMALS)
    size = np.abs(x)
    rounded = (size >= 1e15 / 10**decimals) & place.startswith("last")  # A double keeps 15 figures.
    if column.dtype == object:
        rounded &= np.array([isinstance(value, float) for value in column], bool)
    digits = digits_at(np.where(rounded, 0, column), place, decimals=decimals)
    unwanted = {"both": np.zeros(len(x), bool), "positive": x < 0, "negative": x > 0}[signs]
    reasons = [np.isnan(x), np.isinf(x), x == 0, unwanted, size < minimum]
    left = ~np.any(reasons, axis=0)
    short = left & (size < _SHORTEST[place] / 10**decimals)
    # √n/4 padded values add under half a standard deviation to any bar.
    pad = not place.startswith("last") and 16 * short.sum() ** 2 <= max(left.sum(), 16)
    status = np.select([*reasons, short & (not pad), rounded], range(1, len(STATUSES)))
    totals, used = np.bincount(status, minlength=len(STATUSES)), status == 0
    account = frame(ACCOUNT, status=STATUSES, rows=totals).filter(pl.col("rows") > 0)
    if not used.any():
        aside = ", ".join(f"{rows:,} {status}" for status, rows in account.rows()) or "there are no values"
        raise StatsError(f"No row is left to test ({aside}). Choose another column, or set fewer rows aside.")
    rows = frame(
        FIGURE_ROWS,
        row=np.arange(1, len(x) + 1),
        value=x,
        digit=pl.Series(digits).set(pl.Series(~used), None),
        status=pl.Series(STATUSES, dtype=FIGURE_ROWS["status"]).gather(status),
    )
    least, low, high, most = np.quantile(size[used], [0, 0.05, 0.95, 1]).tolist()
    return Figures(
        rows,
        account,
        place,
        decimals,
        negatives=int((used & (x < 0)).sum()),
        padded=int((used & short).sum()),
        decades=math.log10(most) - math.log10(least),
        middle_decades=math.log10(high) - math.log10(low),
        turns=(high - low) * 10**decimals / cases,
    )
