"""Random points against a grid, as the dimension grows."""

import math
from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.draw import draw, row
from dashboard.charts.montecarlo_integrals import errors_against_cost
from dashboard.shell.formulas import formula_input
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.generators import Source
from stats_core.montecarlo import MOST_DIMENSIONS, race_grid

SERIES = ("random: typical error", "random: one run", "midpoint grid")
WANTED = {"10%": 0.1, "1%": 0.01, "0.1%": 0.001, "0.01%": 0.0001}


class Result(NamedTuple):
    typical: pl.DataFrame
    simulated: pl.DataFrame
    grid: pl.DataFrame
    random_points: float
    grid_side: int | None
    grid_points: float | None


def controls(key: Keys) -> Settings:
    dimension = st.slider("Dimensions", 1, MOST_DIMENSIONS, 8, **key("d"))
    error = WANTED[st.select_slider("Wanted error", list(WANTED), "1%", **key("error"))]
    about = "The integrand is h(x1) h(x2) … h(xd), on the unit cube."
    factor = formula_input("Factor h(x) for each coordinate", "6x(1 - x)", ("x",), key("h"), about=about)
    return {"factor": factor.text, "dimension": dimension, "error": error}


def run(factor: str, dimension: int, error: float, rng: Source) -> Result:
    race = race_grid(factor, dimension, error=error, rng=rng)
    return Result(
        race.typical, race.simulated, race.grid, race.random_points, race.grid_side, race.grid_points
    )


def show(result: Result, dimension: int, error: float) -> None:
    grid = "No grid with up to 30,000 points a side gets there."
    if result.grid_points is not None:
        layout = f", at {result.grid_side:,} along each axis" * (dimension > 1)
        grid = f"A grid takes **{_count(result.grid_points)}**{layout}."
    finding(
        f"In {dimension} dimension{'s' * (dimension > 1)}, a typical error of {100 * error:g}% takes "
        f"**{_count(result.random_points)}** random points. {grid}"
    )
    most = 100 * max(result.random_points, result.grid_points or 0, 1e4)
    frames = (result.typical, result.simulated, result.grid)
    typical, one_run, on_grid = (
        frame.filter(pl.col("n") <= most, pl.col("error") > min(error / 100, 1e-4)).with_columns(
            series=pl.lit(name)
        )
        for frame, name in zip(frames, SERIES, strict=True)
    )
    draw(
        errors_against_cost,
        alt_text="Relative error against evaluations on log axes, for random points and for a grid.",
        lines=pl.concat([one_run, typical, on_grid]),
        dots=on_grid,
        wanted=row(error=error),
        series=SERIES,
    )


def _count(n: float) -> str:
    if not 1e9 <= n < math.inf:
        return number(float(f"{n:.3g}"), 3)
    digits, power = f"{n:.1e}".split("e")
    return f"{digits} × 10{str(int(power)).translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}"


LAB = Lab(
    position=2,
    title="High dimensions",
    question="Why do random points beat a grid in high dimensions?",
    topics=("curse of dimensionality", "midpoint rule", "rate of convergence", "grid"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
A grid of $n$ points has only $m = n^{1/d}$ along each axis. For a smooth integrand the midpoint rule's error
falls like $m^{-2} = n^{-2/d}$, while Monte Carlo's is $\sigma/\sqrt n$ in any dimension. On log axes the
slopes are $-2/d$ and $-1/2$, which are equal at $d = 4$.

The rate does not depend on $d$, but $\sigma$ does. For the product $h(x_1)\cdots h(x_d)$,

$$\frac{\sigma^2}{I^2} = \left(\frac{\int h^2}{(\int h)^2}\right)^{d} - 1 .$$

The grid's sum is the $d$-th power of its sum along one axis, which is how grids of any size are
computed here.
""",
    things_to_try=(
        "Raise the dimension from 1. Where do the two lines become parallel?",
        "In 20 dimensions, how long would the grid take at a billion points a second?",
        "Ask for a tenth of the error. By what factor does each cost grow?",
        "Try `1 + x`. Why does a grid of one point get it exactly right?",
    ),
    presets={
        "One dimension: the grid wins": {"d": 1, "h": "6x(1 - x)", "error": "0.1%"},
        "Four dimensions: equal slopes": {"d": 4, "h": "6x(1 - x)", "error": "1%"},
        "Twenty dimensions": {"d": 20, "h": "6x(1 - x)", "error": "1%"},
        "A jump slows the grid": {"d": 3, "h": "x < 1/sqrt(2)", "error": "1%"},
    },
)
