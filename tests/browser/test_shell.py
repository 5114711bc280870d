"""Links and slow runs, as a visitor meets them."""

import time

import psutil
import pytest
from playwright.sync_api import expect

from dashboard.shell import worker

LONG_STUDY = {"typed": "true", "n-typed": 5000, "reps": "100,000"}


def workers():
    return [p for p in psutil.Process().children(recursive=True) if worker.__name__ in command_of(p)]


def command_of(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


def test_the_address_follows_the_controls_and_gives_the_same_page(visitor, visitor_at):
    visitor.open("monte_carlo.darts").page.get_by_role("slider", name="Dimensions").press("ArrowRight")
    visitor.sees("in the ball")
    said = visitor.click("New sample").page.get_by_text("of the darts land").inner_text()
    other = visitor_at(visitor.server)
    other.page.goto(visitor.page.url)
    other.sees(said)


def test_a_link_past_a_control_is_told_the_limit(visitor):
    visitor.open("monte_carlo.darts", d=500).sees("2 to 12", "throw_darts")


@pytest.mark.parametrize("leaves", [False, True])
def test_a_slow_run_shows_progress_and_stops_with_its_visitor(visitor, visitor_at, leaves):
    visitor.open("asymptotics.coverage", **LONG_STUDY).page.get_by_role("button", name="Run (").click()
    visitor.sees("Running for 2 s")
    running = workers()
    assert running
    if leaves:
        visitor.page.close()
    else:
        visitor.page.get_by_role("button", name="New sample").click()
        expect(visitor.page.get_by_role("button", name="Run (")).to_be_visible()
    deadline = time.monotonic() + 5
    while all(process.is_running() for process in running):
        assert time.monotonic() < deadline, "the run goes on"
        time.sleep(0.1)
    visitor_at(visitor.server).open("monte_carlo.darts").sees("of the darts")
