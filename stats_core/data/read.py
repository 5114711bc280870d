"""From a file or pasted text to a table."""

import re
from os import PathLike
from pathlib import Path

from charset_normalizer import from_bytes

from stats_core.data.binary import PARQUET, WORKBOOK, read_parquet, read_workbook
from stats_core.data.grid import check_bytes, quoted
from stats_core.data.separators import SEPARATORS
from stats_core.data.table import Table
from stats_core.data.tabulate import Totals, tabulate
from stats_core.data.text import split
from stats_core.errors import StatsError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_OTHER_FORMATS = {
    "an old .xls workbook, or has a password": rb"\xd0\xcf\x11\xe0",
    "a PDF": rb"%PDF-",
    "compressed": rb"\x1f\x8b",
    "JSON": rb'\s*(\[\s*)?\{\s*"',
    "a web page or XML": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|table|\?xml)",
}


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
    return tabulate(grid, header, decimal, totals, hidden)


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
    return tabulate(split(text, separator, pasted=True, columns=columns), header, decimal, totals)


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
