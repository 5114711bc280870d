"""What holds for every lab, present and future."""

import inspect
import io
import re

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from dashboard.shell import runner
from dashboard.shell.catalog import find_lab, lab_names
from dashboard.shell.folds import frames_of
from dashboard.shell.python import script
from stats_core.frames import as_csv

pytestmark = pytest.mark.parametrize("name", lab_names())


def waiting(app):
    return [button for button in app.button if button.label.startswith("Run (")]


def rows_in(chart):
    return sum(pl.read_ipc_stream(io.BytesIO(dataset.data.data)).height for dataset in chart.proto.datasets)


def assert_answers(app, setting):
    assert not app.exception, f"{setting}: {app.exception[0].message}\n{app.exception[0].stack_trace}"
    charts = app.get("vega_lite_chart")
    assert charts or app.warning or app.info or waiting(app), f"{setting}: neither a chart nor a message"
    assert all(rows_in(chart) for chart in charts), f"{setting}: an empty chart"
    assert not any("nan" in text.value.lower().split() for text in app.markdown), (
        f"{setting}: NaN in the text"
    )


def extremes(widget):
    if widget.type == "slider":
        ends = [widget.min, widget.max]
        if isinstance(widget.value, tuple | list):
            return [tuple(map(type(widget.value[0]), ends))]
        return [type(widget.value)(end) for end in ends]
    if widget.type == "number_input":
        ends = [e for e in (widget.min, widget.max) if e is not None and abs(e) < 1e15]
        kind = type(widget.step if widget.value is None else widget.value)
        return [kind(end) for end in ends or (-1e12, 0, 1e-12, 1e12)]
    if widget.type in ("toggle", "checkbox"):
        return [not widget.value]
    if widget.type in ("text_input", "text_area"):
        return ["", "![x](y) ("]
    if widget.type == "multiselect":
        return [[]]
    options = [getattr(option, "content", option) for option in widget.options]
    options = [options[0], options[-1]] if widget.type == "select_slider" else options
    return [[option] for option in options] if isinstance(widget.value, list) else options


def test_it_opens_on_a_result_that_its_python_reproduces(name, open_lab, monkeypatch):
    seen = {}
    monkeypatch.setattr(runner, "show_folds", lambda *given: seen.update(zip("lar", given, strict=True)))
    app = open_lab(name)
    if waiting(app):
        waiting(app)[0].click().run()
    assert_answers(app, "defaults")
    assert app.get("vega_lite_chart")
    assert seen["l"] is find_lab(name)[1]

    program = script(seen["l"].run, seen["a"])
    assert "dashboard" not in program and "streamlit" not in program
    scope = {"__name__": __name__, "print": lambda result: None}
    exec(program, scope)
    shown, reproduced = frames_of(seen["r"]), frames_of(scope["result"])
    assert shown and shown.keys() == reproduced.keys()
    for table in shown:
        assert_frame_equal(shown[table], reproduced[table])
        assert as_csv(shown[table].head(3))


def test_it_imports_no_other_lab(name):
    source = inspect.getsource(inspect.getmodule(find_lab(name)[1].show))
    assert not re.search(r"from dashboard\.labs\.\w+(\.[a-z]| import [a-z])", source)


@pytest.mark.sweep
def test_every_preset_answers(name, open_lab):
    lab, app = find_lab(name)[1], open_lab(name)
    assert lab.topics and lab.mathematics and lab.things_to_try
    for preset, values in lab.presets.items():
        app.selectbox(lab.key.of(f"preset{lab.position}")).select(preset).run()
        assert_answers(app, preset)
        assert {control: app.session_state[lab.key.of(control)] for control in values} == values


@pytest.mark.sweep
def test_every_control_answers_at_its_ends(name, open_lab):
    lab, app = find_lab(name)[1], open_lab(name)
    kinds = (
        "slider select_slider number_input selectbox radio toggle checkbox text_input text_area multiselect"
    )
    skipped = (lab.key.of("part"), lab.key.of(f"preset{lab.position}"), "fold")

    def controls():
        widgets = (widget for kind in [*kinds.split(), "button_group"] for widget in app.main.get(kind))
        return {w.key: w for w in widgets if w.key and w.key not in skipped and "generator." not in w.key}

    def sweep(keys, context=""):
        """Each control in turn, and within each of its values the controls that only that value brings."""
        seen.update(keys)
        for key in keys:
            if widget := controls().get(key):
                usual = widget.value
                for value in extremes(widget):
                    if value != usual and key in controls():
                        app.session_state[key] = value
                        assert_answers(app.run(), setting := f"{context}{key} = {value!r}")
                        if not context:
                            sweep([key for key in controls() if key not in seen], f"{setting}, ")
                app.session_state[key] = usual
                if key not in controls() or not set(keys) <= set(controls()):
                    app.run()

    seen = set()
    assert controls()
    sweep(list(controls()))
