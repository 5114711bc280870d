"""Opens labs in Streamlit's AppTest."""

import sys
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest
from streamlit.testing.v1.util import patch_config_options

from dashboard.shell.catalog import find_lab

APP = Path(__file__).parents[2] / "dashboard" / "app.py"


@pytest.fixture
def open_lab():
    """open_lab("asymptotics.coverage", n=5) is the app on that lab, with those controls set."""

    def opened(name, **values):
        page, lab = find_lab(name)
        app = AppTest.from_file(APP, default_timeout=120).run()
        app.switch_page(page.script)
        for key, value in (lab.query | {lab.key.of(control): v for control, v in values.items()}).items():
            app.session_state[key] = value
        return app.run()

    with patch_config_options({"client.showErrorDetails": "full"}):
        yield opened


@pytest.fixture(autouse=True)
def main_module_restored(monkeypatch):
    """Streamlit puts its script in place of `__main__`, which a process spawned later would then run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
