"""Every lab, present and future, paints its charts on a projector with a clean console."""

import pytest
from playwright.sync_api import expect

from dashboard.shell.catalog import lab_names


@pytest.mark.parametrize("name", lab_names())
def test_every_chart_is_painted(visitor, name):
    errors = []
    visitor.page.on("pageerror", lambda error: errors.append(str(error)))
    visitor.page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    charts = visitor.open(name).page.get_by_test_id("stVegaLiteChart")
    expect(charts.first).to_be_in_viewport(ratio=0.7)
    expect(charts.locator("svg.marks, canvas.marks")).to_have_count(charts.count())
    expect(visitor.page.locator(".katex-error")).to_have_count(0)
    # On a deep link, Streamlit tries the page's own path for its server before it tries the root.
    assert not [error for error in errors if "404" not in error]
