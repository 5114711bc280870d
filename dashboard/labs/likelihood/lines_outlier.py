"""Least squares and least absolute deviations, with one point to move."""

from typing import NamedTuple

import numpy as np
import polars as pl
import streamlit as st

from dashboard.charts.draw import draw
from dashboard.charts.lines import REACH, moving_lines
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.picker import pick_columns
from dashboard.shell.text import finding, number
from stats_core.estimation import fit_lines, moved_lines
from stats_core.families import Normal
from stats_core.generators import Source

MOST_DRAWN = 1500


class Result(NamedTuple):
    lines: pl.DataFrame
    moved: pl.DataFrame
    points: pl.DataFrame


def controls(key: Keys) -> Settings:
    top = st.container(gap="xsmall")
    place = st.slider("The point to move (% from the left)", 0, 100, 100, **key("place"))
    level_only = st.toggle("Level only: mean and median", **key("level-only"))
    if st.toggle("Use your data", **key("real")):
        columns = pick_columns(key, least=2, most=2)["columns"]
        n, sd = columns.value.height, 0.0
    else:
        columns, n = None, top.slider("Points", 3, 101, 15, **key("n"))
        sd = top.slider("Standard deviation of the errors", 0.0, 3.0, 1.0, 0.1, **key("sd"))
    return {"columns": columns, "n": n, "sd": sd, "place": place, "level_only": level_only, "reach": REACH}


def run(
    columns: pl.DataFrame | None, n: int, sd: float, place: int, level_only: bool, reach: int, rng: Source
) -> Result:
    if columns is None:
        x = np.linspace(0, 10, n)
        y = 2 + (0 if level_only else x) + sd * Normal(0, 1).sample(n, rng)
    else:
        x, y = columns.sort(pl.nth(0), maintain_order=True).to_numpy().T
    point, steps = round(place * (n - 1) / 100), np.arange(-reach, reach + 1)
    shifts = 1.5 * (np.ptp(y) or 1) * steps / reach
    moved = moved_lines(x, y, point, shifts, level_only=level_only).with_columns(step=np.tile(steps, 2))
    points = pl.DataFrame({"x": x, "y": y, "moves": np.arange(n) == point})
    return Result(fit_lines(x, y, level_only=level_only), moved, points)


def _span(low: float, high: float) -> str:
    first, last = number(low, 3), number(high, 3)
    return f"stays at **{first}**" if first == last else f"runs from **{first} to {last}**"


def show(result: Result, columns: pl.DataFrame | None, level_only: bool) -> None:
    part = "intercept" if level_only else "slope"
    names = ("mean", "median") if level_only else ("least squares slope", "least absolute slope")
    spans = result.moved.group_by("method", maintain_order=True).agg(low=pl.min(part), high=pl.max(part))
    first, second = (
        f"the {name} {_span(low, high)}" for name, (_, low, high) in zip(names, spans.rows(), strict=True)
    )
    finding(f"As one point of {result.points.height:,} moves up and down, {first}, while {second}.")
    x, y, _ = result.points.filter("moves").row(0)
    others = result.points.filter(~pl.col("moves"))
    draw(
        moving_lines,
        alt_text="Points with both fitted lines. A slider moves one point.",
        points=others.gather_every(1 + others.height // MOST_DRAWN),
        outlier=result.moved.head(2 * REACH + 1).select("step", x=pl.lit(x), y=y + pl.col("shift")),
        lines=result.moved.with_columns(left=result.points["x"][0], right=result.points["x"][-1]),
        titles=("x", "y") if columns is None else tuple(columns.columns),
        start=-REACH if columns is None else 0,
    )
    normal, laplace = result.lines["loglik"]
    notes = [
        f"Unmoved, the log-likelihood is {number(normal)} for normal errors, {number(laplace)} for Laplace."
        * (normal is not None),
        "Several lines then share the least absolute loss." * (not result.lines["unique"][1]),
        f"One point in {1 + others.height // MOST_DRAWN:,} is drawn." * (others.height >= MOST_DRAWN),
    ]
    st.caption(" ".join(notes))


LAB = Lab(
    position=80,
    title="Lines",
    part="An outlier",
    question="How far can one point drag a line?",
    topics=("least squares", "least absolute deviations", "regression", "outlier", "median", "Laplace"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Let $y_i = a + bx_i + e_i$, with residuals $r_i = y_i - a - bx_i$. The law of the errors decides the loss.

| Errors | Log-likelihood | The MLE minimises | With no slope |
|---|---|---|---|
| Normal | $c - n\log\sigma - \sum r_i^2/2\sigma^2$ | $\sum r_i^2$ | the mean |
| Laplace | $c - n\log\sigma - \sum\lvert r_i\rvert/\sigma$ | $\sum\lvert r_i\rvert$ | the median |

Least squares has $\hat b = \sum(x_i - \bar x)y_i/\sum(x_i - \bar x)^2$, which is linear in each $y_i$, so one
point can take it anywhere. The absolute loss feels only which side of the line a point is on. It has no
formula, some best line passes through two of the points, and there may be several best lines.

Neither is safe from a point that lies far out in $x$.
""",
    things_to_try=(
        "Drag the slider under the chart. When does the absolute line move at all?",
        "Move the middle point. What happens to the least squares slope, and to its height?",
        "Take three points. Can the absolute line still resist?",
        "Paste two columns in which one x lies far from the rest, and move that point.",
    ),
    presets={
        "The last point": {"n": 15, "place": 100, "level-only": False},
        "The middle point": {"n": 15, "place": 50, "level-only": False},
        "Mean and median": {"n": 9, "place": 100, "level-only": True},
    },
    seconds=lambda n: 5e-6 * n,
)
