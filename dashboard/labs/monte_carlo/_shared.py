"""Controls and wording that the Monte Carlo labs share."""

import math

import polars as pl
import streamlit as st

from dashboard.charts.convergence import draw_convergence
from dashboard.shell.counts import pick_count, round_counts
from dashboard.shell.formulas import constant_input, formula_input
from dashboard.shell.lab import Keys, Linked
from dashboard.shell.text import number
from stats_core import Simulated
from stats_core.montecarlo import Reference, Target

BELL = "exp(-x^2/2)"
TWO_HUMPS = "exp(-(x-5)^2/2) + exp(-(x+5)^2/2)"
BANANA = "exp(-x^2/2 - (y - x^2/2)^2/2)"
RING = "exp(-4(sqrt(x^2 + y^2) - 3)^2)"


def count_slider(label: str, linked: Linked, least: int = 1) -> int:
    """1, 3, 10, 30 and so on up to a million, opening at 10,000."""
    return pick_count(label, round_counts(least, 10**6), 10_000, linked)


def limits(key: Keys, high: str) -> tuple[float, float]:
    left, right = st.columns(2, gap="xsmall")
    with left:
        lower = constant_input("From", "0", key("low"))
    with right:
        return lower, constant_input("To", high, key("high"))


def target_input(key: Keys) -> Target:
    about = "In x, or in x and y. It counts as 0 where it is negative or undefined."
    return Target(
        formula_input("Density, up to a constant", BELL, ("x", "y"), key("density"), about=about).text
    )


def step_size_slider(key: Keys) -> float:
    return st.slider(
        "Step size", 0.05, 15.0, 2.4, step=0.05, help="The sd of each proposed jump.", **key("size")
    )


def true_value(known: Reference, digits: int = 7) -> str:
    """To that many figures, or down to the first that the quadrature leaves in doubt."""
    if abs(known.value) <= 10 * known.error < 1e-9:
        return "0"
    if not known.error or not known.value:
        return number(known.value, digits)
    sound = math.floor(math.log10(abs(known.value))) - math.floor(math.log10(known.error)) + 1
    return number(known.value, min(max(sound, 1), digits))


def beside(estimate: Simulated, known: Reference) -> str:
    """The known value and the estimate's distance from it, or its own error if that is of the same size."""
    if known.error > estimate.mcse / 2 > 0:
        return f"**{true_value(known)}**, itself only good to about {number(known.error, 1)}"
    return f"**{true_value(known)}**{errors_away(estimate, known.value)}"


def errors_away(estimate: Simulated, exact: float) -> str:
    """', 1.3 standard errors away', or nothing if there is no error to measure by."""
    gap = abs(estimate.errors_from(exact))
    count = f"{gap:.1f}" if gap < 10 else number(gap, 2)
    return f", {count} standard errors away" if 0 < estimate.mcse < math.inf else ""


def within(points: pl.DataFrame, curve: pl.DataFrame) -> pl.DataFrame:
    """The points whose x lies under the drawn curve."""
    x = curve["x"]
    return points.filter(pl.col("x").is_between(2 * x[0] - x[1], 2 * x[-1] - x[-2]))


def draw_pi(running: pl.DataFrame, thrown: str) -> None:
    if running.height > 1:
        draw_convergence(
            running, math.pi, y_title="Estimate of π, with 95% band", x_title=thrown, exact_label="π"
        )
