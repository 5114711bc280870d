"""Two different samples that share a statistic, and perhaps a likelihood."""

from typing import NamedTuple

import numpy as np
import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.explore.sufficiency import draw_twins
from dashboard.labs.likelihood._explore import pick_simulation, simulated
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import parameter_title
from dashboard.shell.text import finding
from stats_core.families import Cauchy, Exponential, Family, Normal, Poisson, Uniform
from stats_core.generators import Source
from stats_core.likelihood import STATISTICS, compare_likelihoods, sufficiency

SMALLEST = "The smallest that suffices"


class Result(NamedTuple):
    verdicts: pl.DataFrame
    samples: pl.DataFrame
    curves: pl.DataFrame
    statistic: str
    smallest: str


def pick_statistic(key: Keys, model: Settings) -> Settings:
    names = [name for name, statistic in STATISTICS.items() if statistic.applies_to(model["family"])]
    chosen = st.selectbox("The samples share", [SMALLEST, *names], **key("statistic"))
    return {"statistic": None if chosen == SMALLEST else chosen}


def run(
    known: dict[str, float], data: Family, n: int, parameter: str, statistic: str | None, rng: Source
) -> Result:
    first = data.sample(n, rng)
    fit = sc.fit(type(data), first, known=known)
    found = sufficiency(fit, rng)
    statistic = statistic or found.smallest
    if (second := found.twins[statistic]) is None:
        raise sc.StatsError(
            f"No other sample was found that shares {statistic}. Take more observations, or a new sample."
        )
    samples = pl.DataFrame({"sample": ["first"] * n + ["second"] * n, "x": np.r_[first, second]})
    return Result(
        found.verdicts, samples, compare_likelihoods(fit, second, parameter), statistic, found.smallest
    )


def show(result: Result, family: type[Family], parameter: str) -> None:
    enough, short = (
        result.verdicts.filter(sufficient=verdict)["statistic"].to_list() for verdict in (True, False)
    )
    if result.statistic not in enough:
        verdict = (
            f"yet their likelihoods differ in shape. For the {family.title} family that is **not "
            "sufficient**."
        )
    elif STATISTICS[result.statistic].everything:
        verdict = "so only their order differs, and their likelihoods are **the same**."
        verdict += " No smaller statistic in the list will do." * (
            result.smallest == result.statistic and bool(short)
        )
    else:
        verdict = "and their log-likelihoods have **the same shape**, as they must if that is sufficient."
    finding(f"The two samples share **{result.statistic}**, {verdict}")
    draw_twins(
        result.samples, result.curves, title=parameter_title(family, parameter), discrete=family.discrete
    )
    st.caption(
        f"Kept the likelihood's shape in every parameter, smallest first: **{'; '.join(enough)}**. "
        + f"Changed it: {'; '.join(short)}." * bool(short)
    )


LAB = Lab(
    position=50,
    title="Sufficiency",
    part="Twin samples",
    question="How much of the data does the likelihood use?",
    topics=(
        "sufficient statistic",
        "minimal sufficient",
        "factorisation",
        "order statistics",
        "data reduction",
    ),
    controls=lambda key: pick_simulation(key, Exponential, 60, pick_statistic),
    run=run,
    show=show,
    mathematics=r"""
A statistic $T$ is **sufficient** when the likelihood factorises as $g(T(x), \theta)\,h(x)$. Two samples with
the same $T$ then have log-likelihoods that differ by a constant. It is **minimal** when the converse holds
too, so that the likelihood's shape reveals $T$.

| Family | Minimal sufficient statistic |
|---|---|
| Poisson, binomial, geometric, exponential, normal with known $\sigma$ | $\sum x_i$ |
| Normal | $\sum x_i$ and $\sum x_i^2$, since $\sum (x_i - \mu)^2 = \sum x_i^2 - 2\mu \sum x_i + n\mu^2$ |
| Gamma | $\sum x_i$ and $\prod x_i$ |
| $U(0, \theta]$ | $\max x_i$ |
| $U[a, b]$, and also $U[\theta - \frac12, \theta + \frac12]$ | $\min x_i$ and $\max x_i$ |
| Cauchy, Laplace, logistic, Weibull | the whole ordered sample |

One pair of samples can disprove sufficiency, but only the factorisation proves it. It also depends on the
model: what a sufficient statistic discards is just what is needed to check that model.
""",
    things_to_try=(
        "Make normal samples share only their sum. Then make the sd known.",
        "For the Poisson the curves are parallel, not equal. Which factor makes the gap?",
        "Find a statistic that is sufficient for the exponential, but not minimal.",
        "Choose the Cauchy. Does any summary in the list suffice?",
    ),
    presets={
        name: {control: value for control, value in simulated(law, 8, *known).items() if control != "data"}
        | {"statistic": statistic}
        for name, (law, known, statistic) in {
            "Poisson: the sum is enough": (Poisson(3), (), "the sum"),
            "Normal: the sum is not": (Normal(0, 1), (), "the sum"),
            "Normal: two sums are": (Normal(0, 1), (), "the sum and the sum of squares"),
            "Uniform: only the maximum": (Uniform(0, 1), ("low",), "the maximum"),
            "Cauchy: no short summary": (Cauchy(0, 1), (), "the sum and the sum of squares"),
        }.items()
    },
)
