"""Rival estimators as n grows: fading bias, and efficiency against the Cramér-Rao bound."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.asymptotics_curves import draw_curves, points
from dashboard.charts.palette import RIVALS, TRUTH
from dashboard.labs.asymptotics._rivals import case, pick_rivals, pick_target
from dashboard.labs.asymptotics._studies import exactly, failures, in_words, pick_size
from dashboard.shell.costs import estimating_seconds
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import pick_law
from dashboard.shell.text import finding, number
from stats_core import Simulated, StatsError
from stats_core.families import Exponential, Family, Gamma, Laplace, Normal, Uniform
from stats_core.generators import Source
from stats_core.parallel import Progress
from stats_core.studies.rivals import compare_estimators, rivals_for
from stats_core.tallies import checkpoints


class Result(NamedTuple):
    risks: pl.DataFrame


def controls(key: Keys) -> Settings:
    law = pick_law(key, Normal)
    target, n = pick_target(key, law), pick_size(key, (20, 50, 100, 200, 500, 1000), 100, "largest")
    view = st.radio("Show", ["n × MSE", "Bias"], horizontal=True, label_visibility="collapsed", **key("view"))
    return {"law": law, "target": target, "n": n, "view": view} | pick_rivals(key, law, target, 1000)


def run(
    law: Family,
    target: str,
    names: list[str],
    n: int,
    reps: int,
    known: tuple[str, ...],
    guess: float,
    rng: Source,
    progress: Progress | None = None,
) -> Result:
    sizes = checkpoints(n, 4, first=5).tolist()
    found = compare_estimators(
        law, target, names, n=sizes, reps=reps, known=known, guess=guess, rng=rng, progress=progress
    )
    return Result(found.risks)


def show(result: Result, law: Family, target: str, n: int, view: str) -> None:
    risks, name = result.risks, pl.col("estimator")
    measure, times = ("bias", pl.lit(1)) if view == "Bias" else ("mse", pl.col("n"))
    scaled = risks.select(
        "n",
        name,
        value=times * pl.col(measure),
        mcse=times * pl.col(f"{measure}_mcse"),
        exact=times * pl.col(f"{measure}_exact"),
        guide=0 if view == "Bias" else times * pl.col("bound"),
    ).filter(pl.col("mcse").is_finite())
    if scaled.filter(n=n).is_empty():
        raise StatsError("No estimator gave finite estimates. Take a larger n, or another generator.")
    last = scaled.filter(n=n).row(0, named=True)
    exact = exactly(last["exact"] and round(last["exact"], 12))
    bound = f" The Cramér–Rao bound is {number(last['guide'])}." if last["guide"] else ""
    finding(
        f"For the {in_words(target)} at n = {n:,}, {_named(last['estimator'])} has "
        f"{view.replace('B', 'b')} **{Simulated(last['value'], last['mcse'])}**{exact}.{bound}".replace(
            "-", "−"
        )
    )
    guide, known = "no bias" if view == "Bias" else "Cramér–Rao", pl.col("exact").is_finite().fill_null(False)
    lined = known.all().over(name)
    draw_curves(
        points(scaled.unique("n"), "n", "guide", guide, "dashed").sort("x"),
        points(scaled.filter(lined), "n", "exact", name),
        points(scaled.filter(lined), "n", "value", name, "dots", "mcse"),
        points(scaled.filter(~lined), "n", "value", name, "joined", "mcse"),
        colours=dict(zip(rivals_for(type(law), target), RIVALS, strict=False)) | {guide: TRUTH},
        x_title="Sample size n",
        y_title=view,
        log="x" if view == "Bias" else "xy",
    )
    st.caption(
        "Dots are simulated, ± 2 Monte Carlo errors. Solid lines are exact. Dotted ones only join the dots."
    )
    failures(risks["failed"])


def _named(estimator: str) -> str:
    return "the MLE" if estimator == "MLE" else f"“{estimator}”"


LAB = Lab(
    position=54,
    title="Estimators",
    part="As n grows",
    question="Does the MLE win in the long run?",
    topics=("asymptotic efficiency", "consistency", "asymptotically unbiased", "Cramér-Rao bound"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
In a regular model the MLE is consistent, and $\sqrt n(\hat\theta - \theta)$ tends to a normal law whose
variance is the Cramér–Rao bound for one observation. An estimator that levels off at $k$ times the bound
needs $k$ times the data: for a normal mean, the median has $k = \pi/2$.

**A common slip** is that for large $n$ the MLE *is* unbiased, normal and best. These are limits, and no $n$
reaches them. Its bias is $-\sigma^2/n$ for a normal variance and $\lambda/(n-1)$ for an exponential rate. The
MLE of the odds $p/(1-p)$ has an infinite mean at every $n$, since every toss may succeed.
""",
    things_to_try=(
        "For the normal mean, which line never levels off? What does that say about the midrange?",
        "Load the fading bias. What happens to it when n doubles?",
        "For the uniform, n × MSE falls without end. Why does no bound stop it?",
    ),
    presets={
        "A fading bias": case(Exponential(1), "Rate") | {"view": "Bias"},
        "Moments never catch up": case(Gamma(0.5, 1), "Shape") | {"view": "n × MSE", "largest": "500"},
        "The mean wastes half the data": case(Laplace(0, 1), "Mean") | {"view": "n × MSE", "largest": "500"},
        "No bound for the uniform": case(Uniform(0, 1), "Mean") | {"view": "n × MSE"},
    },
    seconds=lambda law, n, reps, rng: (
        estimating_seconds(law, checkpoints(n, 4, first=5), reps, rng) + (4e-8 * n + 8e-6) * reps
    ),
)
