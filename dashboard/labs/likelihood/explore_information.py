"""Observed and expected information as curvature, and the Wald interval that follows."""

from typing import NamedTuple

import numpy as np
import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.explore.information import draw_information
from dashboard.labs.likelihood._explore import (
    TITLE,
    estimate_text,
    example,
    fit_of,
    interval_text,
    level_control,
    mle,
    others_text,
    pick_model,
    seconds_for,
    show_notes,
    simulated,
    typed,
)
from dashboard.shell.lab import Lab
from dashboard.shell.models import parameter_title, parameter_words
from dashboard.shell.text import finding, number
from stats_core.arrays import Floats
from stats_core.families import Binomial, Cauchy, Family, Poisson
from stats_core.generators import Source
from stats_core.inference.information import expected_information, observed
from stats_core.likelihood import Path


class Result(NamedTuple):
    curve: pl.DataFrame
    at_estimate: pl.DataFrame
    intervals: pl.DataFrame
    matrices: dict[str, Floats]
    fit: sc.Fit


def run(
    family: type[Family],
    known: dict[str, float],
    data: Family | Floats,
    counts: Floats | None,
    n: int,
    parameter: str,
    level: float,
    rng: Source,
) -> Result:
    fit = fit_of(family, known, data, counts, n, rng)
    path, estimate = Path.along(fit, parameter), mle(fit, parameter)
    curve, summit = path.information(), Path.along(fit, parameter, [min(estimate, path.values[-1])])
    methods = [m for m in (sc.wald, sc.exact, sc.profile) if not sc.objection(m, family, known)]
    intervals = pl.concat(fit.interval(method, level) for method in methods).filter(parameter=parameter)
    matrices = {}
    if len(fit.se) > 1 and None not in fit.se.values():
        matrices = {"J": observed(fit).information, "I": fit.n * expected_information(fit.estimate, known)}
    return Result(curve, summit.information(), intervals, matrices, fit)


def show(result: Result, parameter: str, level: float) -> None:
    fit, family, se = result.fit, result.fit.family, result.fit.se[parameter]
    estimate, there = mle(fit, parameter), result.at_estimate.row(0, named=True)
    wald, better = result.intervals[0], result.intervals[1]
    peak = f"{parameter_words(family, parameter)} = {estimate_text(fit, parameter)}"
    other = f"The {better['method'][0]} interval is **{interval_text(better)}**."
    cornered = fit.fits.free[parameter] in fit.fits.likelihood.corners
    if se is not None:
        sharpness = f"the curvature is **J = {number(se**-2)}**. So the standard error is 1/√J"
        if cornered:
            sharpness = f"corners leave J undefined, so **I = {number(se**-2)}** stands in. Then 1/√I"
        remark = ", which leaves the parameter space" * ("leaves" in (wald["note"][0] or ""))
        finding(
            f"At the MLE, **{peak}**, {sharpness} = {number(se, 3)}, and the {level:.0%} Wald interval is "
            f"**{interval_text(wald)}**{remark}. {other}"
        )
    elif np.isinf(estimate):
        finding(
            f"The curve rises all the way to **{peak}**, so it has no peak to measure and no Wald "
            f"interval. {other}"
        )
    else:
        finding(
            f"The MLE is on the boundary, at **{peak}**, where the slope is {number(there['score'], 3)} "
            "and not 0. No parabola fits such a peak and I is infinite, so the Wald interval shrinks "
            f"to a point and fails. {other}"
        )
    symbol = family.parameters[parameter].symbol
    draw_information(
        result.curve,
        symbol=symbol,
        title=parameter_title(family, parameter),
        top=fit.loglik,
        estimate=estimate,
    )
    why = (
        "Why J and I differ: J is the curvature that these data gave, and I is its average over all the "
        "samples that the model could give."
    )
    if se is not None and (expected := there["expected"]):
        each = f" for all {fit.n:,} observations, or {number(expected / fit.n)} per observation"
        agree = ", and the two agree there" * (abs(expected * se**2 - 1) < 1e-5)
        why += f" At the MLE, I = {number(expected)}{each * (fit.n > 1)}{agree}."
    show_notes(fit, "" if cornered else why, others_text(fit, parameter))
    if result.matrices:
        order = ", ".join(family.parameters[name].symbol for name in fit.se)
        st.expander(f"The whole sample's information matrices at the MLE, in the order {order}").latex(
            r"\qquad ".join(f"{name} = {_matrix(matrix)}" for name, matrix in result.matrices.items())
        )


def _matrix(matrix: Floats) -> str:
    scale = np.sqrt(np.abs(np.outer(matrix.diagonal(), matrix.diagonal())))
    tidy = np.where(np.abs(matrix) < 1e-6 * scale, 0, matrix)
    rows = (" & ".join(rf"\text{{{number(entry)}}}" for entry in row) for row in tidy)
    return r"\begin{pmatrix}" + r" \\ ".join(rows) + r"\end{pmatrix}"


LAB = Lab(
    position=12,
    title=TITLE,
    part="Information",
    question="How sharp is the peak?",
    topics=(
        "Fisher information",
        "observed information",
        "curvature",
        "Hessian",
        "standard error",
        "Wald interval",
    ),
    controls=lambda key: pick_model(key, level_control),
    run=run,
    show=show,
    mathematics=r"""
The **observed information** is $J(\theta) = -\ell''(\theta)$, and the **expected information** is
$I(\theta) = E\,J(\theta)$, which is also the variance of the score. Both are for the *whole sample* here.
Some books write $I$ for one observation, which is $n$ times smaller.

Near a smooth peak $\ell(\theta) \approx \ell(\hat\theta) - \tfrac12 J(\hat\theta)(\theta - \hat\theta)^2$.
Cutting that parabola at $z^2/2$ gives the **Wald interval** $\hat\theta \pm z/\sqrt{J}$, and cutting the
curve itself gives the profile interval. With several parameters $J$ is minus the Hessian, and a standard
error is the root of a diagonal entry of $J^{-1}$. That is what the profile's curvature measures.

For the Poisson, $J = n\bar x/\lambda^2$ depends on the data and $I = n/\lambda$ does not. They meet at
$\lambda = \bar x$. If every count is 0, which has chance $e^{-n\lambda}$, there is no such peak.

For the normal, the information on $\sigma$ is $2n/\hat\sigma^2$, and on $\sigma^2$ it is $n/2\hat\sigma^4$.
**A common slip** loses that denominator and gets $n^3/2$: 256 in place of 0.25 for 2, 4, 4, 4, 5, 5, 7, 9.

The Wald interval is only as good as the parabola. For 9 successes in 10 it passes 1, and at $p = 0.9$ it
covers 65% of the time. It covers 92% at $p = 0.8$ in 20 trials, and 94% at $p = 0.67$ in 100.
""",
    things_to_try=(
        "Load the horse kicks, and drag away from the MLE. Which of J and I changes faster?",
        "Go from 9 in 10 to 67 in 100. When does the parabola start to fit?",
        "Choose the Cauchy. Do J and I agree at the MLE? Can J be negative?",
        "Choose the exponential. Why are J and I the same everywhere?",
    ),
    presets={
        "Horse kicks": example("Horse kicks"),
        "Ten zeros": typed("0 0 0 0 0 0 0 0 0 0", Poisson),
        "9 successes in 10 trials": typed("9", Binomial, trials=10),
        "16 in 20": typed("16", Binomial, trials=20),
        "67 in 100": typed("67", Binomial, trials=100),
        "Cauchy: J is not I": simulated(Cauchy(0, 1), 10, "scale"),
    },
    seconds=seconds_for(200),
)
