"""Text files and pasted numbers, as people save and type them."""

import csv
import io
import warnings
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stats_core import StatsError
from stats_core.data import AssumptionWarning, read_pasted, read_table

pytestmark = pytest.mark.filterwarnings("error::stats_core.data.AssumptionWarning")


def values(text, name=None, **options):
    return read_table(text.encode(), **options).column(name).values.tolist()


AMOUNTS = [1480.25, -312.4, 86.1, 1205700.5, 0.07]
SPELLINGS = {
    "plain": ["1480.25", "-312.4", "86.1", "1205700.5", "0.07"],
    "decimal commas": ["1480,25", "-312,4", "86,1", "1205700,5", "0,07"],
    "accounts": ["$1,480.25", "($312.40)", "$86.10", "$1,205,700.50", "$0.07"],
    "German": ["1.480,25 €", "312,40- €", "86,10 €", "1.205.700,50 €", "0,07 €"],
    "French": ["1\u202f480,25", "−312,4", "86,1", "1\xa0205\xa0700,5", ",07"],
    "Swiss": ["CHF 1'480.25", "CHF -312.40", "CHF 86.10", "CHF 1’205’700.50", "CHF 0.07"],
    "Indian": ["₹1,480.25", "-₹312.40", "₹86.10", "₹12,05,700.50", "₹0.07"],
    "scientific": ["1.48025E+03", "-3.124e2", "8.61E1", "1.2057005e6", "7E−02"],
    "copied": ["\u200e1480.25", "－312.4", "８６．１", " 1205700.5\u200b", "7%"],
}


def saved(rows, separator, ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_same_column_comes_out_of_every_spelling(spelling, separator):
    rows = zip(["Ann", "Smith, J", 'Pipe 5"', "two\nlines", "Müller"], SPELLINGS[spelling], strict=True)
    assert values(saved([("name", "amount"), *rows], separator)) == AMOUNTS


@pytest.mark.parametrize("header", ["amount\n", ""])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_one_column_file_needs_no_quotation_marks(spelling, header):
    assert values(header + "\n".join(SPELLINGS[spelling])) == AMOUNTS


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_endings(encoding, ending):
    column = read_table(ending.join(["Größe", "1,5 €", "–2,25 €", ""]).encode(encoding)).column()
    assert (column.name, column.values.tolist()) == ("Größe", [1.5, -2.25])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_at_the_end_of_a_large_file(encoding):
    text = "name,x\n" + f"{'a' * 500},1\n" * 22_000 + "é,€2\n"
    assert read_table(text.encode(encoding)).frame.row(-1) == ("é", 2.0)


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nid;x\n1;4,5\n2;6,5\n3;1\n",
        "Report 2024,\nCreated,2024-01-01\n\nid,x\n1,4.5\n\n2,6.5\n3,1\n,\n",
        "Year,2024\n\nid,x\n1,4.5\n2,6.5\n3,1\n",
        "id,x\n,(kg)\n1,4.5\n2,6.5\nid,x\n3,1\n\nSource: the 2020 survey\n",
        "id,x\n1,4.5\n2,6.5\n3,1\n\nother,y\n7,8\n9,10\n",
        "id,x,\n1,4.5,\n2,6.5,\n3,1,\n",
        ",x\n0,4.5\n1,6.5\n2,1\n",  # pandas
        '"","x"\n"1",4.5\n"2",6.5\n"3",1\n',  # R's write.csv
        '"x"\n"1" 4.5\n"2" 6.5\n"3" 1\n',  # R's write.table
        'id,x\n="001",="4.5"\n="002",="6.5"\n="003",="1"\n',
        "id    x\n 1  4.5\n 2  6.5\n 3    1\n",
        "day;x\n20240101;4,5\n20240105;6,5\n20240301;1\n",
    ],
)
def test_layouts(text):
    column = read_table(text.encode()).column()
    assert (column.name, column.values.tolist()) == ("x", [4.5, 6.5, 1])
    assert sorted([*column.rows, *column.set_aside["row"]]) == list(range(1, text.count("\n") + 1))


def test_one_convention_holds_for_a_whole_column():
    assert values("id;amount\n1;0,625\n2;1,375\n3;12,5\n4;1.204,75\n") == [0.625, 1.375, 12.5, 1204.75]
    column = read_table(b"x\n1,5\n2.5\n3,5\n").column()
    assert column.values.tolist() == [1.5, 3.5]
    assert column.set_aside.row(1) == (3, "other decimal mark", "2.5")


def test_a_late_cell_can_prove_the_decimal_mark():
    assert values("x\n" + "1,375\n" * 9001 + "2,5\n" + "1,375\n" * 9001)[0] == 1.375


