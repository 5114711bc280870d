"""The MLE's error against n on log axes, with its fitted slope."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.asymptotics_curves import draw_curves, points
from dashboard.charts.palette import RIVALS
from dashboard.labs.asymptotics._studies import failures, in_words, listed, pick_size, pick_study
from dashboard.shell.costs import estimating_seconds
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import law_settings, pick_law
from dashboard.shell.text import finding
from stats_core import Simulated, StatsError
from stats_core.families import Exponential, Family, Normal, Pareto, Uniform
from stats_core.generators import Source
from stats_core.parallel import Progress
from stats_core.studies.limits import conditions, error_rates
from stats_core.tallies import checkpoints

RATES = {-1.0: "theory: −1, or 1/n", -0.5: "theory: −½, or 1/√n"}


class Result(NamedTuple):
    errors: pl.DataFrame
    slopes: pl.DataFrame
    conditions: pl.DataFrame


def controls(key: Keys) -> Settings:
    law = pick_law(key, Exponential)
    n = pick_size(key, (100, 200, 500, 1000, 2000, 5000, 10_000), 500, "largest")
    return {"law": law, "n": n} | pick_study(key, law, 500)


def run(
    law: Family, n: int, reps: int, known: tuple[str, ...], rng: Source, progress: Progress | None = None
) -> Result:
    errors, slopes = error_rates(law, n=n, reps=reps, known=known, rng=rng, progress=progress)
    return Result(errors, slopes, conditions(law, known))


def show(result: Result) -> None:
    fitted = [
        f"**{Simulated(slope, mcse)}** for the {in_words(name)} ({RATES[theory]})"
        for name, slope, mcse, theory in result.slopes.drop_nulls().rows()
    ]
    if not fitted:
        raise StatsError("At some n the estimates all fail or never err. Change the law, or the generator.")
    finding(f"On log axes the error has slope {listed(fitted)}.".replace("-", "−"))
    words = {name: in_words(name) for name in result.slopes["parameter"]}
    errors, name = result.errors, pl.col("parameter").replace(words)
    draw_curves(
        points(errors, "n", "limit", name, "dashed"),
        points(errors, "n", "exact", name),
        points(errors, "n", "rmse", name, "dots", "mcse"),
        colours=dict(zip(words.values(), RIVALS, strict=False)),
        x_title="Sample size n",
        y_title="Root mean squared error",
        log="xy",
    )
    breaches = " and ".join(result.conditions["breach"].drop_nulls())
    st.caption(
        "Dots are simulated, dashes are the limit, and a solid line is exact."
        + f" **Not regular**: {breaches}." * bool(breaches)
    )
    failures(errors["failed"])


LAB = Lab(
    position=62,
    title="Limit law",
    part="Rate",
    question="How fast does the MLE's error shrink?",
    topics=(
        "root n",
        "rate of convergence",
        "consistency",
        "log-log slope",
        "uniform endpoint",
        "non-regular",
    ),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
An error of $c/n^a$ is a line of slope $-a$ on log axes. The slope is fitted to the dots by least squares.

A regular model has $a = \frac12$: a tenth of the error costs 100 times the data. An endpoint has $a = 1$,
since the nearest of $n$ points is about $1/n$ away. That is no breach of the Cramér–Rao bound, whose proof
needs a fixed support, and it is not what *super-efficient* usually means: see Hodges' estimator.

Small samples bend the line, so a fitted slope can differ from its limit by more than its Monte Carlo error.
""",
    things_to_try=(
        "For the normal mean and then the uniform, read off the n that cuts the error at n = 20 by ten.",
        "Choose the gamma, whose slope comes out steeper than −½. Which dots are to blame?",
        "The fast rate has a price. Open Robustness and add one outlier.",
    ),
    presets={
        "A normal mean": law_settings(Normal(0, 1)) | {"normal-known": ["sd"], "largest": "1,000"},
        "Uniform endpoints": law_settings(Uniform(0, 1)) | {"uniform-known": [], "largest": "1,000"},
        "Both rates in one model": law_settings(Pareto(3, 1)) | {"pareto-known": [], "largest": "1,000"},
    },
    seconds=lambda law, n, reps, rng: estimating_seconds(law, checkpoints(n, 6, first=20), reps, rng),
)
