"""Probability against statistics: the same formula read in two directions."""

from typing import NamedTuple

import numpy as np
import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.explore.coins import draw_coins
from dashboard.labs.likelihood._explore import TITLE
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.families import Binomial
from stats_core.generators import Source


class Result(NamedTuple):
    coins: pl.DataFrame
    tosses: pl.DataFrame
    chances: pl.DataFrame
    likelihoods: pl.DataFrame


def controls(key: Keys) -> Settings:
    return {
        "first": st.slider("Coin A: chance of a head", 0.0, 1.0, 0.5, 0.01, **key("first")),
        "second": st.slider("Coin B: chance of a head", 0.0, 1.0, 0.8, 0.01, **key("second")),
        "n": st.slider("Tosses of each", 1, 100, 20, **key("tosses")),
    }


def run(first: float, second: float, n: int, rng: Source) -> Result:
    tables, counts, grid = [], np.arange(n + 1), np.linspace(0, 1, 201)
    for coin, p in {"Coin A": first, "Coin B": second}.items():
        head = rng.random(n) < p
        heads, law = int(head.sum()), Binomial(n, p)
        fitted = sc.fit(Binomial, [heads], known={"trials": n}).estimate
        summary = {
            "p": [p],
            "heads": heads,
            "chance": law.pdf(heads),
            "estimate": fitted.values["p"],
            "peak": fitted.pdf(heads),
        }
        parts = (
            summary,
            {"toss": counts[1:], "head": head},
            {"heads": counts, "chance": law.pdf(counts), "seen": counts == heads},
            {"p": grid, "likelihood": Binomial(n, grid).pdf(heads)},
        )
        tables.append([pl.DataFrame({"coin": coin} | part) for part in parts])
    return Result(*(pl.concat(pair) for pair in zip(*tables, strict=True)))


def show(result: Result, n: int) -> None:
    a, b = result.coins.rows(named=True)
    finding(
        f"Knowing p = {a['p']:g}, coin A's **{a['heads']} of {n}** heads had chance "
        f"{number(a['chance'], 3)}. Knowing only the tosses, we would estimate its p as "
        f"**{number(a['estimate'], 3)}**. For coin B the truth is {b['p']:g} and the estimate is "
        f"**{number(b['estimate'], 3)}**."
    )
    draw_coins(result.tosses, result.chances, result.likelihoods, result.coins)
    st.caption(
        "The **parameter** p is fixed. The number of heads X is a **statistic**: it comes from the "
        f"data alone. The rule X/n is an **estimator**, and its value here, {a['heads']}/{n}, is an "
        "**estimate**."
    )


LAB = Lab(
    position=16,
    title=TITLE,
    part="Coins",
    question="Probability or statistics?",
    topics=(
        "probability against statistics",
        "parameter",
        "statistic",
        "estimator",
        "estimate",
        "coin tosses",
    ),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Both charts draw $\binom{n}{x} p^x (1 - p)^{n - x}$.

**Probability** fixes $p$ and varies $x$. The bars add up to 1.

**Statistics** fixes the $x$ that was seen and varies $p$. The curve is the likelihood. It peaks at $x/n$, and
the area under it is $1/(n + 1)$, so it is not a distribution for $p$.
""",
    things_to_try=(
        "Draw new samples. Which chart keeps its shape, and which moves?",
        "Find the solid bar's height on the likelihood curve. Where is it?",
        "Set the coins to 0.5 and 0.6. Can 20 tosses tell them apart? Can 100?",
    ),
    presets={
        "Easy to tell apart": {"first": 0.2, "second": 0.8, "tosses": 20},
        "Hard to tell apart": {"first": 0.5, "second": 0.6, "tosses": 20},
    },
)
