"""Rival estimators on the same samples."""

import math
from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.asymptotics_estimators import draw_risks, draw_spreads
from dashboard.labs.asymptotics._rivals import case, pick_rivals, pick_target
from dashboard.labs.asymptotics._studies import exactly, failures, in_words, listed
from dashboard.shell.costs import estimating_seconds
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import pick_law
from dashboard.shell.text import finding, number
from stats_core import Simulated, StatsError
from stats_core.families import Binomial, Cauchy, Family, Gamma, Laplace, Normal, Uniform
from stats_core.generators import Source
from stats_core.parallel import Progress
from stats_core.studies.rivals import compare_estimators


class Result(NamedTuple):
    risks: pl.DataFrame
    spreads: pl.DataFrame
    truth: float


def controls(key: Keys) -> Settings:
    law = pick_law(key, Normal)
    target, n = pick_target(key, law), st.slider("Sample size n", 2, 200, 15, **key("n"))
    return {"law": law, "target": target, "n": n} | pick_rivals(key, law, target, 2000)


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
    found = compare_estimators(
        law, target, names, n=n, reps=reps, known=known, guess=guess, rng=rng, progress=progress
    )
    return Result(found.risks, found.spreads, found.truth)


def show(result: Result, target: str) -> None:
    risks = result.risks.filter(pl.col("mse_mcse").is_finite())
    if risks.is_empty():
        raise StatsError("No estimator gave finite estimates. Take a larger n, or another generator.")
    best = risks.sort("mse", maintain_order=True).row(0, named=True)
    winners = listed(risks.filter(pl.col("mse").is_close(best["mse"], rel_tol=1e-6))["estimator"])
    exact = exactly(best["mse_exact"])
    bound = f"The Cramér–Rao bound, for estimators unbiased at every truth, is {number(best['bound'])}."
    finding(
        f"Least mean squared error on these samples: **{winners}**, "
        f"with **{Simulated(best['mse'], best['mse_mcse'])}**"
        f"{exact}. {bound if best['bound'] else 'The Cramér–Rao bound does not apply.'}"
    )
    left, right = st.columns([2, 3])
    with left:
        draw_spreads(result.spreads, result.truth, in_words(target))
    with right:
        labels = pl.Series(
            "infinite in truth" if exact == math.inf else str(Simulated(*mse))
            for exact, *mse in risks.select("mse_exact", "mse", "mse_mcse").rows()
        )
        bars = risks.select("variance", squared_bias=pl.col("bias") ** 2, name="estimator", exact="mse_exact")
        draw_risks(bars.with_columns(label=labels), bound=best["bound"])
    failures(result.risks["failed"])


LAB = Lab(
    position=52,
    title="Estimators",
    part="Rivals",
    question="Which estimator is better?",
    topics=(
        "unbiased",
        "efficiency",
        "sampling distribution",
        "Cramér-Rao bound",
        "median",
        "trimmed mean",
        "midrange",
        "divisor n - 1",
        "shrinkage",
    ),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Every rival sees the same samples. $\text{MSE} = \text{variance} + \text{bias}^2$.

| Estimator | What it is |
|---|---|
| MLE | The target's value under the fitted law. |
| Trimmed mean | The mean without the lowest and the highest fifth. |
| Midrange | Halfway between the extremes. |
| First value | $X_1$: unbiased for the mean, with variance $\sigma^2$ in place of $\sigma^2/n$. |
| Shrunk mean | $(\sum x + 2g)/(n + 2)$, for a guess $g$. It gains only if the guess is good. |
| Divisors | $\sum (x - \bar x)^2$ over $n - 1$ (unbiased), $n$, or $n + 1$ (least MSE, for a normal law). |

**Cramér–Rao.** In a regular model, an unbiased estimator of $g(\theta)$ has variance at least
$\nabla g^\top I^{-1} \nabla g / n$, where $I$ is one observation's information. A biased one can go lower.
A heavy tail can make an MSE infinite. Its simulated value then never settles, and the boxes say more.
""",
    things_to_try=(
        "Try the normal, the Laplace and the uniform. Each has a different winner: which, and why?",
        "Under Estimators, put back the first value. It is unbiased. Is that enough?",
        "Put back the shrunk mean, and drag the true mean away from its guess. When does it stop paying?",
    ),
    presets={
        "Divide by n, or n − 1?": case(Normal(0, 1), "Variance") | {"n": 5},
        "The median wins": case(Laplace(0, 1), "Mean") | {"n": 25},
        "The midrange wins": case(Uniform(0, 1), "Mean") | {"n": 25},
        "The mean is useless": case(Cauchy(0, 1), "Median") | {"n": 25},
        "Add two tosses": case(Binomial(1, 0.3), "Mean")
        | {"n": 10, "guess": 0.5, "without-expectation": ["Midrange"]},
        "Moments against likelihood": case(Gamma(0.5, 1), "Shape") | {"n": 50},
        "The maximum, or twice the mean?": case(Uniform(0, 1), "Upper end", ("low",)) | {"n": 10},
    },
    seconds=lambda law, n, reps, rng: estimating_seconds(law, [n], reps, rng) + (3e-8 * n + 2e-6) * reps,
)
