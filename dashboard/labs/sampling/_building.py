"""What the labs that build gamma laws share."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.draw import draw
from dashboard.charts.histogram import draw_histogram
from dashboard.charts.sampling import moment_generating_chart
from dashboard.shell.lab import Keys
from stats_core import Simulated
from stats_core.arrays import Floats
from stats_core.families import Gamma
from stats_core.sampling import Gap, compare, moment_generating

BANDS = r"""
The simulated $M(t)$ is the mean of $e^{tX}$. Its variance is infinite from $t = \lambda/2$ on, and it is too
skewed for an error bar well before that. Those points are grey, and usually fall short.
"""


class Result(NamedTuple):
    histogram: pl.DataFrame
    density: pl.DataFrame
    moment_generating_function: pl.DataFrame
    gap: Gap
    mean: Simulated
    exact_mean: float
    first: float


def checked(law: Gamma, draws: Floats) -> Result:
    drawn, mgf = compare(law, draws), moment_generating(law, draws)
    return Result(
        drawn.bars, drawn.curve, mgf, drawn.gap, Simulated.mean(draws), float(law.expectation), draws[0]
    )


def pick_rate(key: Keys) -> float:
    return st.slider("Rate λ", 0.1, 5.0, 1.0, 0.1, "%g", **key("rate"))


def draw_checks(result: Result, x_title: str) -> None:
    left, right = st.columns([3, 2])
    with left:
        draw_histogram(result.histogram, result.density, x_title=x_title)
    with right:
        about = "The simulated and the exact moment generating function against t."
        draw(moment_generating_chart, alt_text=about, table=result.moment_generating_function)
    st.caption(
        "The density, and the moment generating function. Grey points rest on a few huge draws, so no error "
        "bar can be trusted there."
    )
