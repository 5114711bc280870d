"""Eight tests of randomness, with generators side by side."""

from collections.abc import Mapping
from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.generators import draw_report_card
from dashboard.shell.generator import sidebar_label
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core import Simulated
from stats_core.generators import PRESETS, Source, run_battery
from stats_core.parallel import Progress

USUAL = ["Lehmer", "RANDU", "MINSTD 1988", "MMIX"]


class Result(NamedTuple):
    failures: pl.DataFrame
    p_values: pl.DataFrame
    overall: Mapping[str, Simulated]


def controls(key: Keys) -> Settings:
    return {
        "names": st.multiselect("Beside the sidebar's generator", list(PRESETS), USUAL, **key("names")),
        "n": st.slider("Numbers in a sample", 1000, 20_000, 3000, step=1000, format="%,d", **key("n")),
        "reps": st.slider("Samples", 10, 1000, 20, step=10, **key("reps")),
        "sidebar": sidebar_label(),
    }


def run(
    names: list[str], sidebar: str, n: int, reps: int, rng: Source, progress: Progress | None = None
) -> Result:
    generators = {name: PRESETS[name].random_stream(rng) for name in names}
    battery = run_battery({**generators, sidebar: rng}, n=n, reps=reps, alpha=0.05, progress=progress)
    return Result(battery.failures, battery.p_values, battery.overall)


def show(result: Result, sidebar: str) -> None:
    caught = result.failures.filter("caught")["generator"].unique(maintain_order=True)
    verdict = f"Caught failing far more often: **{', '.join(caught)}**." if len(caught) else "None is caught."
    finding(
        f"A perfect generator fails 5% of these tests, and {sidebar} failed **{result.overall[sidebar]:%}**. "
        + verdict
    )
    draw_report_card(result.failures, result.p_values)
    st.caption("Samples failed: orange if too many for chance. The ticks are p-values, from 0 to 1.")


LAB = Lab(
    position=30,
    title="Tests of randomness",
    question="Can a test tell a bad generator from a good one?",
    topics=(
        "battery",
        "uniformity",
        "independence",
        "frequency test",
        "chi-square",
        "Kolmogorov-Smirnov",
        "serial test",
        "runs",
        "gaps",
        "autocorrelation",
        "birthday spacings",
    ),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
A sample fails a test when its p-value is below 0.05. For independent uniforms the p-value is itself uniform,
so **a perfect generator fails one time in twenty**. A cell is orange when a perfect generator would fail so
often with a chance below 1 in 100,000.

| Test | What should hold |
|---|---|
| Frequency | Equal bins get equal shares, by Pearson's $X^2$. |
| Kolmogorov–Smirnov | The sample's distribution function stays near $F(u) = u$. |
| Serial pairs, triples | Successive pairs or triples fill a fine grid evenly. |
| Runs | There are about $(2n - 1)/3$ runs up and down, with variance $(16n - 29)/90$. |
| Gaps | The waits for a number below $1/8$ are geometric. |
| Autocorrelation | A number is uncorrelated with the next. |
| Birthday spacings | Among $b$ birthdays in $k$ days, repeated spacings are Poisson with mean $b^3/4k$. |

Passing proves nothing: it says only that these tests, at this size, found no fault.
""",
    things_to_try=(
        "Lehmer and RANDU pass the first two tests. What can those two never see?",
        "Raise the sample size until MINSTD is caught. Which test does it?",
        "Add the toy, and look at its Kolmogorov–Smirnov ticks. Can a fit be too good?",
        "Take 1,000 samples from the sidebar's generator alone. Is every count near 50?",
    ),
    presets={
        "Two are caught": {"names": USUAL, "n": 3000, "reps": 20},
        "Large samples catch 32 bits": {
            "names": ["MINSTD 1988", "Numerical Recipes", "drand48"],
            "n": 20_000,
            "reps": 10,
        },
        "The 5% that must fail": {"names": [], "n": 1000, "reps": 1000},
        "Too even to be random": {"names": ["Toy"], "n": 3000, "reps": 20},
    },
    seconds=lambda names, n, reps: 3.5e-8 * (len(names) + 1) * n * reps,
)
