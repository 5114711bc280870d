"""Text for a page: numbers at a sensible length, and users' words kept as words."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence

import streamlit as st

from dashboard.shell.lab import Keys

_WORD_JOINER = "\u2060"


def plain(text: str) -> str:
    """Markdown that shows `text` as it is: no image, link, formula or emoji can come of it."""
    unlinked = re.sub(r"(?i)(?<=[:@])(?=\S)|(?<=www)(?=\.)", _WORD_JOINER, " ".join(text.split()))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", unlinked)


def number(value: float | None, digits: int = 4) -> str:
    """`digits` significant figures, with no exponent between 0.0001 and a billion."""
    if value is None or math.isnan(value):
        return "none"
    text = f"{value:,.0f}" if 10**digits <= abs(value) + 0.5 < 1e9 else f"{value:z,.{digits}g}"
    return re.sub(r"e\+?(-?)0*", r"e\1", text).replace("inf", "∞").replace("-", "−")


def finding(sentence: str) -> None:
    """The one sentence that says what this run shows. It is Markdown: pass users' words through `plain`."""
    st.markdown(sentence)


def table(rows: Iterable[Mapping[str, str]]) -> None:
    """A small table of Markdown cells, headed by the first row's keys."""
    first, *rest = rows
    lines = [first, ["---"] * len(first), *(row.values() for row in (first, *rest))]
    st.markdown("\n".join(f"| {' | '.join(cells)} |" for cells in lines))


def switch(label: str, options: Sequence[str], key: Keys) -> str:
    """A choice of what to draw, which needs no new run."""
    if len(options) == 1:
        return options[0]
    linked = key(f"show-{'-'.join(options).lower().replace(' ', '-')}")
    return st.segmented_control(
        label, options, default=options[0], required=True, label_visibility="collapsed", **linked
    )


def refusal(error: Exception) -> None:
    st.warning(plain(str(error)), icon=":material/block:")
