"""A quantile, a tail probability and the mean of the fitted law, with profile intervals."""

from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.draw import draw, row
from dashboard.charts.fitted import predictions
from dashboard.labs.likelihood._fit import TITLE, case, pick_questions, predicting_seconds
from dashboard.labs.likelihood._fit_tables import prediction_rows, written
from dashboard.shell.lab import Lab
from dashboard.shell.text import finding, number, table
from stats_core.arrays import Bools, Floats, Ints
from stats_core.families import Family, Poisson, Weibull


class Result(NamedTuple):
    predictions: pl.DataFrame
    empirical: pl.DataFrame
    fitted: pl.DataFrame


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
) -> Result:
    fit = sc.fit(family, values, censored=censored, counts=counts, known=known, rows=rows)
    answers = [fit.quantile(share, level), fit.probability(below=below, level=level), fit.mean(level)]
    seen = sc.diagnostics([fit], level)
    return Result(pl.concat(answers), seen.empirical, seen.cdfs)


def show(result: Result, family: type[Family], label: str, share: float, below: float) -> None:
    quantile, probability, _ = result.predictions.iter_rows(named=True)
    (time, times), (chance, chances) = written(quantile), written(probability, percent=True)
    finding(
        f"If the {family.title} law holds, {share:.0%} lie at or below **{time}** ({times}), "
        f"and **{chance}** lie at or below {number(below, 6)} ({chances})."
    )
    answers = [
        row(x=quantile["low"], x2=quantile["high"], y=share, y2=share),
        row(x=below, x2=below, y=probability["low"], y2=probability["high"]),
    ]
    draw(
        predictions,
        alt_text="The fitted and observed distribution functions, with the two intervals drawn on them.",
        empirical=result.empirical,
        laws=result.fitted,
        answers=pl.concat(answers, how="vertical_relaxed").filter(pl.all_horizontal(pl.all().is_finite())),
        families=(family.title,),
        label=label,
        discrete=family.discrete,
        height=340,
    )
    table(prediction_rows(result.predictions))
    st.caption("Grey: the data's own distribution function, by Kaplan–Meier where there is censoring.")


LAB = Lab(
    position=21,
    title=TITLE,
    part="Predict",
    question="When will 10% have failed?",
    topics=("quantile", "tail probability", "mean", "reliability", "B10 life", "invariance", "Kaplan-Meier"),
    controls=pick_questions,
    run=run,
    show=show,
    mathematics=r"""
The estimate of any function $h(\theta)$, such as a quantile, is $h(\hat\theta)$. Its profile interval is the
range of $h$ over all $\theta$ whose log-likelihood is within $z^2/2$ of the maximum. It needs no
derivative of $h$, and never leaves the values that $h$ can take.

The interval allows for the error in the parameters, not for a wrong family. Far out in a tail, families that
fit equally well can disagree widely.
""",
    things_to_try=(
        "Ask for the 99% quantile under two families that fit equally well. Do they agree?",
        "For the horse kicks, ask for the share at or below 0.",
    ),
    presets={"Censored times": case("Remission times", Weibull), "Counts": case("Horse kicks", Poisson)},
    seconds=predicting_seconds,
)
