"""How a file was read: the questions that it raises, a preview, the overrides and the rows set aside."""

from collections.abc import Iterable, Mapping
from functools import partial

import polars as pl
import streamlit as st
from streamlit.elements.lib.column_types import ColumnConfig

from dashboard.shell.picker.source import Source
from dashboard.shell.text import plain, refusal
from stats_core import StatsError
from stats_core.data import SEPARATORS, Answer, Doubt, Option, count_reasons
from stats_core.frames import as_csv

PREVIEW_ROWS, PREVIEW_COLUMNS, MOST_NOTES = 100, 50, 12
TITLE, _OPEN = "How it was read", "reviewing"
_OVERRIDES: dict[Option, tuple[str, Mapping[str, Answer]]] = {
    "separator": ("Separator", {name: mark for mark, name in SEPARATORS.items()}),
    "header": ("Header", {"None": 0} | {f"Row {row}": row for row in range(1, 201)}),
    "decimal": ("Decimal mark", {"Point: 1,234.5": ".", "Comma: 1.234,5": ","}),
    "totals": ("Totals rows", {"Set aside": True, "Only certain ones": "certain", "Use as data": False}),
    "hidden": ("Hidden rows", {"Set aside": True, "Use as data": False}),
}


def ask(source: Source, doubts: Iterable[Doubt]) -> None:
    """Put each question once. Refuses while one has no likelier answer."""
    waiting = sorted(doubts, key=lambda doubt: doubt.assumed is None)
    for doubt in {doubt.option: doubt for doubt in waiting}.values():
        with st.container(border=True, gap="xsmall"):
            st.markdown(plain(doubt.question))
            with st.container(horizontal=True, gap="xsmall"):
                for label, answer in doubt.choices.items():
                    st.button(
                        plain(label) + " (assumed)" * (label == doubt.taken),
                        key=f"answer {doubt.option} {answer}",
                        on_click=source.set,
                        args=(doubt.option, answer),
                    )
    if waiting and waiting[-1].assumed is None:
        raise StatsError(f"{waiting[-1].question} It can be read two ways: choose one beside the data.")


def override(source: Source, option: Option, label: str, choices: Mapping[str, Answer], usual: str) -> None:
    """A menu for one option of the reader. `usual` is shown until the visitor chooses."""
    now = next((name for name, answer in choices.items() if answer == source.options.get(option)), usual)
    names = list(dict.fromkeys([usual, *choices] if usual not in choices else choices))
    key = f"{option} {now} {source.digest}"

    def choose() -> None:
        source.set(option, choices.get(st.session_state[key]))

    st.selectbox(label, names, names.index(now), key=key, on_change=choose)


def review(source: Source, used: int | None, set_aside: pl.DataFrame | None) -> None:
    """A button that sums up the account, and opens on its details."""
    label = TITLE
    if used is not None and set_aside is not None:
        others = (~set_aside["reason"].is_in(["header", "empty row"])).sum()
        label = f"{used:,} used" + f", {others:,} set aside" * bool(others)
    if st.button(label, icon=":material/table_view:", width="stretch"):
        st.session_state[_OPEN] = True
    if st.session_state.get(_OPEN):
        _details(source, source.code, used, set_aside)


def _close() -> None:
    st.session_state[_OPEN] = False


@st.dialog(TITLE, width="medium", on_dismiss=_close)
def _details(source: Source, code: str, used: int | None, set_aside: pl.DataFrame | None) -> None:
    if source.code != code:  # An override reruns only the dialog.
        st.rerun()
    with st.container(horizontal=True, gap="xsmall"):
        for option, (name, choices) in _OVERRIDES.items():
            if option != ("separator" if source.sheets else "hidden"):
                override(source, option, name, choices, "Automatic")
    try:
        table = source.table()
    except StatsError as error:
        refusal(error)
        return
    preview, aside = st.tabs(["Preview", "Rows set aside"])
    with preview:
        questions = {str(doubt): doubt.question for doubt in table.doubts}  # Without the Python that answers.
        st.caption(plain(" ".join(questions.get(note, note) for note in table.notes[:MOST_NOTES])))
        head = table.frame[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
        st.dataframe(head, height=250, hide_index=True, column_config=_in_full(head))
    with aside:
        if used is None or set_aside is None:
            used, set_aside = table.frame.height, table.set_aside
        _account(used, set_aside)


def _in_full(head: pl.DataFrame) -> dict[str, ColumnConfig]:
    return {c.name: st.column_config.NumberColumn(format="%.12g") for c in head if c.dtype.is_float()}


def _account(used: int, set_aside: pl.DataFrame) -> None:
    parts = [f"{used:,} used", *(f"{n:,} {reason}" for reason, n in count_reasons(set_aside).rows())]
    st.caption(f"{used + set_aside.height:,} rows in all: {'; '.join(parts)}.")
    if set_aside.height:
        st.dataframe(set_aside.head(PREVIEW_ROWS), height=180, hide_index=True)
        st.download_button(
            "Download them all",
            partial(as_csv, set_aside),
            "rows-set-aside.csv",
            "text/csv",
            on_click="ignore",
        )
