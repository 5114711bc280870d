"""Workbooks and Parquet files. Both are compressed, so their size is checked before they are unpacked."""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal, SupportsInt
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile

import polars as pl

from stats_core.data.grid import MOST_UNPACKED_BYTES, Grid, check_bytes, check_size, quoted, tidied, trimmed
from stats_core.errors import StatsError

if TYPE_CHECKING:
    from fastexcel import ExcelReader

WORKBOOK, PARQUET = b"PK\x03\x04", b"PAR1"
_FILLED_CELL = r"""<(?:\w+:)?c\s(?:[^>]*\s)?r=["'][A-Za-z]+[0-9]+["'](?:[^>]*[^/>])?>"""
_HIDDEN_ROW = r"""<(?:\w+:)?row\s[^>]*hidden=["'](?:1|true)["'][^>]*>"""
_INDEX = ("workbook.xml", "_rels/workbook.xml.rels")
_SHARED, _SHARED_CELL = "xl/sharedStrings.xml", r"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>[0-9]+"""


@contextmanager
def _damage(kind: str, *errors: type[BaseException]) -> Iterator[None]:
    errors += (OSError, EOFError, pl.exceptions.PolarsError, pl.exceptions.PanicException)
    try:
        yield
    except errors as error:
        raise StatsError(f"This {kind} is damaged or incomplete. Save it again, or as CSV.") from error


def _check_unpacked(size: SupportsInt) -> None:
    check_bytes(int(size), MOST_UNPACKED_BYTES, "The file unpacks to")


def sheet_names(data: bytes) -> tuple[str, ...]:
    """A workbook's sheets. Other files have none."""
    return tuple(_open(data).sheet_names) if data.startswith(WORKBOOK) else ()


def read_workbook(data: bytes, sheet: str | None) -> Grid:
    """The named sheet, or else the visible one with the most numbers in it."""
    from fastexcel import FastExcelError

    book = _open(data)
    if sheet is not None and sheet not in book.sheet_names:
        sheets = ", ".join(map(quoted, book.sheet_names))
        raise StatsError(f"There is no sheet {quoted(sheet)}. Choose one of {sheets}.")
    with _damage("workbook", FastExcelError, BadZipFile, zlib.error, RuntimeError, KeyError, ParseError):
        _check_spans(data)
        name = sheet if sheet is not None else _fullest(book)
        text, floats, numeric = (_load(book, name, dtype) for dtype in ("string", "float", "boolean"))
        hidden = _hidden_rows(data, name)
    # As text, stored numbers are rounded; as floats, text is parsed; only numbers and booleans have a truth.
    is_stored = {c: numeric[c].is_not_null() & ~text[c].is_in(["true", "false"]) for c in text.columns}
    stored = floats.select(pl.when(is_stored[c]).then(c) for c in text.columns)
    cells = text.select(
        pl.coalesce(as_text(stored[c]), trimmed(pl.lit(tidied(text[c])))).alias(c) for c in text.columns
    )
    return Grid(cells, stored, hidden=hidden, sheet=name, notes=(f"The sheet read is {quoted(name)}.",))


def _hidden_rows(data: bytes, sheet: str) -> tuple[int, ...]:
    with ZipFile(io.BytesIO(data)) as archive:
        book, links = (fromstring(archive.read(f"xl/{part}")) for part in _INDEX)
        targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
        entries = {entry.get("name"): entry.attrib for entry in book.iterfind(".//{*}sheet")}
        target = next(targets[link] for key, link in entries[sheet].items() if key.endswith("}id"))
        xml = archive.read("xl/" + target.removeprefix("/").removeprefix("xl/"))
    tags = pl.Series([xml.decode(errors="replace")]).str.extract_all(_HIDDEN_ROW)[0]
    return tuple(tags.str.extract(r"""\sr=["']([0-9]{1,9})""").drop_nulls().cast(pl.Int64))


def _fullest(book: "ExcelReader") -> str:
    def numbers(name: str) -> tuple[bool, int]:
        sheet = book.load_sheet(name, header_row=None, dtypes="float")
        found = sum(column.count() for column in sheet.to_polars())
        return found > 0 and sheet.visible == "visible", found

    return max(book.sheet_names, key=numbers) if len(book.sheet_names) > 1 else book.sheet_names[0]


