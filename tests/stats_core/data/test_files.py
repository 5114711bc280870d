"""Workbooks, Parquet, the limits and damaged files."""

import io
from contextlib import suppress
from datetime import date
from decimal import Decimal
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import polars as pl
import pytest
import xlsxwriter

from stats_core import StatsError
from stats_core.data import MOST_BYTES, MOST_ROWS, read_pasted, read_table, sheet_names


def workbook(**sheets):
    """Each sheet is a list of rows, or a dictionary of them by place."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "yyyy-mm-dd", "in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for place, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(place, 0, row)
    return file.getvalue()


def parquet(frame):
    file = io.BytesIO()
    frame.write_parquet(file)
    return file.getvalue()


def test_a_workbook_keeps_stored_numbers_exact_and_parses_typed_ones():
    cells = [1.234, 1e-12, 0.123456789012345, "1.480,25 €", date(2024, 5, 1), True, "８"]
    column = read_table(workbook(Data=[["Report"], [], ["name", "x"], *(["a", c] for c in cells)])).column()
    assert column.values.tolist() == [1.234, 1e-12, 0.123456789012345, 1480.25, 8]
    assert column.rows.tolist() == [4, 5, 6, 7, 10]
    assert column.set_aside["row"].to_list() == [1, 2, 3, 8, 9]


def test_the_sheet_with_most_numbers_is_read_unless_one_is_chosen():
    book = workbook(Cover=[["About"]], Few=[["x"], [9]], Many=[["x"], [1], [5]])
    assert sheet_names(book) == ("Cover", "Few", "Many")
    assert read_table(book).sheet == "Many"
    assert read_table(book, sheet="Few").column().values.tolist() == [9]
    with pytest.raises(StatsError, match=r"no sheet “Other”.*“Cover”"):
        read_table(book, sheet="Other")


def test_hidden_rows_are_set_aside_and_asked_about():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet("Cover").set_row(1, options={"hidden": True})
        sheet = book.add_worksheet("R&D")
        sheet.write_column(1, 0, ["x", 11, 900, 25, 42])
        sheet.set_row(3, options={"hidden": True})
    table = read_table(file.getvalue())
    assert table.frame["x"].to_list() == [11, 25, 42]
    assert table.set_aside.row(-1) == (4, "hidden", "900")
    assert [(doubt.option, doubt.assumed) for doubt in table.doubts] == [("hidden", True)]
    assert read_table(file.getvalue(), hidden=False).column().values.tolist() == [11, 900, 25, 42]


def test_parquet_types():
    columns = {
        "day": [date(2024, 1, 1)] * 3,
        "single": pl.Series([0.1, float("nan"), 1.234], dtype=pl.Float32),
        "money": [Decimal("1.234"), None, Decimal("2.500")],
        "*": ["1,5", "2,5", "x"],
        "lists": [[1], [2], [3]],
    }
    table = read_table(parquet(pl.DataFrame(columns)))
    found = [table.column(name).values.tolist() for name in table.numeric]
    assert found == [[0.1, 1.234], [1.234, 2.5], [1.5, 2.5]]
    assert "“lists” holds lists or bytes, and is left out." in table.notes


def test_a_path_is_read_and_a_missing_one_is_named(tmp_path):
    (path := tmp_path / "a.csv").write_text("x\n1.5\n")
    assert read_table(path).frame.rows() == read_table(str(path)).frame.rows() == [(1.5,)]
    with pytest.raises(StatsError, match="cannot be opened"):
        read_table(tmp_path / "absent.csv")


def padded_workbook():
    file = io.BytesIO(workbook(Data=[[1]]))
    with ZipFile(file, "a", ZIP_DEFLATED, compresslevel=1) as archive, archive.open("padding", "w") as part:
        for _ in range(201):
            part.write(bytes(2**20))
    return file.getvalue()


LONG = "a" * 30_000
TOO_LARGE = {
    "bytes": (lambda: bytes(MOST_BYTES + 1), "50.1 MB, and the limit is 50 MB"),
    "rows": (lambda: b"1\n" * (MOST_ROWS + 1000), "limit is 2,000,000"),
    "list": (lambda: b"1," * (2 * MOST_ROWS + 1000), "limit is 2,000,000"),
    "columns": (lambda: (b"1;" * 1001 + b"\n") * 2, "limit is 1,000"),
    "workbook": (padded_workbook, "unpacks to.*limit is 200 MB"),
    "stray cell": (lambda: workbook(Data={0: [1], 10**6: [None] * 900 + [1]}), "limit is 20,000,000"),
    "shared text": (lambda: workbook(Data=[[LONG] * 100] * 80), "unpacks to"),
    "Parquet rows": (lambda: parquet(pl.select(x=pl.zeros(MOST_ROWS + 1000))), "limit is 2,000,000"),
    "Parquet text": (
        lambda: parquet(pl.select(x=pl.repeat(LONG, 8000, dtype=pl.Enum([LONG])))),
        "unpacks to",
    ),
}


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_limits(kind):
    make, message = TOO_LARGE[kind]
    with pytest.raises(StatsError, match=message):
        read_table(make())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "nothing to read"),
        (b"a,b\n", "No column of numbers"),
        (b'a,b\n"x,1\ny,2\n', "Row 2 has a quotation mark"),
        (b"a,b\nx,1,5\ny,2,5\n", "more cells"),
        ("x\n1\n".encode("utf-16-le"), "UTF-16 without"),
        ("重さ\n1\n".encode("shift-jis"), "not UTF-8"),
        (b"\xd0\xcf\x11\xe0....", "old .xls"),
        (b"%PDF-1.4\n12\n", "PDF"),
        (b'{"a":[1,2,3]}', "JSON"),
        (b"<html>\n1\n2\n", "web page"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"PAR1 and no more", "damaged"),
    ],
)
def test_what_cannot_be_read_is_named(data, message):
    with pytest.raises(StatsError, match=message):
        read_table(data)


@pytest.mark.parametrize(
    "whole", [workbook(Data=[["x"], [1], [5]]), parquet(pl.DataFrame({"x": [1, 5]}))], ids=["xlsx", "Parquet"]
)
def test_a_file_cut_short_or_corrupted_never_crashes(whole):
    for place in np.linspace(8, len(whole) - 1, 15, dtype=int):
        with pytest.raises(StatsError, match="damaged"):
            read_table(whole[:place])
        with suppress(StatsError):
            read_table(whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :])


@pytest.mark.parametrize("option", [{"separator": ":"}, {"decimal": ";"}, {"header": -1}, {"totals": "yes"}])
def test_unknown_options_are_refused(option):
    with pytest.raises(StatsError, match=next(iter(option))):
        read_pasted("1 2", **option)
