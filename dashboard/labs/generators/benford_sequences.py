"""Leading digits of integer sequences, in any base."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.digits import draw_digits, spelt
from dashboard.labs.generators._digits import mad_is, share_of
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core.digits import DigitCounts, Place, count_digits, factorials, fibonacci, powers, primes, squares

OTHERS = {"Fibonacci numbers": fibonacci, "Factorials": factorials, "Squares": squares, "Primes": primes}


class Result(NamedTuple):
    digits: pl.DataFrame
    counts: DigitCounts


def controls(key: Keys) -> Settings:
    sequence = st.selectbox("Sequence", ["Powers", *OTHERS], **key("sequence"))
    settings = {
        "sequence": sequence,
        "of": st.slider("Powers of", 2, 20, 2, **key("of")) if sequence == "Powers" else None,
        "n": st.slider("Terms", 10, 2000, 1000, step=10, **key("terms")),
        "base": st.slider("Written in base", 2, 16, 10, **key("base")),
    }
    with st.expander("More"):
        return settings | {"place": st.radio("Digits", ["first", "second", "first two"], **key("place"))}


def run(sequence: str, of: int | None, n: int, base: int, place: Place) -> Result:
    terms = OTHERS[sequence](n) if of is None else powers(n, of)
    counts = count_digits(terms, place, base=base)
    return Result(counts.table, counts)


def show(result: Result, sequence: str, of: int | None, base: int, place: Place) -> None:
    counts, width = result.counts, 2 if place == "first two" else 1
    name = f"powers of {of}" if of else sequence.lower().replace("fib", "Fib")
    digits = f"{place} digit{'s' * (width - 1)}"
    finding(
        f"In base {base}, **{share_of(counts, 0)}** of the first {counts.n:,} {name} have {digits} "
        f"{spelt(counts.table['digit'][0], width, base)}. Benford's law gives "
        f"**{counts.table['law'][0]:.1%}** ({mad_is(counts)} over all the bars)."
    )
    draw_digits(
        counts.table, x_title=digits.capitalize(), y_title="Share of the terms", width=width, base=base
    )


LAB = Lab(
    position=60,
    title="Benford's law",
    part="Sequences",
    question="Why do so many numbers start with 1?",
    topics=("Benford", "powers", "Fibonacci", "factorials", "primes", "first digit", "bases"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
In base $b$, a number $x$ starts with the digits $d$ when the fractional part of $\log_b x$ lies between those
of $\log_b d$ and $\log_b (d+1)$. If these fractional parts are uniform,

$$P(\text{leading digits} = d) = \log_b\left(1 + \frac1d\right).$$

Summing over the first digit gives the law of the second. By Weyl's theorem, $n \log_b a$ is equidistributed
modulo 1 exactly when $\log_b a$ is irrational. So in base 10 the powers of 2 obey the law, and those of 10
do not. Fibonacci numbers and factorials obey it too. Squares and primes grow too slowly:
their shares never settle.
""",
    things_to_try=(
        "Write the powers of 2 in base 8, then in base 9. Why does only one obey the law?",
        "Move the number of primes. Do the shares settle?",
        "What does the law say about first digits in base 2?",
    ),
    presets={
        "Fibonacci numbers": {"sequence": "Fibonacci numbers", "terms": 1000, "base": 10},
        "Primes do not obey": {"sequence": "Primes", "terms": 1000, "base": 10},
        "Powers of 2 in base 8": {"sequence": "Powers", "of": 2, "terms": 1000, "base": 8},
    },
)
