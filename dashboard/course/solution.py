"""What worked examples and practice share: the menu of topics, and a solution's steps."""

from collections.abc import Sequence
from functools import cache

import streamlit as st

from dashboard.shell.lab import Keys
from stats_core.exercises import KINDS, Kind, Step

KEY = Keys("course")
BY_TITLE = {kind.title: kind for kind in KINDS.values()}


def pick_kind() -> Kind:
    return BY_TITLE[st.selectbox("Topic", list(BY_TITLE), **KEY("topic"))]


@cache
def usual_steps(name: str) -> tuple[Step, ...]:
    """Those of the kind's first case. A special case has no more."""
    kind = KINDS[name]
    return kind.work(**next(iter(kind.cases.values()))).steps


def show_steps(steps: Sequence[Step]) -> None:
    """Each step in general, beside the same step for these numbers."""
    for place, step in enumerate(steps, 1):
        with st.container(key=f"step-{place}"):
            formula, numbers = st.columns([4, 3], gap="medium", vertical_alignment="center")
            formula.markdown(f"**{place}. {step.title}.** {step.formula}")
            numbers.markdown(step.numbers)
