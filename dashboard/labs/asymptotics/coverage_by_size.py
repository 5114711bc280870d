"""Each method's coverage against the sample size."""

from functools import partial
from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.coverage import draw_coverage
from dashboard.labs.asymptotics._coverage import (
    MATHEMATICS,
    PRESETS,
    TITLED,
    distinct,
    judged,
    measured,
    study_controls,
)
from dashboard.shell.costs import study_seconds
from dashboard.shell.lab import Keys, Lab
from dashboard.shell.text import finding, switch
from stats_core.families import Family
from stats_core.generators import Source
from stats_core.parallel import Progress

SIZES = [5, 10, 20, 40, 100]


class Result(NamedTuple):
    summary: pl.DataFrame


def run(
    truth: Family,
    methods: list[sc.Method],
    reps: int,
    level: float,
    known: tuple[str, ...],
    censoring: sc.Censoring | None,
    rng: Source,
    progress: Progress | None = None,
) -> Result:
    runs = sc.simulate(
        truth,
        methods,
        n=SIZES,
        reps=reps,
        level=level,
        known=known,
        censoring=censoring,
        rng=rng,
        progress=progress,
    )
    return Result(sc.summarise(runs, sides=True))


def show(result: Result, level: float, key: Keys) -> None:
    sentence = st.container()
    parameter = switch("Parameter", distinct(result.summary["parameter"]), key)
    summary = result.summary.filter(parameter=parameter)
    value, margin = pl.col("value"), 2 * pl.col("mcse")
    coverage = summary.filter(measure="coverage").with_columns(
        TITLED, coverage=value, low=value - margin, high=(value + margin).clip(upper_bound=1)
    )
    method = coverage.filter(n=SIZES[0]).sort("coverage", nulls_last=True)["method"][0]
    first, last = (
        measured(summary.filter(n=n))[method, parameter]["coverage"] for n in (SIZES[0], SIZES[-1])
    )
    with sentence:
        finding(
            f"At n = {SIZES[0]} the {method} interval for the {parameter} {judged(first, level)}. "
            f"At n = {SIZES[-1]} it {judged(last, level)}."
        )
    draw_coverage(coverage, level, distinct(coverage["method"]), x="n", x_title="Sample size n")
    st.caption(
        "The bands are two Monte Carlo errors each way. "
        f"Left out for want of an interval: {coverage['failed'].sum():,} replications."
    )


LAB = Lab(
    position=11,
    title="Coverage",
    part="Against n",
    question="How large must the sample be?",
    topics=("coverage", "sample size", "large samples", "confidence interval"),
    controls=partial(study_controls, one_size=False),
    run=run,
    show=show,
    mathematics=MATHEMATICS,
    things_to_try=(
        "Add the exact interval for a normal. Is there anything left for n to improve?",
        "Choose the binomial with one trial. Does coverage rise steadily with n?",
    ),
    presets=PRESETS,
    seconds=lambda truth, methods, reps, censoring: sum(
        study_seconds(type(truth), methods, n, reps, censored=censoring is not None) for n in SIZES
    ),
)
