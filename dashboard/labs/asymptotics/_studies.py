"""What the labs that simulate from any family share: their sizes, their cost, and some wording."""

from collections.abc import Sequence

import polars as pl
import streamlit as st

from dashboard.shell.lab import Keys, Settings
from dashboard.shell.models import pick_known
from stats_core.families import Family

_WORDS = {
    "expectation": "mean",
    "low": "low end",
    "high": "high end",
    "sd": "standard deviation",
    "p": "chance p",
    "a": "shape a",
    "b": "shape b",
    "df": "degrees of freedom",
}
_REPS = (100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000)


def pick_size(key: Keys, sizes: Sequence[int], usual: int, name: str = "n", label: str = "Largest n") -> int:
    return st.select_slider(label, sizes, usual, **key(name))


def pick_reps(key: Keys, usual: int) -> int:
    """Parts of a tab that start from different numbers keep them apart."""
    return pick_size(key, _REPS, usual, f"reps-{usual}", "Samples")


def pick_study(key: Keys, law: Family, reps: int) -> Settings:
    """The folded controls of a study that fits the family."""
    with st.expander("Known parameters, samples"):
        return {"known": pick_known(key, type(law)), "reps": pick_reps(key, reps)}


def drawing_seconds(draws: float) -> float:
    return 1.5e-8 * draws


def fitting_seconds(law: Family, draws: float, fits: float) -> float:
    per_draw = 2e-8 if law.kernel.sufficient else 6e-8 * (len(law.parameters) - 1) ** 2
    return per_draw * (draws + 20 * fits)


def in_words(target: str) -> str:
    return _WORDS.get(target, target)


def failures(counts: pl.Series | int) -> None:
    if failed := counts if isinstance(counts, int) else counts.sum():
        st.caption(
            f"Estimates that do not exist, or are infinite, are left out of the chart: {failed:,} of them."
        )
