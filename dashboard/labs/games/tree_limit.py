"""Tree prices settling on Black and Scholes's as the steps grow."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.games_tree import draw_prices
from dashboard.labs.games._options import CALM, USUAL, choose_option
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.games import Option, black_scholes, tree_prices


class Result(NamedTuple):
    prices: pl.DataFrame
    limit: float


def controls(key: Keys) -> Settings:
    return {"steps": st.slider("Most steps", 2, 200, 60, **key("most")), "option": choose_option(key)}


def run(option: Option, steps: int) -> Result:
    return Result(tree_prices(option, steps), black_scholes(option))


def show(result: Result, option: Option) -> None:
    steps, european, american = result.prices.row(-1)
    least = option.least_steps
    finding(
        f"With {steps} steps the European {option.kind} costs **{number(european, 5)}**, against Black and "
        f"Scholes's **{number(result.limit, 5)}**. The American costs {number(american, 5)}."
        + (f" Trees of under {least} steps allow arbitrage, and are left out." if least > 1 else "")
    )
    draw_prices(result.prices, result.limit)


LAB = Lab(
    position=51,
    title="Binomial tree",
    part="Black-Scholes",
    question="Where do the tree's prices settle?",
    topics=("Black-Scholes", "binomial tree", "convergence", "European option", "discrete formula"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
A call ends in the money after at least $a$ moves up. With $B(a; n, q) = P(\text{Binomial}(n, q) \ge a)$ and
$q' = que^{-r\Delta t}$, the tree's European price is

$$S\,B(a; n, q') - Ke^{-rT}B(a; n, q).$$

As $n$ grows the binomial tails become normal ones, which gives Black and Scholes's formula:

$$S\,\Phi(d_1) - Ke^{-rT}\Phi(d_2), \qquad d_{1,2} = \frac{\log(S/K) + (r \pm \sigma^2/2)T}{\sigma\sqrt{T}}.$$

A put costs the call, less $S$, plus $Ke^{-rT}$. The error shrinks like $1/n$, and swings as the strike
moves among the last nodes. The formula does not price early exercise.
""",
    things_to_try=(
        "Why do odd and even numbers of steps fall on opposite sides?",
        "Move the strike away from the share's price, and watch the zigzag turn into waves.",
        "Set the rate to 0. What is early exercise worth now?",
    ),
    presets={
        "At the money: a zigzag": USUAL | {"kind": "Call", "most": 60},
        "Away from the money: waves": USUAL | {"kind": "Call", "strike": 120, "most": 150},
        "A calm share needs 17 steps": CALM | {"most": 200},
    },
)
