"""First digits against last digits in tables of logs, antilogs and sines."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.digits import BENFORD, draw_digits
from dashboard.charts.palette import MISS, TRUTH
from dashboard.labs.generators._digits import p_is
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core.digits import DigitCounts, Tabulated, count_digits, printed_table


class Result(NamedTuple):
    table: pl.DataFrame
    first_digits: pl.DataFrame
    last_digits: pl.DataFrame
    first: DigitCounts
    last: DigitCounts


def controls(key: Keys) -> Settings:
    about = "With 3 figures, the table of logs runs from 1.00 to 9.99."
    return {
        "function": st.radio("Table of", ["logs", "antilogs", "sines"], horizontal=True, **key("function")),
        "figures": st.slider("Figures in the argument", 2, 5, 4, help=about, **key("figures")),
        "decimals": st.slider("Decimals in the entry", 1, 8, 4, **key("decimals")),
    }


def run(function: Tabulated, figures: int, decimals: int) -> Result:
    table = printed_table(function, figures=figures, decimals=decimals)
    first = count_digits(table["entry"], "first")
    last = count_digits(table["entry"], "last", decimals=decimals)
    return Result(table, first.table, last.table, first, last)


def show(result: Result, function: Tabulated, decimals: int) -> None:
    first, last, obeys = result.first, result.last, function == "antilogs"
    looks = "are too even for" if last.p_value > 0.99 else "could pass for"
    looks = "are too uneven for" if last.p_value < 0.05 else looks
    count, expected = first.table["count"], first.table["expected"]
    finding(
        f"Of {last.n:,} {function}, **{count[0]:,} start with 1 and {count[-1]:,} with 9**, where Benford's "
        f"law gives {expected[0]:,.0f} and {expected[-1]:,.0f}. The last digits "
        f"{looks} random noise (χ² = {last.chi_square:,.2f} on 9 df, {p_is(last.p_value)})."
    )
    left, right = st.columns(2)
    with left:
        law, colour = (BENFORD, TRUTH) if obeys else (f"{BENFORD}, a common slip", MISS)
        draw_digits(first.table, x_title="First significant digit", law=law, law_colour=colour)
    with right:
        draw_digits(last.table, x_title="Last digit", law="equal shares")
    run_of_eight = result.table["entry"].slice(last.n // 30, 8)
    st.caption(
        f"Eight entries in a row: {' · '.join(f'{entry:.{decimals}f}' for entry in run_of_eight)}. "
        f"Zeros, which have no first digit: {first.without:,}."
    )


LAB = Lab(
    position=50,
    title="Printed tables",
    question="Which digits of a table of logs look random?",
    topics=("four-figure tables", "logarithms", "antilogs", "sines", "Benford", "last digits"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
An entry's first digit is $d$ while the function lies in $[d, d+1) \times 10^j$, so a digit is common where
the function changes slowly. For antilogs, $10^x$ has first digit $d$ on an interval of length
$\log_{10}(1 + 1/d)$: Benford's law exactly.

**A common slip** is to expect falling first digits in every table. $\log x$ and $\sin x$ flatten as they
rise, so their tables favour 9.

Last digits are nearly uniform because $10^k f(x) \bmod 10$ is *equidistributed*. A table is not random, so
the law of large numbers does not apply, and the p-value says only how the counts compare with real noise.
""",
    things_to_try=(
        "Find the one table that follows Benford's law.",
        "Print one decimal. Why do the last digits stop looking like noise?",
        "Why are so many sines between 0.9 and 1?",
    ),
    presets={
        "Antilogs follow Benford's law": {"function": "antilogs", "figures": 4, "decimals": 3},
        "Sines favour 9": {"function": "sines", "figures": 3, "decimals": 4},
        "A short table of logs": {"function": "logs", "figures": 3, "decimals": 4},
    },
)
