"""One exact coverage, term by term."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.asymptotics_terms import draw_outcomes
from dashboard.labs.asymptotics._counts import CLOSED, MATHEMATICS, TITLE, Model, pick_model, pick_truth
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import pick_level
from dashboard.shell.text import finding
from stats_core import Method
from stats_core.families import Family
from stats_core.studies.coverage import outcomes


class Result(NamedTuple):
    terms: pl.DataFrame
    coverage: float


def controls(key: Keys) -> Settings:
    model = pick_model(key)
    truth = pick_truth(key, model)
    n = st.slider("Sample size n", 1, 1000, 25, **key("size"))
    title = st.selectbox("Interval", list(CLOSED), **key("method"))
    settings = {"model": model, "truth": truth, "n": n, "title": title}
    return settings | {"method": CLOSED[title], "level": pick_level(key)}


def run(truth: Family, method: Method, n: int, level: float) -> Result:
    terms = outcomes(truth, [method], n=n, level=level)
    return Result(terms, float(terms.filter("covers")["chance"].sum()))


def show(result: Result, model: Model, truth: Family, title: str, level: float) -> None:
    value, totals = float(truth.values[model.parameter]), result.terms.filter("covers")["total"]
    if totals.is_empty():
        finding(
            f"No likely total gives a {title} interval that holds {model.symbol} = {value:g}: coverage **0**."
        )
    else:
        which = f"totals from {totals[0]} to {totals[-1]}" if len(totals) > 1 else f"a total of {totals[0]}"
        finding(
            f"The {level:.0%} {title} interval holds {model.symbol} = {value:g} for {which}. "
            f"The chance of that, **{result.coverage:.3f}**, is its exact coverage."
        )
    draw_outcomes(result.terms, value, parameter=model.symbol, total=model.total)


LAB = Lab(
    position=24,
    title=TITLE,
    part="The sum",
    question="Which samples does an interval miss on?",
    topics=("exact coverage", "enumeration", "binomial", "confidence interval"),
    controls=controls,
    run=run,
    show=show,
    mathematics=MATHEMATICS,
    things_to_try=(
        "Step n up one at a time with the arrow keys, and watch for a tall bar to turn orange.",
        "With 10 tosses at p = 0.9, which single outcome does nearly all the damage? Switch to the score.",
    ),
    presets={
        f"{name}: p = {p}, n = {n}": {"model": "Proportion", "binomial-p": p, "size": n, "method": "Wald"}
        for name, p, n in [
            ("Few tosses", 0.9, 10),
            ("More tosses", 0.8, 20),
            ("Many tosses", 0.67, 100),
            ("Lucky", 0.005, 591),
            ("Unlucky", 0.005, 592),
        ]
    },
)
