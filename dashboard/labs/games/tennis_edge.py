"""A small edge on serve growing through games and sets into a large one."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.games_tennis import draw_edge
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core.games import edge_growth

MOST_EDGE = 10


class Result(NamedTuple):
    growth: pl.DataFrame


def controls(key: Keys) -> Settings:
    return {
        "edge": st.slider("A's edge on serve, in points per 100", -MOST_EDGE, MOST_EDGE, 4, **key("edge")),
        "p_b": st.slider("B wins a point on serve", 0.15, 0.85, 0.6, 0.01, **key("base")),
    }


def run(p_b: float) -> Result:
    return Result(edge_growth([p_b + edge / 100 for edge in range(-MOST_EDGE, MOST_EDGE + 1)], p_b))


def show(result: Result, edge: int, p_b: float) -> None:
    p_a = p_b + edge / 100
    chosen = result.growth.filter((pl.col("p_a") - p_a).abs() < 1e-9)
    wins = dict(chosen.select("contest", "p_win").iter_rows())
    finding(
        f"Serving at {p_a:.2f} against {p_b:.2f}, A has a **{wins['point']:.1%}** chance of a "
        f"point, {wins['game']:.1%} of a game, {wins['set']:.1%} of a set and **{wins['best of 5']:.1%}** "
        "of a five-set match. These are exact."
    )
    draw_edge(result.growth, chosen)


LAB = Lab(
    position=22,
    title="Tennis",
    part="Edge",
    question="How does a small edge grow?",
    topics=("tennis", "edge", "best of five", "scoring system", "amplification"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
A toss decides who serves, so A's chance of a point is $(p_A + 1 - p_B)/2$, and of a game the mean of
holding and breaking. Sets have a tiebreak at six games all.

The chance $s$ of a set does not depend on who serves first, so the sets are independent trials:

$$P(\text{best of 3}) = s^2(3 - 2s), \qquad P(\text{best of 5}) = s^3(10 - 15s + 6s^2).$$

A longer contest is a larger sample. An edge grows roughly with the square root of the number of points.
""",
    things_to_try=(
        "What edge does A need to win three five-set matches in four?",
        "Keep the edge and raise both serves. Why does a set come to look like a tiebreak?",
    ),
    presets={
        "One point in a hundred": {"edge": 1, "base": 0.6},
        "A clear favourite": {"edge": 10, "base": 0.6},
        "Two big servers": {"edge": 4, "base": 0.85},
    },
)
