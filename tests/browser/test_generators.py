"""Generators in a browser: exact states, the sidebar, and the cube that turns."""

import io
import re

import numpy as np
from PIL import Image, ImageColor
from playwright.sync_api import expect

from dashboard.charts.generators import SPECIMEN


def stripes(visitor):
    """The most separate bands that the first cube's points form on the screen, in any direction."""
    canvas = visitor.page.get_by_test_id("stVegaLiteChart").locator("canvas")
    pixels = np.asarray(Image.open(io.BytesIO(canvas.screenshot())).convert("RGB"), dtype=int)
    below_the_title = pixels[25:]
    y, x = np.nonzero(np.abs(below_the_title - ImageColor.getrgb(SPECIMEN)).sum(axis=2) < 30)
    angles = np.radians(np.arange(0, 180, 0.5))[:, None]
    across = np.sort(x * np.cos(angles) + y * np.sin(angles))
    return 1 + (np.diff(across) > 12).sum(axis=1).max()


def test_minstd_reaches_its_check_value_and_randu_lies_on_fifteen_planes(visitor):
    visitor.open("generators.cycle").click("Full size")
    visitor.sees("16807x mod 2147483647", "state 1043618065 at step 10,000")
    visitor.choose("Generator to study", "RANDU").sees("state 1623524161 at step 10,000")

    visitor.click("Lattices").click("Triples").sees("RANDU lies on 15 planes")
    turn = visitor.page.get_by_label("Turn (degrees)")
    turn.fill("25")
    assert stripes(visitor.settle()) < 8
    turn.fill("0")
    assert stripes(visitor.settle()) == 15


def test_64_bit_constants_survive_the_sidebar_a_reload_and_a_change_of_page(visitor):
    page = visitor.open("generators.triples").page
    sidebar = page.get_by_test_id("stSidebar")
    page.get_by_test_id("stExpandSidebarButton").click()
    visitor.choose("Generator", "Your own LCG")
    for label, text in [
        ("Multiplier a", "6364136223846793005"),
        ("Increment c", "2^63 + 1"),
        ("Modulus m", "2^64"),
    ]:
        sidebar.get_by_role("textbox", name=label).fill(text)
        page.keyboard.press("Enter")
        visitor.settle()
    rule = f"(6364136223846793005x + {2**63 + 1}) mod {2**64}"
    page.reload()
    expect(sidebar).to_contain_text(rule)
    visitor.settle().click("Games")
    expect(page).to_have_url(re.compile("games.*6364136223846793005"))
    expect(sidebar).to_contain_text(rule)
