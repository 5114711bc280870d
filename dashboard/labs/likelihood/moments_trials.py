"""Estimating a binomial's number of trials from a few counts."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts import trials as charts
from dashboard.charts.draw import draw
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.picker import pick_data
from dashboard.shell.text import finding, number
from stats_core.arrays import Floats
from stats_core.estimation import Trials, trials_sensitivity, unknown_trials, with_largest_moved


class Result(NamedTuple):
    likelihood: pl.DataFrame
    sensitivity: pl.DataFrame
    fit: Trials


def controls(key: Keys) -> Settings:
    data = pick_data(key, default="Impala", examples=["Impala", "Waterbuck", "Horse kicks", "Saxon families"])
    if len(values := data["values"].value) <= 12:
        st.caption(f"The counts: {', '.join(number(value, 6) for value in values)}")
    return data | {"change": st.slider("Add to the largest count", -3, 5, 0, **key("change"))}


def run(values: Floats, change: int) -> Result:
    sensitivity, fit = trials_sensitivity(values), unknown_trials(with_largest_moved(values, change))
    return Result(fit.curve, sensitivity, fit)


def show(result: Result, values: Floats, change: int) -> None:
    fit = result.fit
    interval = f"{fit.low:,} to {fit.high:,}" if fit.high else f"{fit.low:,} upwards, with no limit"
    if fit.moments is None:
        finding(
            f"The variance, {number(fit.variance)}, is not below the mean, {number(fit.mean)}, so "
            f"**neither method has an estimate** of k. The 95% likelihood interval runs from {interval}."
        )
    else:
        impossible = f", although a count of {fit.largest:,} was seen," * (fit.moments < fit.largest)
        finding(
            f"Moments give **k = {number(fit.moments)}**{impossible} and likelihood gives "
            f"**k = {fit.mle:,}**. The 95% likelihood interval runs from {interval}."
        )
    left, right = st.columns(2)
    with left:
        draw(
            charts.trials_sensitivity,
            alt_text="Both estimates of the number of trials, as the largest count changes.",
            estimates=result.sensitivity,
            now=result.sensitivity.filter(largest=values.max() + change),
        )
    with right:
        draw(
            charts.trials_profile,
            alt_text="The profile log-likelihood of the number of trials.",
            curve=result.likelihood,
            best=result.likelihood.filter(trials=fit.mle or 0),
        )


LAB = Lab(
    position=61,
    title="Moments",
    part="Unknown trials",
    question="How many were there to be counted?",
    topics=("binomial", "unknown number of trials", "impala", "instability", "method of moments"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Each of $k$ herds is seen with chance $p$, so a count has $P(X = i) = \binom{k}{i}p^i(1-p)^{k-i}$, with mean
$kp$ and variance $kp(1-p)$. Matching these to $\bar x$ and $S^2$ (divisor $n$) gives

$$\tilde k = \frac{\bar x^2}{\bar x - S^2}, \qquad \tilde p = \bar x/\tilde k.$$

The denominator is a small difference of two noisy numbers. **A common slip** is to use the formula unchecked:
it may be fractional, below a count that was seen, or negative.

Likelihood is no cure. As $k$ grows with $kp$ fixed, the binomial becomes a Poisson law, so the likelihood
levels off. It has a finite peak exactly when $S^2 < \bar x$. The fault lies in the data, which pin down $kp$
and say little about $k$.
""",
    things_to_try=(
        "Add 1 to the largest impala count, then 2, then 3. Could one miscounted herd matter so much?",
        "Paste 16 18 22 25 27, and add 1 to the largest.",
        "Paste nine 4s and a 7. What is wrong with the moments estimate?",
        "The Saxon families had 12 children each. Why do 6,115 counts not recover that?",
    ),
    presets={
        "Impala": {"data": "Impala", "change": 0},
        "One more impala herd": {"data": "Impala", "change": 1},
        "No estimate at all": {"data": "Waterbuck", "change": 4},
    },
    seconds=lambda values: 2e-7 * len(values),
)
