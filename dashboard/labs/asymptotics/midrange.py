"""The midrange of a uniform of width 1, and its Laplace limit."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.histogram import draw_histogram
from dashboard.labs.asymptotics._studies import pick_reps
from dashboard.shell.costs import drawing_seconds
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core import Simulated
from stats_core.families import Uniform
from stats_core.generators import Source
from stats_core.likelihood import UnitUniformFit
from stats_core.parallel import Progress
from stats_core.studies.limits import midrange_limit


class Result(NamedTuple):
    bars: pl.DataFrame
    curve: pl.DataFrame
    slip: pl.DataFrame
    variance: Simulated
    exact: float
    example: UnitUniformFit


def controls(key: Keys) -> Settings:
    return {"n": st.slider("Sample size n", 2, 500, 100, **key("midrange-n")), "reps": pick_reps(key, 5000)}


def run(n: int, reps: int, rng: Source, progress: Progress | None = None) -> Result:
    m = midrange_limit(n=n, reps=reps, rng=rng, progress=progress)
    return Result(m.bars, m.curve, m.slip, m.variance, m.variance_exact, m.example)


def show(result: Result, n: int) -> None:
    finding(
        "For U[θ − ½, θ + ½], n(mid − θ) tends to a **Laplace law of scale ½**, with variance ½. "
        f"At n = {n} the variance is **{result.variance}** (exactly {result.exact:.3f})."
    )
    draw_histogram(
        result.bars,
        result.curve,
        slip=result.slip,
        x_title="n × (midrange − θ)",
        labels=("simulated", "limit", "a common slip"),
    )
    fit = result.example
    maxima, extremes = (f"{number(a, 3)}, {number(b, 3)}" for a, b in (fit.maxima, (fit.least, fit.greatest)))
    st.caption(
        f"The slip has scale 1. The MLEs fill **[max − ½, min + ½]**, "
        f"which is [{maxima}] in one sample at θ = 0. "
        f"Another common slip is [min, max], here [{extremes}]."
    )


LAB = Lab(
    position=64,
    title="Limit law",
    part="Midrange",
    question="How do the midrange's errors behave?",
    topics=("midrange", "Laplace limit", "double exponential", "uniform", "non-regular", "rate n"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
The likelihood is 1 if every point is within $\frac12$ of $\theta$, and 0 if not. So every $\theta$ in
$[\max - \frac12, \min + \frac12]$ is an MLE, and the midrange is the middle one.

The gaps at the two ends, times $n$, tend to independent standard exponentials $E_1$ and $E_2$, and

$$n(\text{mid} - \theta) \to \tfrac12(E_1 - E_2), \quad\text{with density } e^{-2|x|}.$$

**A common slip** drops the $\frac12$, and gives $\frac12 e^{-|x|}$: that is the limit of
$2n(\text{mid}-\theta)$. At any $n$ the variance is $n^2/(2(n+1)(n+2))$.
""",
    things_to_try=(
        "At n = 2 the midrange is the mean. What shape is the histogram?",
        "The mean has variance 1/(12n). What n does it need to match the midrange of 100?",
    ),
    presets={"Two points": {"midrange-n": 2}, "Near the limit": {"midrange-n": 500}},
    seconds=lambda n, reps, rng: drawing_seconds(Uniform(0, 1), n * reps, rng),
)
