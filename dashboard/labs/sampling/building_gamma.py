"""A gamma as a sum of exponentials."""

import streamlit as st

from dashboard.labs.sampling._building import BANDS, Result, checked, draw_checks, pick_rate
from dashboard.labs.sampling._laws import pick_draws, verdict
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.families import Gamma
from stats_core.generators import Source
from stats_core.sampling import gammas


def controls(key: Keys) -> Settings:
    shape = st.slider("Shape α", 0.25, 12.0, 3.0, 0.25, "%g", **key("shape"))
    return {"shape": shape, "rate": pick_rate(key), "n": pick_draws(key)}


def run(shape: float, rate: float, n: int, rng: Source) -> Result:
    return checked(Gamma(shape, rate), gammas(n, shape, rate, rng=rng))


def show(result: Result, shape: float) -> None:
    whole, rest = divmod(shape, 1)
    terms = [f"{whole:g} exponential{'s' * (whole > 1)}"] if whole else []
    if rest:
        terms.append("a squared normal over 2λ" if rest == 0.5 else f"a gamma of shape {rest:g}")
    finding(
        f"Built from {' and '.join(terms)}, the draws have mean **{result.mean}** (exactly "
        f"{number(result.exact_mean)}). Their cdf {verdict(result.gap, 'the gamma’s')}."
    )
    draw_checks(result, "Sum")


LAB = Lab(
    position=21,
    title="Building laws",
    part="Gamma",
    question="What is the law of a sum of waiting times?",
    topics=("gamma", "Erlang", "sum of exponentials", "moment generating function"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
A gamma law has $M(t) = (1 - t/\lambda)^{-\alpha}$, for $t < \lambda$ only. Independent terms multiply their
moment generating functions, so at one rate **shapes add**. An exponential has shape 1, and $Z^2/2\lambda$
has shape ½.

Sums of those reach only whole and half shapes. Any other remainder is drawn from its own gamma law, and the
density then needs $\Gamma(\alpha)$ in place of $(\alpha - 1)!$.
"""
    + BANDS,
    things_to_try=(
        "Raise the shape to 12. Which law does the sum begin to resemble?",
        "Take 100,000 draws. Do the grey points reach the curve?",
        "Take a shape below 1. What happens to the density at 0?",
    ),
    presets={
        "A half shape": {"shape": 2.5},
        "No exponential at all": {"shape": 0.25},
        "Nearly normal": {"shape": 12.0},
    },
    seconds=lambda n: 5e-7 * n,
)
