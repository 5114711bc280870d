"""The Cauchy likelihood's several peaks, and where Newton's method ends up."""

from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.explore.newton import draw_newton
from dashboard.labs.likelihood._irregular import TITLE
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.data import read_pasted
from stats_core.families import Cauchy
from stats_core.likelihood import Path, newton_steps, round_grid, stationary_points


class Result(NamedTuple):
    roots: pl.DataFrame
    curve: pl.DataFrame
    steps: pl.DataFrame
    top: float


def controls(key: Keys) -> Settings:
    private = key.of("peaks.pasted")
    table = read_pasted(st.text_input("Observations", "-4 0 1 9", 1000, key=private, persist_state="session"))
    return {
        "values": table.column((table.numeric or table.cells.columns)[0]).values.tolist(),
        "scale": st.slider("Known scale σ", 0.1, 8.0, 1.0, 0.1, **key("scale")),
    }


def run(values: list[float], scale: float) -> Result:
    fit = sc.fit(Cauchy, values, known={"scale": scale})
    path = Path.along(fit, "location", round_grid(min(values) - 2 * scale, max(values) + 2 * scale, most=400))
    return Result(
        stationary_points(fit), path.curve(), newton_steps(fit, "location", path.values), fit.loglik
    )


def show(result: Result) -> None:
    best, lower = (
        result.roots.filter(kind=kind).sort("loglik", descending=True)["value"]
        for kind in ("highest peak", "lower peak")
    )
    where = " and ".join(number(round(value, 2), 12) for value in best[:4])
    if result.roots.height == 1:
        finding(f"The score has one root, so this Cauchy likelihood has **one peak**, at **{where}**.")
    else:
        rival = (
            f", though the slope is 0 and the curve bends down at **{number(round(lower[0], 2), 12)}** too"
            if len(lower)
            else ""
        )
        finding(
            f"The score has {result.roots.height} roots, and **{len(best) + len(lower)} are peaks**. "
            f"The Cauchy likelihood is greatest at **{where}**{rival}."
        )
    start = lower[0] + (result.curve["value"][1] - result.curve["value"][0]) * 8 if len(lower) else None
    draw_newton(
        result.curve,
        result.steps,
        title="Location μ",
        top=result.top,
        start=start,
        roots=result.roots,
        deepest=1e4,
        taken=2,
    )
    st.caption("Rings mark the roots of the score. Newton's method can settle on any of them, dips included.")


LAB = Lab(
    position=43,
    title=TITLE,
    part="Several peaks",
    question="Is a level point the maximum?",
    topics=("Cauchy", "local maximum", "multimodal likelihood", "Newton-Raphson", "starting value"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
With the scale known, the Cauchy's score is

$$\ell'(\mu) = \sum_i \frac{2 (x_i - \mu)}{\sigma^2 + (x_i - \mu)^2}.$$

Clearing the denominators leaves a polynomial of degree $2n - 1$, so there can be $n$ peaks with dips between
them. A remote observation hardly pulls on the others, and raises a small peak of its own.

**A common slip** is to take $\ell' = 0$ and $\ell'' < 0$ as proof of the MLE. They show only a *local*
maximum. The peaks must be compared, unless $\ell$ is known to be concave.
""",
    things_to_try=(
        "Drag the start. Which starts reach the highest peak, and which settle in a dip?",
        "Raise the scale until one peak is left.",
        "With two observations, how far apart must they be to give two peaks?",
    ),
    presets={
        "A false summit": {"peaks.pasted": "-4 0 1 9", "scale": 1.0},
        "Two equal peaks": {"peaks.pasted": "-3 3", "scale": 1.0},
        "A peak for every point": {"peaks.pasted": "-9 -4 0 3 10", "scale": 0.5},
    },
)
