"""Text cut into cells: delimited files, and plain lists of numbers."""

import csv
import re
from dataclasses import replace

import polars as pl

from stats_core.data.grid import HEAD, JOINT, MOST_ROWS, Grid, check_size, quoted, tidied, trimmed
from stats_core.data.separators import SEPARATORS, judge, list_items
from stats_core.errors import StatsError


def split(text: str, separator: str | None, *, pasted: bool = False, columns: bool = False) -> Grid:
    if "\0" in text:
        raise StatsError(
            "The file holds zero bytes among its text: it is damaged, is not a table, or is UTF-16 without "
            "a byte-order mark. Save it as UTF-8 CSV, xlsx or Parquet."
        )
    check_size(max(text.count("\n"), text.count("\r")))
    lines = tidied(pl.Series(text.encode(errors="replace").splitlines(), dtype=pl.Binary).cast(pl.String))
    if '="' in text:  # Exports write ="1.5" to keep a spreadsheet from reformatting the cell.
        lines = lines.str.replace_all(r'(^|[,;\t])=("[^",;\t])', "$1$2")
    if len(lines) > 1 and (declared := re.fullmatch(r'(?i)"?sep=([^"])"?[,;\t ]*', lines[0])):
        separator, lines[0] = separator or declared[1], "(separator)"
    doubt = None
    if separator is None:
        separator, doubt = judge(lines, pasted and not columns)
        if columns and doubt:
            separator, doubt = next(str(way) for way in doubt.choices.values() if way in (",", " ")), None
    grid = _list(lines.str.join("\n")[0]) if separator == "list" else _delimited(lines, separator)
    how = SEPARATORS.get(separator, quoted(separator))
    note = f"Read as {how.lower()}." if len(separator) > 1 else f"{how} separate the columns."
    return replace(grid, separator=separator, notes=(note,), doubts=(doubt,) if doubt else ())


def _delimited(lines: pl.Series, separator: str) -> Grid:
    joint = JOINT if separator == "none" else separator
    if separator == " " or lines.str.contains('"', literal=True).any():
        lines, joint = _unquoted(lines, joint), JOINT
    lengths = lines.str.count_matches(joint, literal=True) + 1
    head = lengths.filter(lines.str.len_bytes() >= lengths).head(HEAD)
    width = max(head, default=1)
    check_size(len(lines), width)
    # Whatever a later line has beyond the head's width lands in one further column.
    *columns, rest = lines.str.splitn(joint, width + 1).struct.unnest()
    cells = pl.DataFrame([*columns, rest.str.replace_all(joint, " ", literal=True)])
    return Grid(cells.select(trimmed(pl.all())), lengths=lengths)


def _unquoted(lines: pl.Series, separator: str) -> pl.Series:
    """Each record's cells without their quotation marks, joined by JOINT."""
    source = (lines.str.strip_chars() if separator == " " else lines) + "\n"
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    records: list[str] = []
    try:
        records.extend(map(JOINT.join, reader))
    except csv.Error as error:
        raise StatsError(
            f"Row {len(records) + 1:,} has a quotation mark that is not closed at the end of its cell, or a "
            "cell too long to read. Correct that row, or save the file from a spreadsheet."
        ) from error
    return pl.Series(records, dtype=pl.String)


def _list(text: str) -> Grid:
    # Counting is quicker than cutting. A decimal comma makes two of these pieces.
    if (pieces := pl.Series([text]).str.count_matches(r"[^ \t\n;,]+")[0]) > 2 * MOST_ROWS:
        check_size(pieces)
    items = list_items(text)
    check_size(len(items))
    return Grid(items.to_frame().select(trimmed(pl.all())))
