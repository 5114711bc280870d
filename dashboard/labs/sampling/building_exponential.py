"""An exponential from one logarithm, taken either way round."""

import streamlit as st

from dashboard.labs.sampling._building import BANDS, Result, checked, draw_checks, pick_rate
from dashboard.labs.sampling._laws import pick_draws, verdict
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.families import Gamma
from stats_core.generators import Source
from stats_core.sampling import exponentials

RECIPES = ("−log(1 − U)/λ", "−log(U)/λ")


def controls(key: Keys) -> Settings:
    mirrored = st.radio("Recipe", RECIPES, **key("logarithm")) == RECIPES[1]
    return {"mirrored": mirrored, "rate": pick_rate(key), "n": pick_draws(key)}


def run(mirrored: bool, rate: float, n: int, rng: Source) -> Result:
    return checked(Gamma(1, rate), exponentials(n, rate, mirrored=mirrored, rng=rng))


def show(result: Result, mirrored: bool) -> None:
    finding(
        f"{RECIPES[mirrored]} starts with {number(result.first, 3)} and has mean **{result.mean}** (exactly "
        f"{number(result.exact_mean)}). Its cdf {verdict(result.gap, 'the exponential’s')}."
    )
    draw_checks(result, RECIPES[mirrored])


LAB = Lab(
    position=20,
    title="Building laws",
    part="Exponential",
    question="Is one logarithm enough for a waiting time?",
    topics=("exponential", "logarithm", "transformation", "moment generating function"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Solving $u = 1 - e^{-\lambda x}$ gives $F^{-1}(u) = -\log(1 - u)/\lambda$. Since $1 - U$ is uniform too,
$-\log(U)/\lambda = F^{-1}(1 - U)$ has the same law, though it gives different draws.
Either way $M(t) = \lambda/(\lambda - t)$ for $t < \lambda$.

**A common slip** is to think the subtraction wasted. Most generators can return 0 and never 1, so
$-\log(1 - U)$ is always finite and $-\log U$ is not. Here an LCG yields $(x + \tfrac12)/m$, and an exact 0
from any other generator becomes $2^{-65}$.
"""
    + BANDS,
    things_to_try=(
        "Switch recipes at one seed. The first draw changes. Does the law?",
        "Double the rate. What changes besides the axes?",
        "Choose the toy generator in the sidebar. What is the longest wait that it can give?",
    ),
)
