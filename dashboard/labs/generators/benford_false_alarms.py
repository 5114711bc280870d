"""How often the customary cut-off for the MAD flags data that follow Benford's law exactly."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.digits import mad_histogram
from dashboard.charts.draw import draw
from dashboard.charts.palette import ESTIMATE, MISS, TRUTH
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.digits import FalseAlarms, Place, false_alarms, mean_mad
from stats_core.generators import Source


class Result(NamedTuple):
    bars: pl.DataFrame
    alarms: FalseAlarms
    exact_mean: float


def controls(key: Keys) -> Settings:
    return {
        "n": st.slider("Values in each sample", 20, 5000, 100, step=20, **key("size")),
        "place": st.radio("Digits", ["first", "second", "first two"], horizontal=True, **key("test")),
    }


def run(n: int, place: Place, rng: Source) -> Result:
    alarms = false_alarms(n, place, reps=2000 if place == "first two" else 10_000, rng=rng)
    return Result(alarms.bars, alarms, mean_mad(n, place))


def show(result: Result, n: int) -> None:
    alarms, cutoff, reps = result.alarms, result.alarms.cutoff, result.bars["count"].sum()
    flagged = {0.0: "none", 1.0: "all"}.get(alarms.flagged.value, f"{alarms.flagged:%}")
    finding(
        f"These {reps:,} samples of {n:,} all follow Benford's law, and the customary cut-off of {cutoff} "
        f"flags **{flagged}** of them. Chance alone gives a mean MAD of {alarms.mean} "
        f"(exactly {number(result.exact_mean)})."
    )
    past = pl.col("left") + pl.col("right") > 2 * cutoff
    draw(
        mad_histogram,
        alt_text="Histogram of the mean absolute deviation in true Benford samples, with two cut-offs.",
        bars=result.bars.with_columns(
            flagged=pl.when(past).then(pl.lit("flagged")).otherwise(pl.lit("passed"))
        ),
        rules=pl.DataFrame(
            {
                "at": [cutoff, result.exact_mean, alarms.fair_cutoff],
                "label": ["fixed cut-off", "exact mean", "5% cut-off"],
                "colour": [MISS, TRUTH, ESTIMATE],
            }
        )
        .sort("at")
        .with_columns(drop=pl.Series([2, 20, 38])),
    )


LAB = Lab(
    position=63,
    title="Benford's law",
    part="False alarms",
    question="How often is an honest sample flagged?",
    topics=("Benford", "MAD", "mean absolute deviation", "false alarm", "null distribution"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
The mean absolute deviation of $k$ observed shares from the law is
$\mathrm{MAD} = \frac1k \sum_d |\hat p_d - p_d|$. Even if the law is true, each $\hat p_d$ is a binomial
share, and

$$E\,\mathrm{MAD} \approx \frac1k \sum_d \sqrt{\frac{2 p_d (1 - p_d)}{\pi n}}.$$

**A common slip** is to compare the MAD with one fixed cut-off whatever $n$ is. Small samples then fail by
chance. Compare it first with its own distribution at this $n$, and only then ask whether it is large.
""",
    things_to_try=(
        "At what n does the fixed cut-off flag 5% of true samples?",
        "Take four times the values. What happens to the mean MAD?",
        "Switch to the first two digits. How many values does the fixed cut-off need now?",
    ),
    presets={
        "500 values": {"size": 500, "test": "first"},
        "1,000 values, first two digits": {"size": 1000, "test": "first two"},
    },
)
