"""One column of numbers, with an account of every row of its file."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from stats_core.arrays import Bools, Floats, Ints

SET_ASIDE = pl.Schema({"row": pl.Int64, "reason": pl.String, "text": pl.String})
REASONS = pl.Schema({"reason": pl.String, "rows": pl.Int64})


def count_reasons(set_aside: pl.DataFrame) -> pl.DataFrame:
    """How many rows were set aside for each reason, commonest first."""
    counted = set_aside.group_by("reason").len("rows").cast(REASONS)
    return counted.sort("rows", "reason", descending=[True, False])


@dataclass(frozen=True, eq=False)
class Column:
    """The rows that were used and those that were set aside. Together they are the file."""

    name: str
    values: Floats
    rows: Ints
    """Each value's row in the file, counted from 1 as a spreadsheet would."""
    cells: pl.DataFrame
    """Each value's whole row, as typed."""
    set_aside: pl.DataFrame = field(default_factory=SET_ASIDE.to_frame)
    censored: Bools | None = None
    counts: Ints | None = None

    @property
    def used(self) -> int:
        return len(self.values)

    @property
    def reasons(self) -> pl.DataFrame:
        return count_reasons(self.set_aside)

    @property
    def text(self) -> pl.Series:
        """Each value as typed."""
        return self.cells[self.name]

    @property
    def observations(self) -> tuple[int, int]:
        """How many observations are exact, and how many are censored."""
        counts = np.ones(self.used, np.int64) if self.counts is None else self.counts
        censored = 0 if self.censored is None else int(counts[self.censored].sum())
        return int(counts.sum()) - censored, censored

    def records(self, chosen: Bools) -> pl.DataFrame:
        """The file's rows behind the chosen values, as typed, between their row numbers and those values."""
        row, value = "row", "read as"
        while {row, value} & set(self.cells.columns):
            row, value = f"file {row}", f"{value} number"
        numbers = pl.DataFrame({row: self.rows[chosen], value: self.values[chosen]})
        return self.cells.filter(chosen).with_columns(numbers[value]).insert_column(0, numbers[row])
