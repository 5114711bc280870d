"""The top of a list against five random designs."""

import math
from functools import partial
from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.draw import draw, row
from dashboard.charts.sampling_surveys import estimates_by_design
from dashboard.labs.sampling._population import COLUMN, SEEDS, pick_population
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number, table
from stats_core import Simulated
from stats_core.generators import Source
from stats_core.sampling import (
    Design,
    Population,
    clusters,
    first_units,
    stratified,
    survey,
    systematic,
    with_replacement,
    without_replacement,
)

FIRST, RANDOM = "The first n", "Without replacement"
SHOWN = 200
MEASURES = {
    "bias": "Bias :green[(exact)]",
    "se": "Standard error :green[(exact)]",
    "estimated se": "Estimated error",
    "coverage": "Coverage",
}


class Result(NamedTuple):
    performance: pl.DataFrame
    surveys: pl.DataFrame
    truth: float
    n: int


def controls(key: Keys) -> Settings:
    sizes = (4, 10, 20, 50, 100, 200, 500, 1000, 2000)
    n = st.select_slider("Sample size n", sizes, 100, help="At most the whole population.", **key("n"))
    settings: Settings = {"n": n} | pick_population(key, strata=True)
    labelled = settings["population"].value.strata is not None
    with st.expander("The designs"):
        return settings | {
            "strata": st.slider("Strata", 2, 20, 5, disabled=labelled, **key("strata")),
            "length": st.select_slider("Units in a cluster", (2, 5, 10, 25, 50), 10, **key("cluster")),
            "reps": st.slider(
                "Surveys by each design", 200, 10_000, 600, step=200, format="%,d", **key("reps")
            ),
        }


def run(population: Population, n: int, strata: int, length: int, reps: int, rng: Source) -> Result:
    designs: dict[str, Design] = {
        FIRST: first_units,
        "With replacement": with_replacement,
        RANDOM: without_replacement,
        "Stratified": partial(stratified, strata=strata),
        "Systematic": systematic,
        "Clusters": partial(clusters, length=length),
    }
    n = min(n, population.size)
    surveys = survey(population, designs, n, reps, rng=rng)
    return Result(surveys.performance, surveys.runs, surveys.truth, n)


def show(result: Result, population: Population, label: str) -> None:
    scale, unit = (100, "%") if population.is_share else (1, "")
    rows = result.performance.rows()
    found = {(design, name): (Simulated(value, mcse), exact) for design, name, value, mcse, exact in rows}

    def exactly(value: float, digits: int = 3) -> str:
        return number(scale * value, digits) + unit

    truth, bias = exactly(result.truth, 6), found[FIRST, "bias"][1]
    se, coverage = exactly(found[RANDOM, "se"][1]), found[RANDOM, "coverage"][0]
    finding(
        f"The first {result.n:,} of {population.size:,} give **{exactly(result.truth + bias, 6)}** every "
        f"time, and the truth is {truth}. Random samples without replacement have a standard error of "
        f"**{se}**, and {coverage:%} of their 95% intervals cover the truth."
    )
    designs = tuple(result.performance["design"].unique(maintain_order=True))
    draw(
        estimates_by_design,
        alt_text="The estimates of many surveys by each design, around the true value.",
        runs=result.surveys.filter(pl.col("rep") < SHOWN),
        truth=row(value=result.truth, label=f"truth {truth}"),
        designs=designs,
        x_title=f"{label}, in {SHOWN} surveys",
        x_format="~%" if population.is_share else ",.9~g",
    )
    table({"Design": design} | _cells(result.performance, design, scale, unit) for design in designs)


def _cells(performance: pl.DataFrame, design: str, scale: float, unit: str) -> dict[str, str]:
    """Every error to one number of places: three figures of a random sample's standard error."""
    usual = scale * performance.filter(design="With replacement", measure="se")["exact"].item()
    places = max(2 - math.floor(math.log10(usual or 1)), 0)
    cells = {}
    for _, measure, value, mcse, exact in performance.filter(design=design).rows():
        k, mark, digits = (100, "%", 1) if measure == "coverage" else (scale, unit, places)
        text = f"{k * value:z,.{digits}f}{mark}"
        text += f"\N{NO-BREAK SPACE}±\N{NO-BREAK SPACE}{k * mcse:,.{digits}f}" * (round(k * mcse, digits) > 0)
        text += "" if exact is None else f" :green[({k * exact:z,.{digits}f}{mark})]"
        cells[MEASURES[measure]] = text.replace("-", "−")
    return cells


LAB = Lab(
    position=50,
    title="Populations",
    part="Designs",
    question="Why not just take the first ones?",
    topics=(
        "survey",
        "gardener",
        "simple random sample",
        "with and without replacement",
        "stratified",
        "systematic",
        "cluster",
        "bias",
        "standard error",
    ),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
A gardener wants the share of white flowers without planting every seed. Each random design gives every unit
a known, positive chance, so its estimate is unbiased. The top of the list carries no such promise.

| Design | How it draws | Variance of the estimate |
|---|---|---|
| With replacement | $n$ independent units | $\sigma^2/n$ |
| Without | $n$ different units | $\frac{\sigma^2}{n}\frac{N-n}{N-1}$, estimated by $(1-n/N)s^2/n$ |
| Stratified | At random within each stratum | $\sum_h (N_h/N)^2\, \mathrm{Var}(\bar y_h)$ |
| Systematic | Every $(N/n)$th unit, from a random start | That of the mean over all starts |
| Clusters | $m$ runs of neighbours, with replacement | That of a run's mean, over $m$ |

The strata are equal stretches of the list, or the groups in a column of your own file, each sampled in
proportion to its size. Each interval is the estimate $\pm\, t$ estimated errors. In the table, the
estimated errors are averaged as a root mean square.

**A common slip** is to think that known chances also give an honest error. That needs every *pair* of units
to have a chance of appearing together. A systematic sample lacks this, and borrows the formula for a random
one.
""",
    things_to_try=(
        "Raise n. Does the top of the sack ever settle on the truth?",
        "Set the settling to 0. What do strata gain now, and what do clusters lose?",
        "Take 100 of 200 seeds, and then 100 of two million. When does replacement matter?",
        "Paste a column that repeats every five rows, and watch the systematic design.",
    ),
    presets={
        "The first ten": {"kind": SEEDS, "seeds": "2,000,000", "settling": 1.0, "n": 10},
        "A well-mixed sack": {"kind": SEEDS, "seeds": "2,000,000", "settling": 0.0, "n": 100},
        "Half of a small packet": {"kind": SEEDS, "seeds": "200", "settling": 0.8, "n": 100},
        "A census": {"kind": SEEDS, "seeds": "200", "settling": 0.8, "n": 200},
        "A geyser that alternates": {"kind": COLUMN, "data": "Old Faithful", "n": 50},
    },
    seconds=lambda population, n, reps: 8e-8 * min(n, population.size) * reps,
)
