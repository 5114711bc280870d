"""The textbook shortcut for a variance, in double precision."""

from typing import NamedTuple

import numpy as np
import polars as pl
import streamlit as st

from dashboard.charts.draw import draw, row
from dashboard.charts.multivariate import shortcut
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.estimation import shortcut_variances


class Result(NamedTuple):
    variances: pl.DataFrame


def controls(key: Keys) -> Settings:
    return {
        "power": st.slider("Add 10 to the power", 1, 14, 9, **key("power")),
        "n": st.slider("To the values 1, 2, …, n", 2, 100, 3, **key("n")),
    }


def run(power: int, n: int) -> Result:
    return Result(shortcut_variances(np.arange(1, n + 1), np.logspace(0, power, 4 * power + 1)))


def show(result: Result, power: int, n: int) -> None:
    exact, (_, centred, short) = (n * n - 1) / 12, result.variances.row(-1)
    finding(
        f"Adding $10^{{{power}}}$ to the values 1 to {n} leaves their variance at {number(exact, 6)}. "
        f"Squaring about the mean gives **{number(centred, 6)}**, "
        f"and the shortcut gives **{number(short, 6)}**."
    )
    draw(
        shortcut,
        alt_text="The variance by two formulas, against the amount added to every value.",
        variances=result.variances,
        exact=row(variance=exact),
    )


LAB = Lab(
    position=91,
    title="Multivariate",
    part="A common slip",
    question="Is the shortcut for a variance safe?",
    topics=("variance", "covariance", "rounding error", "cancellation", "floating point"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
In exact arithmetic $\frac1n\sum(x_i - \bar x)^2 = \overline{x^2} - \bar x^2$, and likewise a covariance is
$\overline{xy} - \bar x\,\bar y$.

A computer keeps about 16 significant figures. When the mean is $10^k$ times the spread, the two terms on the
right agree in their first $2k$ figures, so by $k = 8$ their difference is all rounding error, and may be
negative. Subtracting the mean first loses only $k$ figures. Timestamps and map coordinates are data of this
kind.
""",
    things_to_try=(
        "Raise the power one step at a time. Where does the shortcut first go wrong?",
        "Take 100 values, which spread wider. How much later does it fail?",
        "Find a setting at which the shortcut gives a negative variance.",
    ),
)
