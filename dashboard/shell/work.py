"""Getting a lab's result: from the cache, at once if that is quick, or from a worker behind a Run button."""

import inspect
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from copy import deepcopy
from functools import partial
from typing import Any

import streamlit as st

import stats_core
from dashboard.shell.generator import caveat
from dashboard.shell.jobs import Job, queued, warm_up
from dashboard.shell.lab import Settings, named_by, parameters_of
from dashboard.shell.limits import LIMITS
from dashboard.shell.python import values_of
from dashboard.shell.results import RESULTS, Key, Outcome, fingerprint
from stats_core import StatsError
from stats_core.parallel import Progress

QUICK_SECONDS = 0.3
PATIENCE_SECONDS = 2.0
"""A run that was thought quick and reports progress later than this starts again in a worker."""
_TICK_SECONDS = 0.2
_TURN = "turn to compute"


class _Overdue(Exception):
    pass


def outcome_of(run: Callable[..., Any], arguments: Settings, seconds: float) -> Outcome | None:
    """None while a slow run waits for its button."""
    key, values = fingerprint(run, arguments), values_of(arguments)
    outcome: Outcome | None = RESULTS.get(key)
    if outcome:
        return outcome
    if seconds > LIMITS.seconds:
        raise StatsError(
            f"This would take about {math.ceil(seconds):,} s, and this server's limit is {LIMITS.seconds} s. "
            f"Ask for less. {unlimited(run)}"
        )
    if seconds <= QUICK_SECONDS and (outcome := _here(run, values)):
        RESULTS.put(key, outcome)
        return outcome
    slot, label = st.empty(), f"Run (about {math.ceil(seconds)} s)"
    if seconds > QUICK_SECONDS and not slot.button(label, type="primary", icon=":material/play_arrow:"):
        warm_up()
        return None
    try:
        return in_worker(run, values, seconds, slot.progress, key)
    except TimeoutError:
        raise StatsError(
            f"It was stopped at this server's limit of {LIMITS.seconds} s. Ask for less. {unlimited(run)}"
        ) from None
    finally:
        slot.empty()


def unlimited(run: Callable[..., Any]) -> str:
    """A sentence that names the library's functions behind a lab."""
    used = (run.__globals__.get(name, getattr(stats_core, name, None)) for name in run.__code__.co_names)
    names = [f.__name__ for f in used if inspect.isfunction(f) and f.__module__.startswith("stats_core.")]
    calls = ", ".join(names[:3]) or "the library"
    return f"“The Python” below calls {calls} on your own computer, free of this limit."


def _here(run: Callable[..., Any], values: Settings) -> Outcome | None:
    """In the script's thread, or None if it proves slow."""

    def hurry(share: float) -> None:
        if share < 1 and time.monotonic() > deadline:
            raise _Overdue

    if "rng" in values and "progress" in parameters_of(run):
        values = values | {"rng": deepcopy(values["rng"])}
    # Streamlit starts a thread for each change, even if the last is still computing. A visitor's threads take
    # turns, and reading the session's state ends one that has been superseded in the meantime.
    with st.session_state.setdefault(_TURN, threading.Lock()):
        st.session_state.get(_TURN)
        deadline = time.monotonic() + PATIENCE_SECONDS
        try:
            return _compute(run, values, hurry)
        except _Overdue:
            return None


def in_worker(
    run: Callable[..., Any],
    values: Settings,
    seconds: float,
    bar: Callable[[float, str], object],
    key: Key | None = None,
) -> Outcome:
    """Streamlit raises in `bar` once the visitor has changed a setting or left, which stops the job.

    Without a `key`, nothing is cached.
    """
    with queued(partial(_compute, run, values)) as job:
        while not job.answer.done():
            if key and (outcome := RESULTS.get(key)):  # Someone ahead asked for the same.
                break
            bar(*_status(job, seconds))
            wait([job.answer], _TICK_SECONDS)
        else:
            outcome = job.answer.result()
            if key:
                RESULTS.put(key, outcome)
    assert isinstance(outcome, Outcome)
    return outcome


def _status(job: Job, seconds: float) -> tuple[float, str]:
    if place := job.place:
        return 0.0, f"Waiting: number {place} in the queue. Changing a setting gives up the place."
    elapsed = time.monotonic() - job.started if job.started else 0.0
    share = min(elapsed / max(seconds, QUICK_SECONDS), 0.95) if job.share is None else job.share
    return min(share, 1.0), f"Running for {elapsed:.0f} s. Changing a setting stops it."


def _compute(run: Callable[..., Any], values: Settings, progress: Progress) -> Outcome:
    result = run(**named_by(run, values | {"progress": progress}))
    return Outcome(result, caveat(values["rng"]) if "rng" in values else None)
