"""Exact coverage against the true value: the saw-tooth."""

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
    terms_seconds,
)
from dashboard.labs.asymptotics._studies import TITLED
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import pick_level
from dashboard.shell.text import finding
from stats_core import Method
from stats_core.families import Family
from stats_core.studies.coverage import coverage_table

VIEWS = {
    "Coverage": "coverage",
    "Misses below the truth": "too_low",
    "Misses above the truth": "too_high",
    "Expected width": "width",
}


class Result(NamedTuple):
    coverage: pl.DataFrame
    overall: pl.DataFrame


def controls(key: Keys) -> Settings:
    model = pick_model(key)
    n = st.slider("Sample size n", 1, 500, 25, **key("n"))
    methods = pick_intervals(key, model)
    view = st.selectbox("Show", list(VIEWS), **key("view"))
    with st.expander("More"):
        level = pick_level(key)
    fields = {"family": model.family, "known": list(model.known.values()), "span": model.span}
    return fields | {"model": model, "n": n, "methods": methods, "level": level, "view": view}


def run(
    family: type[Family],
    known: list[float],
    span: tuple[float, float],
    n: int,
    methods: list[Method],
    level: float,
) -> Result:
    table = coverage_table(family.unchecked([*known, np.linspace(*span, 500)]), methods, n=n, level=level)
    overall = table.group_by("method", maintain_order=True).agg(
        average=pl.col("coverage").mean(),
        least=pl.col("coverage").min(),
        short=(pl.col("coverage") < level).mean(),
    )
    return Result(table, overall)


def show(result: Result, model: Model, n: int, level: float, view: str) -> None:
    worst, *others = result.overall.sort("average").with_columns(TITLED).to_dicts()
    rest = ", ".join(f"{other['method']} {other['average']:.1%}" for other in others)
    finding(
        f"At n = {n}, the {level:.0%} {worst['method']} interval falls short at **{worst['short']:.0%}** of "
        f"these values of {model.symbol}, and covers **{worst['average']:.1%}** on average"
        + (f" ({rest})." if others else ".")
    )
    measure, table = VIEWS[view], result.coverage
    promised = {"coverage": level, "width": None}.get(measure, (1 - level) / 2)
    windows = {"coverage": coverage_window(result.overall["least"].sort()[0], level), "width": None}
    draw_curves(
        points(table[[0, -1]], "truth", pl.lit(promised), "promised", "dashed"),
        points(table, "truth", measure, TITLED),
        colours=COLOURS,
        x_title=f"True {model.symbol}",
        y_title=view,
        y_format=",.6~g" if measure == "width" else "~%",
        window=windows.get(measure, (0, min(1.25 - level, 1))),
    )


LAB = Lab(
    position=20,
    title=TITLE,
    part="Against the truth",
    question="For which true values does an interval keep its word?",
    topics=("exact coverage", "saw-tooth", "proportion", "Wilson", "Clopper-Pearson", "Garwood", "Jeffreys"),
    controls=controls,
    run=run,
    show=show,
    mathematics=MATHEMATICS,
    things_to_try=(
        "Raise n to 500. Does Wald's collapse near 0 go away, or only move?",
        "Show the expected width. What does the exact interval pay for never falling short?",
        "Show the misses on each side. For a small p, which way does Wald miss? And the score?",
    ),
    presets={
        "Ten tosses": {"model": "Proportion", "n": 10, "methods": ["Wald", "Score"], "view": "Coverage"},
        "The price of a guarantee": {
            "n": 25,
            "methods": ["Score", "Exact", "Jeffreys"],
            "view": "Expected width",
        },
        "Rare events": {"model": "Poisson rate", "n": 10, "methods": ["Wald", "Exact"], "view": "Coverage"},
    },
    seconds=lambda n, methods: terms_seconds(600 * n**0.5, methods),
)
