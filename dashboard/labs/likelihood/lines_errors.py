"""Which loss estimates a slope better, for each law of errors."""

from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.spread import draw_spread
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import law_settings, pick_law
from dashboard.shell.text import finding, number
from stats_core.estimation import METHODS, estimate_histograms, simulate_lines, slope_variances
from stats_core.families import FAMILIES, Cauchy, Family, Laplace, Normal, Uniform
from stats_core.generators import Source


class Result(NamedTuple):
    variances: pl.DataFrame
    histograms: pl.DataFrame
    theory: dict[str, float]


def controls(key: Keys) -> Settings:
    continuous = [family for family in FAMILIES if not family.discrete]
    return {
        "errors": pick_law(key, Laplace, continuous, label="Law of the errors"),
        "n": st.slider("Points", 3, 101, 25, **key("n")),
    }


def run(errors: Family, n: int, rng: Source) -> Result:
    runs = simulate_lines(errors, n=n, reps=3000, rng=rng)
    variances = sc.summarise(runs).filter(measure="variance")
    return Result(variances, estimate_histograms(runs), slope_variances(errors, n))


def show(result: Result, n: int) -> None:
    squares, absolute = (
        sc.Simulated(*pair) for pair in result.variances["value", "mcse"].fill_null(0).rows()
    )
    exact, limit = result.theory.values()
    first = (
        f"is **{squares}** by least squares (exactly {number(exact, 3)})"
        if exact < float("inf")
        else "is **not finite** by least squares, whatever a simulation shows,"
    )
    finding(
        f"Over 3,000 data sets, the variance of the slope {first} and **{absolute}** by least absolute "
        f"deviations (large-sample theory says {number(limit, 3)})."
    )
    draw_spread(result.histograms, METHODS, x_title="the slope")
    if exact == float("inf") and n < 20:
        st.caption("With so few points and such heavy tails, the second variance may be infinite too.")


LAB = Lab(
    position=81,
    title="Lines",
    part="Which errors?",
    question="Which line is the more accurate?",
    topics=("least squares", "least absolute deviations", "regression", "efficiency", "heavy tails"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
The $x_i$ are evenly spread from 0 to 1, and the true slope is 1. With $S_{xx} = \sum(x_i - \bar x)^2$, errors
of variance $\sigma^2$, and $f(m)$ their density at their median,

$$\operatorname{var}\hat b_{\text{squares}} = \frac{\sigma^2}{S_{xx}}, \qquad
\operatorname{var}\hat b_{\text{absolute}} \approx \frac{1}{4f(m)^2\,S_{xx}} \text{ for large } n.$$

Each wins where it is the MLE. With normal errors the absolute line has $\pi/2$ times the variance of least
squares, and with Laplace errors it tends to half. With Cauchy errors least squares has no variance at all.
""",
    things_to_try=(
        "Lower the degrees of freedom of Student's t from 30 to 2. Where does the winner change?",
        "With Laplace errors, raise the number of points. When does the large-sample value take hold?",
        "Load the Cauchy errors and draw new samples. Which histogram stays put?",
    ),
    presets={
        f"{law.title} errors": law_settings(law)
        for law in (Normal(0, 1), Laplace(0, 1), Cauchy(0, 1), Uniform(-1, 1))
    },
    seconds=lambda n: 7e-4 * n,
)
