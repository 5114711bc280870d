"""A parameter to drag: the density over the data, the log-likelihood and its tangent."""

import math
from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.explore.curve import draw_explorer
from dashboard.labs.likelihood._explore import (
    TITLE,
    estimate_text,
    example,
    fit_of,
    mle,
    others_text,
    outside_text,
    pick_model,
    seconds_for,
    show_notes,
    simulated,
    typed,
)
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import parameter_title, parameter_words
from dashboard.shell.text import finding, number
from stats_core.arrays import Floats
from stats_core.families import Binomial, Family, Laplace, NegativeBinomial
from stats_core.generators import Source
from stats_core.likelihood import Overlay, Path, overlay, round_grid, span_of


class Result(NamedTuple):
    curve: pl.DataFrame
    densities: pl.DataFrame
    picture: Overlay
    fit: sc.Fit


def view(key: Keys, model: Settings) -> Settings:
    return {
        "logarithm": st.toggle("Logarithm of the likelihood", True, **key("log")),
        "refit": st.toggle("Refit the other parameters", **key("refit")),
        "reach": st.slider("Standard errors in view", 2, 8, 4, **key("reach")),
    }


def run(
    family: type[Family],
    known: dict[str, float],
    data: Family | Floats,
    counts: Floats | None,
    n: int,
    parameter: str,
    refit: bool,
    reach: int,
    rng: Source,
) -> Result:
    fit = fit_of(family, known, data, counts, n, rng)
    values = round_grid(*span_of(fit, parameter, reach), family, parameter)
    path = Path.along(fit, parameter, values, refit=refit)
    picture = overlay(fit.fits.sample, fit.estimate, path.laws)
    return Result(path.curve(), picture.densities, picture, fit)


def show(
    result: Result, parameter: str, label: str, truth: dict[str, float], logarithm: bool, refit: bool
) -> None:
    fit, family = result.fit, result.fit.family
    true = f" The truth is {number(truth[parameter])}." if truth else ""
    heights = "chance" if family.discrete else "density"
    best = f"**{parameter_words(family, parameter)} = {estimate_text(fit, parameter)}**"
    flat = fit.maxima if fit.fits.free[parameter] in fit.fits.likelihood.corners else None
    peak = f"It is greatest at {best}, the MLE."
    if math.isinf(mle(fit, parameter)):
        peak = f"It rises all the way to {best}, so there is no finite MLE."
    elif flat:
        peak = f"It is greatest all along a plateau, whose midpoint is {best}."
    finding(f"The likelihood multiplies the {family.title} {heights} at every observation. {peak}{true}")
    draw_explorer(
        result.curve,
        result.picture,
        symbol=family.parameters[parameter].symbol,
        title=parameter_title(family, parameter),
        label=label,
        top=fit.loglik,
        maxima=flat or (mle(fit, parameter),),
        truth=truth.get(parameter),
        logarithm=logarithm,
    )
    show_notes(fit, others_text(fit, parameter, refitted=refit), outside_text(result.picture.outside))


LAB = Lab(
    position=10,
    title=TITLE,
    part="Curve",
    question="Which value makes the data most likely?",
    topics=("likelihood", "log-likelihood", "maximum likelihood", "MLE", "score", "tangent", "profile"),
    controls=lambda key: pick_model(key, more=view),
    run=run,
    show=show,
    mathematics=r"""
For independent observations the **likelihood** is $L(\theta) = \prod_i f(x_i; \theta)$, read as a function of
$\theta$ with the data fixed. Here $f$ is a chance for counts and a density for measurements. $L$ is not a
density for $\theta$, and only ratios of it mean anything. Its logarithm
$\ell(\theta) = \sum_i \log f(x_i; \theta)$ peaks at the same place, the **maximum likelihood estimate**
$\hat\theta$. The slope $\ell'(\theta)$ is the **score**, which is 0 at a smooth maximum inside the parameter
space, but need not be on a boundary.

| Model | $\ell$, up to a constant | MLE |
|---|---|---|
| $x$ successes in $k$ trials | $x \log p + (k - x) \log(1 - p)$ | $x/k$, which may be 0 or 1 |
| Poisson | $n \bar x \log \lambda - n \lambda$ | $\bar x$, on the boundary if every count is 0 |
| Exponential | $n \log \lambda - n \lambda \bar x$ | $1/\bar x$ |
| Normal | $-n \log \sigma - \sum (x_i - \mu)^2 / 2\sigma^2$ | $\bar x$, and the sd with divisor $n$ |

The chart keeps every constant, so that its heights can be compared between models.
""",
    things_to_try=(
        "Drag until the tangent is level. Where does the density then sit?",
        "Take four times the observations. By how much does the peak narrow?",
        "Under the true values, switch the logarithm off. Does the peak move?",
        "Follow the normal's sd. Why does the likelihood fall faster on one side?",
        "Load ten successes in ten trials. Is the tangent level at the maximum?",
    ),
    presets={
        "Horse kicks": example("Horse kicks"),
        "Air conditioning: a skewed curve": example("Air conditioning"),
        "9 successes in 10 trials": typed("9", Binomial, trials=10),
        "10 in 10: a boundary": typed("10", Binomial, trials=10),
        "Laplace: corners and a plateau": simulated(Laplace(0, 1), 6, parameter="location"),
        "No finite maximum": typed("3 4 4 5 3 4 5 4 2 6", NegativeBinomial, parameter="size"),
    },
    seconds=seconds_for(150),
)
