"""Slow runs: the worker processes, their queue, the limits, and what a visitor is told."""

import os
import sys
import time
from contextlib import ExitStack
from functools import partial

import numpy as np
import psutil
import pytest
from streamlit.testing.v1 import AppTest

from dashboard.shell import jobs, turns, work
from dashboard.shell.limits import LIMITS, Limits, read_limits
from dashboard.shell.python import Given
from stats_core import StatsError

WAIT = 120


def process_id(progress):
    print("this must not reach the pipe")
    return os.getpid()


def stuck(progress):
    """Holds the interpreter's lock for hours, as FLINT does for seconds."""
    progress(os.getpid())
    return sum(range(10**13))


def crash(progress):
    os._exit(3)


def fail(error, progress):
    raise error


def draw(name, rng, progress):
    first = rng.random()
    progress(0.5)
    return first, os.getpid()


def answer_to(call):
    with jobs.queued(call) as job:
        return job.answer.result(WAIT)


def until(condition):
    deadline = time.monotonic() + WAIT
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def page(run, arguments, seconds):
    import streamlit as st

    from dashboard.shell.work import outcome_of
    from stats_core import StatsError

    try:
        outcome = outcome_of(run, arguments, seconds)
        st.session_state["result"] = outcome and outcome.result
    except StatsError as error:
        st.warning(str(error))


def visit(run, seconds, **arguments):
    app = AppTest.from_function(page, args=(run, arguments, seconds), default_timeout=WAIT).run()
    assert not app.exception
    return app


def seeded():
    return Given(np.random.default_rng(1), "seed 1")


def test_a_worker_is_another_process_of_lower_priority_and_is_used_again():
    worker = answer_to(process_id)
    assert os.getpid() != worker == answer_to(process_id)
    assert sys.platform == "win32" or psutil.Process(worker).nice() >= min(os.nice(0) + 1, 19)


def test_an_idle_worker_ends(monkeypatch):
    monkeypatch.setattr(jobs, "IDLE_SECONDS", 0)
    worker = answer_to(process_id)
    until(lambda: not psutil.pid_exists(worker))


def test_refusals_and_faults_come_back_as_what_they_are():
    with pytest.raises(StatsError, match=r"^Too few\.$"):
        answer_to(partial(fail, StatsError("Too few.")))
    with pytest.raises(RuntimeError, match="KeyError"):
        answer_to(partial(fail, KeyError("x")))


def test_a_crash_touches_no_other_job():
    with jobs.queued(stuck) as other:
        until(lambda: other.share)
        with pytest.raises(StatsError, match="ended early"):
            answer_to(crash)
        assert answer_to(process_id) and not other.answer.done()


def test_the_queue_is_bounded_and_moves_up_when_a_job_is_left(monkeypatch):
    monkeypatch.setattr(jobs, "LIMITS", LIMITS._replace(queue=2))
    with ExitStack() as everyone, ExitStack() as leaver:
        first = leaver.enter_context(jobs.queued(stuck))
        calls = [stuck] * (LIMITS.workers - 1) + [process_id] * 2
        *_, next_up, last = (everyone.enter_context(jobs.queued(call)) for call in calls)
        assert (first.place, next_up.place, last.place) == (0, 1, 2)
        assert "number 2 in the queue" in work._status(last, 5)[1]
        with pytest.raises(StatsError, match="queue of 2 long runs is full"):
            answer_to(process_id)
        worker = int(until(lambda: first.share))
        assert not next_up.started
        leaver.close()
        assert last.answer.result(WAIT) and last.place == 1
        assert not psutil.pid_exists(worker)
    assert not jobs._jobs


def test_a_slow_run_waits_for_its_button_and_is_then_kept_for_everyone():
    app = visit(draw, 1.5, name="slow", rng=seeded())
    assert app.session_state["result"] is None and app.button[0].label == "Run (about 2 s)"
    first, worker = result = app.button[0].click().run().session_state["result"]
    assert first == np.random.default_rng(1).random() and worker != os.getpid()
    assert visit(draw, 1.5, name="slow", rng=seeded()).session_state["result"] == result


def test_a_quick_run_that_proves_slow_starts_again_in_a_worker(monkeypatch):
    first, process = visit(draw, 0, name="quick", rng=seeded()).session_state["result"]
    assert process == os.getpid()
    monkeypatch.setattr(work, "PATIENCE_SECONDS", -1)
    again, process = visit(draw, 0, name="overdue", rng=seeded()).session_state["result"]
    assert again == first and process != os.getpid()


def test_a_run_is_killed_at_the_limit_whatever_its_estimate(monkeypatch):
    for module in (jobs, work):
        monkeypatch.setattr(module, "LIMITS", LIMITS._replace(seconds=1))
    app = visit(stuck, 0.5).button[0].click().run()
    assert "stopped at this server's limit of 1 s" in app.warning[0].value
    assert not jobs._jobs


def test_a_request_past_the_limit_is_refused_with_the_library_call(open_lab):
    app = open_lab("asymptotics.coverage", typed=True, reps="100,000", **{"n-typed": 10**6})
    said = app.warning[0].value.replace("\\", "")
    assert f"limit is {LIMITS.seconds} s" in said and "simulate" in said
    assert not any(button.label.startswith("Run (") for button in app.button)


def test_reruns_take_turns_but_a_slow_one_holds_nobody_for_long():
    with ExitStack() as never_ending:
        start = time.monotonic()
        for _ in range(turns.AT_A_TIME + 1):
            never_ending.enter_context(turns.turn())
        assert 0.8 * turns.LONGEST_SECONDS < time.monotonic() - start < 5


def test_a_host_sets_the_limits():
    assert read_limits({}) == Limits()
    assert read_limits({"CHANCELAB_SECONDS": "20", "CHANCELAB_QUEUE": "5"}) == Limits(seconds=20, queue=5)
    for text in ("0", "-1", "two", "1.5", ""):
        with pytest.raises(SystemExit, match="CHANCELAB_WORKERS must be a whole number"):
            read_limits({"CHANCELAB_WORKERS": text})
