"""Estimating how many crimes occur from the numbers that are reported."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.draw import draw, row
from dashboard.charts.trials import trials_estimates
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core.estimation import TrialsStudy, chance_of_no_estimate, study_trials
from stats_core.families import Binomial
from stats_core.generators import Source


class Result(NamedTuple):
    estimates: pl.DataFrame
    study: TrialsStudy
    exact: float


def controls(key: Keys) -> Settings:
    return {
        "k": st.slider("Crimes a week, k", 2, 100, 20, **key("k")),
        "p": st.slider("Chance that one is reported, p", 0.02, 0.98, 0.2, 0.01, **key("p")),
        "n": st.slider("Weeks of reports, n", 2, 52, 10, **key("n")),
    }


def run(k: int, p: float, n: int, rng: Source) -> Result:
    study = study_trials(Binomial(k, p), n=n, reps=10_000, rng=rng)
    return Result(study.estimates, study, chance_of_no_estimate(Binomial(k, p), n))


def show(result: Result, k: int) -> None:
    study = result.study
    finding(
        f"Moments give **no estimate in {study.failed:%}** of 10,000 towns (exactly {result.exact:.2%}), an "
        f"impossible one in {study.impossible:%}, and one within a quarter of the true {k} in "
        f"**{study.within_a_quarter:%}**."
    )
    draw(
        trials_estimates,
        alt_text=f"Histogram of the moments estimates of k on a log axis, about the true {k}.",
        bars=result.estimates,
        truth=row(k=k),
    )


LAB = Lab(
    position=62,
    title="Moments",
    part="Unreported crime",
    question="Can reports reveal unreported crime?",
    topics=("binomial", "unknown number of trials", "unreported crime", "method of moments"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
A town has $k$ crimes each week, and each is reported with chance $p$. The $n$ weekly counts of reports are
binomial, and moments give $\tilde k = \bar x^2/(\bar x - S^2)$.

There is no estimate when $S^2 \ge \bar x$, and then the likelihood has no finite peak either. The exact
chance of that comes from the joint law of $\sum X_i$ and $\sum X_i^2$.

All that reveals $p$ is that the variance falls short of the mean, by the share $p$. The sample's $S^2/\bar x$
has an error near $\sqrt{2/n}$, so it takes some $2/p^2$ weeks to notice the shortfall at all. Real crime also
varies from week to week, which raises the variance and hides it further.
""",
    things_to_try=(
        "Raise the chance of a report to 0.9. Why does the method now work?",
        "At p = 0.1, does a whole year of reports help?",
        "With few weeks, are the estimates mostly too high or too low?",
    ),
    presets={
        "One failure in four": {"k": 10, "p": 0.1, "n": 20},
        "Most crimes are reported": {"k": 20, "p": 0.8, "n": 20},
        "A year of rare reports": {"k": 100, "p": 0.05, "n": 52},
    },
)
