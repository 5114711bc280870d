"""The coverage of intervals under a typed model."""

from copy import deepcopy
from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.coverage import draw_intervals
from dashboard.labs.likelihood._typed import PRESETS, TITLE, Model, pick_model, pick_truth, seconds_to_fit
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, plain
from stats_core.families import typed_family
from stats_core.generators import Source
from stats_core.parallel import Progress
from stats_core.studies.intervals import COVERS

NAMES = {"profile": "profile likelihood", "wald": "Wald"}


class Result(NamedTuple):
    summary: pl.DataFrame
    first: pl.DataFrame
    samples: pl.DataFrame


def controls(key: Keys) -> Settings:
    model, family = pick_model(key)
    settings = {"model": model, "truth": pick_truth(key, family)}
    with st.container(horizontal=True, gap="small"):
        n = st.slider("Sample size n", 2, 100, 50, **key("n"))
        reps = st.select_slider("Samples", [100, 1000, 10_000, 100_000], 1000, **key("reps"))
    return settings | {"n": n, "reps": reps}


def run(
    model: Model, truth: dict[str, float], n: int, reps: int, rng: Source, progress: Progress | None = None
) -> Result:
    law, again = typed_family(**model)(**truth), deepcopy(rng)
    methods = [method for method in (sc.profile, sc.wald) if not sc.objection(method, type(law))]
    runs = sc.simulate(law, methods, n=n, reps=reps, rng=rng, progress=progress)
    first = runs.filter(pl.col("rep") <= 100, method="profile").with_columns(COVERS)
    return Result(sc.summarise(runs), first, sc.study_samples(law, n=n, reps=reps, rng=again))


def show(result: Result, model: Model, reps: int) -> None:
    symbols = {name: p.symbol for name, p in typed_family(**model).parameters.items()}
    coverage = result.summary.filter(measure="coverage")
    covered = coverage.filter(pl.col("used") > 0)
    if covered.is_empty():
        raise sc.StatsError("No sample has a maximum of its likelihood. Take larger samples.")
    clauses = [
        f"for {plain(symbols[name])}, "
        + " and ".join(
            f"**{sc.Simulated(value, mcse):%}** cover by {NAMES[method]}"
            for method, value, mcse in rows.select("method", "value", "mcse").rows()
        )
        for (name,), rows in covered.group_by("parameter", maintain_order=True)
    ]
    finding(f"Of {reps:,} intervals that promise 95%: {'; '.join(clauses)}.")
    for column, (name, symbol) in zip(st.columns(len(symbols)), symbols.items(), strict=True):
        with column:
            draw_intervals(result.first.filter(parameter=name), result.samples, y_title=symbol)
    lost = coverage.filter(pl.col("failed") > 0).select("failed", "method", "parameter").rows()
    left_out = [f"{failed:,} samples gave no {NAMES[m]} interval for {symbols[p]}." for failed, m, p in lost]
    st.caption(plain(" ".join(["The first 100 profile intervals are drawn.", *left_out])))


LAB = Lab(
    position=31,
    title=TITLE,
    part="Coverage",
    question="Can its intervals be trusted?",
    topics=("formula", "custom density", "coverage", "Wald", "profile likelihood", "simulation"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Each sample is drawn from your density by inversion, $X = F^{-1}(U)$, and fitted without knowing the truth.

The Wald interval is $\hat\theta \pm 1.96/\sqrt{J}$, where $J = -\ell''(\hat\theta)$ is the information in the
whole sample. The likelihood interval holds every $\theta$ with $\ell(\hat\theta) - \ell(\theta) \le 1.92$.
Both promise 95% only as $n$ grows, and only if the support stays put and the truth is inside its range.

The coverage of $R$ intervals has a Monte Carlo error of $\sqrt{p(1-p)/R}$.
""",
    things_to_try=(
        "Take n = 3. Which interval stays nearer to 95%?",
        "Load the maximum on the boundary, with n = 10 and θ near 1. What happens to the Wald interval?",
        "Load the moving support. On which side do the intervals miss?",
    ),
    presets=PRESETS,
    seconds=lambda model, n, reps: seconds_to_fit(model, n) * reps,
)
