"""A hundred intervals with the misses marked, and the coverage of thousands more."""

from copy import deepcopy
from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.coverage import draw_intervals, draw_running
from dashboard.labs.asymptotics._coverage import (
    MATHEMATICS,
    PRESETS,
    judged,
    records,
    seconds,
    show_records,
    study_controls,
)
from dashboard.labs.asymptotics._studies import TITLED, in_words
from dashboard.shell.lab import Keys, Lab
from dashboard.shell.text import finding, switch
from stats_core.families import Family
from stats_core.generators import Source
from stats_core.parallel import Progress
from stats_core.studies.intervals import COVERS
from stats_core.studies.known_coverage import known_coverage


class Result(NamedTuple):
    summary: pl.DataFrame
    first_hundred: pl.DataFrame
    running: pl.DataFrame
    samples: pl.DataFrame
    exact: pl.DataFrame | None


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
    exact = None if censoring else known_coverage(truth, methods, n=n, level=level, known=known)
    return Result(sc.summarise(runs, sides=True), first_hundred, sc.running_coverage(runs), samples, exact)


def show(result: Result, n: int, level: float, censoring: sc.Censoring | None, key: Keys) -> None:
    runs, sentence = result.first_hundred.with_columns(TITLED), st.container()
    found = records(result.summary, result.exact, n)
    with st.container(horizontal=True):
        parameter = switch("Parameter", list(dict.fromkeys(name for _, name in found)), key)
        method = switch("Interval", [title for title, name in found if name == parameter], key)
    with sentence:
        finding(
            f"At n = {n:,}{' with this censoring' if censoring else ''}, "
            f"the {method} interval for the {in_words(parameter)} {judged(found[method, parameter], level)}."
        )
    if found[method, parameter].used:
        left, right = st.columns([3, 2])
        with left:
            shown = runs.filter(method=method, parameter=parameter)
            draw_intervals(shown, result.samples, y_title=in_words(parameter).capitalize())
        with right:
            draw_running(result.running.filter(parameter=parameter).with_columns(TITLED), level)
    else:
        st.info("No sample gave this interval. Try a larger n, or less censoring.")
    show_records(found)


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
    seconds=seconds,
)
