"""Newton's method on a log-likelihood, one step at a time."""

from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.explore_calculus import draw_newton
from dashboard.labs.likelihood._explore import (
    TITLE,
    axis_title,
    estimate_text,
    fit_of,
    named,
    others_text,
    pick_model,
    seconds_for,
    show_notes,
    simulated,
)
from dashboard.shell.lab import Keys, Lab, Settings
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


def controls(key: Keys) -> Settings:
    about = "Divide the score by the expected information, in place of the observed."
    return pick_model(key) | {"scoring": st.toggle("Fisher scoring", help=about, **key("scoring"))}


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
    rest = "" if result.arrived == 1 else " The others overshoot, crawl, or head for some other level point."
    finding(
        f"Each step {'takes the parabola that I describes' if scoring else 'fits a parabola'} and jumps "
        f"to its level point. Eight steps reach the MLE, {named(family, parameter)} = "
        f"{estimate_text(fit, parameter)}, from **{result.arrived:.0%} of the starts** in view.{rest}"
    )
    draw_newton(result.curve, result.steps, title=axis_title(family, parameter), top=fit.loglik)
    show_notes(fit, others_text(fit, parameter))


LAB = Lab(
    position=13,
    title=TITLE,
    part="Newton",
    question="How does a computer find the peak?",
    topics=("Newton-Raphson", "Fisher scoring", "numerical search", "score equation", "convergence"),
    controls=controls,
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
    seconds=seconds_for(6000),
)
