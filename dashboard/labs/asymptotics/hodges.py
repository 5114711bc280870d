"""Hodges' estimator, which beats the MLE at one point and pays for it nearby."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.asymptotics_curves import draw_curves, points
from dashboard.charts.palette import ESTIMATE, RIVALS, TRUTH
from dashboard.labs.asymptotics._studies import pick_reps, pick_size
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.generators import Source
from stats_core.studies.limits import hodges, hodges_risk


class Result(NamedTuple):
    risk: pl.DataFrame
    at_theta: float


def controls(key: Keys) -> Settings:
    n = pick_size(key, (5, 10, 20, 50, 100, 200, 500, 1000, 10_000), 100, "hodges-n", "Sample size n")
    theta = st.slider("True mean θ", -1.5, 1.5, 0.3, 0.01, **key("theta"))
    return {"n": n, "theta": theta, "reps": pick_reps(key, 2000)}


def run(n: int, theta: float, reps: int, rng: Source) -> Result:
    return Result(hodges(n=n, reps=reps, rng=rng), float(hodges_risk(theta, n)))


def show(result: Result, theta: float) -> None:
    risk = result.risk
    best = risk.filter(theta=0)["exact"][0]
    worst = max(*risk["exact"], result.at_theta)
    finding(
        f"At θ = 0, Hodges' estimator has n × MSE **{number(best, 2)}**, against the MLE's 1. "
        f"At θ = {number(theta)} it has **{number(result.at_theta, 3)}**, and at worst {number(worst, 3)}."
    )
    draw_curves(
        points(risk[[0, -1]], "theta", pl.lit(1), "the MLE", "dashed"),
        points(risk, "theta", "exact", "Hodges, exact"),
        points(risk, "theta", "simulated", "simulated", "dots", "mcse"),
        points(pl.DataFrame({"x": theta, "y": [0.0, result.at_theta]}), "x", "y", "your θ"),
        colours={"Hodges, exact": TRUTH, "simulated": ESTIMATE, "your θ": RIVALS[2]},
        x_title="True mean θ",
        y_title="n × mean squared error",
    )


LAB = Lab(
    position=66,
    title="Limit law",
    part="Hodges",
    question="Can anything beat the MLE in the limit?",
    topics=("Hodges' estimator", "super-efficiency", "optimality", "regular estimator", "thresholding"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
For draws from $N(\theta, 1)$, Hodges' estimator is $\bar X$, unless $|\bar X| < n^{-1/4}$, when it is 0.

At any fixed $\theta \ne 0$ it comes to agree with $\bar X$, so $n \times \text{MSE} \to 1$. At $\theta = 0$
it comes to be exactly right, so $n \times \text{MSE} \to 0$. It is **super-efficient**: below the information
bound at one point, and in the limit no worse at any other.

So it is **a common slip** that no asymptotically unbiased estimator beats the MLE. That holds among *regular*
estimators, whose limit law survives a shift of $\theta$ by order $1/\sqrt n$. The price is in the peaks,
which move towards 0 and grow like $\sqrt n$.
""",
    things_to_try=(
        "Watch θ = 0.3 as n rises. It gets worse before it gets better: when is it worst?",
        "Dropping an effect that is 'not significant' is the same idea. What does this chart say of it?",
    ),
    presets={"Small n": {"hodges-n": "10"}, "Large n": {"hodges-n": "10,000"}},
)
