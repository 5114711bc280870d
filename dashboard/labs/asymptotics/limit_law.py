"""The MLE's scaled errors under their limit, and the conditions that the model keeps or breaks."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.histogram import draw_histogram
from dashboard.labs.asymptotics._rivals import case
from dashboard.labs.asymptotics._studies import failures, in_words, pick_study
from dashboard.shell.costs import estimating_seconds
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import pick_law
from dashboard.shell.text import finding, number
from stats_core import Simulated
from stats_core.families import Binomial, Cauchy, Exponential, Family, Laplace, Pareto, Uniform
from stats_core.generators import Source
from stats_core.inference.information import free_names
from stats_core.parallel import Progress
from stats_core.studies.limits import Limit, conditions, scaled_errors


class Result(NamedTuple):
    bars: pl.DataFrame
    curve: pl.DataFrame
    conditions: pl.DataFrame
    limit: Limit
    inside: Simulated
    failed: int


def controls(key: Keys) -> Settings:
    law = pick_law(key, Exponential)
    titles = {in_words(name).capitalize(): name for name in free_names(type(law))}
    title = st.selectbox("Estimate the", list(titles), **key(f"{type(law).__name__.lower()}-target"))
    n = st.slider("Sample size n", 3, 500, 40, **key("n"))
    return {"law": law, "parameter": titles[title], "n": n} | pick_study(key, law, 5000)


def run(
    law: Family,
    parameter: str,
    n: int,
    reps: int,
    known: tuple[str, ...],
    rng: Source,
    progress: Progress | None = None,
) -> Result:
    found = scaled_errors(law, parameter, n=n, reps=reps, known=known, rng=rng, progress=progress)
    return Result(found.bars, found.curve, conditions(law, known), found.limit, found.inside, found.failed)


def show(result: Result, parameter: str, n: int) -> None:
    limit, breaches = result.limit, " and ".join(result.conditions["breach"].drop_nulls())
    if normal := limit.power < 1:
        rate, shape = "√n", f"a **normal** law with variance {number(float(limit.law.variance))}"
    else:
        minus, mean = "minus " * (limit.sign < 0), number(float(limit.law.expectation))
        rate, shape = "n", f"{minus}an **exponential** law with mean {mean}"
    finding(
        f"**{rate}** × the error in the {in_words(parameter)} tends to {shape}. "
        f"At n = {n:,}, **{result.inside:%}** of the errors are in that law's central 95%."
    )
    draw_histogram(
        result.bars, result.curve, x_title=f"{rate} × (estimate − truth)", labels=("simulated", "limit")
    )
    if breaches:
        outcome = "This limit is normal all the same." if normal else "So the normal limit fails."
        st.caption(f":material/warning: **Not regular**: {breaches}. {outcome}")
    else:
        st.caption(":material/check: **Regular**: fixed support, truth inside, smooth, positive information.")
    failures(result.failed)


LAB = Lab(
    position=60,
    title="Limit law",
    part="Shape",
    question="What law do the MLE's errors tend to?",
    topics=("asymptotic normality", "regularity conditions", "non-regular", "exponential limit", "endpoint"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
$\sqrt n(\hat\theta - \theta) \to N(0, I^{-1})$, with $I$ the information in one observation, if:

1. different parameters give different laws, as in every family here;
2. the support does not depend on the parameters;
3. the truth is inside the parameter space;
4. the log-density is smooth in the parameters, with derivatives that can be averaged;
5. the information is finite and **positive**.

The space need not be compact: $\lambda > 0$ is not. The conditions are sufficient, not necessary, as the
Laplace shows. The theorem is about the right root of the score. A zero slope with negative curvature shows
only a local maximum: Cauchy data −4, 0, 1, 9 with scale 1 have them at 0.39 and 8.64.

An endpoint $b$ breaks the second condition. Then $P(n(b - \max) > t) \approx (1 - f(b)t/n)^n \to e^{-f(b)t}$.
""",
    things_to_try=(
        "Raise n until the exponential's skew is gone. Is 40 a large sample here?",
        "The Pareto has one parameter of each kind. Compare them.",
        "Tick Type, and give a Poisson the rate 0. Which condition fails?",
    ),
    presets={
        "A uniform endpoint": case(Uniform(0, 1), "Upper end") | {"n": 40},
        "A Pareto minimum": case(Pareto(3, 1), "Minimum") | {"n": 40},
        "No mean, yet a normal limit": case(Cauchy(0, 1), "Location") | {"n": 40},
        "A corner, yet a normal limit": case(Laplace(0, 1), "Location") | {"n": 200},
        "Near the boundary": case(Binomial(1, 0.02), "Chance p") | {"n": 50},
    },
    seconds=lambda law, n, reps, rng: estimating_seconds(law, [n], reps, rng),
)
