"""Trading bias for variance, by multiplying the MLE."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.asymptotics_curves import draw_curves, points
from dashboard.charts.palette import ESTIMATE, MISS, RIVALS, TRUTH
from dashboard.labs.asymptotics._rivals import case, pick_target
from dashboard.labs.asymptotics._studies import exactly, failures, in_words, pick_study
from dashboard.shell.costs import estimating_seconds
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import pick_law
from dashboard.shell.text import finding
from stats_core import Simulated
from stats_core.families import Exponential, Family, Normal, Uniform
from stats_core.generators import Source
from stats_core.parallel import Progress
from stats_core.studies.rivals import trade_off


class Result(NamedTuple):
    curves: pl.DataFrame
    best: Simulated
    best_exact: float | None
    unbiased: Simulated
    unbiased_exact: float | None
    saving: float
    failed: int


def controls(key: Keys) -> Settings:
    law = pick_law(key, Normal)
    target = pick_target(key, law, "multiplied", "Variance")
    n = st.slider("Sample size n", 3, 100, 5, **key("few"))
    return {"law": law, "target": target, "n": n} | pick_study(key, law, 10_000)


def run(
    law: Family,
    target: str,
    n: int,
    reps: int,
    known: tuple[str, ...],
    rng: Source,
    progress: Progress | None = None,
) -> Result:
    found = trade_off(law, target, n=n, reps=reps, known=known, rng=rng, progress=progress)
    return Result(
        found.curves,
        found.best,
        found.best_exact,
        found.unbiased,
        found.unbiased_exact,
        found.saving,
        found.failed,
    )


def show(result: Result, target: str) -> None:
    finding(
        f"On these samples, **{result.best}**{exactly(result.best_exact)} times the MLE of the "
        f"{in_words(target)} has the least MSE, about {result.saving:.0%} below the MLE's. "
        f"The factor that removes the bias is {result.unbiased}{exactly(result.unbiased_exact)}."
    )
    curves = result.curves
    draw_curves(
        points(curves, "factor", "squared_bias", "squared bias"),
        points(curves, "factor", "variance", "variance"),
        points(curves, "factor", "mse", "MSE"),
        points(curves, "factor", "mse_exact", "exact MSE", "dashed"),
        colours={"squared bias": MISS, "variance": ESTIMATE, "MSE": RIVALS[2], "exact MSE": TRUTH},
        x_title="Factor c (the MLE itself is c = 1)",
        y_title="Squared error of c × MLE",
    )
    failures(result.failed)


LAB = Lab(
    position=56,
    title="Estimators",
    part="Trade-off",
    question="Can a little bias buy a smaller error?",
    topics=("bias-variance trade-off", "shrinkage", "mean squared error", "inadmissible", "bias correction"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
For an estimator $T$, the multiple $cT$ has $\text{MSE} = c^2\operatorname{Var}T + (cE[T]-\theta)^2$.
That is least at $c = \theta E[T]/E[T^2]$, which is always nearer 0 than the unbiased $c = \theta/E[T]$.

| Target | MLE | Unbiased | Least MSE |
|---|---|---|---|
| Exponential rate | $n/\sum x$ | $(n-1)/\sum x$ | $(n-2)/\sum x$ |
| Normal variance | $S/n$ | $S/(n-1)$ | $S/(n+1)$ |
| $\theta$ of $U(0,\theta]$ | $\max$ | $\frac{n+1}{n}\max$ | $\frac{n+2}{n+1}\max$ |

Here $S = \sum(x-\bar x)^2$. In these cases the best factor is free of $\theta$, so the MLE is beaten at every
$\theta$ and every $n$. Where the best factor moves with $\theta$, you cannot know it.
""",
    things_to_try=(
        "Load the exponential and change its rate. Does the best factor move?",
        "Now estimate a normal mean, and change that. Why is this gain out of reach?",
        "Raise n. What is left of the saving?",
    ),
    presets={
        "An exponential rate": case(Exponential(1), "Rate", name="multiplied") | {"few": 10},
        "A normal variance": case(Normal(0, 1), "Variance", name="multiplied") | {"few": 5},
        "A uniform endpoint": case(Uniform(0, 1), "Upper end", ("low",), "multiplied") | {"few": 5},
    },
    seconds=lambda law, n, reps, rng: estimating_seconds(law, [n], reps, rng),
)
