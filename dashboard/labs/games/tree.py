"""The binomial tree, drawn, with the nodes at which to exercise."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.games_tree import MOST_LABELLED_STEPS, draw_tree
from dashboard.labs.games._options import CALM, USUAL, choose_option
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.games import Option, binomial_tree, tree_nodes, tree_price


class Result(NamedTuple):
    nodes: pl.DataFrame
    q: float
    european: float


def controls(key: Keys) -> Settings:
    steps = st.slider("Steps", 1, 50, 5, **key("steps"))
    american = st.toggle("American: may be exercised early", True, **key("american"))
    return {"steps": steps, "american": american, "option": choose_option(key)}


def run(option: Option, steps: int, american: bool) -> Result:
    nodes = tree_nodes(option, steps, american=american)
    return Result(nodes, binomial_tree(option, steps).q, tree_price(option, steps))


def show(result: Result, option: Option, steps: int, american: bool) -> None:
    early = result.nodes.filter("exercise", pl.col("step") < steps).height
    if not american:
        moral = "It can be exercised only at the end."
    elif early:
        nodes = f"{early:,} node{'s' * (early > 1)}"
        moral = f"Early exercise pays at {nodes}. The European is worth {number(result.european)}."
    else:
        moral = "Early exercise never pays, so the European is worth the same."
    style = "American" if american else "European"
    finding(
        f"The {style} {option.kind} is worth **{number(result.nodes['value'][0])}** on this tree. {moral}"
    )
    draw_tree(result.nodes, option.strike)
    labels = (
        "Above each node is the share's price, and below it"
        if steps <= MOST_LABELLED_STEPS
        else "Point at a node for"
    )
    st.caption(f"{labels} the option's value. For pricing, each step is up with chance q = {result.q:.4f}.")


LAB = Lab(
    position=50,
    title="Binomial tree",
    part="Tree",
    question="What is an option worth?",
    topics=("binomial tree", "Cox-Ross-Rubinstein", "option", "American put", "early exercise", "arbitrage"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
In each step of $\Delta t = T/n$ years the price is multiplied by $u = e^{\sigma\sqrt{\Delta t}}$ or
$d = 1/u$. The chance

$$q = \frac{e^{r\Delta t} - d}{u - d}$$

makes the share grow like money in the bank. At the end a call pays $(S - K)^+$ and a put $(K - S)^+$.
Before it, waiting is worth $e^{-r\Delta t}\,[qV_{\text{up}} + (1 - q)V_{\text{down}}]$, and an American
holder takes the larger of that and the payoff.

Unless $d < e^{r\Delta t} < u$, $q$ is not a chance and there is a profit without risk. That needs
$n > T(r/\sigma)^2$ steps.
""",
    things_to_try=(
        "Take 40 steps, and watch the exercise region rise to meet the strike.",
        "Switch to a call. Is it ever exercised early? What if the rate is negative?",
        "Lower the volatility until the tree allows arbitrage.",
    ),
    presets={
        "Two steps, to check by hand": USUAL | {"steps": 2, "american": True},
        "The put's exercise region": USUAL | {"steps": 40, "american": True},
        "A call is never exercised early": USUAL | {"kind": "Call", "steps": 20, "american": True},
        "Too few steps: arbitrage": CALM | {"steps": 4},
    },
)
