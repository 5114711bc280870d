"""Monte Carlo in a browser: every chart is painted, and the lessons appear."""

import pytest
from playwright.sync_api import expect

CASES = "Instructive cases"


@pytest.mark.parametrize(
    ("name", "charts"),
    [
        ("integration", 2),
        ("dimensions", 1),
        ("variance_reduction", 3),
        ("buffon", 2),
        ("darts", 2),
        ("metropolis_steps", 1),
        ("metropolis_chains", 3),
    ],
)
def test_every_chart_is_painted(visitor, name, charts):
    page = visitor.open(f"monte_carlo.{name}").page
    expect(page.get_by_test_id("stVegaLiteChart").locator(".marks")).to_have_count(charts)


def test_a_typed_pole_spoils_the_error_bar(visitor):
    box = visitor.open("monte_carlo.integration", high="1").page.get_by_role("textbox", name="Function")
    box.fill("x^-0.75")
    box.press("Enter")
    visitor.sees("Quadrature gives 4,", "the error bar cannot be believed")


def test_two_humps_fool_one_chain_and_four_expose_it(visitor):
    visitor.open("monte_carlo.metropolis_chains")
    visitor.choose(CASES, "Two humps fool one chain").sees("The checks see nothing wrong")
    visitor.choose(CASES, "Four chains expose it").sees("R-hat is above 1.05")
