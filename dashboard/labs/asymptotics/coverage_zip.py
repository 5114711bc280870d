"""A zip plot: every interval ranked by its error, so that the misses show their side."""

from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.coverage import draw_zip
from dashboard.labs.asymptotics._coverage import (
    MATHEMATICS,
    PRESETS,
    distinct,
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

ACROSS = 4


class Result(NamedTuple):
    summary: pl.DataFrame
    zipped: pl.DataFrame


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
    return Result(sc.summarise(runs, sides=True), sc.zipped(runs))


def show(result: Result, n: int, level: float, key: Keys) -> None:
    if result.zipped.is_empty():
        st.info("No sample gave an interval. Try a larger n, or less censoring.")
        return
    sentence = st.container()
    parameter = switch("Parameter", distinct(result.zipped["parameter"]), key)
    zipped = result.zipped.filter(parameter=parameter).with_columns(TITLED)
    methods = distinct(zipped["method"])
    found, name = records(result.summary, None, n), in_words(parameter)
    measures = found[methods[0], parameter].measures
    with sentence:
        finding(
            f"The {methods[0]} interval falls below the true {name} in **{measures['too_low']:%}** of "
            f"samples and above it in **{measures['too_high']:%}**. "
            f"Equal tails would be {(1 - level) / 2:.1%} each."
        )
    columns = st.columns(min(len(methods), ACROSS))
    for place, method in enumerate(methods):
        with columns[place % ACROSS]:
            draw_zip(zipped.filter(method=method), level, title=method, x_title=name.capitalize(), height=360)
    show_records(found, parameter)


LAB = Lab(
    position=12,
    title="Coverage",
    part="Zip plot",
    question="On which side do the intervals miss?",
    topics=("zip plot", "coverage", "one-sided error", "interval width"),
    controls=study_controls,
    run=run,
    show=show,
    mathematics=MATHEMATICS
    + "\nThe zip plot ranks the intervals by the error over the arm that points to the truth, and "
    "shows 200 of them. If the promise is kept, the zip opens at the dashed line.",
    things_to_try=(
        "Look at the gamma's shape at n = 10. Wald covers often enough, but where are its misses?",
        "Which interval is the narrowest, and what does that cost?",
    ),
    presets=PRESETS,
    seconds=seconds,
)
