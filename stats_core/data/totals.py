"""Rows that sum up other rows."""

import numpy as np
import polars as pl

from stats_core.arrays import Bools, Floats, Ints
from stats_core.data.grid import Answer, Doubt

_TOTAL = r"(?:sub-?\s?)?total[est]?|totaal|sum|summ?[ae]|somme|zwischensumme|(?:ins)?gesamt(?:summe)?"
_SUMMARY = r"mean|average|avg|median|mittelwert|moyenne|s\.?d|st(?:d|andard)\.?\s?dev(?:iation)?|variance"
_COMPANION = r"min(?:imum)?|max(?:imum)?|count|n|all|overall"
_ALONE = r"(?i)^\W*(?:grand\s|overall\s)?(?:{})\W*(?:[:=].*)?$"


def find_totals(cells: pl.DataFrame, values: list[Floats], rows: Ints) -> tuple[Bools, Bools, Doubt | None]:
    """The rows that are surely totals, those that may be, and what was assumed about the latter.

    A label is not enough, as Total is also a company, and nor is a sum, as 1 + 2 = 3.
    """
    # ASCII word boundaries keep this pass over every cell on the regex engine's fast path.
    mentions = _matching(cells, rf"(?i-u)\b(?:{_TOTAL})\b")
    labelled = _matching(cells, _ALONE.format(_TOTAL)) if mentions.any() else mentions
    closing = _closing(cells, labelled)
    sure = closing & ~labelled
    maybe = likely = np.zeros_like(sure)
    if mentions.any():
        adds_up = np.array([_adds_up(column, mentions | closing, labelled) for column in values])
        blank = np.isnan(values)
        agrees = adds_up.any(0) & (labelled | (adds_up | blank).all(0))
        # Among a supplier's many rows, a few add up by chance.
        for alike in (labelled, mentions & ~labelled):
            sure |= alike & agrees & (closing | (2 * agrees[alike].sum() > alike.sum()))
        sure |= _matching(cells, _ALONE.format(r"sub-?\s?total|grand\stotal")) | (
            (closing | labelled) & blank.all(0)
        )
        maybe = mentions & ~sure & (labelled | ((rows == rows[-1]) & ((mentions & ~sure).sum() == 1)))
        peaks = [column >= np.max(column, initial=0, where=~np.isnan(column)) for column in values]
        likely = maybe & ((closing | (rows == rows[-1])) & np.any(peaks, axis=0) | _gappy(cells))
    if not (sure | maybe)[-1]:
        sums, convincing = _unlabelled(cells, values, rows, sure, -1)
        luck, last = _luck_of_average(cells, values, rows, sure), rows == rows[-1]
        maybe, likely = maybe | last & (sums or luck < 0.01), likely | last & (convincing or luck < 0.001)
    if not (sure | maybe)[0] and _unlabelled(cells, values, rows, sure, 0)[1]:
        maybe, likely = maybe | (rows == rows[0]), likely | (rows == rows[0])
    if (sure | maybe).all():  # Then the word is a category, and there is nothing for it to sum.
        sure = maybe = np.zeros_like(sure)
    if not maybe.any():
        return sure, maybe, None
    first, more = rows[maybe][0], maybe.sum() - 1
    question = (
        f"Row {first:,}" + (f" and {more:,} more look" if more else " looks") + " like a total or an average."
    )
    choices: dict[str, Answer] = {"Set aside": True, "Use as data": "certain" if sure.any() else False}
    return sure, maybe, Doubt("totals", question, choices, bool(likely[maybe].all()))


def _matching(cells: pl.DataFrame, pattern: str) -> Bools:
    found = pl.any_horizontal(pl.all().str.contains(pattern)).fill_null(False)
    return cells.select(found).to_series().to_numpy(writable=True)


