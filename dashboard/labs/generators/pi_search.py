"""Looking for digits in π, and reading π from any place."""

import re
from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.digits_pi import first_places
from dashboard.charts.draw import draw
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.digits import MOST_SKIP, find_in_pi, pi_digits, pi_seconds

REACHES = ["20,000", "1,000,000", "4,000,000", "32,000,000"]


class Result(NamedTuple):
    found: pl.DataFrame
    after: str


def controls(key: Keys) -> Settings:
    about = "Type your birthday: 19031945 for 19 March 1945."
    typed = st.text_input("Digits to find", "1903", max_chars=12, help=about, **key("digits"))
    return {
        "digits": re.sub(r"[\s./-]", "", typed),
        "within": int(st.selectbox("Decimals to search", REACHES, **key("within")).replace(",", "")),
        "skip": st.number_input("Read on after this many places", 0, MOST_SKIP, 0, help=about, **key("skip")),
        "count": st.slider("Decimals to read", 10, 200, 50, step=10, **key("count")),
    }


def run(digits: str, within: int, skip: int, count: int) -> Result:
    if skip + count > within:  # The longer request goes first, so that its digits serve both.
        after = pi_digits(count, skip=skip)
        return Result(find_in_pi(digits, within=within), after)
    return Result(find_in_pi(digits, within=within), pi_digits(count, skip=skip))


def seconds(within: int, skip: int, count: int) -> float:
    return pi_seconds(max(within, skip + count))


def show(result: Result, within: int, skip: int) -> None:
    digits, position, expected = result.found.row(-1)
    where = (
        f"first starts at **decimal {position:,}**"
        if position
        else f"is **not in the first {within:,}** decimals"
    )
    finding(f"{digits} {where} of π. In random digits it would start at place {number(expected)} on average.")
    draw(first_places, alt_text="Where each start of the digits first occurs in π.", found=result.found)
    st.markdown(f"π after {skip:,} places:" if skip else "The first decimals of π:")
    st.code(" ".join(result.after[i : i + 5] for i in range(0, len(result.after), 5)), None, wrap_lines=True)
    if not skip:
        st.caption(
            "For 3.1415926535, count the letters: *Can I toss a penny endlessly to obtain heads and tails?*"
        )


LAB = Lab(
    position=82,
    title="Pi",
    part="Birthday",
    question="Where is your birthday in π?",
    topics=("pi", "birthday", "search", "waiting time", "mnemonic", "pseudo-random"),
    controls=controls,
    run=run,
    show=show,
    seconds=seconds,
    mathematics=r"""
In random digits, the mean wait to complete a string of $k$ digits is $\sum_j 10^j$, summed over each
$j \le k$ for which its first $j$ digits are also its last $j$. So each extra digit sends the search about ten
times as far, and 99 takes longer than 12 (110 digits against 100).

Read from a place that only you know, $\pi$ looks random to everyone else, yet you can predict every digit.
That is what a pseudo-random generator does, and the place is its seed.
""",
    things_to_try=(
        "Find your birthday with four digits, then six, then eight.",
        "Read on from your date of birth. Could anyone tell that these digits are from π?",
        "Six 9s in a row are expected near place 1.1 million. Where are they?",
    ),
    presets={
        "Six 9s, far too early": {"digits": "999999", "within": "20,000", "skip": 761},
        "After a million places": {"digits": "190345", "within": "1,000,000", "skip": 1_000_000},
        "Born on 19.03.1945": {"digits": "19031945", "within": "32,000,000", "skip": 19_031_945},
    },
)
