"""A hundred intervals with the misses marked, and the coverage of thousands more."""

from copy import deepcopy
from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.coverage import draw_coverage, draw_intervals
from dashboard.labs.asymptotics._coverage import (
    MATHEMATICS,
    PRESETS,
    TITLED,
    distinct,
    judged,
    measured,
    show_measures,
    study_controls,
)
from dashboard.shell.costs import study_seconds
from dashboard.shell.lab import Keys, Lab
from dashboard.shell.text import finding, switch
from stats_core.families import Family
from stats_core.generators import Source
from stats_core.parallel import Progress
from stats_core.studies.intervals import COVERS


class Result(NamedTuple):
    summary: pl.DataFrame
    first_hundred: pl.DataFrame
    running: pl.DataFrame
    samples: pl.DataFrame


def run(
    truth: Family,
    methods: list[sc.Method],
    n: int,
    reps: int,
    level: float,
    known: tuple[str, ...],
    censoring: sc.Censoring | None,
    rng: Source,
    progress: Progress | None = None,
) -> Result:
    samples = sc.study_samples(truth, n=n, reps=reps, censoring=censoring, rng=deepcopy(rng))
    runs = sc.simulate(
        truth,
        methods,
        n=n,
        reps=reps,
        level=level,
        known=known,
        censoring=censoring,
        rng=rng,
        progress=progress,
    )
    first_hundred = runs.filter(pl.col("rep") <= 100).with_columns(COVERS)
    return Result(sc.summarise(runs, sides=True), first_hundred, sc.running_coverage(runs), samples)


def show(result: Result, n: int, level: float, censoring: sc.Censoring | None, key: Keys) -> None:
    runs, sentence = result.first_hundred.with_columns(TITLED), st.container()
    methods = distinct(runs["method"])
    with st.container(horizontal=True):
        parameter = switch("Parameter", distinct(runs["parameter"]), key)
        method = switch("Interval", distinct(runs.filter(parameter=parameter)["method"]), key)
    with sentence:
        coverage = measured(result.summary)[method, parameter]["coverage"]
        finding(
            f"At n = {n:,}{' with this censoring' if censoring else ''}, "
            f"the {method} interval for the {parameter} {judged(coverage, level)}."
        )
    if coverage is not None:
        left, right = st.columns([3, 2])
        with left:
            shown = runs.filter(method=method, parameter=parameter)
            draw_intervals(shown, result.samples, y_title=parameter.capitalize(), height=400)
        with right:
            running = result.running.filter(parameter=parameter).with_columns(TITLED)
            draw_coverage(running, level, methods, x="intervals", x_title="Intervals so far", height=400)
    else:
        st.info("No sample gave this interval. Try a larger n, or less censoring.")
    show_measures(result.summary)


LAB = Lab(
    position=10,
    title="Coverage",
    part="Intervals",
    question="Does a 95% interval cover 95% of the time?",
    topics=(
        "coverage",
        "confidence interval",
        "Wald",
        "profile likelihood",
        "Wilson",
        "bootstrap",
        "censoring",
    ),
    controls=study_controls,
    run=run,
    show=show,
    mathematics=MATHEMATICS,
    things_to_try=(
        "Click an interval that misses. What is odd about its sample?",
        "Raise n. Which interval reaches its promise first?",
        "Compare the misses on each side. Can an interval cover 95% and still mislead?",
    ),
    presets=PRESETS,
    seconds=lambda truth, methods, n, reps, censoring: study_seconds(
        type(truth), methods, n, reps, censored=censoring is not None
    ),
)
