"""The coverage of a credible interval, beside a confidence interval's."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.bayes import coverage_by_truth
from dashboard.charts.draw import draw, row
from dashboard.labs.likelihood._bayes import PRESETS, pick_model
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import parameter_words
from dashboard.shell.text import finding, number
from stats_core import Simulated
from stats_core.estimation import CONJUGATES, credibility
from stats_core.families import Family
from stats_core.generators import Source


class Result(NamedTuple):
    coverage: pl.DataFrame
    over_the_prior: Simulated


def controls(key: Keys) -> Settings:
    model = pick_model(key)
    with model.pop("slot").container(horizontal=True):
        n = st.slider("Sample size n", 1, 200, 10, **key("n"))
        reps = st.select_slider("Samples per point", [200, 1000, 5000, 20_000], 1000, **key("reps"))
    return model | {"n": n, "reps": reps}


def run(
    family: type[Family], prior: Family, known: dict[str, float], n: int, reps: int, level: float, rng: Source
) -> Result:
    found = credibility(family, prior, n=n, reps=reps, known=known, level=level, rng=rng)
    return Result(found.by_truth, found.credible)


def show(result: Result, family: type[Family], level: float, reps: int) -> None:
    parameter, credible = CONJUGATES[family].parameter, result.coverage.filter(method="credible")
    name = family.parameters[parameter].symbol
    _, truth, least, mcse = credible.sort("coverage", maintain_order=True).row(0)
    worst = f"{Simulated(least, mcse):%}" if least else f"none of {reps:,}"
    finding(
        f"When {name} is drawn from the prior, the credible interval covers it in "
        f"**{result.over_the_prior:%}** of samples (exactly {level:.0%}). "
        f"For a fixed {name} it makes no promise: at {number(truth, 3)} it covers in **{worst}**."
    )
    draw(
        coverage_by_truth,
        alt_text=f"Coverage of the credible and the confidence interval against the true {name}.",
        covered=result.coverage,
        promise=row(level=level),
        x_title=f"True {parameter_words(family, parameter)}",
    )


LAB = Lab(
    position=71,
    title="Bayes",
    part="Coverage",
    question="Is a credible interval a confidence interval?",
    topics=("Bayesian estimation", "credible interval", "confidence interval", "coverage", "prior"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
A 95% confidence interval $C(X)$ promises $P(\theta \in C(X) \mid \theta) \ge 0.95$ **for every** $\theta$.

A 95% credible interval $B(X)$ has $P(\theta \in B(X) \mid X) = 0.95$ **for every sample**. Averaging over the
samples, and then swapping the order,

$$\int P(\theta \in B(X) \mid \theta)\,\pi(\theta)\,d\theta = 0.95.$$

So its coverage is right on average over the prior $\pi$: more than 95% where the prior expects the truth, and
less where it does not. The confidence interval drawn here is the exact one, which over-covers for counts. For
the gamma rate it is the likelihood interval.
""",
    things_to_try=(
        "Load the confident prior. For which true values does the credible interval fail?",
        "Raise n. Does the credible interval come to keep the other promise too?",
        "For the normal mean, raise the prior's sd to 5. Can you tell the two intervals apart?",
    ),
    presets=PRESETS,
    seconds=lambda family, n, reps: 25 * reps * (1.5e-8 * n + (3e-7 if family.discrete else 1e-6)),
)
