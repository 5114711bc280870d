"""Exploring a likelihood in a browser: counts from an example and typed in, and dragging with no server."""

import pytest
from playwright.sync_api import expect


def chart_of(visitor):
    chart = visitor.page.get_by_test_id("stVegaLiteChart")
    expect(chart.locator("svg.marks")).to_be_visible()
    return chart


def drag(visitor, *shares):
    """Through these points, each given as shares of the chart's width and height."""
    box, mouse = chart_of(visitor).locator("svg.marks").bounding_box(), visitor.page.mouse
    first, *rest = ((box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in shares)
    mouse.move(*first)
    mouse.down()
    for place in rest:
        mouse.move(*place, steps=5)
    mouse.up()


def test_horse_kicks_and_then_ten_zeros(visitor):
    page = visitor.open("likelihood.explore").page
    visitor.choose("Data", "Horse kicks").sees("Poisson", "rate λ = 0.61")

    page.get_by_text("Invariance", exact=True).click()
    visitor.settle().sees("by invariance", "P(X = 0) = 0.543")

    page.get_by_text("Information", exact=True).click()
    visitor.settle().sees(
        "J = 327.9", "Wald interval is (0.502, 0.718)", "Why J and I differ", "1.639 per obs"
    )
    page.get_by_label("Drag a curve, or λ").fill("0.5")
    expect(chart_of(visitor)).to_contain_text("J = 488, I = 400")

    visitor.choose("Data", "Paste numbers")
    page.get_by_role("textbox", name="Numbers").fill("0 0 0 0 0 0 0 0 0 0")
    page.keyboard.press("Control+Enter")
    visitor.settle().sees(
        "on the boundary, at rate λ = 0", "Wald interval shrinks to a point", "exact interval is (0, 0.369)"
    )
    for part in ("Curve", "Newton", "Tests", "Invariance", "Information"):
        page.get_by_text(part, exact=True).first.click()
        chart_of(visitor.settle())
        expect(page.get_by_test_id("stMain")).not_to_contain_text("NaN")


def test_dragging_moves_both_panels_without_the_server(visitor):
    sent = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page = visitor.open("likelihood.explore", data="Horse kicks").page
    slider, chart = page.get_by_label("Drag the curve, or λ"), chart_of(visitor)
    slider.fill("0.5")
    expect(chart).to_contain_text("the law at λ = 0.5")
    expect(chart).to_contain_text("ℓ = −208.37, slope 44,")

    assert sent
    sent.clear()
    drag(visitor, (0.65, 0.5), (0.9, 0.5))
    rate = float(slider.input_value())
    assert 0.7 < rate < 0.8
    expect(chart).to_contain_text(f"the law at λ = {rate:g}")
    assert not sent and not page.evaluate("getSelection().toString()")


def test_the_point_on_the_surface_follows_the_pointer_both_ways(visitor):
    page = visitor.open("likelihood.explore_surface").page
    sliders = page.locator(".vega-bind input")
    drag(visitor, (0.6, 0.7), (0.55, 0.8))
    before = [float(slider.input_value()) for slider in sliders.all()]
    drag(visitor, (0.55, 0.8), (0.8, 0.4))
    after = [float(slider.input_value()) for slider in sliders.all()]
    assert after[0] > before[0] and after[1] > before[1]


@pytest.mark.parametrize(("start", "end"), [("9", "8.6356172"), ("0.5", "0.39449018"), ("7", "6.9554923")])
def test_newton_settles_on_the_nearest_root_of_the_cauchys_score(visitor, start, end):
    page = visitor.open("likelihood.irregular_peaks").page
    page.locator("input[name=theta]").fill(start)
    page.locator("input[name=taken]").fill("8")
    expect(chart_of(visitor)).to_contain_text(f"Step 8 reaches {end}")
