"""Choosing an example, pasted numbers or a file, and then the columns that a lab needs."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Literal, TypedDict

import streamlit as st

from dashboard.shell.lab import Keys, Settings
from dashboard.shell.picker.review import ask, override, review
from dashboard.shell.picker.source import Source, pasted, uploaded
from dashboard.shell.python import Given
from dashboard.shell.text import plain
from stats_core import StatsError
from stats_core.data import EXAMPLES, Column, Table

PASTE, UPLOAD = "Paste numbers", "Upload a file"
MOST_CODES = 30
_PARTS = ("values", "censored", "counts")
_FLAGS = re.compile(r"(?i)cens|status|event|running|suspen|^fail(ed|ure)?$")
_COUNTS = re.compile(r"(?i)^(counts?|freq(uency)?)$")


class Private(TypedDict):
    key: str
    persist_state: Literal["session"]


def pick_data(
    key: Keys,
    *,
    default: str,
    censoring: bool = False,
    counts: bool = False,
    examples: Sequence[str] | None = None,
    own: Sequence[str] = (),
) -> Settings:
    """values, rows, censored, counts and column (each Given, or None), and label, origin and example.

    `own` are further options, whose data the lab supplies. For one of those there is only the origin.
    """
    if examples is None:
        examples = [title for title in EXAMPLES if censoring or EXAMPLES[title].censored is None]
    options = [*own, *examples, PASTE, UPLOAD]
    chosen = st.selectbox("Data", options, options.index(default), **key("data"))
    if chosen in own:
        return {"origin": chosen}
    if chosen in EXAMPLES:
        return _example(chosen, counts)
    source = pasted(key) if chosen == PASTE else uploaded()
    with _reviewed_if_refused(source):
        table = _table(source)
        column, selection = _column(key, source, table, censoring, counts)
    if column.censored is not None:
        failures, censored = column.observations
        st.caption(f"{failures:,} failure{'s' * (failures != 1)}, {censored:,} censored")
    review(source, column.used, column.set_aside)
    parts = {name: getattr(column, name) for name in (*_PARTS, "rows")}
    return {
        **{
            name: None if part is None else source.given(part, selection, f".{name}")
            for name, part in parts.items()
        },
        "column": source.given(column, selection),
        "label": column.name,
        "origin": source.origin,
        "example": None,
    }


def pick_columns(key: Keys, *, least: int = 2, most: int | None = None) -> Settings:
    """columns (a Given frame of the complete rows), rows (Given: their places in the file) and origin."""
    chosen = st.selectbox("Your data", [UPLOAD, PASTE], **key("source"))
    source = pasted(key, columns=True) if chosen == PASTE else uploaded()
    with _reviewed_if_refused(source):
        table = _table(source)
        if len(table.numeric) < least:
            ask(source, table.doubts_about())
            raise StatsError(
                f"This needs {least} columns of numbers, and found {len(table.numeric)}. "
                "Check the separator under “How it was read”."
            )
        private = _private(key, source, "columns")
        names = st.multiselect(
            "Columns", table.numeric, table.numeric[:least], max_selections=most, **private
        )
        if len(names) < least:
            raise StatsError(f"Choose at least {least} columns.")
        ask(source, table.doubts_about(*names))
        selection = f"complete({names!r})"
        complete = source.once(selection, lambda: table.complete(names))
    review(source, complete.frame.height, complete.set_aside)
    return {
        "columns": source.given(complete.frame, selection, ".frame"),
        "rows": source.given(complete.rows, selection, ".rows"),
        "origin": source.origin,
    }


def _example(title: str, counts: bool) -> Settings:
    example = EXAMPLES[title] if counts else EXAMPLES[title].expanded
    code = f"EXAMPLES[{title!r}]" + ".expanded" * (example is not EXAMPLES[title])
    setup = ("from stats_core.data import EXAMPLES",)
    return {
        name: None if (part := getattr(example, name)) is None else Given(part, f"{code}.{name}", setup)
        for name in (*_PARTS, "column")
    } | {"rows": None, "label": example.label, "origin": title, "example": EXAMPLES[title]}


@contextmanager
def _reviewed_if_refused(source: Source) -> Iterator[None]:
    """The overrides are needed most when the reading fails."""
    try:
        yield
    except StatsError:
        review(source, None, None)
        raise


def _private(key: Keys, source: Source, name: str) -> Private:
    """For a widget that lists a file's contents: out of the URL, and fresh for each file."""
    return {
        "key": key.of(f"{name} {source.digest[:16]} {source.options.get('sheet')}"),
        "persist_state": "session",
    }


def _table(source: Source) -> Table:
    with st.spinner("Reading"):
        if len(source.sheets) > 1:
            shown = source.options.get("sheet") or _sheet_read(source)
            override(source, "sheet", "Sheet", {name: name for name in source.sheets}, str(shown))
        return source.table()


def _sheet_read(source: Source) -> str | None:
    try:
        return source.table().sheet
    except StatsError:
        return "Choose a sheet"


def _column(key: Keys, source: Source, table: Table, censoring: bool, counts: bool) -> tuple[Column, str]:
    """The chosen column, and the Python that takes it from the table."""
    names = table.numeric or table.cells.columns
    name = st.selectbox("Column", names, **_private(key, source, "column")) if len(names) > 1 else names[0]
    others = [other for other in table.cells.columns if other != name]
    tallies = [other for other in table.numeric if other != name]
    censored_by = counted_by = None
    running: list[str] = []
    with st.container(horizontal=True, gap="xsmall"):
        if censoring and others:
            censored_by = _optional("Censoring column", others, _private(key, source, "censoring"))
        if counts and tallies:
            counted_by = _optional("Count column", tallies, _private(key, source, "counts"))
    if censored_by is not None:
        running = _still_running(key, source, table, censored_by)
    elif censoring and table.cells[name].str.ends_with("+").any():
        censored_by = name
    elif censoring:
        _hint(_FLAGS, others, "mark units still running", "censoring")
    if counts and counted_by is None:
        _hint(_COUNTS, tallies, "say how often each value occurred", "count")
    ask(source, table.doubts_about(name, counted_by or name))

    extras = {"censored_by": censored_by, "still_running": running, "counted_by": counted_by}
    selection = f"column({name!r}{''.join(f', {k}={v!r}' for k, v in extras.items() if v)})"
    work = partial(table.column, name, censored_by=censored_by, still_running=running, counted_by=counted_by)
    return source.once(selection, work), selection


def _optional(label: str, names: list[str], private: Private) -> str | None:
    return st.selectbox(label, names, None, placeholder="None", **private)


def _hint(pattern: re.Pattern[str], names: list[str], meaning: str, role: str) -> None:
    if name := next(filter(pattern.search, names), None):
        st.caption(f"Does “{plain(name[:40])}” {meaning}? Then choose it as the {role} column.")


def _still_running(key: Keys, source: Source, table: Table, name: str) -> list[str]:
    """Never guessed: 1 marks a censored unit in some files and a failure in others."""
    codes = source.once(f"codes({name!r})", lambda: table.codes(name))
    if len(codes) > MOST_CODES:
        raise StatsError(
            f"The censoring column has {len(codes):,} different entries. Choose a column of codes."
        )
    label, private = "Code for “still running”", _private(key, source, f"running {name}")
    if len(codes) > 2:
        return st.multiselect(label, codes, placeholder="Choose one or more", **private)
    code = st.selectbox(label, codes, None, placeholder="Choose one", **private)
    return [] if code is None else [code]