def _load(book: "ExcelReader", name: str, dtype: Literal["string", "float", "boolean"]) -> pl.DataFrame:
    return book.load_sheet(name, header_row=None, skip_rows=0, dtypes=dtype).to_polars()


def _open(data: bytes) -> "ExcelReader":
    from fastexcel import FastExcelError, read_excel

    with _damage("workbook", FastExcelError, BadZipFile, NotImplementedError, UnicodeError):
        with ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
            if "xl/workbook.xml" not in archive.namelist():
                raise StatsError("This archive is not a workbook. Unpack it, or save it as xlsx or CSV.")
        _check_unpacked(unpacked)
        book = read_excel(data)
    if not book.sheet_names:
        raise StatsError("The workbook has no sheets. Save it again, or as CSV.")
    return book


def _check_spans(data: bytes) -> None:
    """A sheet is loaded as a full rectangle, with a copy of each shared text in every cell that shows it."""
    with ZipFile(io.BytesIO(data)) as archive:
        shared = archive.read(_SHARED) if _SHARED in archive.namelist() else b""
        lengths = pl.Series(map(len, re.split(rb"</(?:\w+:)?si>", shared)))
        for part in filter(re.compile(r"xl/worksheets/[^/]+$").match, archive.namelist()):
            xml = pl.Series([archive.read(part).decode(errors="replace")])
            uses = xml.str.extract_all(_SHARED_CELL)[0].str.extract("([0-9]+)$").cast(pl.Int64)
            _check_unpacked(lengths.gather(uses.clip(0, len(lengths) - 1)).sum())
            tags = xml.str.extract_all(_FILLED_CELL)[0]
            places = tags.str.extract_groups(r"""\sr=["']([A-Za-z]+)([0-9]+)""").struct.unnest()
            letters, digits = (places[group].unique() for group in "12")
            if len(tags):
                last = max(letters.str.to_uppercase(), key=lambda name: (len(name), name))
                columns = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(last[::-1]))
                check_size(digits.cast(pl.Int64).sort()[-1], columns)


def read_parquet(data: bytes) -> Grid:
    import pyarrow  # type: ignore[import-untyped]
    from pyarrow.parquet import read_metadata  # type: ignore[import-untyped]

    with _damage("Parquet file", pyarrow.ArrowException, UnicodeError):
        footer = read_metadata(io.BytesIO(data))
        _check_unpacked(sum(footer.row_group(i).total_byte_size for i in range(footer.num_row_groups)))
        scan = pl.scan_parquet(io.BytesIO(data))
        schema = scan.collect_schema()
        check_size(scan.select(pl.len()).collect().item(), len(schema))
        flat = [name for name, dtype in schema.items() if not dtype.is_nested() and dtype != pl.Binary]
        places = [place for place, name in enumerate(schema) if name in flat]
        columns = scan.select(pl.nth(places)).collect().rechunk().get_columns()
        text = [as_text(column.alias(str(place))) for place, column in enumerate(columns)]
        words = (cells for column, cells in zip(columns, text, strict=True) if not column.dtype.is_numeric())
        _check_unpacked(sum(int(cells.str.len_bytes().cast(pl.Int64).sum()) for cells in words))
    # Going through text keeps a single-precision 0.1 at 0.1.
    stored = [
        cells.cast(pl.Float64) if column.dtype.is_numeric() else cells.clear(len(cells)).cast(pl.Float64)
        for column, cells in zip(columns, text, strict=True)
    ]
    finite = pl.DataFrame(stored).select(pl.when(pl.all().is_finite()).then(pl.all()))
    left_out = (name for name in schema if name not in flat)
    notes = tuple(f"{quoted(name)} holds lists or bytes, and is left out." for name in left_out)
    return Grid(pl.DataFrame(text).select(trimmed(pl.all())), finite, names=tuple(flat), notes=notes)


def as_text(column: pl.Series) -> pl.Series:
    if column.dtype == pl.Duration:
        return column.dt.to_string("polars")
    text = column.cast(pl.String)
    return text.str.strip_suffix(".0") if column.dtype.is_float() else text
