"""One test, on many stretches of π: some must fail."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.digits_pi import stretches
from dashboard.charts.draw import draw, row
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.digits import pi_expansion, pi_seconds, stretch_tests


class Result(NamedTuple):
    tests: pl.DataFrame


def controls(key: Keys) -> Settings:
    size = st.radio("Decimals in a stretch", ["100", "1,000"], horizontal=True, **key("size"))
    return {
        "size": int(size.replace(",", "")),
        "count": st.slider("Stretches", 10, 1000, 200, step=10, **key("stretches")),
        "alpha": st.slider("Level of each test", 1, 20, 5, format="%d%%", **key("level")) / 100,
    }


def run(size: int, count: int, alpha: float) -> Result:
    return Result(stretch_tests(pi_expansion(size * count), size, alpha=alpha))


def seconds(size: int, count: int) -> float:
    return pi_seconds(size * count)


def show(result: Result, size: int, count: int, alpha: float) -> None:
    finding(
        f"**{result.tests['fails'].sum()} of the first {count:,}** stretches of {size:,} decimals fail the "
        f"test of equal digit frequencies at the {alpha:.0%} level. Truly random digits would fail "
        f"about **{number(alpha * count, 3)}** times."
    )
    draw(
        stretches,
        alt_text="The p-value of each stretch of π, with those that fail marked.",
        tests=result.tests,
        cut=row(level=alpha),
    )


LAB = Lab(
    position=81,
    title="Pi",
    part="Tests",
    question="Does π pass every test of randomness?",
    topics=("pi", "chi-square", "p-values", "multiple testing", "tests of randomness"),
    controls=controls,
    run=run,
    show=show,
    seconds=seconds,
    mathematics=r"""
In a stretch of $n$ decimals, $\chi^2 = \sum_d (O_d - n/10)^2 / (n/10)$ has about a chi-square law on 9
degrees of freedom if the digits are random. Its p-value is then close to uniform, so of $m$ tests at level
$\alpha$ about $m\alpha$ fail, give or take $\sqrt{m\alpha(1-\alpha)}$.

**A common slip** is to say that a good imitation of randomness passes every test. One that never failed would
be too even to be random. $\pi$ fails at about the right rate.
""",
    things_to_try=(
        "Raise the level to 20%. Does the number of failures follow?",
        "How would this chart look for 0.0123456789 recurring?",
    ),
    presets={"The first million decimals": {"size": "1,000", "stretches": 1000, "level": 5}},
)
