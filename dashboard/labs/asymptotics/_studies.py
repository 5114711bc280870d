"""What the labs that simulate from any family share: their sizes, and some wording."""

from collections.abc import Iterable, Sequence

import polars as pl
import streamlit as st

from dashboard.shell.counts import pick_count
from dashboard.shell.lab import Keys, Settings
from dashboard.shell.models import IN_WORDS, INTERVALS, pick_known
from dashboard.shell.text import number
from stats_core.families import Family
from stats_core.inference.methods import name_of

TITLES = {name_of(method): title for title, method in INTERVALS.items()}
TITLED = pl.col("method").replace(TITLES)
"""A frame's intervals, as the menus name them."""
_WORDS = IN_WORDS | {"expectation": "mean", "p": "chance p", "a": "shape a", "b": "shape b"}
_REPS = (100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000)


def pick_size(key: Keys, sizes: Sequence[int], usual: int, name: str = "n", label: str = "Largest n") -> int:
    return pick_count(label, sizes, usual, key(name))


def pick_reps(key: Keys, usual: int) -> int:
    """Parts of a tab that start from different numbers keep them apart."""
    return pick_size(key, _REPS, usual, f"reps-{usual}", "Samples")


def pick_study(key: Keys, law: Family, reps: int) -> Settings:
    """The folded controls of a study that fits the family."""
    with st.expander("More"):
        return {"known": pick_known(key, type(law)), "reps": pick_reps(key, reps)}


def in_words(target: str) -> str:
    return _WORDS.get(target, target)


def listed(items: Iterable[str], word: str = "and") -> str:
    """Such as 'a, b and c'."""
    *rest, last = items
    return f"{', '.join(rest)} {word} {last}" if rest else last


def exactly(value: float | None, digits: int = 4, *, percent: bool = False) -> str:
    """What follows a simulated number: ' (exactly 0.25)', or nothing if that is not known."""
    return (
        ""
        if value is None
        else f" (exactly {number(value * (100 if percent else 1), digits)}{'%' * percent})"
    )


def failures(counts: pl.Series | int) -> None:
    if failed := counts if isinstance(counts, int) else counts.sum():
        st.caption(
            f"Estimates that do not exist, or are infinite, are left out of the chart: {failed:,} of them."
        )
