"""What the parts of the screen share: the figures, the account of their rows, and the rows behind a bar."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
import polars as pl
import streamlit as st

from dashboard.charts.digits import spelt
from dashboard.shell.lab import Keys, Settings
from dashboard.shell.picker.pick import UPLOAD, pick_data
from dashboard.shell.python import Given
from dashboard.shell.text import plain
from stats_core.data import Column
from stats_core.digits import Figures, digit_law, made_up_ledger
from stats_core.frames import as_csv

TITLE = "Screen your figures"
LEDGER, OWN = "A made-up ledger", "Your own"
SHOWN_ROWS = 1000


def choose_figures(key: Keys) -> Settings:
    """`values` and their `column`."""
    if st.segmented_control("Figures", [LEDGER, OWN], default=LEDGER, required=True, **key("figures")) == OWN:
        return pick_data(key, default=UPLOAD, examples=["Physical constants", "Old Faithful"])
    setup = ("from stats_core.digits import made_up_ledger",)
    return {"values": Given(_ledger().values, "made_up_ledger(rng=1)", setup), "column": _ledger()}


def choose_rows(key: Keys) -> Settings:
    """`signs` and `minimum`."""
    with st.expander("Rows to use"):
        return {
            "signs": st.radio("Signs", ["both", "positive", "negative"], horizontal=True, **key("signs")),
            "minimum": st.number_input("Set aside sizes below", 0.0, 1e14, 0.0, 10.0, **key("minimum")),
        }


def seconds(column: Column) -> float:
    return 1e-7 * column.used


def warn_if_narrow(figures: Figures) -> None:
    if figures.place.startswith("last"):
        law = "last digits to even out"
        span = f"Across the middle 90% of these figures they come round only {figures.turns:.1f} times."
    else:
        law = "Benford's law"
        span = (
            f"These figures span {figures.decades:.1f} powers of ten, and their middle 90% span "
            f"{figures.middle_decades:.1f}."
        )
    if figures.narrow:
        st.warning(
            f"**The range is too narrow for {law}.** {span} Honest figures like these need not fit the line.",
            icon=":material/warning:",
        )


def show_account(figures: Figures, column: Column) -> None:
    """Every row of the file: used, or set aside for a reason, by the reader or by the test."""
    unused = figures.account.filter(pl.col("status") != "used")
    reasons = [f"{rows:,} {plain(reason)}" for reason, rows in [*column.reasons.rows(), *unused.rows()]]
    total, used = column.used + column.set_aside.height, figures.account["rows"][0]
    signs = f" ({figures.negatives:,} of them negative, read without the sign)" * bool(figures.negatives)
    aside = f"{total - used:,} set aside: {', '.join(reasons)}" if reasons else "none set aside"
    padded = f" One-digit values, whose second digit counts as 0: {figures.padded:,}." * bool(figures.padded)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"Of {total:,} rows, {used:,} tested{signs} and {aside}.{padded}")
        if reasons:
            _download("Rows set aside", partial(_set_aside, figures, column), "set-aside.csv")


def show_rows(
    figures: Figures, column: Column, clicked: int | None, named: dict[str, int], key: Keys
) -> None:
    """The file's own rows behind one bar, which is clicked, or chosen by its digits or from the `named`."""
    width, menu = 2 if figures.place.endswith("two") else 1, key.of(f"rows {figures.place} {' '.join(named)}")
    bars = named | {spelt(digit, width): digit for digit in digit_law(figures.place)["digit"]}
    if clicked != st.session_state.get(last_click := f"{menu} clicked"):
        st.session_state[last_click] = clicked
        st.session_state[menu] = None if clicked is None else spelt(clicked, width)
    line = st.container(horizontal=True, vertical_alignment="center")
    chosen = line.selectbox(
        "Rows behind a bar",
        list(bars),
        None,
        placeholder="Click a bar for its rows, or choose one",
        label_visibility="collapsed",
        width=320,
        key=menu,
    )
    if chosen is None:
        return
    digit, label = bars[chosen], spelt(bars[chosen], width)
    rows = column.records((figures.rows["digit"] == digit).fill_null(False).to_numpy())
    with line:
        first = f" The first {SHOWN_ROWS:,} are shown." * (rows.height > SHOWN_ROWS)
        st.markdown(f"**{rows.height:,} row{'s' * (rows.height != 1)} behind the bar for {label}.**{first}")
        _download("Download these rows", partial(as_csv, rows), f"digits-{label}.csv")
    st.dataframe(rows.head(SHOWN_ROWS), hide_index=True, height=250)


def _download(label: str, make: Callable[[], bytes], name: str) -> None:
    st.download_button(label, make, name, "text/csv", on_click="ignore", icon=":material/download:")


def _set_aside(figures: Figures, column: Column) -> bytes:
    by_test = pl.DataFrame(
        {"row": column.rows, "reason": figures.rows["status"].cast(pl.String), "text": column.text}
    ).filter(pl.col("reason") != "used")
    return as_csv(pl.concat([column.set_aside, by_test], how="vertical_relaxed").sort("row"))


@cache
def _ledger() -> Column:
    amounts = made_up_ledger(rng=1)
    cells = pl.DataFrame({"Amount": [f"{amount:z.2f}" for amount in amounts]})
    return Column("Amount", amounts, np.arange(1, len(amounts) + 1), cells)
