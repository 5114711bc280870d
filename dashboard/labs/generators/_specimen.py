"""What the labs about one congruential generator share."""

import polars as pl
import streamlit as st

from dashboard.shell.generator import generator_menu, sidebar_label
from dashboard.shell.lab import Keys, Settings
from dashboard.shell.text import plain
from stats_core.generators import PRESETS

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def specimen(key: Keys, default: str, within: str = "") -> Settings:
    """The `lcg` under study, its `name`, and what to call the `sidebar` generator beside it.

    Parts of one tab that open on different generators each give a `within`.
    """
    generator = generator_menu(
        Keys(key.of(within)) if within else key, "Generator to study", list(PRESETS), default
    )
    return {"lcg": generator.lcg(), "name": generator.name, "sidebar": sidebar_label()}


def subscript(k: int) -> str:
    return str(k).translate(_SUBSCRIPTS)


def warn(warning: str | None) -> None:
    if warning:
        st.warning(plain(warning), icon=":material/warning:")


def show_conditions(conditions: pl.DataFrame) -> None:
    """A HULL_DOBELL frame as a checklist."""
    lines = [
        f":green[✓] {condition}" if holds else f":orange[✗] {condition}: **no, {reason}**"
        for condition, holds, reason in conditions.iter_rows()
    ]
    st.markdown("  \n".join(["**The period is m only if** (Hull–Dobell)", *lines]))
