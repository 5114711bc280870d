"""Worked examples: a solution revealed one step at a time, for any numbers."""

import re
from functools import partial
from typing import Any

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.likelihood_curve import draw_likelihood_curve
from dashboard.course.destinations import as_text, link_to_lab
from dashboard.course.solution import KEY, pick_kind, show_steps, usual_steps
from dashboard.shell.lab import Keys
from dashboard.shell.models import parameter_title
from dashboard.shell.text import refusal
from stats_core import StatsError
from stats_core.data import read_pasted
from stats_core.exercises import Given, Input, Kind, Problem

MOST_TYPED = 100_000


def show_worked() -> None:
    panel, stage = st.columns([1, 3], gap="medium")
    with panel.container(gap="xsmall"):
        kind = pick_kind()
        stage.header(kind.title, anchor=False)
        try:
            given = _pick_numbers(kind)
            problem = kind.work(**given)
        except StatsError as error:
            with stage:
                refusal(error)
            return
        # One range for every case, so that a shorter solution does not send the reader back to the start.
        linked, most = KEY(f"{kind.name}.steps"), len(usual_steps(kind.name))
        shown = min(st.slider("Steps shown", 0, most, 1, **linked), len(problem.steps))
        link_to_lab(kind, given)
    with stage.container(gap="xsmall"):
        _reveal(problem, shown, most, linked["key"])


def _reveal(problem: Problem, shown: int, most: int, key: str) -> None:
    def show(steps: int) -> None:
        st.session_state[key] = steps

    st.markdown(problem.statement)
    show_steps(problem.steps[:shown])
    with st.container(horizontal=True):
        if shown < len(problem.steps):
            label = f"Next step: {problem.steps[shown].title}"
            st.button(label, key="next step", type="primary", on_click=partial(show, shown + 1))
            st.button("Show every step", on_click=partial(show, most))
        else:
            st.button("Start again", on_click=partial(show, 0))
    if shown == len(problem.steps) and problem.fit and all(problem.fit.se.values()):
        name = next(iter(problem.fit.se))
        both = pl.concat(problem.fit.interval(method) for method in (sc.profile, sc.wald))
        curve = sc.profile_curve(problem.fit, name)
        title = parameter_title(problem.fit.family, name)
        draw_likelihood_curve(curve, both.filter(parameter=name), x_title=title, height=340)


def _pick_numbers(kind: Kind) -> Given:
    """Each case keeps its own boxes, so that choosing it brings back its numbers or the changes to them."""
    case = st.selectbox("Start from", list(kind.cases), **KEY(f"{kind.name}.case"))
    key = Keys(KEY.of(f"{kind.name}.") + re.sub(r"\W+", "-", case.lower()))
    typed = {name: _box(key, name, box, kind.cases[case][name]) for name, box in kind.inputs.items()}
    return {name: _read(value) if isinstance(value, str) else value for name, value in typed.items()}


def _box(key: Keys, name: str, box: Input, usual: Any) -> str | float:
    if box.many:  # A visitor's data never goes into a link.
        about = "Your own numbers, with spaces between. Press Ctrl+Enter to use them."
        return st.text_area(box.label, as_text(usual), help=about, key=key.of(name), persist_state="session")
    if box.whole:
        return st.number_input(box.label, int(box.low), int(box.high), int(usual), **key(name))
    step = 0.01 if box.high <= 3 else 0.1
    return st.number_input(box.label, float(box.low), float(box.high), float(usual), step, "%g", **key(name))


def _read(text: str) -> list[float]:
    if not 0 < len(text.strip()) <= MOST_TYPED:
        raise StatsError(f"Type some numbers with spaces between, in at most {MOST_TYPED:,} characters.")
    table = read_pasted(text)
    if len(table.numeric) != 1:
        raise StatsError("That is not one list of numbers. Type only numbers, with spaces between.")
    column = table.column(table.numeric[0])
    if column.set_aside.height or column.censored is not None:
        raise StatsError("Some of those entries are not plain numbers. Correct or remove them.")
    return list(column.values)
