"""Text for a page or a spreadsheet: numbers at a sensible length, and users' words kept as words."""

import math
import re

import polars as pl
import streamlit as st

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


def refusal(error: Exception) -> None:
    st.warning(plain(str(error)), icon=":material/block:")


def as_csv(table: pl.DataFrame) -> bytes:
    """CSV in which no text, headers included, can start a spreadsheet formula."""
    risky = r"^(\s*[=+\-@]|[\t\r])"
    text = pl.selectors.string(include_categorical=True) | pl.selectors.enum()
    safe = table.with_columns(text.cast(pl.String).str.replace(risky, "'$1"))
    header = pl.DataFrame([[re.sub(risky, r"'\1", name) for name in table.columns]], orient="row")
    return (header.write_csv(include_header=False) + safe.write_csv(include_header=False)).encode()
