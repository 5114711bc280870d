"""One uniform, followed across the distribution function and down to its value."""

from typing import NamedTuple

import numpy as np
import polars as pl
import streamlit as st

from dashboard.charts.sampling import draw_paths
from dashboard.labs.sampling._inversion import MATHEMATICS, PRESETS, pick_any_law
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.sampling import Law, cdf_outline, follow


class Result(NamedTuple):
    chosen: pl.DataFrame
    percentiles: pl.DataFrame
    cdf: pl.DataFrame


def controls(key: Keys) -> Settings:
    return {"u": st.slider("Uniform u", 0.01, 0.99, 0.7, 0.01, **key("u")), "law": pick_any_law(key)}


def run(law: Law, u: float) -> Result:
    return Result(follow(law, [u]), follow(law, np.arange(1, 100) / 100), cdf_outline(law))


def show(result: Result, law: Law) -> None:
    u, x, below, reached = result.chosen.row(0)
    reason = (
        f"F jumps there from {number(below, 3)} to {number(reached, 3)}, and every u in between gives "
        f"this value, so its chance is **{number(reached - below, 3)}**."
        if law.discrete
        else f"{u:.0%} of uniforms are smaller, so {u:.0%} of draws land to its left, just as F requires."
    )
    finding(f"F first reaches u = {u:g} at **x = {number(x)}**. {reason}")
    draw_paths(result.cdf, result.percentiles, result.chosen, faint=False)
    st.caption("Move the pointer up and down the chart to follow any other u.")


LAB = Lab(
    position=10,
    title="Inversion",
    part="One uniform",
    question="How does a uniform become a draw from any law?",
    topics=("inverse transform", "quantile function", "generalised inverse", "distribution function"),
    controls=controls,
    run=run,
    show=show,
    mathematics=MATHEMATICS,
    things_to_try=(
        "Move u in equal steps. Where do the values crowd together, and how steep is F there?",
        "Load the jumps and flats, and set u to 0.5 and then 0.51. Which value does a tie go to?",
        "Can any u give a value inside a flat stretch?",
    ),
    presets=PRESETS,
)
