"""A file as it was read, and the columns that can be taken from it."""

import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from stats_core.arrays import Ints
from stats_core.data.column import SET_ASIDE, Column
from stats_core.data.grid import AssumptionWarning, Doubt, quoted
from stats_core.data.numerals import OTHER, is_infinite, is_missing, parse
from stats_core.errors import StatsError
from stats_core.frames import frame

BLANK = "(blank)"
_LABEL = re.compile(
    r"(?i:(^|[\W_])(id|no|nr|index|idx|code|zip|postcode|phone|year|date|serial)\.?$|^#$"
    r"|^row name$|^unnamed: 0$|(invoice|account|order|serial|row|case).?(number|num)$)|[a-z]I[dD]$"
)


@dataclass(frozen=True)
class Complete:
    """The rows in which every chosen column has a number."""

    frame: pl.DataFrame
    rows: Ints
    set_aside: pl.DataFrame


@dataclass(frozen=True, eq=False)
class Table:
    frame: pl.DataFrame
    """The rows of data. Columns of numbers are Float64, null where a cell holds none; the rest are text."""
    cells: pl.DataFrame
    """The same rows as typed."""
    rows: Ints
    """Their rows in the file, counted from 1 as a spreadsheet would."""
    set_aside: pl.DataFrame
    """Every other row of the file, with the reason."""
    notes: tuple[str, ...]
    """What was assumed or set aside, in sentences."""
    doubts: tuple[Doubt, ...]
    decimals: Mapping[str, str]
    """The decimal mark of each column that can be read as numbers."""
    sheet: str | None = None

    @cached_property
    def numeric(self) -> tuple[str, ...]:
        """The columns that can be read as numbers: measurements, then flags, then labels such as IDs."""

        def rank(name: str) -> int:
            head = self.frame[name].head(1000).drop_nulls()
            if head.dtype == pl.String:
                return 0 if self.doubts_about(name) else 2
            serial = len(head) > 2 and np.array_equal(head[1:], head[:-1] + 1)
            if serial and len(head) <= 50 and name != "Column 1":  # It may be a frequency table's values.
                serial = head[0] >= 1 and not name.lower().startswith("value")
            return 2 if serial or _LABEL.search(name) else int(head.is_in([0.0, 1.0]).all())

        return tuple(sorted(self.decimals, key=rank))

    def doubts_about(self, *names: str) -> tuple[Doubt, ...]:
        return tuple(doubt for doubt in self.doubts if doubt.column is None or doubt.column in names)

    def codes(self, name: str) -> tuple[str, ...]:
        """The different entries of a column of flags, in lower case."""
        return tuple(self._flags(name).drop_nulls().unique().sort())

    def column(
        self,
        name: str | None = None,
        *,
        censored_by: str | None = None,
        still_running: Sequence[str] = (),
        counted_by: str | None = None,
    ) -> Column:
        """The numbers in one column, by default the first of `numeric`.

        A value is censored where the column `censored_by` holds one of the codes `still_running`. If that
        is the column itself, it is censored where it ends in a plus sign, as 32+ does.
        """
        name = next(iter(self.numeric), self.cells.columns[0]) if name is None else name
        self._settle(name, counted_by or name)
        values, censored, counts = self._numbers(name), None, None
        faults = []
        if censored_by == name:
            censored = self.cells[name].str.ends_with("+")
            bounds = parse(self.cells[name].str.strip_suffix("+"), self.decimals[name])
            values = values.zip_with(values.is_not_null(), bounds)
        elif censored_by is not None:
            flags, codes = self._flags(censored_by), self.codes(censored_by)
            running = [str(code).lower() for code in np.atleast_1d(still_running)]
            if not running or not set(running) <= set(codes):
                raise StatsError(
                    f"Say which code in {quoted(censored_by)} means “still running”: "
                    f"{', '.join(map(quoted, codes[:10]))}{', …' * (len(codes) > 10)}."
                )
            censored = flags.is_in(running)
            faults.append(self._fault(censored_by, flags.is_null(), "no censoring code"))
        if counted_by is not None:
            counts = self._numbers(counted_by)
            whole = (counts.is_between(0, 2**40) & (counts == counts.floor())).fill_null(False)
            faults.append(self._fault(counted_by, ~whole, "count is not a whole number from 0"))
        used, set_aside = self._account([self._fault(name, values.is_null()), *faults], name)
        return Column(
            name,
            values.filter(used).to_numpy(),
            self.rows[used.to_numpy()],
            self.cells if used.all() else self.cells.filter(used),
            set_aside,
            None if censored is None else censored.filter(used).to_numpy(),
            None if counts is None else counts.filter(used).cast(pl.Int64).to_numpy(),
        )

    def complete(self, names: Sequence[str]) -> Complete:
        if not names or len(set(names)) < len(names):
            raise StatsError("Choose one or more columns, each only once.")
        self._settle(*names)
        numbers = pl.DataFrame([self._numbers(name) for name in names])
        used, set_aside = self._account([self._fault(c.name, c.is_null()) for c in numbers], *names)
        return Complete(numbers.filter(used), self.rows[used.to_numpy()], set_aside)

    def _text(self, name: str) -> pl.Series:
        if name not in self.cells.columns:
            names = ", ".join(map(quoted, self.cells.columns[:20]))
            raise StatsError(f"There is no column {quoted(str(name))}. Choose one of {names}.")
        return self.cells[name]

    def _settle(self, *names: str) -> None:
        for doubt in sorted(self.doubts_about(*names), key=lambda doubt: doubt.assumed is not None):
            if doubt.assumed is None:
                raise StatsError(str(doubt))
            warnings.warn(str(doubt), AssumptionWarning, stacklevel=3)

    def _numbers(self, name: str) -> pl.Series:
        text = self._text(name)
        if name not in self.decimals:
            raise StatsError(f"{quoted(name)} holds mostly text or dates. Choose a column of bare numbers.")
        return parse(text, self.decimals[name]) if self.frame[name].dtype == pl.String else self.frame[name]

    def _flags(self, name: str) -> pl.Series:
        """A blank is a code of its own only beside one other code, as in a column of ticks."""
        flags = self._text(name).str.to_lowercase().str.replace(r"^([0-9]+)[.,]0+$", "$1")
        if flags.drop_nulls().n_unique() == 1:
            return flags.fill_null(BLANK)
        return flags.set(is_missing(flags), None)

    def _fault(self, name: str, wrong: pl.Series, reason: str | None = None) -> pl.DataFrame:
        text = self.cells[name].filter(wrong)
        reasons = reason or _why_not(text, self.decimals[name])
        return frame(SET_ASIDE, row=self.rows[wrong.to_numpy()], reason=reasons, text=text).head(len(text))

    def _account(self, faults: list[pl.DataFrame], *names: str) -> tuple[pl.Series, pl.DataFrame]:
        """Which rows of data are free of faults, and every other row of the file with its first fault."""
        wrong = pl.concat(faults).unique("row", keep="first")
        if wrong.height == len(self.rows):
            _, reason, text = wrong.sort("row").row(0)
            raise StatsError(
                f"No row of {' and '.join(map(quoted, names[:5]))} can be used. The first is "
                f"{quoted(text or '')}: {reason}. Check the columns chosen and the decimal mark."
            )
        used = ~np.isin(self.rows, wrong["row"].to_numpy(), kind="table")
        return pl.Series(used), pl.concat([self.set_aside, wrong]).sort("row")


def _why_not(text: pl.Series, decimal: str) -> pl.Series:
    reasons = {
        "missing": is_missing(text),
        "not finite": is_infinite(text),
        "other decimal mark": parse(text, OTHER[decimal]).is_not_null(),
        "only a lower bound": parse(text.str.strip_suffix("+"), decimal).is_not_null(),
    }
    first = pl.coalesce(*(pl.when(holds).then(pl.lit(why)) for why, holds in reasons.items()))
    return pl.select(first.fill_null("not a number")).to_series()
