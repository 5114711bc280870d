"""Links, safe text, the script writer, the caches and the server's settings."""

import csv
import io
import math
import re
import tomllib
import uuid
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as some
from streamlit import config
from streamlit.runtime.caching import clear_session_resource_cache
from streamlit.testing.v1 import AppTest

from dashboard.shell.catalog import PAGES, find_lab, following
from dashboard.shell.picker.pick import UPLOAD
from dashboard.shell.python import Given, script
from dashboard.shell.results import RESULTS, TABLES, Key, Store, fingerprint, size_of
from dashboard.shell.text import plain
from stats_core import wald
from stats_core.families import Exponential, Poisson
from stats_core.frames import as_csv

ROOT = Path(__file__).parents[2]
PAGE, DARTS = find_lab("monte_carlo.darts")
DIMENSIONS = DARTS.key.of("d")
TWICE = 2


def follow(query):
    app = AppTest.from_file(ROOT / "dashboard" / "app.py", default_timeout=120).run().switch_page(PAGE.script)
    app.query_params.update(DARTS.query | query)
    assert not app.run().exception
    return app


def words(elements):
    return [element.value.replace("\\", "") for element in elements]


@pytest.mark.parametrize("preset", DARTS.presets)
def test_a_link_gives_back_the_same_page(preset):
    sender = follow({"generator.seed": "77"})
    sender.selectbox(DARTS.key.of(f"preset{DARTS.position}")).select(preset).run()
    usual, sent = words(follow({}).markdown), words(sender.markdown)
    assert usual != sent == words(follow(dict(sender.query_params)).markdown)


@pytest.mark.parametrize("value", ["", "two", "nan", "inf", "1e999", "-1", "![x](y)", ["3", "4"]])
@pytest.mark.parametrize("key", [DIMENSIONS, DARTS.key.of("n"), "generator.seed", "generator.name", "lab"])
def test_a_bad_value_in_a_link_leaves_a_working_page(key, value):
    app = follow({key: value})
    assert app.get("vega_lite_chart") or "infinity" in app.warning[0].value


@pytest.mark.parametrize(("control", "limit"), [("d", "2 to 12"), ("n", "000,000")])
def test_a_link_past_a_control_is_told_the_limit_and_the_library_call(control, limit):
    [said] = words(follow({DARTS.key.of(control): "1000000000000"}).warning)
    assert limit in said and "throw_darts" in said


def test_a_link_to_the_defaults_draws_no_complaint():
    assert not follow({DIMENSIONS: "2", "generator.seed": "1", "elsewhere.n": "1e99"}).warning


def test_next_leads_through_every_lab():
    step, seen = (PAGES[0], PAGES[0].labs[0]), []
    while step:
        seen.append(step[1])
        step = following(*step)
    assert seen == [lab for page in PAGES for lab in page.labs]


@given(some.text() | some.text("![]()<>$`*_:/@w.\\ \nhtp"))
def test_plain_escapes_all_punctuation_and_loses_only_spacing(text):
    shown = plain(text)
    assert not re.search(r"[!-/:-@\[-`{-~\n]", re.sub(r"\\.", "", shown))
    assert re.sub(r"\\(.)", r"\1", shown).replace("\u2060", "") == " ".join(text.split()).replace(
        "\u2060", ""
    )


@pytest.mark.parametrize("text", ["http://a.example", "www.example.org", "me@example.org", ":smile:"])
def test_plain_breaks_what_markdown_would_link(text):
    assert text not in plain(text).replace("\\", "")


@pytest.mark.parametrize("kind", [pl.String, pl.Categorical])
@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\tx", '=A("x", 1)'])
def test_no_text_in_a_csv_starts_a_formula_and_numbers_stay_numbers(text, kind):
    table = pl.DataFrame({text: pl.Series([text, "a-b"], dtype=kind), "x": [-0.1, None]})
    rows = list(csv.reader(io.StringIO(as_csv(table).decode())))
    assert rows == [[f"'{text}", "x"], [f"'{text}", "-0.1"], ["a-b", ""]]


def doubled(x):
    return TWICE * math.floor(x)


def echo(value):
    return value, doubled(1.5)


