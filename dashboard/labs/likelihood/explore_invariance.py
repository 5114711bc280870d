"""The MLE and the interval of a function of the parameters."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.explore.invariance import draw_invariance
from dashboard.labs.likelihood._explore import (
    TITLE,
    estimate_text,
    example,
    fit_of,
    held_text,
    interval_text,
    level_control,
    pick_model,
    seconds_for,
    show_notes,
    typed,
)
from dashboard.shell.formulas import formula_input
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import parameter_title, parameter_words
from dashboard.shell.text import finding, number, plain
from stats_core.arrays import Floats, Numbers
from stats_core.families import Binomial, Family, Normal
from stats_core.formula import Formula
from stats_core.generators import Source
from stats_core.inference.wording import figures_for
from stats_core.likelihood import Path, at_most_two, delta_method_interval, induced_curve

CHANCE, FORMULA = "A probability", "A formula"
FEATURES = {"The mean": "expectation", "The median": "median", "The variance": "variance"}


class Result(NamedTuple):
    curve: pl.DataFrame
    induced: pl.DataFrame
    interval: pl.DataFrame
    derived: pl.DataFrame
    delta: tuple[float, float] | None
    fit: sc.Fit


def pick_function(key: Keys, model: Settings) -> Settings:
    family, parameter = model["family"], model["parameter"]
    chosen = st.selectbox("Function of the parameters", [CHANCE, *FEATURES, FORMULA], **key("function"))
    target: str | float | Formula | None = FEATURES.get(chosen)
    if chosen == CHANCE:
        usual = "0" if family.discrete else "Near the lower quartile"
        target = st.number_input("c in P(X ≤ c)", value=None, format="%.10g", placeholder=usual, **key("c"))
    elif chosen == FORMULA:
        names, linked = tuple(family.parameters), key(f"{family.__name__.lower()}-formula")
        target = formula_input(
            "Formula", f"{parameter}^2", names, linked, about=f"Use {' and '.join(names)}."
        )
    return {"target": target}


def function_of(target: str | float | Formula | None, fit: sc.Fit) -> tuple[str, Callable[[Family], Numbers]]:
    if isinstance(target, Formula):
        return target.text, lambda law: target(**law.values)
    if isinstance(target, str):
        return target.replace("expectation", "mean"), lambda law: getattr(law, target)
    if target is None:
        low, c, high = fit.estimate.quantile([0.2, 0.25, 0.3])
        target = 0.0 if fit.family.discrete else round(c, -int(np.floor(np.log10(high - low))))
    sign = "=" if fit.family.discrete and target == 0 else "≤"
    return f"P(X {sign} {target:z.10g})".replace("-", "−"), lambda law: law.cdf(target)


def run(
    family: type[Family],
    known: dict[str, float],
    data: Family | Floats,
    counts: Floats | None,
    n: int,
    parameter: str,
    target: str | float | Formula | None,
    level: float,
    rng: Source,
) -> Result:
    whole = fit_of(family, known, data, counts, n, rng)
    fit = at_most_two(whole)
    name, h = function_of(target, fit)
    shown = fit if parameter in fit.se else whole
    return Result(
        Path.along(shown, parameter).curve(),
        induced_curve(fit, h),
        shown.interval(sc.profile, level).filter(parameter=parameter),
        fit.derived(h, level, name=name),
        delta_method_interval(fit, h, level),
        fit,
    )


def show(result: Result, known: dict[str, float], parameter: str, level: float) -> None:
    fit, (name, estimate, low, high) = (
        result.fit,
        result.derived.select("quantity", "estimate", "low", "high").row(0),
    )
    mles = " and ".join(
        f"{parameter_words(fit.family, free)} = {estimate_text(fit, free)}" for free in fit.se
    )
    digits = figures_for(estimate, low, high, 3)
    delta = "The delta method gives none here."
    if result.delta:
        delta = (
            f"The delta method gives ({number(result.delta[0], digits)}, {number(result.delta[1], digits)})."
        )
    finding(
        f"The MLE has {mles}, so by invariance it has **{plain(name)} = "
        f"{number(estimate, digits)}**. Its {level:.0%} profile interval is "
        f"**{interval_text(result.derived)}**. {delta}"
    )
    draw_invariance(
        (result.curve, result.induced),
        (result.interval, result.derived),
        titles=(parameter_title(fit.family, parameter), name),
        top=fit.loglik,
        delta=result.delta,
    )
    show_notes(fit, held_text(fit, known))


LAB = Lab(
    position=15,
    title=TITLE,
    part="Invariance",
    question="What is the MLE of something else?",
    topics=("invariance", "reparametrisation", "delta method", "function of a parameter", "plug-in"),
    controls=lambda key: pick_model(key, pick_function, level_control),
    run=run,
    show=show,
    mathematics=r"""
Give each value of $\psi = h(\theta)$ the greatest likelihood among the $\theta$ that lead to it. The heights
are the old ones, so the peak is at $\hat\psi = h(\hat\theta)$, and the profile interval for $\psi$ is the
range of $h$ above the same cut.

The **delta method** takes $h(\hat\theta) \pm z\,|h'(\hat\theta)|/\sqrt{J}$. It is always symmetric, so it
depends on the scale chosen, and can contain impossible values.

Unbiasedness does not carry over. For Poisson counts $\bar x$ is unbiased for $\lambda$, but $e^{-\bar x}$,
the MLE of $P(X = 0)$, is too large on average. The unbiased estimate is $(1 - 1/n)^{n\bar x}$.
""",
    things_to_try=(
        "For the horse kicks, apply exp(−λ) to the ends of the rate's interval. Which end becomes which?",
        "Move c far into a tail. When does the delta method give a negative probability?",
        "Type a formula that is not one-to-one, such as the square of a mean near 0.",
    ),
    presets={
        "Horse kicks: a year with none": example("Horse kicks") | {"function": CHANCE},
        "The odds from 9 in 10": typed("9", Binomial, trials=10)
        | {"function": FORMULA, "binomial-formula": "p/(1-p)"},
        "A normal variance": typed("2 4 4 4 5 5 7 9", Normal, parameter="sd") | {"function": "The variance"},
    },
    seconds=seconds_for(1600),
)
