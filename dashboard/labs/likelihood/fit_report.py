"""The whole analysis as one HTML file."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.draw import specification
from dashboard.charts.fitted import cdfs, densities, draw_fitted, quantiles
from dashboard.charts.likelihood_curve import likelihood_curve, likelihood_frames
from dashboard.labs.likelihood._fit import (
    TITLE,
    comparing_seconds,
    pick_questions,
    pick_resamples,
    pick_rivals,
    predicting_seconds,
    resampling_seconds,
    testing_seconds,
)
from dashboard.labs.likelihood._fit_tables import (
    estimate_rows,
    observed,
    prediction_rows,
    ranking_rows,
    remarks,
    test_rows,
)
from dashboard.shell import report
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.runner import seed_in_use
from dashboard.shell.text import finding, number, table
from stats_core.arrays import Bools, Floats, Ints
from stats_core.data import Column
from stats_core.families import Family
from stats_core.generators import Source
from stats_core.parallel import Progress

METHODS = {"profile": "profile interval", "wald": "Wald interval", "bca": "bootstrap BCa"}
MOST_RESAMPLED = 20_000


class Result(NamedTuple):
    fit: sc.Fit
    data: pl.DataFrame
    intervals: pl.DataFrame
    predictions: pl.DataFrame
    tests: pl.DataFrame
    verdict: str
    ranking: pl.DataFrame
    left_out: pl.DataFrame
    curves: dict[str, pl.DataFrame]
    seen: sc.Diagnostics


def controls(key: Keys) -> Settings:
    model = pick_rivals(key, pick_questions(key))
    with model["more"]:
        return model | {"resamples": pick_resamples(key)}


def run(
    family: type[Family],
    values: Floats,
    censored: Bools | None,
    counts: Ints | None,
    rows: Ints | None,
    known: dict[str, float],
    level: float,
    share: float,
    below: float,
    families: list[type[Family]],
    told: dict[type[Family], dict[str, float]],
    resamples: int,
    rng: Source,
    progress: Progress | None = None,
) -> Result:
    fit = sc.fit(family, values, censored=censored, counts=counts, known=known, rows=rows)
    bootstrap: list[sc.Method] = [sc.Bootstrap(resamples)] if len(values) <= MOST_RESAMPLED else []
    methods = [
        method for method in (sc.profile, sc.wald, *bootstrap) if not sc.objection(method, family, known)
    ]
    ranked = sc.compare(
        values,
        families,
        censored=censored,
        counts=counts,
        known=told,
        rows=rows,
        resamples=resamples,
        rng=deepcopy(rng),
    )
    return Result(
        fit,
        fit.describe(),
        pl.concat(fit.interval(method, level, rng=deepcopy(rng)) for method in methods),
        pl.concat([fit.quantile(share, level), fit.probability(below=below, level=level), fit.mean(level)]),
        fit.goodness_of_fit(resamples, rng=deepcopy(rng), progress=progress),
        ranked.verdict,
        ranked.ranking,
        ranked.left_out,
        {name: sc.profile_curve(fit, name, level) for name in fit.se},
        sc.diagnostics([fit], level),
    )


def show(result: Result, column: Column, label: str, origin: str, python: Callable[[], str]) -> None:
    fit, seen = result.fit, result.seen
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        finding(f"The **{fit.family.title}** fit to {observed(fit)}, with its checks, seed and code.")
        st.download_button(
            "Download the report",
            partial(_report, result, column, label, origin, seed_in_use(), python),
            "chancelab-report.html",
            "text/html",
            type="primary",
            icon=":material/download:",
            on_click="ignore",
        )
    table(estimate_rows(result.intervals, METHODS))
    st.markdown(" ".join([*fit.notes, result.verdict]))
    draw_fitted(seen.histogram, seen.densities, fit.family, label, height=320)


def _report(
    result: Result, column: Column, label: str, origin: str, seed: str, python: Callable[[], str]
) -> str:
    fit, seen = result.fit, result.seen
    shared = {"families": (fit.family.title,), "label": label, "discrete": fit.family.discrete, "height": 240}
    held = [f"The {name} is held at {number(value, 10)}." for name, value in fit.known.items()]
    set_aside = column.set_aside.group_by("reason", maintain_order=True).len()
    curves = (
        (name.capitalize(), likelihood_frames(curve, result.intervals.filter(parameter=name)))
        for name, curve in result.curves.items()
    )
    return report.document(
        f"{fit.family.title} fit to {label}",
        report.section(
            "Data",
            f"From {origin}: {observed(fit)}.",
            *(f"Rows set aside ({why}): {count:,}." for why, count in set_aside.rows()),
        ),
        report.table([{name: number(value, 6) for name, value in result.data.rows()}]),
        report.section(
            "Fit",
            f"Log-likelihood {number(fit.loglik, 7)}, AIC {fit.aic:,.2f}, BIC {fit.bic:,.2f}.",
            *held,
            *fit.notes,
        ),
        report.table(estimate_rows(result.intervals, METHODS)),
        report.paragraph(*remarks(result.intervals, METHODS)),
        report.chart(
            specification(densities, bars=seen.histogram, laws=seen.densities, **shared),
            "The fitted law over the data",
        ),
        *(
            report.chart(
                specification(likelihood_curve, **frames, x_title=name, height=220), f"{name}: log-likelihood"
            )
            for name, frames in curves
        ),
        report.section("Predictions"),
        report.table(prediction_rows(result.predictions)),
        report.section(
            "Check of the fit", "Each simulated sample is censored and rounded as the data are, and refitted."
        ),
        report.table(test_rows(result.tests)),
        report.chart(
            specification(cdfs, empirical=seen.empirical, laws=seen.cdfs, **shared), "Distribution functions"
        ),
        report.chart(specification(quantiles, points=seen.quantiles, **shared), "Q-Q plot"),
        report.section("Other families", result.verdict),
        report.table(ranking_rows(result.ranking)),
        *(report.paragraph(f"Left out: {reason}") for reason in result.left_out["reason"]),
        report.section("To reproduce this", f"{seed}."),
        report.code(python()),
    )


def seconds(
    family: type[Family],
    families: list[type[Family]],
    values: Floats,
    censored: Bools | None,
    counts: Floats | None,
    resamples: int,
) -> float:
    data = values, censored, counts
    seconds = predicting_seconds(family, values, censored) + comparing_seconds(families, *data, resamples)
    seconds += testing_seconds([family], *data, resamples)
    return seconds + resampling_seconds(family, *data, resamples) * (len(values) <= MOST_RESAMPLED)


LAB = Lab(
    position=25,
    title=TITLE,
    part="Report",
    question="What goes in the report?",
    topics=("report", "export", "HTML", "reproducible analysis"),
    controls=controls,
    run=run,
    show=show,
    mathematics="The report gathers the other parts of this lab, for the data and family chosen here. "
    "It is one HTML file that needs no network, and its code gives the same numbers again. "
    f"Above {MOST_RESAMPLED:,} rows it leaves out the bootstrap, which is slow and adds little there.",
    things_to_try=("Download the report, run its code beside your file, and compare the numbers.",),
    seconds=seconds,
)
