"""The tree's end prices tending to a lognormal law."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.games_tree import draw_paths
from dashboard.charts.histogram import draw_histogram
from dashboard.charts.palette import DATA, ESTIMATE, TRUTH
from dashboard.labs.games._options import caution, choose_option
from dashboard.labs.games._walks import exactly
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core import Simulated
from stats_core.games import Option, binomial_tree, end_prices, tree_paths
from stats_core.generators import Source
from stats_core.tallies import Spread


class Result(NamedTuple):
    end_prices: pl.DataFrame
    tree_law: pl.DataFrame
    lognormal: pl.DataFrame
    paths: pl.DataFrame
    distance: float
    mean: Simulated
    exact_mean: float
    spread: Spread


def controls(key: Keys) -> Settings:
    return {
        "steps": st.slider("Steps", 1, 200, 30, **key("depth")),
        "reps": st.slider("Paths", 1_000, 200_000, 20_000, 1_000, "%,d", **key("ends")),
        "option": choose_option(key, terms=False),
    }


def run(option: Option, steps: int, reps: int, rng: Source) -> Result:
    paths, ends = tree_paths(option, steps, 10, rng=rng), end_prices(option, steps, reps, rng=rng)
    laws, spread = (ends.bars, ends.tree, ends.lognormal), binomial_tree(option, steps).end_spread
    return Result(*laws, paths, ends.distance, ends.mean, ends.exact_mean, spread)


def show(result: Result, steps: int, reps: int) -> None:
    finding(
        f"After {steps} step{'s' * (steps > 1)} the tree's cdf is at most **{number(result.distance, 2)}** "
        f"from the lognormal's. The mean of {reps:,} end prices is **{result.mean}**, against an exact "
        f"**{exactly(result.exact_mean, result.mean)}**.{caution(result.spread, reps)}"
    )
    paths, ends = st.columns([2, 3])
    with paths:
        draw_paths(result.paths)
    with ends:
        draw_histogram(
            result.end_prices,
            result.tree_law,
            slip=result.lognormal,
            x_title="Share price at the end",
            labels=("simulated", "exact tree", "lognormal"),
            colours=(ESTIMATE, DATA, TRUTH),
        )


LAB = Lab(
    position=53,
    title="Binomial tree",
    part="End prices",
    question="Where does the share's price end?",
    topics=("lognormal", "binomial tree", "random walk", "geometric Brownian motion", "price paths"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
After $J \sim \text{Binomial}(n, q)$ moves up, $\log(S_T/S) = (2J - n)\,\sigma\sqrt{T/n}$. By the central
limit theorem

$$\log(S_T/S) \to N\big((r - \sigma^2/2)T,\ \sigma^2 T\big),$$

so the price tends to a lognormal law. The gap between the cdfs shrinks like $1/\sqrt{n}$. The mean is
$Se^{rT}$ for every $n$, since $q$ was chosen to make it so. Each bar spreads one node's chance over the
prices nearest to it.
""",
    things_to_try=(
        "Take four times the steps. What happens to the gap?",
        "Raise the volatility. The mean stays put, so why do most paths end lower?",
    ),
    presets={
        "Three steps": {"volatility": 0.2, "depth": 3},
        "Two hundred steps": {"volatility": 0.2, "depth": 200},
        "A wild share": {"volatility": 0.6, "depth": 100},
    },
)
