"""Opens labs in Streamlit's AppTest."""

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
