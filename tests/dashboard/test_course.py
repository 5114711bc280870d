"""The home page, its search, and every kind of exercise on the Practice page."""

import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from streamlit.testing.v1 import AppTest

from dashboard.course import homework
from dashboard.course.destinations import DESTINATIONS
from dashboard.course.search import find_exercises, find_labs
from dashboard.shell.catalog import PAGES, find_lab
from dashboard.shell.results import RESULTS
from stats_core.exercises import KINDS

ROOT = Path(__file__).parents[2]


def opened(page=None, **state):
    app = AppTest.from_file(ROOT / "dashboard" / "app.py", default_timeout=120)
    if page:
        app.run().switch_page(f"app_pages/{page}.py")
    for key, value in state.items():
        app.session_state[key] = value
    app.run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def follow_to_lab(app, kind):
    if links := app.get("page_link"):
        app.switch_page(find_lab(DESTINATIONS[kind.name][0])[0].script)
        app.query_params.clear()
        app.query_params.update(parse_qsl(links[0].proto.query_string))
        return app.run()
    return next(button for button in app.button if button.label.startswith("Open")).click().run()


def test_the_home_page_can_list_every_lab_in_teaching_order():
    links = [dict(parse_qsl(link.proto.query_string)) for link in opened(parts=True).get("page_link")]
    assert links[4:] == [lab.query for page in PAGES for lab in page.labs]


def test_the_home_page_and_its_search_import_nothing_slow():
    program = (
        "import sys; from dashboard.course import home, search; search.find_labs('pi');"
        "search.find_exercises('pi'); slow = {'scipy.stats', 'scipy.optimize', 'scipy.integrate', 'pandas'};"
        "sys.exit(' '.join(slow & set(sys.modules)) or None)"
    )
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("Fisher information", "likelihood.explore_information"),
        ("randu", "generators.triples"),
        ("buffons needles", "monte_carlo.buffon"),
        ("Black–Scholes", "games.tree_limit"),
        ("bootst", "likelihood.fit_bootstrap"),
    ],
)
def test_search_finds_a_lab_by_topic(query, name):
    assert find_lab(name) in find_labs(query)[:4]


def test_search_finds_exercises_and_shrugs_at_nonsense():
    assert find_exercises("cramer rao") == [KINDS["bound"]]
    assert find_labs("(*") == find_labs("RANDU tennis") == []
    assert opened(search="![x](y) zzz").info


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_each_kind_is_worked_and_opens_its_lab_with_its_numbers(kind):
    app = opened("practice", **{"course.topic": kind.title})
    for case in reversed(kind.cases):
        app.selectbox(f"course.{kind.name}.case").select(case).run()
        app.slider[0].set_value(int(app.slider[0].max)).run()
        assert not app.exception and not app.warning
        assert kind.work(**kind.cases[case]).steps[-1].numbers in [text.value for text in app.markdown]
    follow_to_lab(app, kind)
    name, settings = DESTINATIONS[kind.name]
    lab = find_lab(name)[1]
    assert not app.exception and app.header[0].value == lab.question and app.get("vega_lite_chart")
    values = settings(**kind.cases[case]) if settings else {}
    shown = {
        widget.key: widget.value
        for widget in app.main
        if getattr(widget, "key", None) and hasattr(widget, "set_value")
    }
    assert [
        name for name, value in values.items() if shown.get(lab.key.of(name)) not in (value, [value])
    ] == []


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_each_kind_is_practised_and_its_lab_takes_fresh_numbers(kind):
    app = opened("practice", view="Practice", **{"course.topic": kind.title})
    for box, question in zip(app.text_input, kind.fresh(1).problem.questions, strict=True):
        box.input(f"{question.answer:.6g}")
    app.session_state["view"] = "Practice"
    next(button for button in app.button if button.label == "Check").click().run()
    assert app.success
    app.session_state["view"] = "Practice"
    app.toggle[0].set_value(True).run()
    app.session_state["view"] = "Practice"
    follow_to_lab(app, kind)
    assert not app.exception and app.get("vega_lite_chart")


@pytest.mark.parametrize("typed", ["", "1 2 x", "![x](y)", "1.5 2", "-1", "3+ 4", "a,b\n1,2\n3,4"])
def test_typed_counts_are_refused_in_words(typed):
    app = opened("practice", **{"course.topic": KINDS["counts"].title})
    app.text_area[0].input(typed).run()
    assert app.warning and not app.exception


@pytest.mark.parametrize(
    ("phrase", "reply"), [("seven damp kettles", "2 students"), ("short", "at least 12")]
)
def test_homework_is_made_in_a_worker_and_never_cached(phrase, reply, monkeypatch):
    monkeypatch.setattr(homework, "homework", None)
    monkeypatch.setattr(RESULTS, "put", None)
    app = opened("practice", view="Homework")
    app.text_area[0].input("007\n008")
    app.text_input[1].input(phrase)
    app.session_state["view"] = "Homework"
    app.button[0].click().run()
    assert not app.exception and any(reply in text.value for text in [*app.markdown, *app.warning])