def test_a_ledger_with_every_kind_of_minus_sign():
    cells = ["$1,480.25", "(312.40)", "- 86.10", "−57.00", "94.30-", "€ 0.07", "$0.00", "", "n/a", "inf"]
    for table in (read_pasted("\n".join(cells)), read_table(saved([[cell] for cell in cells], ",").encode())):
        column = table.column()
        assert column.values.tolist() == [1480.25, -312.4, -86.1, -57, -94.3, 0.07, 0]
        assert column.reasons.rows() == [("missing", 2), ("not finite", 1)]


def test_a_dash_for_no_cents_is_not_a_minus_sign():
    assert values("Preis\n€ 1.234,-\n25,– €\n-7,-\n3,50-\n") == [1234, 25, -7, -3.5]
    assert values("Preis\nFr. 20.–\nFr. 4.50\n") == [20, 4.5]


@pytest.mark.parametrize(
    "cell", ["10²", "1.2K", "<5", "1/2", "10-20", "1,23.4", "12:30", "2024-01-05", "0x1F"]
)
def test_what_is_not_a_number_is_listed_and_never_trimmed_into_one(cell):
    column = read_table(f"name\tx\na\t1.5\nb\t{cell}\nc\t2.5\n".encode()).column()
    assert column.values.tolist() == [1.5, 2.5]
    assert column.set_aside.row(1) == (3, "not a number", cell)


@pytest.mark.parametrize("text", ["a,x\np,5\nq,1,234\nr,6\ns,8\n", "a,x,note\np,5,\nq,1,234,\nr,6,\ns,8,\n"])
def test_a_row_shifted_by_an_unquoted_comma_is_set_aside(text):
    column = read_table(text.encode()).column("x")
    assert column.values.tolist() == [5, 6, 8]
    assert column.set_aside.row(1)[:2] == (3, "more cells than the table has columns")


def test_one_line_that_must_be_two_cells_settles_the_rest():
    assert values("7,3.5\n2,4\n9,5\n4,6\n5,7\n6,8\n") == [7, 2, 9, 4, 5, 6]


@pytest.mark.parametrize(
    ("text", "assumed", "option", "other"),
    [
        ("id;amount\n1;1,375\n2;2,250\n", [1.375, 2.25], {"decimal": "."}, [1375, 2250]),
        ('x\n"1,150"\n450\n', [1150, 450], {"decimal": ","}, [1.15, 450]),
        ("1,5\n7,5\n3,1\n", [1.5, 7.5, 3.1], {"separator": ","}, [1, 7, 3]),
        ("450,0\n460,1\n1150,0\n", [450, 460, 1150], {"separator": "none"}, [450, 460.1, 1150]),
        ("2020\n1.5\n2.5\n7.5\n", [1.5, 2.5, 7.5], {"header": 0}, [2020, 1.5, 2.5, 7.5]),
        (",0\n0,4.5\n1,6.5\n2,1\n", [4.5, 6.5, 1], {"header": 0}, [0, 4.5, 6.5, 1]),
        ("n,x\na,1.1\nb,2.2\n,3.3\n", [1.1, 2.2], {"totals": False}, [1.1, 2.2, 3.3]),
        ("n,x\nWorld,700\na,100\nb,200\nc,150\nd,250", [100, 200, 150, 250], {"totals": False}, None),
        ("x\n10\n20\n30\nTotal\n60\n", [10, 20, 30], {"totals": False}, [10, 20, 30, 60]),
        ("n,x\nShell,11\nTotal,22\nBP,44\n", [11, 22, 44], {"totals": True}, [11, 44]),
        ("x\n1\n2\n4\n7\n", [1, 2, 4, 7], {"totals": True}, [1, 2, 4]),
    ],
)
def test_a_likelier_reading_is_announced_and_can_be_switched(text, assumed, option, other):
    with pytest.warns(AssumptionWarning, match=f"{next(iter(option))}=.*Assumed"):
        assert values(text) == assumed
    assert values(text, **option) == (other or [700, *assumed])


@pytest.mark.parametrize(
    ("text", "option", "expected"),
    [
        ("x\n1,234\n2,345\n", {"decimal": "."}, [1234, 2345]),
        ("x\n1.234\n980\n", {"decimal": ","}, [1234, 980]),
        ("Weight, kg\n1,5\n2,5\n", {"separator": "none"}, [1.5, 2.5]),
        ("Weight,kg\n1,5\n2,5\n3\n", {"separator": "none"}, [1.5, 2.5, 3]),
        ("1 234\n7 345\n", {"separator": "list"}, [1, 234, 7, 345]),
    ],
)
def test_numbers_with_no_likelier_reading_are_withheld(text, option, expected):
    with pytest.raises(StatsError, match=f"{next(iter(option))}="):
        values(text)
    assert not any(dtype.is_float() for dtype in read_table(text.encode()).frame.dtypes)
    assert values(text, **option) == expected


