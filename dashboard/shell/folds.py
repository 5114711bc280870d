"""What is folded below every chart: the mathematics, things to try, the numbers and the Python."""

from functools import partial
from typing import Any

import polars as pl
import streamlit as st

from dashboard.shell.lab import Lab, Settings
from dashboard.shell.python import script
from stats_core.frames import as_csv

PREVIEW_ROWS = 1000


def frames_of(result: Any) -> dict[str, pl.DataFrame]:
    return {name: value for name, value in result._asdict().items() if isinstance(value, pl.DataFrame)}


def show_folds(lab: Lab, arguments: Settings | None, result: Any) -> None:
    folds = ["The mathematics", "Things to try", "The numbers", "The Python"]
    chosen = st.pills("More about this lab", folds, key="fold", label_visibility="collapsed")
    if chosen is None:
        return
    with st.container(border=True):
        if chosen == "The mathematics":
            st.markdown(lab.mathematics)
        elif chosen == "Things to try":
            st.markdown("\n".join(f"- {thing}" for thing in lab.things_to_try))
        elif chosen == "The numbers" and result is not None:
            _numbers(lab, frames_of(result))
        elif chosen == "The Python" and arguments is not None:
            program = script(lab.run, arguments)
            st.code(program, wrap_lines=True)
            st.download_button("Download the script", program, f"{lab.key.prefix}-lab.py", on_click="ignore")
        else:
            st.caption("This appears once the lab has a result.")


def _numbers(lab: Lab, frames: dict[str, pl.DataFrame]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Table", list(frames), format_func=lambda name: name.replace("_", " "))
        table = frames[name]
        st.download_button(
            f"Download {table.height:,} rows as CSV",
            partial(as_csv, table),
            f"{lab.key.prefix}-{name}.csv",
            "text/csv",
            on_click="ignore",
        )
    st.dataframe(table.head(PREVIEW_ROWS), hide_index=True)
