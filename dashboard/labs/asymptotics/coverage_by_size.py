"""Each method's coverage against the sample size."""

from functools import partial
from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.asymptotics_curves import draw_curves, points
from dashboard.charts.palette import INTERVAL_COLOURS, TRUTH
from dashboard.labs.asymptotics._coverage import (
    MATHEMATICS,
    PRESETS,
    SIZES,
    distinct,
    judged,
    records,
    seconds,
    study_controls,
)
from dashboard.labs.asymptotics._studies import TITLED, in_words
from dashboard.shell.lab import Keys, Lab
from dashboard.shell.text import finding, switch
from stats_core.families import Family
from stats_core.generators import Source
from stats_core.parallel import Progress
from stats_core.studies.known_coverage import KNOWN_COVERAGE, known_coverage


class Result(NamedTuple):
    summary: pl.DataFrame
    exact: pl.DataFrame | None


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
    # Every n shows the saw-tooth of small counts.
    sizes = range(SIZES[0], SIZES[-1] + 1) if truth.variance < 4 else SIZES
    exact = None if censoring else known_coverage(truth, methods, n=sizes, level=level, known=known)
    return Result(sc.summarise(runs, sides=True), exact)


def show(result: Result, level: float, key: Keys) -> None:
    sentence = st.container()
    parameter = switch("Parameter", distinct(result.summary["parameter"]), key)
    coverage = result.summary.filter(parameter=parameter, measure="coverage").with_columns(TITLED)
    method = coverage.filter(n=SIZES[0]).sort("value", nulls_last=True)["method"][0]
    first, last = (records(result.summary, result.exact, n)[method, parameter] for n in (SIZES[0], SIZES[-1]))
    with sentence:
        finding(
            f"At n = {SIZES[0]} the {method} interval for the {in_words(parameter)} {judged(first, level)}. "
            f"At n = {SIZES[-1]} it {judged(last, level)}."
        )
    name, known = pl.col("method"), KNOWN_COVERAGE.to_frame() if result.exact is None else result.exact
    exact = known.filter(parameter=parameter).with_columns(TITLED)
    has_line = name.is_in(distinct(exact["method"]))
    draw_curves(
        points(coverage[[0, -1]], "n", pl.lit(level), "promised", "dashed"),
        points(exact, "n", "exact", name),
        points(coverage.filter(has_line), "n", "value", name, "dots", "mcse"),
        points(coverage.filter(~has_line), "n", "value", name, "joined", "mcse"),
        colours=INTERVAL_COLOURS | {"promised": TRUTH},
        x_title="Sample size n",
        y_title="Coverage",
        log="x",
        y_format="~%",
        height=370,
    )
    failed = coverage["failed"].sum()
    st.caption(
        "Dots are simulated, ± 2 Monte Carlo errors."
        + " Solid lines are exact." * bool(exact.height)
        + f" Left out for want of an interval: {failed:,}." * bool(failed)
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
    seconds=seconds,
)