@pytest.mark.parametrize(
    "rows",
    [
        "a,11\nb,22\nc,44\nTotal,77",
        "Total,77\na,11\nb,22\nc,44",
        "a,11\nb,22\nSubtotal,33\nc,44\nSubtotal,44\nGrand total,77",
        "a,11\nb,22\nc,44\n\nSumme,77\nMittelwert,25.7\nMax,44",
    ],
)
def test_totals_are_set_aside(rows):
    assert values(f"name,x\n{rows}") == [11, 22, 44]


@pytest.mark.parametrize(
    "text",
    [
        "x\n12\n15\n19\n21\n16.75",
        "x\n12\n15\n19\n21\n\n16.8",
        "name,x\na,12\nb,15\nc,19\nd,21\n,16.75",
        "x,y\n12,310\n15,720\n19,150\n21,480\n17,415",
    ],
)
def test_an_unlabelled_average_is_set_aside_and_asked_about(text):
    with pytest.warns(AssumptionWarning, match="average.*Assumed: “Set aside”"):
        assert values(text) == [12, 15, 19, 21]
    assert len(values(text, totals=False)) == 5


@pytest.mark.parametrize(
    "text", ["x\n1\n5\n3\n3", "x\n2.1\n2.9\n2.4\n2.5", "x,id\n12,1\n15,2\n19,3\n15.33,4"]
)
def test_a_last_value_that_happens_to_be_the_mean_is_data(text):
    assert len(values(text)) == 4


def test_an_average_saved_in_full_need_not_agree_in_its_last_bits():
    with pytest.warns(AssumptionWarning, match="average"):
        assert len(values("x\n1200000\n1500000\n1900000\n1533333.333333331")) == 3


def test_a_table_of_nothing_but_totals_is_data():
    assert values("sex,x\nTotal,11\nTotal,22\nTotal,44\n") == [11, 22, 44]


def test_keeping_a_doubtful_total_does_not_bring_back_a_certain_one():
    text = "firm,x\nShell,11\nTotal,25\nBP,44\nGrand total,80\n"
    (doubt,) = read_table(text.encode()).doubts
    assert values(text, totals=doubt.choices["Use as data"]) == [11, 25, 44]
    assert values(text, totals=False) == [11, 25, 44, 80]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3 5 7.5", [3, 5, 7.5]),
        ("3,5,7", [3, 5, 7]),
        ("3, 5,\n7.5", [3, 5, 7.5]),
        ("1,5 2,5", [1.5, 2.5]),
        ("1,5; 2,5;3", [1.5, 2.5, 3]),
        ("1 234,5; 2 345,5", [1234.5, 2345.5]),
        ("1\xa0234\t2\xa0345", [1234, 2345]),
        ("1 2 3\n4 5", [1, 2, 3, 4, 5]),
        ("[1,5]", [1, 5]),
        ("x <- c(1,5,\n9)", [1, 5, 9]),
        ("[1] 3.5 4.5\n[3] 6.5", [3.5, 4.5, 6.5]),
        ("array([1. , 2.5])", [1, 2.5]),
        ("(5)", [-5]),
        ("x\ty\n4.5\t1\n6.5\t2", [4.5, 6.5]),
    ],
)
def test_pasted_numbers(text, expected):
    assert read_pasted(text).column().values.tolist() == expected


def test_pasted_rows_are_a_list_unless_numbered_or_columns_are_expected():
    assert read_pasted("7 2.5\n3 4.5").frame.shape == (4, 1)
    assert read_pasted("7 2.5\n3 4.5", columns=True).frame.shape == (2, 2)
    assert read_pasted("1. 12.5\n2. 19.5\n3. 11").frame.shape == (3, 2)


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=20),
    st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("\t", ",")]),
)
def test_every_double_survives_a_round_trip(numbers, convention):
    separator, decimal = convention
    rows = [("name", "x"), *(("a", repr(x).replace(".", decimal)) for x in [0.5, *numbers])]
    assert values(saved(rows, separator), totals=False) == [0.5, *numbers]


@given(
    st.lists(st.sampled_from([*'019,;.\t\n\n\n "-(x€', "Total", "1,234", "NA"]), max_size=30), st.booleans()
)
def test_any_text_is_refused_or_has_every_row_accounted_for(pieces, pasted):
    text = "".join(pieces)
    with suppress(StatsError), warnings.catch_warnings(action="ignore", category=AssumptionWarning):
        column = (read_pasted(text) if pasted else read_table(text.encode())).column()
        rows = sorted([*column.rows, *column.set_aside["row"]])
        assert rows == list(range(1, len(rows) + 1))
