"""Bias and variance, as shots at four targets."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.asymptotics_estimators import draw_risks, draw_target
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core import Simulated
from stats_core.generators import Source
from stats_core.studies.rivals import four_targets


class Result(NamedTuple):
    scores: pl.DataFrame
    shots: pl.DataFrame


def controls(key: Keys) -> Settings:
    return {
        "bias": st.slider("Bias", 0.1, 3.0, 1.2, 0.1, **key("bias")),
        "tight": st.slider("Tight spread", 0.1, 1.0, 0.5, 0.1, **key("tight")),
        "loose": st.slider("Loose spread", 1.0, 3.0, 1.6, 0.1, **key("loose")),
        "shots": st.slider("Shots", 10, 500, 100, 10, **key("shots")),
    }


def run(bias: float, tight: float, loose: float, shots: int, rng: Source) -> Result:
    hits, scores = four_targets(bias, tight, loose, shots=shots, rng=rng)
    return Result(scores, hits)


def show(result: Result, bias: float, loose: float) -> None:
    _, unbiased, biased, _ = result.scores["mse_exact"].round(9)
    verb = "beats" if biased < unbiased else "loses to" if biased > unbiased else "ties with"
    finding(
        f"Biased but tight **{verb}** unbiased but loose: its mean squared error is **{number(biased)}**, "
        f"against **{number(unbiased)}**."
    )
    for column, shots in zip(st.columns(4), result.shots.partition_by("target"), strict=True):
        with column:
            draw_target(shots, bias + 1.8 * loose, shots["target"][0])
    labels = [str(Simulated(*score)) for score in result.scores.select("mse", "mcse").rows()]
    bars = result.scores.select("variance", "squared_bias", name="target", exact="mse_exact")
    draw_risks(bars.with_columns(label="simulated " + pl.Series(labels)), height=205)


LAB = Lab(
    position=50,
    title="Estimators",
    part="Four targets",
    question="Is unbiased always better?",
    topics=("bias", "variance", "mean squared error", "MSE", "accuracy", "precision"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
The cross is the true value $\theta$, and each shot is the estimate $T$ from one sample. The bias is
$E[T] - \theta$, and the variance is the mean squared distance of the shots from their own centre. The cross
term has mean 0, so

$$\text{MSE} = E|T - \theta|^2 = \operatorname{Var} T + |\text{bias}|^2.$$

In practice you see one shot, and no cross.
""",
    things_to_try=(
        "Find the bias at which the two middle targets tie. Check it by Pythagoras.",
        "Would averaging many shots help more on the second target, or on the third?",
    ),
    presets={
        "A little bias pays": {"bias": 0.6, "tight": 0.4, "loose": 2.0},
        "Precisely wrong": {"bias": 2.5, "tight": 0.2, "loose": 1.2},
        "A tie": {"bias": 1.2, "tight": 0.5, "loose": 1.3},
    },
)
