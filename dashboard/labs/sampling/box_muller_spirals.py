"""The spiral that a small congruential generator draws through Box and Muller's map."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.draw import draw
from dashboard.charts.sampling import square_and_plane
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.generators import Lcg
from stats_core.sampling import normal_pairs


class Result(NamedTuple):
    pairs: pl.DataFrame


def controls(key: Keys) -> Settings:
    about = "Each of these multipliers gives the full period."
    return {
        "a": st.slider("Multiplier a", 5, 253, 13, step=4, help=about, **key("a")),
        "m": st.select_slider("Modulus m", (256, 512, 1024, 2048, 4096), 2048, **key("m")),
    }


def run(a: int, m: int) -> Result:
    return Result(normal_pairs(m // 2, rng=Lcg(a=a, c=1, m=m).stream(1)))


def show(result: Result, a: int, m: int) -> None:
    finding(
        f"With x → ({a}x + 1) mod {m} the radius fixes the angle, so all {m // 2:,} pairs of its period "
        f"lie on **one spiral of {a} turns**. The longest radius is {number(max(result.pairs['radius']), 3)}."
    )
    about = "A lattice in the unit square, beside the spiral that it becomes in the plane."
    draw(square_and_plane, alt_text=about, pairs=result.pairs, brushed=False)
    st.caption("Drag a box in either panel to find its points in the other.")


LAB = Lab(
    position=31,
    title="Box-Muller",
    part="Spirals",
    question="What does a small generator do to the normals?",
    topics=("Box-Muller", "spiral", "lattice", "congruential generator"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
The map needs two **independent** uniforms. An LCG gives $u_2 = a u_1 + b \bmod 1$ for a constant $b$, and
$u_1 = e^{-r^2/2}$, so

$$\theta = 2\pi\big(a\,e^{-r^2/2} + b\big).$$

That is one spiral, which turns $a$ times between the centre and infinity. A large multiplier winds it too
tightly to see, except in the tails. With $u = (x + \tfrac12)/m$ state 0 is safe, and no radius passes
$\sqrt{2\log 2m}$.
""",
    things_to_try=(
        "Set a to 5 and count the lines in the square. Follow one of them into the plane.",
        "Raise a until the middle looks random. Do the edges?",
        "Some large multipliers bring the pattern back. What has happened to the square?",
    ),
    presets={
        "Five turns": {"a": 5, "m": 2048},
        "Almost convincing": {"a": 157, "m": 4096},
        "Many arms": {"a": 129, "m": 2048},
    },
)
