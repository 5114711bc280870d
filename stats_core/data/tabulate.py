"""From a grid of cells to a table: its numbers, the rows set aside, and what was assumed."""

from typing import Literal, TypeAlias

import numpy as np
import polars as pl

from stats_core.arrays import Ints, whole_number
from stats_core.data import numerals
from stats_core.data.column import SET_ASIDE, count_reasons
from stats_core.data.grid import Doubt, Grid, quoted
from stats_core.data.layout import lay_out
from stats_core.data.table import Table
from stats_core.data.totals import find_totals
from stats_core.errors import StatsError
from stats_core.frames import frame

Totals: TypeAlias = bool | Literal["certain"] | None


def tabulate(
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
    is_hidden = np.isin(rows, grid.hidden) & ~is_total
    if (count := int(is_hidden.sum())) and hidden is None:
        hidden = not (is_hidden | is_total).all()
        question = f"The sheet hides or filters out {count:,} row{'s' * (count > 1)} of data."
        doubts.append(Doubt("hidden", question, {"Set aside": True, "Use as data": False}, hidden))
    is_hidden &= bool(hidden)
    if not (kept := ~(is_total | is_hidden)).any():
        raise StatsError("Every row of data is hidden. Unhide some, or use the hidden rows as data.")
    dropped = {"total or summary": rows[is_total] - 1, "hidden": rows[is_hidden] - 1}
    set_aside = _set_aside(grid, layout.aside | dropped)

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
