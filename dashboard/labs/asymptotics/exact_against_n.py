"""Exact coverage against the sample size, with a simulation beside it at the steepest fall."""

from typing import NamedTuple

import numpy as np
import polars as pl
import streamlit as st

from dashboard.charts.asymptotics_curves import draw_curves, points
from dashboard.labs.asymptotics._counts import (
    COLOURS,
    MATHEMATICS,
    TITLE,
    Model,
    coverage_window,
    pick_intervals,
    pick_model,
    pick_truth,
    terms_seconds,
)
from dashboard.labs.asymptotics._studies import TITLED
from dashboard.shell.counts import pick_count
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import pick_level
from dashboard.shell.text import finding
from stats_core import Method, Simulated, StatsError, simulate_summary
from stats_core.families import Family
from stats_core.generators import Source
from stats_core.studies.coverage import coverage_table


class Result(NamedTuple):
    exact_and_simulated: pl.DataFrame
    coverage: pl.DataFrame


def controls(key: Keys) -> Settings:
    model = pick_model(key)
    truth = pick_truth(key, model)
    first, last = st.slider("Sample sizes n", 5, 2000, (25, 100), step=5, **key("sizes"))
    methods = pick_intervals(key, model)
    with st.expander("More"):
        level = pick_level(key)
        reps = pick_count("Samples", (500, 2000, 10_000, 100_000), 2000, key("reps"))
    if first == last:
        raise StatsError("The range holds one sample size. Draw its ends apart.")
    sizes = {"first": first, "last": last}
    return sizes | {"model": model, "truth": truth, "methods": methods, "level": level, "reps": reps}


def run(
    truth: Family, first: int, last: int, methods: list[Method], level: float, reps: int, rng: Source
) -> Result:
    table = coverage_table(truth, methods, n=np.arange(first, last + 1), level=level)
    after = table.sort(pl.col("coverage").diff().over("method"), "n", nulls_last=True)["n"][0]
    study = simulate_summary(truth, methods, n=[after - 1, after], reps=reps, level=level, rng=rng)
    simulated = study.filter(measure="coverage").select("n", "method", simulated="value", mcse="mcse")
    exact = table.select("n", "method", exact="coverage")
    return Result(exact.join(simulated, ["n", "method"], maintain_order="left"), table)


def show(result: Result, model: Model, level: float) -> None:
    both = result.exact_and_simulated
    pairs = both.with_columns(TITLED).partition_by("method")
    before, after = min(pairs, key=lambda pair: pair["exact"].diff()[1]).to_dicts()
    verb = "falls" if after["exact"] < before["exact"] else "never falls here, and goes"
    finding(
        f"At {model.symbol} = {result.coverage['truth'][0]:g}, {before['method']} coverage {verb} from "
        f"**{before['exact']:.3f}** (n = {before['n']}) to **{after['exact']:.3f}** (n = {after['n']}). "
        f"Simulation gives {Simulated(before['simulated'], before['mcse'])} and "
        f"{Simulated(after['simulated'], after['mcse'])}."
    )
    draw_curves(
        points(result.coverage[[0, -1]], "n", pl.lit(level), "promised", "dashed"),
        points(result.coverage, "n", "coverage", TITLED),
        points(both, "n", "simulated", TITLED, "dots", "mcse"),
        colours=COLOURS,
        x_title="Sample size n",
        y_title="Coverage",
        y_format="~%",
        window=coverage_window(result.coverage["coverage"].sort()[0], level),
    )
    st.caption(
        "Lines are exact. Dots are simulated, ± 2 Monte Carlo errors, on each side of the steepest fall."
    )


def seconds(truth: Family, first: int, last: int, methods: list[Method], reps: int) -> float:
    terms = (last - first) * (10 + 12 * (last * float(truth.variance)) ** 0.5)
    return terms_seconds(terms, methods) + reps * (3e-8 * min(last, 1000) + 2e-6 * len(methods))


LAB = Lab(
    position=22,
    title=TITLE,
    part="Against n",
    question="Does one more observation always help?",
    topics=("exact coverage", "sample size", "lucky n", "unlucky n", "proportion", "Wald interval"),
    controls=controls,
    run=run,
    show=show,
    mathematics=MATHEMATICS
    + r"""
At $p = 0.005$, Wald's interval from one success reaches up to $0.005$ while $n \le 591$. At $n = 592$ it no
longer does, and the whole chance of one success, 0.153, is lost in one step.
""",
    things_to_try=(
        "Load the rare event. Which total is lost at each fall? The part 'The sum' shows it.",
        "At p = ½, find an n below 20 at which Wald covers 95%, and one above 35 at which it does not.",
        "Take 100,000 samples. Do the dots close in on the lines?",
    ),
    presets={
        "A rare event: p = 0.005": {
            "model": "Proportion",
            "binomial-p": 0.005,
            "sizes": (400, 1000),
            "methods": ["Wald", "Score", "Exact"],
        },
        "A fair coin": {"model": "Proportion", "binomial-p": 0.5, "sizes": (10, 50), "methods": ["Wald"]},
        "Poisson counts": {"model": "Poisson rate", "poisson-rate": 0.1, "sizes": (10, 200)},
    },
    seconds=seconds,
)