def _closing(cells: pl.DataFrame, labelled: Bools) -> Bools:
    """The last rows, as far back as each has a label such as Total or Mean that no other row has."""
    closing, anchored = np.zeros_like(labelled), False
    for back in range(1, min(cells.height, 12)):
        row = cells.slice(-back, 1)
        summary = [c.name for c in row if c.str.contains(_ALONE.format(f"{_SUMMARY}|{_COMPANION}")).any()]
        first = next(column.name for column in row if column[0] is not None)
        named = first in summary and (cells[first] == row[first][0]).sum() == 1
        if not (named or labelled[-back]):
            break
        closing[-back] = True
        anchored |= bool(labelled[-back] or _matching(row, _ALONE.format(_SUMMARY))[0])
    return closing & anchored


def _adds_up(values: Floats, marked: Bools, labelled: Bools) -> Bools:
    """Marked rows that equal the sum of their section, of everything above, or of everything."""
    places = np.flatnonzero(marked)
    with np.errstate(all="ignore"):
        running = np.cumsum(np.where(marked, 0, np.nan_to_num(values)))
        edges = np.concatenate([[0], running[places], running[-1:]])
        sums = [np.diff(edges)[:-1], np.diff(edges)[1:], running[places], running[-1]]
        # A total under a plain label may have been rounded.
        slack = np.where(labelled[places], 1e-3, 1e-9) * abs(values[places])
        equal = np.any([abs(values[places] - total) < slack for total in sums], axis=0)
    adds_up = np.zeros_like(marked)
    adds_up[places] = equal
    return adds_up


def _gappy(cells: pl.DataFrame) -> Bools:
    """Rows that leave empty a column that nearly all others fill."""
    gaps = [c.is_null() for c in cells if c.null_count() <= max(1, len(c) // 10)]
    return pl.select(pl.any_horizontal(pl.repeat(False, cells.height), *gaps)).to_series().to_numpy()


def _set_off(cells: pl.DataFrame, rows: Ints, others: Bools, end: int) -> bool:
    """Whether the first or last row leaves a usual cell empty, or stands further from the others than any."""
    return bool(_gappy(cells)[end] or abs(rows[end] - rows[others][end]) > np.diff(rows[others]).max())


def _luck_of_average(cells: pl.DataFrame, values: list[Floats], rows: Ints, sure: Bools) -> float:
    """Roughly the chance that a row of data would match the columns' means as closely as the last does."""
    chance, finer, others = 1.0, False, ~sure & (rows != rows[-1])
    for column in values:
        if np.isnan(candidate := float(column[-1])):
            continue
        rest = column[others & ~np.isnan(column)]
        places = next((d for d in range(12) if round(candidate, d) == candidate), 12)
        unit = max(10.0**-places, 1e-12 * abs(candidate))  # Sums in another order differ in their last bits.
        with np.errstate(all="ignore"):
            if len(rest) < 3 or not abs(rest.mean() - candidate) <= 0.501 * unit:
                return 1
            chance *= min(1, 0.4 * unit / rest.std())  # A normal density at its mean.
            finer |= places > 0 and bool((rest.round(places - 1) == rest).all())
    # Few rows of data have more decimals than all the others, or stand apart from them.
    return chance / 100 if chance < 0.1 and (finer or _set_off(cells, rows, others, -1)) else chance


def _unlabelled(
    cells: pl.DataFrame, values: list[Floats], rows: Ints, sure: Bools, end: int
) -> tuple[bool, bool]:
    """Whether the first or last row is the sum of the others, and whether chance is a poor explanation."""
    terms, total, others = [], 0.0, ~sure & (rows != rows[end])
    for column in values:
        rest, candidate = column[others], column[end]
        if np.array_equal(rest, [1, 2]):  # Row numbers.
            continue
        with np.errstate(all="ignore"):
            if abs(np.nansum(rest) - candidate) < 1e-9 * abs(candidate):
                terms.append(int(np.count_nonzero(np.nan_to_num(rest))))
                total = max(total, float(abs(candidate)) if candidate.is_integer() else np.inf)
    if max(terms, default=0) < 2:
        return False, False
    set_off = _set_off(cells, rows, others, end)
    filled = sum(not np.isnan(column[end]) for column in values)
    striking = sum(terms) >= 4 and total >= 100 and (2 * len(terms) >= filled or max(terms) >= 8)
    return set_off or striking or (max(terms) >= 3 and len(terms) == filled), set_off or striking
