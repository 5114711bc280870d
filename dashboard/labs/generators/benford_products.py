"""Products of random numbers reach Benford's law, which a change of scale leaves alone."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.digits import BENFORD, draw_digits
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core import Simulated
from stats_core.digits import count_digits, product_law, random_products
from stats_core.generators import Source


class Result(NamedTuple):
    digits: pl.DataFrame
    exact: pl.DataFrame
    ones: Simulated


def controls(key: Keys) -> Settings:
    return {
        "factors": st.slider("Uniform factors in each product", 1, 12, 3, **key("factors")),
        "scale": st.slider("Then multiply by", 1.0, 10.0, 1.0, step=0.01, **key("scale")),
        "n": st.slider("Products", 1000, 100_000, 20_000, step=1000, format="%,d", **key("products")),
    }


def run(factors: int, scale: float, n: int, rng: Source) -> Result:
    digits = count_digits(random_products(n, factors, scale=scale, rng=rng)).table
    return Result(digits, product_law(factors, scale=scale), Simulated.share(digits["count"][0], n))


def show(result: Result, factors: int, scale: float) -> None:
    numbers = "single uniform numbers" if factors == 1 else f"products of {factors} uniform numbers"
    finding(
        f"**{result.ones:%}** of these {numbers}{f', times {scale:g},' * (scale != 1)} start with 1. "
        f"The exact share is **{result.exact['law'][0]:.2%}**, and Benford's limit is 30.10%."
    )
    draw_digits(
        result.digits.with_columns(result.exact["law"]),
        x_title="First digit",
        y_title="Share of the products",
        bars="simulated",
        law="exact law",
        beside=(BENFORD, result.digits["law"]),
    )


LAB = Lab(
    position=61,
    title="Benford's law",
    part="Products",
    question="Does multiplying lead to Benford's law?",
    topics=("Benford", "products", "scale invariance", "units"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Multiplying numbers adds their logarithms. A sum of many terms spreads over many whole numbers, so its
fractional part becomes uniform, and that is Benford's law. For $k$ uniform factors,
$-\ln(U_1 \cdots U_k)$ has a gamma law of shape $k$, which gives the exact shares.

Multiplying by $c$ adds $\log_{10} c$ to every logarithm, which turns the fractional parts round a circle.
Only the uniform law is unchanged by every turn, so Benford's is the only **scale-invariant** law of digits.
""",
    things_to_try=(
        "With one factor, move the multiplier from 1 to 10. Then do the same with eight.",
        "How many factors does it take before you cannot tell the exact law from Benford's?",
    ),
    presets={
        "One factor: equal shares": {"factors": 1, "scale": 1.0},
        "One factor, inches to centimetres": {"factors": 1, "scale": 2.54},
        "Eight factors, inches to centimetres": {"factors": 8, "scale": 2.54},
    },
)
