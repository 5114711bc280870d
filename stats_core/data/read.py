"""From a file or pasted text to a table."""

import re
from os import PathLike
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
import polars as pl
from charset_normalizer import from_bytes

from stats_core.arrays import Ints, whole_number
from stats_core.data import numerals
from stats_core.data.binary import PARQUET, WORKBOOK, read_parquet, read_workbook
from stats_core.data.column import SET_ASIDE, count_reasons
from stats_core.data.grid import Doubt, Grid, check_bytes, quoted
from stats_core.data.layout import lay_out
from stats_core.data.separators import SEPARATORS
from stats_core.data.table import Table
from stats_core.data.text import split
from stats_core.data.totals import find_totals
from stats_core.errors import StatsError
from stats_core.frames import frame

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_OTHER_FORMATS = {
    "an old .xls workbook, or has a password": rb"\xd0\xcf\x11\xe0",
    "a PDF": rb"%PDF-",
    "compressed": rb"\x1f\x8b",
    "JSON": rb'\s*(\[\s*)?\{\s*"',
    "a web page or XML": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|table|\?xml)",
}

Totals: TypeAlias = bool | Literal["certain"] | None


def read_table(
    source: bytes | str | PathLike[str],
    *,
    sheet: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    totals: Totals = None,
    hidden: bool | None = None,
) -> Table:
    """The table in a CSV, TSV, xlsx or Parquet file, given as its bytes or its path.

    Each option is judged from the file unless it is given. `header` is a row counted from 1, or 0 for none.
    `totals` sets aside every row that may be a total (True), only the "certain" ones, or none (False).
    `hidden` sets aside a workbook's hidden rows (True) or uses them (False).
    """
    _check_options(separator, decimal, totals)
    data = _contents(source)
    if data.startswith(WORKBOOK):
        grid = read_workbook(data, sheet)
    elif data.startswith(PARQUET):
        grid = read_parquet(data)
    elif kinds := [kind for kind, start in _OTHER_FORMATS.items() if re.match(start, data[:200])]:
        raise StatsError(f"This file is {kinds[0]}. Save its table as plain CSV, xlsx or Parquet.")
    # Scoring one byte makes validity decide. Scored as prose, a UTF-8 column of euros passes for cp1252.
    elif (text := from_bytes(data, steps=1, chunk_size=1, cp_isolation=_ENCODINGS).best()) is None:
        raise StatsError(
            "This file is not UTF-8, UTF-16 or Western Windows text. Save it as UTF-8 CSV, xlsx or Parquet."
        )
    else:
        grid = split(str(text), separator)
    return _table(grid, header, decimal, totals, hidden)


def read_pasted(
    text: str,
    *,
    separator: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    totals: Totals = None,
    columns: bool = False,
) -> Table:
    """Typed or pasted numbers. Bare rows of numbers make one list, unless `columns` are expected."""
    _check_options(separator, decimal, totals)
    check_bytes(len(text))
    return _table(split(text, separator, pasted=True, columns=columns), header, decimal, totals)


def _check_options(separator: str | None, decimal: str | None, totals: Totals) -> None:
    if separator not in (None, *SEPARATORS):
        raise StatsError(f"separator must be one of {', '.join(map(repr, SEPARATORS))}, not {separator!r}.")
    if decimal not in (None, ".", ","):
        raise StatsError(f"decimal must be '.' or ',', not {decimal!r}.")
    if totals not in (None, True, False, "certain"):
        raise StatsError(f"totals must be True, False or 'certain', not {totals!r}.")


def _contents(source: bytes | str | PathLike[str]) -> bytes:
    if isinstance(source, str | PathLike):
        try:
            check_bytes(Path(source).stat().st_size)
            source = Path(source).read_bytes()
        except OSError as error:
            raise StatsError(
                f"{quoted(str(source), 80)} cannot be opened: {error.strerror}. "
                "Give a file's path or bytes, or give text to read_pasted."
            ) from error
    check_bytes(len(source))
    return bytes(source)


