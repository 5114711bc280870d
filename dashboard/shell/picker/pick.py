"""Choosing an example or pasted numbers."""

from collections.abc import Sequence

import numpy as np
import polars as pl
import streamlit as st

from dashboard.shell.lab import Keys, Settings
from dashboard.shell.python import Given
from stats_core import StatsError
from stats_core.arrays import finite_column
from stats_core.data import EXAMPLES, Column

PASTE = "Paste numbers"


def pick_data(
    key: Keys,
    *,
    default: str,
    censoring: bool = False,
    counts: bool = False,
    examples: Sequence[str] | None = None,
) -> Settings:
    """values, rows, censored, counts and column (each Given, or None), and label, origin and example."""
    titles = examples or [title for title in EXAMPLES if censoring or EXAMPLES[title].censored is None]
    options = [*titles, PASTE]
    chosen = st.selectbox("Data", options, options.index(default), **key("data"))
    if chosen == PASTE:
        text = st.text_area("Numbers", key=key.of("pasted"), persist_state="session")
        values = finite_column(text.replace(",", " ").split())
        cells = pl.DataFrame({"Value": values.astype(str)})
        column = Column("Value", values, np.arange(1, len(values) + 1), cells)
        about = {"rows": Given(column.rows, repr(column.rows.tolist())), "origin": "Pasted numbers"}
        code = f"np.array({values.tolist()})"
        given = {"values": Given(values, code, ("import numpy as np",)), "column": Given(column, code)}
        return about | given | {"censored": None, "counts": None, "label": "Value", "example": None}
    example = EXAMPLES[chosen] if counts else EXAMPLES[chosen].expanded
    code = f"EXAMPLES[{chosen!r}]" + ".expanded" * (example is not EXAMPLES[chosen])
    setup = ("from stats_core.data import EXAMPLES",)
    return {
        name: None if (part := getattr(example, name)) is None else Given(part, f"{code}.{name}", setup)
        for name in ("values", "censored", "counts", "column")
    } | {"rows": None, "label": example.label, "origin": chosen, "example": EXAMPLES[chosen]}


def pick_columns(key: Keys, *, least: int = 2, most: int | None = None) -> Settings:
    """columns (a Given frame of complete rows) and origin."""
    raise StatsError("Upload a file, or paste columns of numbers.")
