"""Getting a lab's result: from the cache, at once if that is quick, or behind a Run button."""

import math
from collections.abc import Callable
from typing import Any

import streamlit as st

from dashboard.shell.generator import caveat
from dashboard.shell.lab import Settings, named_by
from dashboard.shell.python import values_of
from dashboard.shell.results import Outcome, fingerprint, recall, remember
from stats_core import StatsError
from stats_core.parallel import Progress

QUICK_SECONDS = 0.3
MOST_SECONDS = 120


def outcome_of(run: Callable[..., Any], arguments: Settings, seconds: float) -> Outcome | None:
    """None while a slow run waits for its button."""
    key = fingerprint(run, arguments)
    if outcome := recall(key):
        return outcome
    if seconds > MOST_SECONDS:
        raise StatsError(
            f"This would take about {seconds:,.0f} s, and the dashboard's limit is {MOST_SECONDS} s. "
            "Ask for less, or run the Python below, which has no limit."
        )
    if seconds <= QUICK_SECONDS:
        outcome = _compute(run, values_of(arguments), None)
    else:
        slot = st.empty()
        if not slot.button(
            f"Run (about {math.ceil(seconds)} s)", type="primary", icon=":material/play_arrow:"
        ):
            return None
        outcome = _compute(run, values_of(arguments), slot.progress(0.0).progress)
        slot.empty()
    remember(key, outcome)
    return outcome


def _compute(run: Callable[..., Any], values: Settings, progress: Progress | None) -> Outcome:
    result = run(**named_by(run, values | {"progress": progress}))
    return Outcome(result, caveat(values["rng"]) if "rng" in values else None)
