"""A family fitted to the visitor's data, with its intervals and the likelihood behind them."""

from functools import partial
from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.fitted import draw_fitted
from dashboard.charts.likelihood_curve import draw_likelihood_curve
from dashboard.labs.likelihood._fit import TITLE, case, pick_model, refit_seconds
from dashboard.labs.likelihood._fit_tables import estimate_rows, observed, remarks
from dashboard.shell.lab import Keys, Lab
from dashboard.shell.text import finding, plain, switch, table
from dashboard.shell.trust import trust_button
from stats_core.arrays import Bools, Floats, Ints
from stats_core.data import Example
from stats_core.families import Family, Gamma, NegativeBinomial, Pareto, Poisson, StudentT, Weibull

METHODS = {"profile": "profile interval", "wald": "Wald interval"}


class Result(NamedTuple):
    fit: sc.Fit
    intervals: pl.DataFrame
    likelihood: pl.DataFrame
    histogram: pl.DataFrame
    density: pl.DataFrame
    beyond: int


def run(
    family: type[Family],
    values: Floats,
    censored: Bools | None,
    counts: Ints | None,
    rows: Ints | None,
    known: dict[str, float],
    level: float,
) -> Result:
    fit = sc.fit(family, values, censored=censored, counts=counts, known=known, rows=rows)
    methods = [method for method in (sc.profile, sc.wald) if not sc.objection(method, family, known)]
    intervals = pl.concat(fit.interval(method, level) for method in methods)
    curves = (sc.profile_curve(fit, name, level).with_columns(parameter=pl.lit(name)) for name in fit.se)
    seen = sc.diagnostics([fit])
    return Result(fit, intervals, pl.concat(curves), seen.histogram, seen.densities, seen.beyond)


def show(result: Result, label: str, level: float, example: Example | None, key: Keys) -> None:
    fit = result.fit
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        unusual = "" if fit.case is sc.Case.ORDINARY else f": **{fit.case.meaning}**"
        finding(f"**{fit.family.title}** fitted to {observed(fit)}{unusual or f', with AIC {fit.aic:,.2f}'}.")
        trust_button(fit, level)
    table(estimate_rows(result.intervals, METHODS))
    if fit.notes:
        st.info(" ".join(fit.notes))
    left, right = st.columns(2)
    with left:
        draw_fitted(result.histogram, result.density, fit.family, label, height=350)
    with right.container(gap="xsmall"):
        chart = st.container()
        name = switch("Parameter", list(fit.se), key)
    with chart:
        curve, intervals = (frame.filter(parameter=name) for frame in (result.likelihood, result.intervals))
        draw_likelihood_curve(curve, intervals, x_title=name.capitalize(), height=350)
    asides = remarks(result.intervals.filter(method="wald"), METHODS)
    asides += [f"{result.beyond:,} remote values lie outside the histogram."] * bool(result.beyond)
    asides += ["The bars allow for the censoring."] * bool(fit.n_censored)
    asides += [plain(f"{example.lesson} Data: {example.citation}.")] if example else []
    st.caption(" ".join(asides))


LAB = Lab(
    position=20,
    title=TITLE,
    part="Fit",
    question="Which parameters fit your data?",
    topics=(
        "fit",
        "upload",
        "maximum likelihood",
        "standard error",
        "profile likelihood",
        "Wald",
        "censoring",
    ),
    controls=partial(pick_model, fold_level=False),
    run=run,
    show=show,
    mathematics=r"""
The estimate $\hat\theta$ maximises $\ell(\theta) = \sum \log f(x_i) + \sum \log P(X > c_j)$, over the values
$x_i$ and the times $c_j$ at which censored units were still running. Standard errors come from the observed
information $J = -\ell''(\hat\theta)$.

The **Wald** interval $\hat\theta \pm z \times \text{se}$ trusts the parabola $-J(\theta - \hat\theta)^2/2$.
The **profile** interval follows the log-likelihood itself, with the other parameters at their best, until it
has fallen by $z^2/2$ (1.92 for 95%). Where the curves part, prefer the profile interval.
""",
    things_to_try=(
        "Fit a gamma to the air-conditioning data. Could its shape be 1, which is the exponential?",
        "Find a Wald interval that holds impossible values.",
        "Fit a normal and then Student's t to Newcomb's times. What do two outliers do to each?",
    ),
    presets={
        "Twelve failures": case("Air conditioning", Gamma),
        "Censored times": case("Remission times", Weibull),
        "A frequency table": case("Horse kicks", Poisson),
        "Outliers": case("Newcomb's light times", StudentT),
        "No finite maximum": case("Horse kicks", NegativeBinomial),
        "An endpoint": case("Air conditioning", Pareto),
    },
    seconds=lambda family, values, censored: refit_seconds(family, values, censored, 15),
)
