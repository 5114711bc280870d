"""Buffon's needle, short and long."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.draw import draw
from dashboard.charts.montecarlo_pi import floor
from dashboard.labs.monte_carlo._shared import count_slider, draw_pi
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core import Simulated
from stats_core.generators import Source
from stats_core.montecarlo import BOARDS, crossing_probability, drop_needles, expected_crossings

LINES = pl.DataFrame({"y": range(BOARDS + 1), "x": -0.5, "x2": BOARDS + 0.5})


class Result(NamedTuple):
    running: pl.DataFrame
    needles: pl.DataFrame
    pi: Simulated | None
    p_cross: Simulated
    exact: float
    crossings: Simulated
    exact_crossings: float


def controls(key: Keys) -> Settings:
    return {
        "n": count_slider("Needles", key("n")),
        "length": st.slider("Length, in board widths", 0.05, 3.0, 0.8, step=0.05, **key("length")),
        "slip": st.toggle("A common slip: count needles, not crossings", **key("slip")),
    }


def run(n: int, length: float, slip: bool, rng: Source) -> Result:
    dropped = drop_needles(n, length, rng=rng)
    running, pi = (dropped.slip, dropped.slip_pi) if slip else (dropped.running, dropped.pi)
    chance, mean = crossing_probability(length), expected_crossings(length)
    return Result(running, dropped.first, pi, dropped.p_cross, chance, dropped.crossings, mean)


def show(result: Result, n: int, length: float, slip: bool) -> None:
    share = f"**{result.p_cross:%}** of the needles cross a line (exact chance {result.exact:.2%})."
    if result.pi is None:
        finding(
            f"Each needle crosses a line with chance {result.exact:.2%}. So far all fell alike: drop more."
        )
    elif slip and length > 1:
        finding(
            f"{share} That alone puts π at **{result.pi}**, wrongly: a long needle can cross several lines."
        )
    else:
        counted = "That puts"
        if length > 1:
            counted = f"Their {result.crossings} crossings each (exact {result.exact_crossings:.4f}) put"
        finding(f"{share} {counted} π at **{result.pi}**.")
    left, right = st.columns([4, 5])
    with left:
        about = "Needles on ruled lines, coloured by whether they cross one."
        needles = result.needles.head(round(200 / length))
        draw(floor, alt_text=about, needles=needles, lines=LINES, boards=BOARDS)
        if needles.height < n:
            st.caption(f"The first {needles.height} of {n:,} needles.")
    with right:
        draw_pi(result.running, "Needles")


LAB = Lab(
    position=4,
    title="Buffon's needle",
    question="Can dropped needles measure π?",
    topics=("Buffon", "pi", "geometric probability", "delta method"),
    controls=controls,
    run=run,
    show=show,
    seconds=lambda n: 5e-8 * n,
    mathematics=r"""
A needle of length $\ell$ at angle $\theta$ spans $\ell\sin\theta$ across lines one unit apart. The mean of
$\sin\theta$ is $2/\pi$, so for any length

$$\mathrm{E}(\text{crossings}) = \frac{2\ell}{\pi}, \qquad \hat\pi = \frac{2\ell}{\text{mean crossings}}.$$

If $\ell \le 1$ a needle crosses at most once, so $2\ell/\pi$ is also its chance $p$ of crossing, and the
delta method gives $\operatorname{Var}\hat\pi \approx \pi^2(1-p)/(np)$.

**A common slip** is to use that chance for a longer needle, whose chance is really
$\frac2\pi\left(\ell - \sqrt{\ell^2-1} + \arccos\frac1\ell\right)$.

A real needle finds its own angle. This simulation needs π to draw one.
""",
    things_to_try=(
        "Start from one needle and step the slider up. When does the first decimal settle?",
        "Lengthen the needle. Does the error for π rise or fall?",
        "Switch on the slip, and lengthen the needle past 1.",
    ),
    presets={
        "Ten needles": {"n": "10", "length": 0.8, "slip": False},
        "A short needle": {"n": "10,000", "length": 0.1, "slip": False},
        "A long needle": {"n": "10,000", "length": 3.0, "slip": False},
        "A long needle, miscounted": {"n": "10,000", "length": 2.0, "slip": True},
    },
)
