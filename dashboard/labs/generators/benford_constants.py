"""First digits of the physical constants, in any units."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.digits import draw_digits
from dashboard.labs.generators._digits import mad_is, share_of
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core.data import EXAMPLES
from stats_core.digits import DigitCounts, Place, count_digits, mean_mad

CONSTANTS = EXAMPLES["Physical constants"]


class Result(NamedTuple):
    digits: pl.DataFrame
    counts: DigitCounts
    mad_by_chance: float


def controls(key: Keys) -> Settings:
    return {
        "scale": st.slider("Multiply every constant by", 1.0, 10.0, 1.0, step=0.01, **key("units")),
        "place": st.radio("Digit", ["first", "second"], horizontal=True, **key("digit")),
    }


def run(scale: float, place: Place) -> Result:
    counts = count_digits(scale * CONSTANTS.values, place)
    return Result(counts.table, counts, mean_mad(counts.n, place))


def show(result: Result, scale: float, place: Place) -> None:
    counts, (digit, law) = result.counts, result.digits.select("digit", "law").row(0)
    finding(
        f"**{share_of(counts, 0)}** of {counts.n} physical constants{f', times {scale:g},' * (scale != 1)} "
        f"have {place} digit {digit}, against Benford's **{law:.1%}**. The {mad_is(counts)} compares with "
        f"{result.mad_by_chance:.4f} for an average true Benford sample of this size."
    )
    draw_digits(counts.table, x_title=f"{place.capitalize()} digit", y_title="Share of the constants")
    st.caption(f"{CONSTANTS.citation}. Many repeat one quantity in other units, so they are not independent.")


LAB = Lab(
    position=62,
    title="Benford's law",
    part="Constants",
    question="Do the constants of physics favour 1?",
    topics=("Benford", "physical constants", "CODATA", "scale invariance", "units"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Units are a human choice. If the first digits of measurements have a law that holds in all units, then
$\log_{10} x \bmod 1$ has a law that no shift can change. That law is uniform, so

$$P(\text{first digit} = d) = \log_{10}(1 + 1/d).$$

A change of units alters the first digit of nearly every constant, and leaves the shape of the counts alone.
""",
    things_to_try=(
        "Multiply by 2, so that every leading 1 becomes a 2 or a 3. Where do the new 1s come from?",
        "Which multiplier fits worst? Is the fall from 1 to 9 still there?",
    ),
    presets={"Double everything": {"units": 2.0, "digit": "first"}, "Second digits": {"digit": "second"}},
)
