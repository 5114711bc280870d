"""Taking columns from a table: censoring, counts, names and the account of the rows."""

import pytest

from stats_core import StatsError
from stats_core.data import read_pasted, read_table

UNITS = b"""id,hours,status,count
1,450,Failed,1
2,460,running,3
3,,failed,1
4,1150,,2
5,1560,failed,1.5
6,1600,RUNNING,2
"""


def test_censored_and_counted_rows_stay_aligned():
    table = read_table(UNITS)
    assert table.codes("status") == ("failed", "running")
    column = table.column(censored_by="status", still_running=["running"], counted_by="count")
    assert column.values.tolist() == [450, 460, 1600]
    assert column.censored.tolist() == [False, True, True]
    assert column.observations == (1, 5)
    assert column.records(column.censored).select("row", "id").rows() == [(3, "2"), (7, "6")]
    assert column.set_aside.select("row", "reason").rows() == [
        (1, "header"),
        (4, "missing"),
        (5, "no censoring code"),
        (6, "count is not a whole number from 0"),
    ]


@pytest.mark.parametrize("codes", [(), ["alive"]])
def test_the_code_for_still_running_is_never_guessed(codes):
    with pytest.raises(StatsError, match="“failed”, “running”"):
        read_table(UNITS).column("hours", censored_by="status", still_running=codes)


def test_a_plus_sign_marks_a_lower_bound():
    table = read_pasted("6 6+ 7 9.5+")
    assert table.column().reasons.rows() == [("only a lower bound", 2)]
    column = table.column("Value", censored_by="Value")
    assert (column.values.tolist(), column.censored.tolist()) == ([6, 6, 7, 9.5], [False, True, False, True])


def test_complete_rows():
    complete = read_table(UNITS).complete(["hours", "count"])
    assert complete.rows.tolist() == [2, 3, 5, 6, 7]
    assert complete.frame.row(3) == (1560, 1.5)
    assert complete.set_aside["row"].to_list() == [1, 4]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("unit,flag,hours\n1,0,45\n2,1,46\n3,0,15", "hours"),
        ("value,count\n1,109\n2,65\n3,22", "value"),
        ("deaths,years\n0,109\n1,65\n2,22", "deaths"),
        ("zip code,price\n90210,5\n10001,7", "price"),
    ],
)
def test_the_default_column_is_a_measurement(text, first):
    assert read_table(text.encode()).column().name == first


def test_awkward_names_select_only_their_own_column():
    names = ["*", "^a.*$", "a", "a", "", "row", "![x](y)"]
    table = read_table("\n".join([";".join(names), "1;2;3;4;5;6;7", "1;2;3;4;5;6;7"]).encode())
    assert table.frame.columns == ["“*”", "“^a.*$”", "a", "a (2)", "Column 5", "row", "![x](y)"]
    assert [table.column(name).values[0] for name in table.frame.columns] == [1, 2, 3, 4, 5, 6, 7]
    with pytest.raises(StatsError, match="no column “b”"):
        table.column("b")
