"""The sidebar's generator drives every random lab, and no choice of it can break one."""

import time

import polars as pl
import pytest

from dashboard.shell import runner
from dashboard.shell.catalog import find_lab, lab_names
from dashboard.shell.folds import frames_of
from dashboard.shell.generator import OWN, read_whole
from dashboard.shell.lab import parameters_of
from stats_core import StatsError
from stats_core.generators import LcgStream

RANDOM_LABS = [name for name in lab_names() if "rng" in parameters_of(find_lab(name)[1].run)]


def numbers_in(result):
    return [table.drop(pl.selectors.string()).rows() for table in frames_of(result).values()]


def choose(app, name, **constants):
    for key, value in {"name": name, **constants}.items():
        app.session_state[f"generator.{key}"] = value
    app.run()
    if waiting := [button for button in app.button if button.label.startswith("Run (")]:
        waiting[0].click().run()
    assert not app.exception, f"{app.exception[0].message}\n{app.exception[0].stack_trace}"
    return app


def forbid_endless_drawing(monkeypatch):
    """AppTest cannot stop a loop that never returns, so the stream does."""
    random, deadline = LcgStream.random, time.monotonic() + 30

    def guarded(stream, size):
        assert time.monotonic() < deadline, "the lab is still drawing numbers"
        return random(stream, size)

    monkeypatch.setattr(LcgStream, "random", guarded)


def warnings_in(part):
    return " ".join(warning.value for warning in part.warning).replace("\\", "")


@pytest.mark.sweep
@pytest.mark.parametrize("name", RANDOM_LABS)
def test_every_random_lab_follows_the_generator_and_survives_period_one(name, open_lab, monkeypatch):
    results = []
    monkeypatch.setattr(runner, "show_folds", lambda lab, arguments, result: results.append(result))
    app = choose(open_lab(name), "PCG64")
    usual = results[-1]
    choose(app, "MMIX")
    assert results[-1] is not None, warnings_in(app)
    assert numbers_in(results[-1]) != numbers_in(usual)

    forbid_endless_drawing(monkeypatch)
    choose(app, OWN, a="0", c="0", m="2^31")
    assert "period 1" in warnings_in(app) if results[-1] else warnings_in(app)
    assert not any("nan" in text.value.lower().replace("*", " ").split() for text in app.markdown)


def test_64_bit_constants_reach_the_lab_exactly(open_lab):
    app = open_lab("generators.triples")
    choose(app, OWN, a="6364136223846793005", c="1,442,695,040,888,963,407", m="2^64")
    assert f"(6364136223846793005x + 1442695040888963407) mod {2**64}" in app.sidebar.caption[0].value
    assert not app.warning


def test_a_run_longer_than_the_period_says_so(open_lab):
    assert "period 256" in warnings_in(choose(open_lab("generators.triples"), "Toy"))


def test_bad_constants_get_a_plain_message(open_lab):
    app = open_lab("generators.triples")
    for m in ["", "0", "2^65", "1.5", "![x](y)"]:
        choose(app, OWN, m=m)
        assert "m must be a whole number" in warnings_in(app.sidebar)
        assert "m must be a whole number" in warnings_in(app.main)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" 16807 ", 16807),
        ("10,000", 10**4),
        ("2^31 − 1", 2**31 - 1),
        ("10**8+1", 10**8 + 1),
        ("0x5DEECE66D", 25214903917),
    ],
)
def test_whole_numbers_are_read_as_people_write_them(text, value):
    assert read_whole(text, "m") == value


@pytest.mark.parametrize("text", ["1,5", "1e9", "-1", "9^9^9", "2^1000", "2²", "9" * 5000])
def test_anything_else_is_refused(text):
    with pytest.raises(StatsError, match="whole number"):
        read_whole(text, "m")
