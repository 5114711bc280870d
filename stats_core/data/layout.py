"""Where the table lies in a grid: its header, and the titles and notes around it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from stats_core.arrays import Bools, Ints
from stats_core.data.grid import HEAD, Doubt, Grid, quoted
from stats_core.data.numerals import is_infinite, is_missing, is_number
from stats_core.errors import StatsError


@dataclass(frozen=True)
class Layout:
    header: int
    """The header's row, counted from 1, or 0 if there is none."""
    names: dict[str, str]
    """The grid's columns that hold anything, and their names."""
    aside: dict[str, Ints]
    """The grid's rows that are not data, by reason."""
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True)
class _Rows:
    """Some filled rows of a grid, and what kind of thing is in each cell."""

    places: Ints
    cells: pl.DataFrame
    filled: Bools
    numbers: Bools
    words: Bools

    @classmethod
    def of(cls, grid: Grid, places: Ints) -> "_Rows":
        cells = grid.cells[places]
        flat = pl.concat(cells.get_columns())
        numbers = is_number(flat)
        words = ~(numbers | is_missing(flat) | is_infinite(flat))
        masks = (mask.to_numpy().reshape(cells.width, -1).T for mask in (flat.is_not_null(), numbers, words))
        return cls(places, cells, *masks)

    def matching(self, pattern: str) -> Bools:
        return self.cells.select(pl.all().str.contains(pattern).fill_null(False)).to_numpy()

    @cached_property
    def recurring(self) -> Bools:
        """The rows with a cell that comes again beside other cells, as a column's name would not."""
        seen = [Counter(column.drop_nulls()) for column in self.cells.unique()]
        times = [
            [counter[cell] for cell, counter in zip(row, seen, strict=True)] for row in self.cells.rows()
        ]
        return np.array([max(row) > 1 for row in times])

    @cached_property
    def numeric(self) -> Bools:
        """The columns that hold mostly numbers, overall or in the lower half."""
        balance = self.numbers.astype(int) - self.words
        mostly = (balance.sum(0) > 0) | (balance[len(balance) // 2 :].sum(0) > 0)
        return np.asarray(mostly | (self.numbers.any(0) & (len(balance) <= 4)))


def lay_out(grid: Grid, header: int | None) -> Layout:
    filled = grid.cells.select(pl.any_horizontal(pl.all().is_not_null())).to_series().to_numpy()
    if not filled.any():
        raise StatsError("There is nothing to read. Give a table or a list with some numbers in it.")
    places = np.flatnonzero(filled)
    aside: dict[str, Ints] = {"empty row": np.flatnonzero(~filled)}
    if grid.names:
        return Layout(0, _distinct(dict(zip(grid.cells.columns, grid.names, strict=True))), aside)
    if header and header - 1 not in places:
        raise StatsError(f"Row {header:,} is empty, so it cannot be the header. Choose another, or none.")
    head = _Rows.of(grid, places[:HEAD])
    header, start, doubt = _find_header(head, grid) if header is None else (header, header, None)
    above, body = places[places < start], places[places >= start]
    if not len(body):
        raise StatsError("There are no rows below the header. Check the header's row and the separator.")
    aside |= {"header": above[above == header - 1], "above the table": above[above != header - 1]}
    titles = list(grid.cells.row(header - 1)) if header else [None] * grid.cells.width
    if grid.lengths is not None:
        titles, aside["more cells than the table has columns"] = _overlong(grid, grid.lengths, header, body)
    if header:
        aside |= _later_headers(grid, head.numeric, header, body)
    body = body[~np.isin(body, np.concatenate(list(aside.values())), kind="table")]
    held = (grid.cells[column].is_not_null().to_numpy()[body].any() for column in grid.cells.columns)
    names = {c: t for c, t, any_held in zip(grid.cells.columns, titles, held, strict=False) if t or any_held}
    if len(body) > 1:
        aside["note below the table"] = _footnotes(_Rows.of(grid, body[-HEAD:]), len(names))
    if len(names) == 1 and len(body):
        empty = aside["empty row"]
        inside = (body[0] < empty) & (empty < body[-1])
        aside |= {"empty row": empty[~inside], "missing": empty[inside]}
    return Layout(header, _distinct(names), aside, (doubt,) if doubt else ())


def _find_header(head: _Rows, grid: Grid) -> tuple[int, int, Doubt | None]:
    """The header's row (0 for none), how many of the grid's rows lie above the data, and any doubt."""
    numeric, widths = head.numeric, head.filled.sum(1)
    if not numeric.any():
        raise StatsError(
            "No column of numbers was found. Check the sheet and the separator, and that units are in the "
            "header and not in the cells."
        )
    if grid.separator == "list":
        return 0, 0, None
    # R and pandas leave the corner above their row names empty.
    cornered = ~head.filled[:, 0] & head.filled[:, 1:2].any(1) & head.filled[-1, 0]
    if grid.separator == " ":
        cornered |= (head.cells[:, 0].shift(-1) == "1").fill_null(False).to_numpy() & (widths == 1)
    wide = 2 * (widths + cornered) > np.median(widths[head.numbers.any(1)])
    naming = np.asarray((head.words & head.matching(r"\pL|^\D*$"))[:, numeric].any(1))
    first = _first_data(head, wide, naming)
    above = np.flatnonzero((wide & naming)[:first])
    row = int(head.places[first]) + 1
    if (naming[first] or _numbered(head, first)) and not (widths[above] >= widths[first]).any():
        question = f"What is row {row}, {quoted(', '.join(filter(None, head.cells.row(first))))}?"
        return row, row, Doubt("header", question, {"The header": row, "Data": 0}, row)
    if not len(above):
        return 0, int(head.places[min(first, int(np.argmax(wide)))]), None
    units = (head.matching(r"^[(\[]") == head.filled).all(1)
    unlike = units | head.matching(r"^[\d<>]|\d{3}")[:, numeric].any(1) | head.recurring
    best = max(above, key=lambda i: (not unlike[i], widths[i], -i if unlike[i] else i))
    last = best + 1 if best + 1 < first and units[best + 1] else best
    return int(head.places[best]) + 1, int(head.places[last]) + 1, None


def _first_data(head: _Rows, wide: Bools, naming: Bools) -> int:
    """The first row with a number in a column of numbers, passing over lines such as "Year, 2024"."""
    numbers = np.asarray(head.numbers[:, head.numeric].any(1))
    titled = (wide & naming & ~numbers & ~head.recurring)[:20]
    first = int(np.argmax(numbers & wide if (numbers & wide).any() else numbers))
    if titled.any() and (title := int(np.argmax(titled))) > first and numbers[title:].any():
        keyed = head.words[np.arange(title), head.filled[:title].argmax(1)].all()
        set_off = head.places[title] > head.places[title - 1] + 1 or not head.numbers[:title, 2:].any()
        if keyed and set_off and head.words[title].sum() == head.filled[title].sum() > 1:
            return title + int(np.argmax(numbers[title:]))
    return first


def _numbered(head: _Rows, row: int) -> bool:
    """Whether this row's numbers head columns of other things: years, or pandas's 0, 1, 2."""
    corner, *others = head.cells.row(row)
    counting = [str(place) for place in range(head.filled[row].sum())]
    if corner is None and others[: len(counting)] == counting:
        return head.cells[row + 1 : row + 3, 0].to_list() == ["0", "1"]
    years = head.matching("^(19|20)[0-9]{2}$")[row:, head.numbers[row]]
    fractions = head.matching("[.,][0-9]")[row + 1 :, head.numbers[row]]
    unlike = years.shape[1] > 1 or head.words[row].any() or (len(fractions) > 2 and fractions.all())
    return bool(unlike and years[0].all() and len(years) > 1 and years[1:].sum() <= years.size // 10)


def _overlong(grid: Grid, lengths: pl.Series, header: int, body: Ints) -> tuple[list[str | None], Ints]:
    """The header's cells, and the rows with something beyond them, whose cells may have shifted."""
    usual = Counter(lengths.gather(body[:HEAD])).most_common(1)[0][0]
    width = min(lengths[header - 1] if header else usual, grid.cells.width - 1)
    titles = list(grid.cells.row(header - 1)[:width]) if header else [None] * width
    if header and usual == width + 1 and grid.separator in (" ", "\t") and grid.cells[int(body[0]), 0] == "1":
        titles.insert(0, "Row name")  # R writes no name above its row names.
    beyond = grid.cells[:, len(titles) :].select(pl.any_horizontal(pl.all().is_not_null())).to_series()
    # An unquoted 1,234 shifts the rest of its row, even if all that it pushes out is an empty cell.
    last = grid.cells[:, len(titles) - 1].is_not_null()
    if 2 * last.gather(body).sum() < len(body):
        beyond |= last & (lengths > max(usual, len(titles)))
    overlong = body[beyond.to_numpy()[body]]
    if 2 * len(overlong) > len(body):
        raise StatsError(
            f"Row {overlong[0] + 1:,} and most others have more cells than the table has columns "
            f"({len(titles)}). Check the separator and the header's row, and put numbers that contain the "
            "separator in quotation marks."
        )
    return titles, overlong


def _later_headers(grid: Grid, numeric: Bools, header: int, body: Ints) -> dict[str, Ints]:
    """Repeats of the header, and everything from a different header that follows an empty row."""
    titles = zip(grid.cells.columns, grid.cells.row(header - 1), strict=True)
    same = grid.cells.select(pl.all_horizontal(pl.col(c).eq_missing(title) for c, title in titles))
    repeats = same.to_series().to_numpy()[body]
    after_gap = body[1:][(np.diff(body) > 1) & ~repeats[1:]][:HEAD]
    rows = _Rows.of(grid, after_gap) if len(after_gap) else None
    end = grid.cells.height
    if rows:
        titled = rows.words[:, numeric].all(1) & ~rows.numbers.any(1) & (rows.words.sum(1) > 1)
        end = min(after_gap[titled & (after_gap < body[-1])], default=end)
    return {"header repeated": body[repeats], "another table below": body[body >= end]}


def _footnotes(tail: _Rows, width: int) -> Ints:
    """Lone cells of prose after the last number."""
    if not tail.numbers.any():
        return tail.places[:0]
    last = np.flatnonzero(tail.numbers.any(1))[-1]
    prose = np.asarray(tail.matching(r" |^\W+$").any(1))
    lone = (tail.filled.sum(1) < max(2, width / 2)) & tail.words.any(1)
    apart = tail.places - tail.places[last] > np.arange(len(prose)) - last
    return np.compress((tail.places > tail.places[last]) & lone & (prose | apart), tail.places)


def _distinct(titles: dict[str, str | None]) -> dict[str, str]:
    names: dict[str, str] = {}
    for place, (column, title) in enumerate(titles.items(), 1):
        name = stem = " ".join((title or "").split()) or ("Value" if len(titles) == 1 else f"Column {place}")
        if name == "*" or (name[0], name[-1]) == ("^", "$"):
            name = stem = f"“{name}”"  # polars would take these for patterns.
        copies = 1
        while name in names:
            name = f"{stem} ({(copies := copies + 1)})"
        names[name] = column
    return {column: name for name, column in names.items()}