def by_its_script(value):
    scope = {"print": lambda result: None}
    exec(script(echo, {"value": value}), scope)
    assert scope["result"][1] == 2 and "follow" not in scope and "pytest" not in scope
    return scope["result"][0]


@given(
    some.recursive(
        some.none() | some.booleans() | some.integers() | some.floats() | some.text(),
        lambda part: some.lists(part) | some.tuples(part) | some.dictionaries(some.text(), part),
        max_leaves=5,
    )
)
def test_the_script_spells_out_plain_values_exactly(value):
    assert repr(by_its_script(value)) == repr(value)


def test_the_script_spells_out_laws_methods_arrays_and_frames():
    assert by_its_script([Poisson(2), wald, Exponential]) == [Poisson(2), wald, Exponential]
    assert by_its_script(np.array([0.1, np.inf])).tolist() == [0.1, math.inf]
    assert by_its_script(table := pl.DataFrame({"it's": [1.5, None]})).equals(table)
    assert by_its_script(Given(None, "Fraction(1, 2)", ("from fractions import Fraction",))) == 0.5


def test_different_calls_have_different_keys():
    cells = np.zeros(600_000)
    changed = cells.copy()
    changed[345_678] = 5e-324
    values = [Exponential(2), Poisson(2), 1, 1.0, True, "1", [1], (1,), cells, changed]
    assert len({fingerprint(echo, {"value": value}) for value in values}) == len(values)
    assert fingerprint(echo, {"value": Poisson(2)}) == fingerprint(echo, {"value": Poisson(2)})
    assert fingerprint(echo, {"value": 1}) != fingerprint(doubled, {"value": 1})


def test_a_store_is_bounded_in_bytes():
    store, keys = Store(1), [Key(None, name) for name in "abcd"]
    for key, length in zip(keys, [50_000, 50_000, 50_000, 200_000], strict=True):
        store.put(key, {"nested": [pl.DataFrame({"x": np.zeros(length)})]})
    assert [store.get(key) is not None for key in keys] == [False, True, True, False]
    assert size_of(np.zeros(10**6)[:1], set()) >= 8 * 10**6


def test_forgetting_one_visitor_leaves_the_others():
    store, keys = Store(1), [Key(visitor, "a") for visitor in (uuid.uuid4(), uuid.uuid4(), None)]
    for key in keys:
        store.put(key, 1)
    store.forget(keys[0].visitor)
    assert [store.get(key) for key in keys] == [None, 1, 1]


def test_what_comes_of_a_file_is_its_visitors_alone_and_goes_when_they_leave(open_lab):
    def fitted(last):
        app = open_lab("likelihood.fit", data=UPLOAD)
        assert not app.get("vega_lite_chart")
        app.file_uploader[0].upload("same.csv", b"x\n1.5\n2.5\n4.5\n7.5\n%d.5\n" % last).run()
        assert app.get("vega_lite_chart")
        return app

    before = set(RESULTS._kept)
    visitors = [fitted(9), fitted(9), fitted(90)]
    assert words(visitors[0].markdown) == words(visitors[1].markdown) != words(visitors[2].markdown)
    owners = {app.session_state["visitor"] for app in visitors}
    assert len(owners) == 3 and {key.visitor for key in set(RESULTS._kept) - before} == owners
    clear_session_resource_cache("test session id")  # As the server does when a browser disconnects.
    assert not owners & {key.visitor for key in [*RESULTS._kept, *TABLES._kept]}


def test_the_settings_are_safe_and_streamlit_knows_them_all():
    sections = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    settings = {
        f"{section}.{name}": value
        for section, options in sections.items()
        for name, value in options.items()
        if not isinstance(value, dict)
    }
    safe = {
        "server.address": "127.0.0.1",
        "server.allowedHosts": ["127.0.0.1", "localhost"],
        "server.maxUploadSize": 50,
        "browser.gatherUsageStats": False,
        "client.showErrorDetails": "none",
        "client.showErrorLinks": False,
        "client.toolbarMode": "viewer",
        "runner.postScriptGC": False,
    }
    assert {name: settings[name] for name in safe} == safe
    assert settings.keys() <= config.get_config_options().keys()
    assert config.get_option("server.enableCORS") and config.get_option("server.enableXsrfProtection")
