"""Digit and block frequencies of π, beside a rational number and Champernowne's."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.digits import spelt
from dashboard.charts.digits_pi import block_shares
from dashboard.charts.draw import draw
from dashboard.labs.generators._digits import p_is
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core.digits import (
    DigitCounts,
    champernowne_expansion,
    count_blocks,
    pi_expansion,
    pi_seconds,
    rational_expansion,
)

LONGEST = {2: 8, 3: 5, 8: 3, 10: 3, 16: 2}
NUMBERS = {"π": pi_expansion, "rational": rational_expansion, "Champernowne": champernowne_expansion}


class Result(NamedTuple):
    blocks: pl.DataFrame
    counts: dict[str, DigitCounts]


def controls(key: Keys) -> Settings:
    base = int(st.radio("Base", [str(base) for base in LONGEST], 3, horizontal=True, **key("base")))
    length = st.slider("Digits in a block", 1, LONGEST[base], 2, **key(f"length{base}"))
    n = st.select_slider(
        "Digits", ["1,000", "10,000", "20,000", "100,000", "1,000,000"], "20,000", **key("n")
    )
    return {"base": base, "length": length, "n": int(n.replace(",", ""))}


def run(n: int, length: int, base: int) -> Result:
    counts = {name: count_blocks(expand(n, base=base), length, base=base) for name, expand in NUMBERS.items()}
    return Result(pl.concat(c.table.with_columns(number=pl.lit(name)) for name, c in counts.items()), counts)


def seconds(n: int, base: int) -> float:
    return pi_seconds(n, base=base) + 5e-8 * n


def show(result: Result, n: int, length: int, base: int) -> None:
    pi, rational = result.counts["π"], result.counts["rational"]
    blocks, cases = "digits" if length == 1 else f"blocks of {length}", pi.table.height
    test = f"χ² = {pi.chi_square:,.1f} on {pi.df} df, {p_is(pi.p_value)}"
    even = f"{'look equally common' if pi.p_value > 0.05 else 'look uneven at the 5% level'}** ({test})"
    finding(
        f"In {n:,} places, **π's {blocks} {'are too few to test**' if pi.sparse else even}. "
        f"The rational uses **{(rational.table['count'] > 0).sum()} of the {cases:,}** possible."
    )
    labels = pl.Series([spelt(block, length, base) for block in range(cases)])
    counting = " ".join(spelt(k, 4, base).lstrip("0") for k in range(1, min(base + 3, 13)))
    titles = [
        "π, with a line at equal shares",
        f"A rational: 0.{''.join(spelt(digit, 1, base) for digit in range(base))} recurring",
        f"Champernowne's number: 0.{counting} …",
    ]
    for (name, counts), title in zip(result.counts.items(), titles, strict=True):
        draw(
            block_shares,
            alt_text=f"The share of each block of digits. {title}",
            blocks=counts.table.with_columns(label=labels),
            title=title,
            x_title="Block of digits" if name == "Champernowne" else None,
            ticks=tuple(labels.gather_every(base ** max(length - (3 if base == 2 else 1), 0))),
        )


LAB = Lab(
    position=80,
    title="Pi",
    part="Digits",
    question="Does π use every block of digits equally?",
    topics=("pi", "normal numbers", "Borel", "Champernowne", "digit frequencies", "bases"),
    controls=controls,
    run=run,
    show=show,
    seconds=seconds,
    mathematics=r"""
A number is **normal** in base $b$ if, for every $k$, each block of $k$ digits has limiting share $b^{-k}$.
Borel proved from the strong law of large numbers that almost every number is normal in every base. Whether
$\pi$ is normal in any base is unknown.

**A common slip** is to check single digits only. That is *simple* normality, which the rational
$0.\overline{0123456789}$ has, though it never contains 00.

Champernowne's number is proved normal in the base it is written in. Its shares settle very slowly, so it
fails tests that $\pi$ passes: normality is about the limit. Blocks here do not overlap, so that $\chi^2$
applies.
""",
    things_to_try=(
        "With blocks of one digit, which number looks the most even? Now take blocks of two.",
        "Which digit does Champernowne's number favour at 10,000 places, and why?",
        "Test π's pairs in 100,000 decimals, then in a million.",
    ),
    presets={
        "Single digits hide the pattern": {"base": "10", "length10": 1, "n": "10,000"},
        "π fails a test": {"base": "10", "length10": 2, "n": "100,000"},
        "A million decimals": {"base": "10", "length10": 1, "n": "1,000,000"},
        "Bytes in binary": {"base": "2", "length2": 8, "n": "20,000"},
    },
)
