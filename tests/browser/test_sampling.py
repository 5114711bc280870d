"""Sampling methods in a browser: following a uniform, the linked brush, and a failing envelope."""

import io

import numpy as np
from PIL import Image, ImageColor
from playwright.sync_api import expect

from dashboard.charts.palette import RIVALS


def marked(chart):
    """The share of the chart's width at which each brushed pixel lies."""
    pixels = np.asarray(Image.open(io.BytesIO(chart.screenshot())).convert("RGB"), dtype=int)
    return np.nonzero(np.abs(pixels - ImageColor.getrgb(RIVALS[1])).sum(axis=2) < 70)[1] / pixels.shape[1]


def drag(visitor, chart, start, stop):
    box, mouse = chart.bounding_box(), visitor.page.mouse
    start, stop = ((box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in (start, stop))
    mouse.move(*start)
    mouse.down()
    mouse.move(*stop, steps=5)
    mouse.up()
    visitor.settle()


def test_the_pointer_follows_a_uniform_to_a_jump(visitor):
    visitor.open("sampling.inversion_one", kind="Table", u=0.5).sees("at x = 1", "from 0.2 to 0.5")
    chart = visitor.page.get_by_test_id("stVegaLiteChart")
    box = chart.bounding_box()
    visitor.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 6, steps=3)
    expect(chart).to_contain_text("x = 5")


def test_a_brush_in_either_panel_marks_the_other(visitor):
    chart = visitor.open("sampling.box_muller_spirals").page.get_by_test_id("stVegaLiteChart")
    assert not len(marked(chart))
    drag(visitor, chart, (0.35, 0.1), (0.42, 0.7))
    assert (marked(chart) > 0.5).sum() > 100
    drag(visitor, chart, (0.6, 0.05), (0.74, 0.8))  # The far left of the plane comes from a small u₁.
    in_square = marked(chart)[marked(chart) < 0.5]
    assert len(in_square) > 100 and in_square.max() < 0.33


def test_an_envelope_that_is_too_low_says_where_it_fails(visitor):
    visitor.open("sampling.rejection", target="Beta(2, 4)", family="Uniform", c=1.5)
    visitor.sees("the least that works is 2.109", "(0.104, 0.449)", "0.3441")
    visitor.choose("Target f", "Beta(0.6, 0.6)").sees("No constant exists")


def test_a_pasted_population_gets_its_exact_error(visitor):
    visitor.open("sampling.population_designs", kind="A column", n=4).choose("Data", "Paste numbers")
    numbers = visitor.page.get_by_label("Numbers", exact=True)
    numbers.fill("2 5 6 9 13 19")
    numbers.blur()
    visitor.settle().sees("The first 4 of 6 give 5.5", "standard error of 1.78")


def test_a_file_is_stratified_by_its_own_column(visitor):
    rows = "".join(
        f"{region},{base + k}\n" for k in range(3) for region, base in (("north", 10), ("south", 50))
    )
    visitor.open("sampling.population_designs", kind="A column", n=4).choose("Data", "Upload a file")
    file = {"name": "farms.csv", "mimeType": "text/csv", "buffer": f"region,yield\n{rows}".encode()}
    visitor.page.locator("input[type=file]").set_input_files(file)
    visitor.settle().choose("Stratum column", "region").sees("(0.3)")  # √(2 × ¼ × 1/6) = 0.289.
