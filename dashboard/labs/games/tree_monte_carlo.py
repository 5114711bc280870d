"""A European option's price as the mean of simulated payoffs."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.convergence import draw_convergence
from dashboard.labs.games._options import USUAL, caution, choose_option
from dashboard.labs.games._walks import exactly
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core import Simulated
from stats_core.games import Option, black_scholes, discounted_payoffs, payoff_spread
from stats_core.generators import Source
from stats_core.tallies import Spread, running_mean


class Result(NamedTuple):
    running: pl.DataFrame
    price: Simulated
    exact: float
    spread: Spread


def controls(key: Keys) -> Settings:
    return {
        "reps": st.slider("Paths", 1_000, 500_000, 20_000, 1_000, "%,d", **key("paths")),
        "option": choose_option(key),
    }


def run(option: Option, reps: int, rng: Source) -> Result:
    spread = payoff_spread(option)
    running = running_mean(discounted_payoffs(option, reps, rng=rng), first=100, spread=spread)
    return Result(
        running, Simulated(running["estimate"][-1], running["mcse"][-1]), black_scholes(option), spread
    )


def show(result: Result, option: Option, reps: int) -> None:
    finding(
        f"The mean discounted payoff of {reps:,} paths prices the European {option.kind} at "
        f"**{result.price}**. Black and Scholes give **{exactly(result.exact, result.price)}**."
        + caution(result.spread, reps)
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
skewness, Cochran's rule asks for $n > 25\gamma^2$. With fewer paths their own $s$ tends to fall short, so
the exact standard deviation takes its place wherever that is larger.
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