def _table(
    grid: Grid, header: int | None, decimal: str | None, totals: Totals, hidden: bool | None = None
) -> Table:
    layout = lay_out(grid, None if header is None else whole_number(header, "header", least=0))
    is_data = np.ones(grid.cells.height, bool)
    is_data[np.concatenate(list(layout.aside.values()))] = False
    if not is_data.any():
        raise StatsError("There are no rows of data. Check the header's row and the separator.")
    rows = np.flatnonzero(is_data) + 1
    cells = grid.cells.select(*layout.names).filter(is_data)
    stored = None if grid.stored is None else grid.stored.filter(is_data)
    numbers, decimals, notes, doubts = _read_numbers(cells, stored, layout.names, grid.separator, decimal)
    doubts = [*grid.doubts, *layout.doubts, *doubts]

    is_total = np.zeros(len(rows), bool)
    if totals is not False and numbers and len(rows) > 1 and grid.separator != "list":
        is_total, maybe, doubt = find_totals(cells, [column.to_numpy() for column in numbers.values()], rows)
        if doubt and totals != "certain":
            is_total |= maybe & bool(totals or doubt.assumed)
            doubts += [] if totals else [doubt]
    unseen = np.isin(rows, grid.hidden) & ~is_total
    if (count := int(unseen.sum())) and hidden is None:
        hidden = not (unseen | is_total).all()
        question = f"The sheet hides or filters out {count:,} row{'s' * (count > 1)} of data."
        doubts.append(Doubt("hidden", question, {"Set aside": True, "Use as data": False}, hidden))
    unseen &= bool(hidden)
    dropped = {"total or summary": rows[is_total] - 1, "hidden row": rows[unseen] - 1}
    set_aside, kept = _set_aside(grid, layout.aside | dropped), ~(is_total | unseen)
    if not kept.any():
        raise StatsError("Every row of data is hidden. Unhide some, or use the hidden rows as data.")

    withheld = {doubt.column for doubt in doubts if doubt.assumed is None}
    shown = [c for c in numbers if None not in withheld and layout.names[c] not in withheld]
    typed = cells.with_columns(numbers[column] for column in shown).filter(kept)
    cells = cells.filter(kept)
    typed.columns = cells.columns = list(layout.names.values())
    notes += [
        note for c in typed if c.dtype.is_float() for note in _described(cells[c.name], c, decimals[c.name])
    ]
    if not grid.names and grid.separator != "list":
        notes.insert(0, f"Row {layout.header} is the header." if layout.header else "There is no header.")
    others = count_reasons(set_aside).filter(pl.col("reason") != "header")
    notes += [f"Set aside {n:,} row{'s' * (n > 1)}: {reason}." for reason, n in others.rows()]
    every_note = (*grid.notes, *notes, *map(str, doubts))
    return Table(typed, cells, rows[kept], set_aside, every_note, tuple(doubts), decimals, grid.sheet)


def _read_numbers(
    cells: pl.DataFrame,
    stored: pl.DataFrame | None,
    names: dict[str, str],
    separator: str | None,
    decimal: str | None,
) -> tuple[dict[str, pl.Series], dict[str, str], list[str], list[Doubt]]:
    """The columns of numbers, the decimal marks by name, and the notes and doubts that they raise."""
    typed = {
        c.name: c if stored is None else c.set(stored[c.name].is_not_null(), None)
        for c in cells
        if numerals.holds_numbers(c)
    }
    marks = {column: numerals.Marks.of(text) for column, text in typed.items() if decimal is None}
    proved = {found.proved for found in marks.values() if found.proved}
    numbers, decimals, notes, doubts = {}, {}, [], []
    for column, text in typed.items():
        name = names[column]
        mark, doubt = (decimal, None) if decimal else numerals.settle(name, marks[column], separator, proved)
        decimals[name] = mark
        doubts += [doubt] if doubt else []
        if text.count() and cells.width > 1 and numerals.holds_codes(cells[column]):
            notes.append(f"{quoted(name)} looks like codes or dates, and is kept as text.")
            continue
        values = numerals.parse(text, mark)
        numbers[column] = values if stored is None else values.fill_null(stored[column])
    return numbers, decimals, notes, doubts


def _described(text: pl.Series, values: pl.Series, decimal: str) -> list[str]:
    sample = numerals.spread(text)
    sample = sample.filter(numerals.is_number(sample))
    signs = {
        "the comma marks decimals" if decimal == "," else "commas mark thousands": ",",
        **({"points mark thousands": "[.]"} if decimal == "," else {}),
        "currency signs are ignored": r"\p{Sc}|\pL\pL",
        "brackets mean minus": r"\(",
        "percentages are divided by 100": "%",
    }
    found = [meaning for meaning, pattern in signs.items() if sample.str.contains(pattern).any()]
    if empty := values.null_count():
        found.append(f"{empty:,} {'cell holds' if empty == 1 else 'cells hold'} no number")
    return [f"In {quoted(text.name)}, {'; '.join(found)}."] if found else []


def _set_aside(grid: Grid, aside: dict[str, Ints]) -> pl.DataFrame:
    places = np.concatenate(list(aside.values()))
    reasons = pl.Series(list(aside)).gather(np.repeat(range(len(aside)), list(map(len, aside.values()))))
    text = grid.cells[places].select(pl.concat_str(pl.all(), separator=" | ", ignore_nulls=True))
    listed = frame(SET_ASIDE, row=places + 1, reason=reasons, text=text.to_series())
    return listed.unique("row", keep="first").sort("row")
