"""What every format is first turned into, the limits on it, and the questions that it may raise."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

import polars as pl

from stats_core.errors import StatsError

MOST_BYTES = 50 * 2**20
MOST_UNPACKED_BYTES = 200 * 2**20
MOST_ROWS = 2_000_000
MOST_COLUMNS = 1000
MOST_CELLS = 20_000_000

HEAD = 200
"""The rows from which a file's separator and header are judged."""

JOINT = "\x1f"
"""A character that text does not use."""

Option: TypeAlias = Literal["sheet", "separator", "header", "decimal", "totals", "hidden"]
Answer: TypeAlias = str | int | bool


_INVISIBLE = "\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
# Not NFKC, which would turn 10² into 102.
_PLAIN = dict(zip("０１２３４５６７８９．＋％", "0123456789.+%", strict=True)) | dict.fromkeys(_INVISIBLE, "")
_PLAIN[JOINT] = " "


class AssumptionWarning(UserWarning):
    """The numbers taken from a table rest on the likelier of two readings."""


@dataclass(frozen=True)
class Doubt:
    """Something that can be read two ways. Giving `option` one of the `choices` settles it."""

    option: Option
    question: str
    choices: Mapping[str, Answer]
    assumed: Answer | None
    """The likelier reading, which was taken. None if neither is likelier: the numbers are then withheld."""
    column: str | None = None
    """The one column that it concerns, if not all."""

    @property
    def taken(self) -> str | None:
        return next((label for label, answer in self.choices.items() if answer == self.assumed), None)

    def __str__(self) -> str:
        ways = " or ".join(f"“{label}” ({self.option}={answer!r})" for label, answer in self.choices.items())
        return f"{self.question} Choose {ways}." + (f" Assumed: “{self.taken}”." if self.taken else "")


@dataclass(frozen=True)
class Grid:
    """Every row of a file as trimmed text, with null for an empty cell."""

    cells: pl.DataFrame
    stored: pl.DataFrame | None = None
    """The cells that a workbook or Parquet file holds as numbers, which need no parsing."""
    lengths: pl.Series | None = None
    """How many cells each line of a text file has."""
    hidden: tuple[int, ...] = ()
    """The rows, counted from 1, that a workbook hides or filters out."""
    separator: str | None = None
    sheet: str | None = None
    names: tuple[str, ...] = ()
    """The columns' names, where the format has them apart from the rows."""
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()


def tidied(text: pl.Series) -> pl.Series:
    """With full-width digits made plain, and without the invisible marks that copying leaves."""
    return text.str.replace_many(_PLAIN) if text.str.contains_any(list(_PLAIN)).any() else text


def trimmed(text: pl.Expr) -> pl.Expr:
    bare = text.str.strip_chars()
    return pl.when(bare != "").then(bare)


def quoted(text: str, most: int = 40) -> str:
    """A cell or a name, for a message."""
    return f"“{text if len(text) <= most else text[: most - 1] + '…'}”"


def check_bytes(size: int, most: int = MOST_BYTES, what: str = "The file has") -> None:
    if size > most:
        raise StatsError(
            f"{what} {math.ceil(10 * size / 2**20) / 10:,.1f} MB, and the limit is {most // 2**20} MB. "
            "Save only the columns that you need, as CSV."
        )


def check_size(rows: int, columns: int = 1) -> None:
    """Titles and a header may come on top of the most rows of data."""
    for count, most, spare, what in (
        (rows, MOST_ROWS, HEAD, "rows"),
        (columns, MOST_COLUMNS, 0, "columns"),
        (rows * columns, MOST_CELLS, HEAD * columns, "cells"),
    ):
        if count > most + spare:
            raise StatsError(
                f"The table spans {count:,} {what}, and the limit is {most:,}. "
                "Save only the rows and columns that you need."
            )
