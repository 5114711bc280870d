"""The estimates from resampled data, and the intervals that they give."""

from copy import deepcopy
from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.draw import draw
from dashboard.charts.fitted import resampled
from dashboard.labs.likelihood._fit import TITLE, case, pick_model, pick_resamples, resampling_seconds
from dashboard.labs.likelihood._fit_tables import estimate_rows, remarks, written
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, switch, table
from stats_core.arrays import Bools, Floats, Ints
from stats_core.families import Family, Gamma, Weibull
from stats_core.generators import Source
from stats_core.parallel import Progress
from stats_core.tallies import bulk_histogram

METHODS = {"bca": "BCa interval", "percentile": "percentile interval", "profile": "profile interval"}


class Result(NamedTuple):
    intervals: pl.DataFrame
    resamples: pl.DataFrame


def controls(key: Keys) -> Settings:
    model = pick_model(key)
    with model["slot"]:
        parametric = st.toggle("Draw from the fitted law", **key("parametric"))
        return model | {"resamples": pick_resamples(key), "parametric": parametric}


def run(
    family: type[Family],
    values: Floats,
    censored: Bools | None,
    counts: Ints | None,
    rows: Ints | None,
    known: dict[str, float],
    level: float,
    resamples: int,
    parametric: bool,
    rng: Source,
    progress: Progress | None = None,
) -> Result:
    fit = sc.fit(family, values, censored=censored, counts=counts, known=known, rows=rows)
    methods: list[sc.Method] = [
        *(sc.Bootstrap(resamples, bca, parametric) for bca in (True, False)),
        sc.profile,
    ]
    intervals = [fit.interval(method, level, rng=deepcopy(rng)) for method in methods]
    return Result(
        pl.concat(intervals), fit.bootstrap(resamples, parametric=parametric, rng=rng, progress=progress)
    )


def show(result: Result, resamples: int, key: Keys) -> None:
    intervals = result.intervals.with_columns(pl.col("method").str.strip_prefix("parametric_"))
    sentence = st.container()
    table(estimate_rows(intervals, METHODS))
    chart = st.container()
    name = switch("Parameter", intervals["parameter"].unique(maintain_order=True).to_list(), key)
    chosen, estimates = intervals.filter(parameter=name), result.resamples.filter(parameter=name)["estimate"]
    bca, _, profile = (written(row)[1] for row in chosen.iter_rows(named=True))
    with sentence:
        finding(f"The BCa interval for the {name} is **{bca}**, beside the profile's {profile}.")
    bars = bulk_histogram(estimates.to_numpy())
    with chart:
        draw(
            resampled,
            alt_text=f"Histogram of the resamples' estimates of the {name}, above three intervals.",
            bars=bars,
            intervals=chosen.with_columns(pl.col("method").replace(METHODS)),
            x_title=f"{name.capitalize()}, estimated from each resample",
            height=340,
        )
    outside = (
        f"{resamples - int(bars['count'].sum()):,} remote or missing estimates lie outside the histogram."
    )
    st.caption(" ".join([*remarks(chosen, METHODS), outside]))


LAB = Lab(
    position=22,
    title=TITLE,
    part="Bootstrap",
    question="How much could the estimate vary?",
    topics=("bootstrap", "resampling", "BCa", "percentile interval", "parametric bootstrap"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Each resample draws $n$ of your rows with replacement, or $n$ values from the fitted law, and is fitted
afresh. The **percentile** interval is the middle of those estimates. **BCa** moves its two ranks to
$\Phi\!\left(z_0 + \frac{z_0 \pm z}{1 - a(z_0 \pm z)}\right)$, where $z_0$ measures the estimates' bias and
$a$ the skewness of the score. Both need a fair-sized sample, and neither can reach past an endpoint.
""",
    things_to_try=(
        "Change the seed. How far do the limits move with 200 resamples, and with 5,000?",
        "Fit a normal to Newcomb's times. Why do the resampled standard deviations have several humps?",
    ),
    presets={
        "A skewed estimate": case("Air conditioning", Gamma),
        "Censored": case("Remission times", Weibull),
    },
    seconds=lambda family, values, censored, counts, resamples: (
        3 * resampling_seconds(family, values, censored, counts, resamples)
    ),
)
