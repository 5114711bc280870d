"""A slider over round numbers that span several powers of ten."""

from collections.abc import Sequence

import streamlit as st

from dashboard.shell.lab import Linked

_ROUND = [lead * 10**power for power in range(10) for lead in (1, 3)]


def round_counts(least: int, most: int) -> list[int]:
    """Those of 1, 3, 10, 30 and so on that lie in the range."""
    return [n for n in _ROUND if least <= n <= most]


def pick_count(label: str, options: Sequence[int], default: int, linked: Linked) -> int:
    """Links and presets give the value as it is shown, such as "10,000"."""
    shown = {f"{n:,}": n for n in options}
    return shown[st.select_slider(label, list(shown), f"{default:,}", **linked)]
