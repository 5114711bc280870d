"""Thousands of uniforms, inverted and set against the law."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.histogram import draw_histogram
from dashboard.charts.sampling import draw_paths
from dashboard.labs.sampling._inversion import MATHEMATICS, PRESETS, pick_any_law
from dashboard.labs.sampling._laws import pick_draws, verdict
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core.generators import Source
from stats_core.sampling import Gap, Law, cdf_outline, compare, follow, open_uniforms


class Result(NamedTuple):
    first_draws: pl.DataFrame
    histogram: pl.DataFrame
    density: pl.DataFrame
    cdf: pl.DataFrame
    gap: Gap


def controls(key: Keys) -> Settings:
    return {"n": pick_draws(key), "law": pick_any_law(key)}


def run(law: Law, n: int, rng: Source) -> Result:
    u = open_uniforms(rng, n)
    drawn = compare(law, law.quantile(u))
    return Result(follow(law, u[:60]), drawn.bars, drawn.curve, cdf_outline(law), drawn.gap)


def show(result: Result, law: Law, n: int) -> None:
    finding(f"{n:,} uniforms became {n:,} draws, whose own cdf {verdict(result.gap, 'F')}.")
    left, right = st.columns(2)
    with left:
        draw_paths(result.cdf, result.first_draws, result.first_draws.clear(), faint=True)
    with right:
        draw_histogram(result.histogram, result.density, x_title="Value x", discrete=law.discrete)
    st.caption(f"The first {result.first_draws.height} uniforms crossing F, and then all the draws.")


LAB = Lab(
    position=11,
    title="Inversion",
    part="Thousands",
    question="Do inverted uniforms follow the law?",
    topics=("inverse transform", "histogram", "empirical distribution function", "typed density"),
    controls=controls,
    run=run,
    show=show,
    mathematics=MATHEMATICS
    + r"""
For any law, the cdf of $n$ draws strays further than $\sqrt{\log(200)/2n}$ from $F$ at most one time in 100
(the Dvoretzky–Kiefer–Wolfowitz inequality).
""",
    things_to_try=(
        "Take a hundred times the draws. By how much does the gap shrink?",
        "Choose the Cauchy. Where do the uniforms near 0 and 1 go?",
        "Choose the toy generator in the sidebar. How many different values can it give?",
    ),
    presets=PRESETS,
    seconds=lambda n: 1e-6 * n,
)
