"""The data picker: questions, privacy, reading once, and names that stay text."""

import io

import pytest
import xlsxwriter
from cachetools import TTLCache
from streamlit.testing.v1 import AppTest

from dashboard.shell.picker import source
from dashboard.shell.picker.pick import PASTE, UPLOAD

pytestmark = pytest.mark.filterwarnings("ignore::stats_core.data.AssumptionWarning")

UNITS = b"hours,status,cost\n450,failed,1.5\n460,running,2.5\n,failed,9\n1150,running,7\n"
HOSTILE = "![x](http://127.0.0.1/a.png) $b$ `c` '\"\\"


def page():
    import streamlit as st

    from dashboard.shell.lab import Keys
    from dashboard.shell.picker import pick_columns, pick_data
    from dashboard.shell.text import refusal
    from stats_core import StatsError

    st.session_state["picked"] = None
    try:
        st.session_state["picked"] = (
            pick_columns(Keys("lab"))
            if st.session_state.get("several")
            else pick_data(Keys("lab"), default="Horse kicks", censoring=True, counts=True)
        )
    except StatsError as error:
        refusal(error)


def run(element):
    app = element.run()
    assert not app.exception
    return app


def visit(**state):
    app = AppTest.from_function(page, default_timeout=60)
    for key, value in state.items():
        app.session_state[key] = value
    return run(app)


def upload(data, name="units.csv", **state):
    return run(visit(**{"lab.data": UPLOAD}, **state).file_uploader[0].upload(name, data))


def choose(app, label, option):
    return run(next(box for box in app.selectbox if box.label == label).select(option))


def click(app, label):
    return run(next(button for button in app.button if button.label == label).click())


def picked(app, part="values"):
    return app.session_state["picked"][part].value.tolist()


def by_its_python(given):
    names = {}
    exec("\n".join(given.setup), names)
    return eval(given.code, names)


@pytest.fixture
def readings(monkeypatch):
    calls, read_table = [], source.read_table
    monkeypatch.setattr(
        source, "read_table", lambda data, **how: calls.append(how) or read_table(data, **how)
    )
    return calls


def test_an_example_brings_its_counts():
    counts = visit().session_state["picked"]["counts"]
    assert counts.value.tolist() == by_its_python(counts).tolist() == [109, 65, 22, 3, 1]


def test_censoring_waits_for_its_code_and_the_file_is_read_once(readings):
    app = choose(upload(UNITS), "Censoring column", "status")
    assert app.session_state["picked"] is None and "still running" in app.warning[0].value
    choose(app, "Code for “still running”", "running")
    assert (picked(app), picked(app, "censored")) == ([450, 460, 1150], [False, True, True])
    assert "1 failure, 2 censored" in [caption.value for caption in app.caption]
    assert picked(choose(app, "Column", "cost")) == [1.5, 2.5, 9, 7]
    choose(choose(app, "Data", "Impala"), "Data", UPLOAD)
    assert app.session_state["picked"]["origin"] == "units.csv"
    assert readings == [{}]


def test_a_question_withholds_the_numbers_until_it_is_answered():
    app = upload(b"x\n1,234\n2,345\n")
    assert app.session_state["picked"] is None
    assert picked(click(app, "1234")) == [1234, 2345]


def test_an_assumption_is_shown_and_can_be_switched():
    app = upload(b"id;amount\n1;1,375\n2;2,250\n")
    assert picked(app) == [1.375, 2.25]
    assert r"1\.375 (assumed)" in [button.label for button in app.button]
    assert picked(click(app, "1375")) == [1375, 2250]


def test_the_review_accounts_for_every_row():
    app = click(upload(UNITS), "3 used, 1 set aside")
    assert "5 rows in all: 3 used; 1 header; 1 missing." in [caption.value for caption in app.caption]


def test_a_sheet_can_be_chosen():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet("Few").write_column(0, 0, ["y", 9])
        book.add_worksheet("Many").write_column(0, 0, ["x", 1, 5])
    app = upload(file.getvalue(), "book.xlsx")
    assert picked(app) == [1, 5]
    assert picked(choose(app, "Sheet", "Few")) == [9]


def test_several_columns():
    app = upload(UNITS, several=True)
    assert app.session_state["picked"]["columns"].value.rows() == [(450, 1.5), (460, 2.5), (1150, 7)]
    assert picked(app, "rows") == [2, 3, 5]


def test_a_damaged_file_gets_a_message_and_can_be_removed():
    app = upload(b"PK\x03\x04 cut short", "book.xlsx")
    assert "damaged" in app.warning[0].value
    assert click(app, "Remove").file_uploader


def test_data_stay_out_of_the_link_and_away_from_other_visitors():
    first = choose(upload(UNITS), "Column", "cost")
    assert not visit(**{"lab.data": UPLOAD}).session_state["picked"]
    second = upload(UNITS.replace(b"450", b"451"))
    assert picked(second)[0] == 451
    assert first.session_state["picked"]["values"].digest != second.session_state["picked"]["values"].digest
    run(choose(first, "Data", PASTE).text_area[0].input("31415 27182"))
    assert picked(first) == [31415, 27182]
    assert set(first.query_params) <= {"lab.data"}
    assert not visit(**{"lab.data": PASTE}).text_area[0].value


def test_what_is_kept_is_bounded_in_bytes_and_dropped_on_removal(monkeypatch, readings):
    kept = TTLCache(150_000, ttl=60, getsizeof=source.TABLES._kept.getsizeof)
    monkeypatch.setattr(source.TABLES, "_kept", kept)
    visitors = [upload(b"x\n" + b"%d.5\n" % n * 1000) for n in range(3)]
    assert 40_000 < kept.currsize <= 150_000
    assert picked(run(visitors[0])) == [0.5] * 1000 and len(readings) == 4
    for app in visitors:
        click(app, "Remove")
    assert not kept


def test_a_column_never_pushes_out_its_own_table(monkeypatch, readings):
    monkeypatch.setattr(source.TABLES, "_kept", TTLCache(70_000, 60, getsizeof=source.TABLES._kept.getsizeof))
    app = upload(b"x\n" + b"1.5\n" * 1500 + b"n/a\n")
    assert picked(run(app)) == [1.5] * 1500 and len(readings) == 1


def test_hostile_names_stay_text(tmp_path, monkeypatch):
    data, name = f"{HOSTILE}\t{HOSTILE} status\n1.234\ta\n2.345\tb\n".encode(), "![y](z) '.csv"
    app = click(upload(data, name), "2 used")
    shown = [element.value for element in (*app.markdown, *app.caption, *app.warning)]
    assert sum(r"\!\[" in text for text in shown) >= 4
    assert not any("![" in text or "http://" in text for text in shown)
    (tmp_path / name).write_bytes(data)
    monkeypatch.chdir(tmp_path)
    assert by_its_python(click(app, r"1\.234 (assumed)").session_state["picked"]["column"]).name == HOSTILE
