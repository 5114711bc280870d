"""Brouncker's fraction and Wallis's product creep towards π, and the simple continued fraction races."""

import math
from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.digits_pi import approximations
from dashboard.charts.draw import draw
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.digits import pi_approximations, pi_convergents


class Result(NamedTuple):
    approximations: pl.DataFrame
    convergents: pl.DataFrame


def controls(key: Keys) -> Settings:
    return {
        "n": st.slider("Brouncker's levels, Wallis's factors", 2, 1000, 100, **key("terms")),
        "levels": st.slider("Levels of the simple fraction", 1, 12, 3, **key("levels")),
    }


def run(n: int, levels: int) -> Result:
    return Result(pi_approximations(n), pi_convergents(levels))


def show(result: Result, n: int) -> None:
    brouncker, wallis = result.approximations.filter(n=n)["value"]
    simple, terms = result.convergents.row(-1, named=True), result.convergents["term"][1:]
    finding(
        f"After {n:,} steps, Brouncker's fraction gives **{brouncker:.5f}** and Wallis's product "
        f"**{wallis:.5f}**, against π = 3.14159. The simple fraction [3; {', '.join(map(str, terms))}] = "
        f"**{simple['fraction']}** is out by {number(abs(simple['error']), 2)}."
    )
    fractions = result.convergents[1:].select(
        pl.lit("Simple fraction").alias("formula"), "n", "value", "error"
    )
    steps = pl.concat([result.approximations, fractions])
    left, right = st.columns(2)
    with left:
        about = "Three approximations against their number of steps, beside π."
        draw(
            approximations, alt_text=about, values=steps.with_columns(y="value"), y_title="Value", pi=math.pi
        )
    with right:
        errors = steps.with_columns(y=pl.col("error").abs())
        draw(
            approximations,
            alt_text="Their errors, on log axes.",
            values=errors,
            y_title="Size of the error",
            pi=None,
        )


LAB = Lab(
    position=83,
    title="Pi",
    part="Formulas",
    question="How fast do the old formulas reach π?",
    topics=("pi", "Brouncker", "Wallis", "Leibniz", "continued fraction", "convergents"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
$$\frac4\pi = 1 + \cfrac{1^2}{2 + \cfrac{3^2}{2 + \cfrac{5^2}{2 + \cdots}}}
\qquad\qquad \frac\pi2 = \prod_{k \ge 1} \frac{4k^2}{4k^2 - 1}$$

Cut after $n$ levels, Brouncker's fraction gives Leibniz's sum
$4\left(1 - \frac13 + \cdots \pm \frac1{2n+1}\right)$, with error near $1/n$. Wallis's error is near $\pi/4n$.

**A common slip** is to call Brouncker's *the* continued fraction of $\pi$. It is one of many. The canonical
one has every numerator 1, $[3; 7, 15, 1, 292, \ldots]$. It shows no pattern, so it is worked out from $\pi$'s
digits, but its convergents $p/q$ are within $1/q^2$.
""",
    things_to_try=(
        "How many of Brouncker's levels does it take to beat 22/7?",
        "Which formula closes in from both sides, and which from below?",
        "355/113 is unusually good. What is the next term of the simple fraction?",
    ),
    presets={"A thousand levels": {"terms": 1000, "levels": 4}, "The first few": {"terms": 10, "levels": 1}},
)
