"""Darts at a circle in its square, or a ball in its cube."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.draw import draw
from dashboard.charts.montecarlo_pi import dartboard
from dashboard.labs.monte_carlo._shared import count_slider, draw_pi
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core import Simulated
from stats_core.generators import Source
from stats_core.montecarlo import hit_probability, throw_darts

CIRCLE = pl.DataFrame({"degrees": range(0, 361, 4)})


class Result(NamedTuple):
    running: pl.DataFrame
    darts: pl.DataFrame
    pi: Simulated | None
    p_hit: Simulated
    exact: float


def controls(key: Keys) -> Settings:
    return {"n": count_slider("Darts", key("n")), "dimension": st.slider("Dimensions", 2, 12, 2, **key("d"))}


def run(n: int, dimension: int, rng: Source) -> Result:
    thrown = throw_darts(n, dimension, rng=rng)
    return Result(thrown.running, thrown.first, thrown.pi, thrown.p_hit, hit_probability(dimension))


def show(result: Result, n: int, dimension: int) -> None:
    shape, exact = "circle" if dimension == 2 else "ball", f"{number(100 * result.exact)}%"
    if result.pi is None:
        fate = "all have hit" if result.p_hit.value else "none has hit"
        finding(f"Each dart lands in the {shape} with chance {exact}. So far {fate}: throw more.")
    else:
        finding(
            f"**{result.p_hit:%}** of the darts land in the {shape} (exact chance {exact}). "
            f"That puts π at **{result.pi}**."
        )
    left, right = st.columns([4, 5])
    with left:
        draw(
            dartboard,
            alt_text="Darts in a square, coloured by whether they hit.",
            darts=result.darts,
            circle=CIRCLE,
        )
        first = f"The first {result.darts.height:,} of {n:,} darts. " * (result.darts.height < n)
        if note := first + f"Two of their {dimension} coordinates are shown." * (dimension > 2):
            st.caption(note)
    with right:
        draw_pi(result.running, "Darts")


LAB = Lab(
    position=5,
    title="Darts",
    question="Can darts thrown at random measure π?",
    topics=("pi", "hit or miss", "volume of a ball", "area"),
    controls=controls,
    run=run,
    show=show,
    seconds=lambda n, dimension: 4e-9 * n * (dimension + 2),
    mathematics=r"""
A circle fills $p = \pi/4$ of its square, so four times the share of hits estimates π, with error
$\sqrt{\pi(4-\pi)/n} = 1.64/\sqrt n$. In $d$ dimensions the ball fills

$$p = \frac{\pi^{d/2}}{2^d\,\Gamma(d/2+1)}$$

of its cube. Solving for π gives the estimate, and by the delta method its relative error is $2/d$ times that
of the share.
""",
    things_to_try=(
        "Throw 100 times as many darts. How many more digits of π do you get?",
        "Raise the dimension. Why do darts inside the drawn circle now miss?",
        "Which dimension gives π most precisely for the same number of darts?",
    ),
    presets={
        "Thirty darts": {"n": "30", "d": 2},
        "A million darts": {"n": "1,000,000", "d": 2},
        "Ten dimensions: nearly all corner": {"n": "100,000", "d": 10},
    },
)
