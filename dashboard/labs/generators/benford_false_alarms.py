"""How often the customary cut-off for the MAD flags data that follow Benford's law exactly."""

from typing import NamedTuple

import numpy as np
import polars as pl
import streamlit as st

from dashboard.charts.digits import false_alarms
from dashboard.charts.draw import draw
from dashboard.charts.palette import ESTIMATE, MISS, TRUTH
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core import Simulated
from stats_core.digits import MAD_CUTOFFS, Place, mean_mad, null_statistics
from stats_core.generators import Source
from stats_core.tallies import histogram


class Result(NamedTuple):
    bars: pl.DataFrame
    flagged: Simulated
    mean: Simulated
    exact_mean: float
    fair_cutoff: float


def controls(key: Keys) -> Settings:
    return {
        "n": st.slider("Values in each sample", 20, 5000, 100, step=20, **key("size")),
        "place": st.radio("Digits", ["first", "second", "first two"], horizontal=True, **key("test")),
    }


def run(n: int, place: Place, rng: Source) -> Result:
    reps, cutoff = 2000 if place == "first two" else 10_000, MAD_CUTOFFS[place][-1]
    mads = null_statistics(n, place, reps=reps, rng=rng)["mad"].to_numpy()
    step = cutoff / np.ceil(60 * cutoff / mads.max())  # So that the cut-off falls between two bars.
    bars = histogram(mads, step * np.arange(mads.max() // step + 2))
    flagged = Simulated.share(int((mads > cutoff).sum()), reps)
    return Result(bars, flagged, Simulated.mean(mads), mean_mad(n, place), float(np.quantile(mads, 0.95)))


def show(result: Result, n: int, place: Place) -> None:
    cutoff = MAD_CUTOFFS[place][-1]
    finding(
        f"Every sample here follows Benford's law, yet at n = {n:,} the customary cut-off of {cutoff} flags "
        f"**{result.flagged:%}** of them. Chance alone gives a mean MAD of {result.mean} "
        f"(exactly {number(result.exact_mean)})."
    )
    past = pl.col("left") + pl.col("right") > 2 * cutoff
    draw(
        false_alarms,
        alt_text="Histogram of the mean absolute deviation in true Benford samples, with two cut-offs.",
        bars=result.bars.with_columns(
            flagged=pl.when(past).then(pl.lit("flagged")).otherwise(pl.lit("passed"))
        ),
        rules=pl.DataFrame(
            {
                "at": [cutoff, result.exact_mean, result.fair_cutoff],
                "label": ["fixed cut-off", "exact mean", "5% cut-off for this n"],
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
