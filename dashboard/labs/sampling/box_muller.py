"""The unit square and the plane that Box and Muller's map carries it to."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.draw import draw
from dashboard.charts.histogram import draw_histogram
from dashboard.charts.sampling import square_and_plane
from dashboard.labs.sampling._laws import verdict
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core import Simulated
from stats_core.families import Normal
from stats_core.generators import Source
from stats_core.sampling import Gap, compare, normal_pairs

SHOWN = 1200


class Result(NamedTuple):
    pairs: pl.DataFrame
    histogram: pl.DataFrame
    density: pl.DataFrame
    gap: Gap
    product: Simulated


def controls(key: Keys) -> Settings:
    return {"n": st.slider("Pairs of uniforms", 100, 10_000, 1000, step=100, format="%,d", **key("n"))}


def run(n: int, rng: Source) -> Result:
    pairs = normal_pairs(n, rng=rng)
    both = compare(Normal(0, 1), pl.concat([pairs["x"], pairs["y"]]))
    return Result(pairs, both.bars, both.curve, both.gap, Simulated.mean(pairs["x"] * pairs["y"]))


def show(result: Result, n: int) -> None:
    finding(
        f"The cdf of the {2 * n:,} coordinates {verdict(result.gap, 'the normal’s')}. "
        f"The mean of xy is **{result.product}**, and independence makes it 0."
    )
    about = "Points in the unit square, beside their images in the plane."
    draw(square_and_plane, alt_text=about, pairs=result.pairs.head(SHOWN), brushed=True)
    st.caption(
        f"The first {min(n, SHOWN):,} pairs. Drag a box in either panel to find its points in the other."
    )
    draw_histogram(result.histogram, result.density, x_title="x and y together", height=220)


LAB = Lab(
    position=30,
    title="Box-Muller",
    part="Square to plane",
    question="How do two uniforms become two normals?",
    topics=("Box-Muller", "normal", "polar coordinates", "independence"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Two independent standard normals have the density $e^{-r^2/2}/2\pi$, which ignores the direction. So the
angle is uniform, and independent of the radius. Integrating it out gives

$$P(R \le r) = \int_0^{2\pi}\!\!\int_0^r \frac{1}{2\pi} e^{-s^2/2}\, s \,ds\,d\theta = 1 - e^{-r^2/2}.$$

Invert each: $R = \sqrt{-2\log U_1}$ and $\Theta = 2\pi U_2$. Then $X = R\cos\Theta$ and $Y = R\sin\Theta$.

**A common slip** keeps the $1/2\pi$ after the angle has gone, which leaves a total probability of 0.159.
The map is a convenience: the normal cdf has no closed form, but it can be inverted numerically.
""",
    things_to_try=(
        "Drag a tall thin box in the square, and then a wide flat one. Which makes a ring?",
        "Select the outermost points of the plane. Where do they come from?",
        "Select the centre of the plane. Why is it a whole edge of the square?",
    ),
)
