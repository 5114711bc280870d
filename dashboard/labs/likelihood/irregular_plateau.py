"""U[θ − ½, θ + ½], whose maxima fill an interval."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.explore.curve import draw_explorer
from dashboard.labs.likelihood._irregular import TITLE, pasted, pick_uniform_sample
from dashboard.shell.lab import Lab
from dashboard.shell.text import finding, number
from stats_core.arrays import Floats
from stats_core.families import Sample
from stats_core.generators import Source
from stats_core.likelihood import Overlay, UnitUniformFit, fit_unit_uniform, overlay, round_grid, unit_uniform


class Result(NamedTuple):
    curve: pl.DataFrame
    picture: Overlay
    fit: UnitUniformFit


def run(values: Floats | None, n: int, theta: float, rng: Source) -> Result:
    x = unit_uniform(theta).sample(n, rng) if values is None else values
    fit = fit_unit_uniform(x)
    grid = round_grid(fit.midrange - 0.6, fit.midrange + 0.6, most=300)
    picture = overlay(Sample(x[:, None]), unit_uniform(fit.midrange), unit_uniform(grid), 8)
    return Result(fit.curve(grid), picture, fit)


def show(result: Result, theta: float | None, label: str) -> None:
    fit = result.fit
    low, high, least, greatest, middle = (
        number(round(v, 3), 12) for v in (*fit.maxima, fit.least, fit.greatest, fit.midrange)
    )
    finding(
        f"In U[θ − ½, θ + ½], **every θ from {low} to {high}** is a maximum: each puts a window of "
        f"width 1 over all the data. Their midpoint is the midrange, **{middle}**."
    )
    draw_explorer(
        result.curve,
        result.picture,
        symbol="θ",
        title="Centre θ",
        label=label,
        top=0,
        maxima=fit.maxima,
        truth=theta,
        logarithm=False,
        slip=((fit.least, fit.greatest), "a common slip: [min, max]"),
    )
    if fit.range > 0.5:
        verdict = f"At θ = {least} the likelihood is 0."
    else:
        verdict = "It leaves out some maxima." if fit.range < 0.5 else "Here it is right, by coincidence."
    st.caption(
        f"The slip gives [{least}, {greatest}]. {verdict} The wider the sample, the *narrower* the true "
        "interval."
    )


LAB = Lab(
    position=41,
    title=TITLE,
    part="Plateau",
    question="Can there be many maxima?",
    topics=("uniform", "non-unique MLE", "midrange", "interval of maxima", "minimal sufficient"),
    controls=pick_uniform_sample,
    run=run,
    show=show,
    mathematics=r"""
Each observation has density 1 if it is within $\frac12$ of $\theta$, and 0 otherwise. So $L(\theta) = 1$
exactly when

$$\max x_i - \tfrac12 \le \theta \le \min x_i + \tfrac12,$$

an interval of length $1 - R$, where $R$ is the sample's range. The true $\theta$ is certain to be in it. If
$R > 1$ the model is impossible.

The likelihood shows both the minimum and the maximum, so the minimal sufficient statistic is that pair: **two
numbers for one parameter**.
""",
    things_to_try=(
        "Drag θ across the plateau. Which observation falls out at each end?",
        "Compare a wide sample of three with a tight one. Which says more about θ?",
        "Raise n. How fast does the plateau narrow?",
    ),
    presets={
        "A wide sample": pasted("0.1 0.4 0.9"),
        "A tight sample": pasted("0.4 0.5 0.6"),
        "An impossible sample": pasted("0 0.5 1.2"),
    },
)
