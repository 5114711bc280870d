"""Newton's method on a log-likelihood, one step at a time."""

from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.explore.newton import draw_newton
from dashboard.labs.likelihood._explore import (
    TITLE,
    estimate_text,
    fit_of,
    others_text,
    pick_model,
    seconds_for,
    show_notes,
    simulated,
)
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import parameter_title, parameter_words
from dashboard.shell.text import finding
from stats_core.arrays import Floats
from stats_core.families import Exponential, Family, Gamma, Normal
from stats_core.generators import Source
from stats_core.likelihood import Path, newton_steps, round_grid, span_of


class Result(NamedTuple):
    curve: pl.DataFrame
    steps: pl.DataFrame
    fit: sc.Fit
    arrived: float


def divisor(key: Keys, model: Settings) -> Settings:
    about = "Divide the score by the expected information, in place of the observed."
    return {"scoring": st.toggle("Fisher scoring", help=about, **key("scoring"))}


def run(
    family: type[Family],
    known: dict[str, float],
    data: Family | Floats,
    counts: Floats | None,
    n: int,
    parameter: str,
    scoring: bool,
    rng: Source,
) -> Result:
    fit = fit_of(family, known, data, counts, n, rng)
    path = Path.along(fit, parameter, round_grid(*span_of(fit, parameter, 3), family, parameter, most=150))
    steps = newton_steps(fit, parameter, path.values, 8, scoring=scoring)
    arrived = steps.filter(pl.col("step") == 8, pl.col("loglik") > fit.loglik - 1e-6).height / len(
        path.values
    )
    return Result(path.curve(), steps, fit, arrived)


def show(result: Result, parameter: str, scoring: bool) -> None:
    fit, family = result.fit, result.fit.family
    peak = f"{parameter_words(family, parameter)} = {estimate_text(fit, parameter)}"
    outcome = f"Eight steps reach the MLE, {peak}, from **{result.arrived:.0%} of the starts** in view."
    if fit.se[parameter] is None:
        outcome = (
            f"But the curve is highest on an edge, at **{peak}**, where **it has no level peak** to find."
        )
    elif result.arrived < 1:
        outcome += " From the rest they overshoot, crawl, or head for some other level point."
    parabola = "takes the parabola that I describes" if scoring else "fits a parabola"
    finding(f"Each step {parabola} and jumps to its level point. {outcome}")
    draw_newton(result.curve, result.steps, title=parameter_title(family, parameter), top=fit.loglik)
    show_notes(fit, others_text(fit, parameter))


LAB = Lab(
    position=13,
    title=TITLE,
    part="Newton",
    question="How does a computer find the peak?",
    topics=("Newton-Raphson", "Fisher scoring", "numerical search", "score equation", "convergence"),
    controls=lambda key: pick_model(key, divisor),
    run=run,
    show=show,
    mathematics=r"""
Newton's method solves $\ell'(\theta) = 0$ by following the score's tangent to the axis:

$$\theta_{k+1} = \theta_k + \frac{\ell'(\theta_k)}{J(\theta_k)}, \qquad J = -\ell''.$$

Near a smooth peak each step roughly doubles the correct digits. Further out, a small $J$ throws it far away,
and a negative $J$ sends it downhill. **Fisher scoring** divides by $I$, which is never negative, so it always
sets off uphill.

These steps are the bare method. The library's own solver also works on a scale with no boundary, limits each
step's length, shortens any step that goes down, and tries several starts.
""",
    things_to_try=(
        "Add steps one at a time, and count the digits that stop changing.",
        "Drag the start outwards until the method is lost. What is the information there?",
        "Switch to Fisher scoring. Do the lost starts recover?",
        "With a normal mean and a known sd, why is one step always enough?",
    ),
    presets={
        "One step is enough": simulated(Normal(0, 1), 12, "sd"),
        "A gamma's shape has no formula": simulated(Gamma(2.5, 1.5), 20, parameter="shape"),
        "Out of the parameter space": simulated(Exponential(1), 4),
    },
    seconds=seconds_for(700),
)
