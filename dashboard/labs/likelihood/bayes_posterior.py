"""A conjugate prior, the likelihood and the posterior."""

from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.bayes import beliefs
from dashboard.charts.draw import draw
from dashboard.labs.likelihood._bayes import PRESETS, pick_model
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import parameter_title
from dashboard.shell.picker import pick_data
from dashboard.shell.text import finding, number
from stats_core.arrays import Floats
from stats_core.estimation import CONJUGATES, posterior
from stats_core.families import Family
from stats_core.generators import Source
from stats_core.inference.wording import figures_for


class Result(NamedTuple):
    intervals: pl.DataFrame
    curves: pl.DataFrame
    law: Family
    mode: float


def controls(key: Keys) -> Settings:
    model = pick_model(key)
    family, slot = model["family"], model.pop("slot")
    simulated = slot.container(horizontal=True)
    if slot.toggle("Use real data", **key("real")):
        with slot:
            data = pick_data(key, default="Horse kicks" if family.discrete else "Air conditioning")
        return model | data | {"truth": {}, "n": len(data["values"].value)}
    name = CONJUGATES[family].parameter
    parameter, linked = family.parameters[name], key(f"{family.__name__.lower()}-true")
    low, high, usual = map(float, (*parameter.typical, parameter.usual))
    truth = simulated.slider(f"True {parameter.symbol}", low, high, usual, 0.01, "%g", **linked)
    n = simulated.slider("Sample size n", 1, 200, 10, **key("n"))
    return model | {"truth": {name: truth}, "n": n, "values": None, "rows": None}


def run(
    family: type[Family],
    prior: Family,
    known: dict[str, float],
    truth: dict[str, float],
    n: int,
    values: Floats | None,
    rows: Floats | None,
    level: float,
    rng: Source,
) -> Result:
    x = family(**known, **truth).sample(n, rng) if values is None else values
    found = posterior(sc.fit(family, x, known=known, rows=rows), prior, level)
    return Result(found.intervals, found.curves, found.law, found.mode)


def show(
    result: Result, family: type[Family], prior: Family, truth: dict[str, float], n: int, level: float
) -> None:
    credible, confident = result.intervals.select("estimate", "low", "high").rows()
    name, digits = CONJUGATES[family].parameter, figures_for(credible[0], credible[1], credible[2], 3)
    symbol = family.parameters[name].symbol
    before, mean, low, high, mle, least, most = (
        number(float(value), digits) for value in (prior.expectation, *credible, *confident)
    )
    finding(
        f"After {n:,} value{'s' * (n != 1)}, the mean belief about {symbol} moves from {before} to "
        f"**{mean}**, with a {level:.0%} credible interval of **{low} to {high}**. "
        f"The data alone give {mle}, with a confidence interval of {least} to {most}."
    )
    # A curve that is infinite at an edge is cut off, so that the others stay legible.
    tall = result.curves.group_by("curve").agg(
        pl.min_horizontal(pl.max("density"), 3 * pl.quantile("density", 0.9))
    )
    top = 1.08 * tall.select(pl.max("density")).item()
    bars = result.intervals.select("low", "high").with_columns(
        method=pl.Series(["credible", "confidence"]),
        curve=pl.Series(["posterior", "likelihood"]),
        y=pl.Series([-0.06 * top, -0.14 * top]),
        top=top,
    )
    draw(
        beliefs,
        alt_text=f"The prior, likelihood and posterior of {name}, above both intervals.",
        curves=result.curves,
        bars=bars,
        truth=pl.DataFrame({"value": list(truth.values())}, {"value": pl.Float64}),
        x_title=parameter_title(family, name),
    )
    st.caption(
        f"The prior {prior} becomes the posterior {result.law}, whose mode is {number(result.mode, digits)}."
    )


LAB = Lab(
    position=70,
    title="Bayes",
    part="Posterior",
    question="How do data change a prior belief?",
    topics=("Bayesian estimation", "prior", "posterior", "conjugate", "credible interval", "MAP"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Bayes' rule says that the posterior is proportional to the prior times the likelihood. A **conjugate** prior
has the likelihood's form, so the update only changes its parameters. Below, $s = \sum x_i$.

| Model | Prior | Posterior |
|---|---|---|
| Binomial $p$, in $k$ trials | Beta$(a, b)$ | Beta$(a + s,\ b + nk - s)$ |
| Geometric $p$ | Beta$(a, b)$ | Beta$(a + n,\ b + s)$ |
| Poisson rate | Gamma$(a, b)$ | Gamma$(a + s,\ b + n)$ |
| Gamma rate, shape $\alpha$ (exponential: 1) | Gamma$(a, b)$ | Gamma$(a + n\alpha,\ b + s)$ |
| Pareto shape, minimum $m$ | Gamma$(a, b)$ | Gamma$(a + n,\ b + \sum\log(x_i/m))$ |
| Normal mean | N$(m, \sigma^2/w)$ | N$(\frac{wm + s}{w + n}, \frac{\sigma^2}{w + n})$ |
| Uniform on $(0, \theta]$ | Pareto$(a, m)$ | Pareto$(a + n,\ \max(m, x_1, \ldots, x_n))$ |

The normal's $\sigma$ is known, and its prior is worth $w$ observations. The lognormal is the normal in
$\log x$.

The credible interval leaves equal tails of the posterior outside: given the prior, the parameter lies in it
with the stated probability. The confidence interval (exact where there is one) makes a promise about repeated
samples. The likelihood is not a density, and is scaled here to be seen.
""",
    things_to_try=(
        "Load the flat prior. Where has the likelihood curve gone?",
        "Load the confident, wrong prior and raise n. How many tosses bring the truth into the interval?",
        "For the normal mean, raise the prior's sd to 5. How do the two intervals compare?",
        "Fit the Poisson model to the horse kicks. Can any prior on the sliders move the answer much?",
    ),
    presets=PRESETS,
)
