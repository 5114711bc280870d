"""A European option's price as the mean of simulated payoffs."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.convergence import draw_convergence
from dashboard.labs.games._options import USUAL, caution, choose_option
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core import Simulated
from stats_core.games import Option, black_scholes, discounted_payoffs, paths_needed
from stats_core.generators import Source
from stats_core.tallies import running_mean


class Result(NamedTuple):
    running: pl.DataFrame
    price: Simulated
    exact: float
    needed: float


def controls(key: Keys) -> Settings:
    return {
        "reps": st.slider("Paths", 1_000, 500_000, 20_000, 1_000, **key("paths")),
        "option": choose_option(key),
    }


def run(option: Option, reps: int, rng: Source) -> Result:
    payoffs = discounted_payoffs(option, reps, rng=rng)
    return Result(
        running_mean(payoffs, first=100), Simulated.mean(payoffs), black_scholes(option), paths_needed(option)
    )


def show(result: Result, option: Option, reps: int) -> None:
    finding(
        f"The mean discounted payoff of {reps:,} paths prices the European {option.kind} at "
        f"**{result.price}**. Black and Scholes give **{number(result.exact, 5)}**."
        + caution(reps, result.needed)
    )
    draw_convergence(
        result.running, result.exact, x_title="Paths", y_title="Option's price", exact_label="Black-Scholes"
    )


LAB = Lab(
    position=52,
    title="Binomial tree",
    part="Monte Carlo",
    question="Can simulation find the same price?",
    topics=("Monte Carlo price", "option", "risk-neutral", "Black-Scholes", "payoff"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
A European price is a mean, $e^{-rT}\,E[\text{payoff}(S_T)]$. In the limit of the tree

$$S_T = S\exp\big((r - \sigma^2/2)T + \sigma\sqrt{T}\,Z\big), \qquad Z = \Phi^{-1}(U),$$

so each path needs one uniform. The error of $n$ paths is $s/\sqrt{n}$, and the band is 95%.

The band rests on the central limit theorem, which is slow when payoffs are skewed. With $\gamma$ their exact
skewness, Cochran's rule asks for $n > 25\gamma^2$.
""",
    things_to_try=(
        "How many paths give the price to a penny? Compare a tree of 200 steps.",
        "Move the strike far out of the money. Why does the estimate now move in jumps?",
    ),
    presets={
        "A call at the money": USUAL | {"kind": "Call", "paths": 20_000},
        "Far out of the money": USUAL | {"kind": "Call", "strike": 200, "paths": 20_000},
    },
)
