"""A thousand tosses against a thousand ones: the same chance, and very different descriptions."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.digits import ranked_bars
from dashboard.charts.draw import draw
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, table
from stats_core.digits import description_lengths, entropy_bits
from stats_core.generators import Source


class Result(NamedTuple):
    lengths: pl.DataFrame
    entropy: float


def controls(key: Keys) -> Settings:
    return {
        "n": st.slider("Tosses", 100, 20_000, 1000, step=100, format="%,d", **key("n")),
        "p": st.slider("Chance that the coin gives 1", 0.5, 1.0, 0.5, step=0.01, **key("p")),
    }


def run(n: int, p: float, rng: Source) -> Result:
    return Result(description_lengths(n, p=p, rng=rng), entropy_bits(n, p))


def show(result: Result, n: int) -> None:
    tosses, ones = result.lengths["bits"][:2]
    finding(
        f"A fair coin gives each of these sequences the same chance, $2^{{-{n}}}$. Compressed, the ones "
        f"take **{ones:,} bits** and the tosses **{tosses:,} bits** (for this coin, no code averages under "
        f"{result.entropy:,.0f})."
    )
    draw(
        ranked_bars,
        alt_text="The compressed length of four sequences.",
        table=result.lengths.select(label="sequence", size="bits"),
        titles=("Compressed length in bits", "Sequence"),
        height=230,
    )
    starts = result.lengths.select("sequence", "start").rows()
    table({"Sequence": name, "How it starts": f"`{start}`…"} for name, start in starts)
    st.caption(
        "A common slip is to describe all ones in two bits. "
        f"Saying that there are {n:,} of them already takes {n.bit_length()}."
    )


LAB = Lab(
    position=90,
    title="Compression",
    question="Are 1,000 ones as random as 1,000 tosses?",
    topics=("algorithmic information", "Kolmogorov complexity", "compression", "entropy", "randomness"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
The **Kolmogorov complexity** of a sequence is the length of the shortest program that prints it. There are
fewer than $2^{n-c}$ programs shorter than $n - c$ bits, so under $2^{-c}$ of all sequences of $n$ tosses can
be shortened by more than $c$ bits. Printing $n$ ones takes about $\log_2 n$ bits to state $n$, plus a
constant.

A compressor (here DEFLATE, on eight tosses to a byte) gives only an upper bound, and adds a few bytes of its
own. It finds nothing in $\pi$, which a short program prints.

For a coin with chance $p$, no code averages under the entropy, $-n\,(p \log_2 p + (1-p) \log_2 (1-p))$ bits.
""",
    things_to_try=(
        "Take ten times the tosses. Which lengths grow tenfold?",
        "Bend the coin. How close does the compressor come to the entropy?",
        "Choose the toy generator in the sidebar. Why do its tosses compress?",
    ),
    presets={"A long run": {"n": 20_000, "p": 0.5}, "A bent coin": {"n": 10_000, "p": 0.9}},
)
