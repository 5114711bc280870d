"""The method of moments against maximum likelihood, on the same samples."""

from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.palette import HEIGHT
from dashboard.charts.spread import draw_spread
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import law_settings, parameter_words, pick_known, pick_law
from dashboard.shell.text import finding
from stats_core.estimation import estimate_histograms, mse_ratios
from stats_core.families import Cauchy, Family, Gamma, Lognormal, Normal, Pareto, Uniform
from stats_core.generators import Source
from stats_core.parallel import Progress

METHODS = "likelihood", "moments"


class Result(NamedTuple):
    ratios: pl.DataFrame
    summary: pl.DataFrame
    histograms: pl.DataFrame
    notes: pl.DataFrame


def likelihood(fits: sc.Fits, level: float) -> dict[str, sc.Answer]:
    return {name: sc.Answer(estimate) for name, estimate in fits.estimates.items()}


def controls(key: Keys) -> Settings:
    law, n = pick_law(key, Gamma), st.slider("Sample size n", 2, 500, 40, **key("n"))
    with st.expander("More"):
        known = pick_known(key, type(law))
        reps = st.select_slider("Samples", [1000, 4000, 20_000, 100_000], 4000, **key("reps"))
    return {"law": law, "n": n, "known": known, "reps": reps}


def run(
    law: Family, n: int, known: tuple[str, ...], reps: int, rng: Source, progress: Progress | None = None
) -> Result:
    runs = sc.simulate(law, [likelihood, sc.moments], n=n, reps=reps, known=known, rng=rng, progress=progress)
    notes = (
        runs.drop_nulls("note").group_by("method", "note", maintain_order=True).agg(pl.col("rep").n_unique())
    )
    summary = sc.summarise(runs).filter(pl.col("measure").is_in(["bias", "variance", "mse"]))
    return Result(mse_ratios(runs, "moments", "likelihood"), summary, estimate_histograms(runs), notes)


def show(result: Result, law: Family) -> None:
    notes = " ".join(
        f"By {method}, in {count:,} samples: {note}." for method, note, count in result.notes.rows()
    )
    ratios = result.ratios.drop_nulls().select("parameter", "ratio", "mcse").rows()
    same = [name for name, ratio, mcse in ratios if abs(ratio - 1) + mcse < 1e-7]
    if result.histograms.is_empty():
        raise sc.StatsError(f"Neither method gave an estimate. {notes}")
    if not ratios:
        finding("Too few samples gave both estimates, with any error, to compare the two methods.")
    elif len(same) == len(ratios):
        finding("Here the two methods give **the same estimate** from every sample.")
    else:
        each = " and ".join(
            f"**{1 if name in same else sc.Simulated(ratio, mcse)}** for {parameter_words(type(law), name)}"
            for name, ratio, mcse in ratios
        )
        finding(f"The mean squared error by moments, over that by maximum likelihood, is {each}.")
    parts = result.histograms.partition_by("parameter")
    for column, bars in zip(st.columns(len(parts)), parts, strict=True):
        with column:
            words = parameter_words(type(law), bars["parameter"][0])
            draw_spread(bars, METHODS, x_title=words, height=HEIGHT - 20)
    if notes:
        st.caption(notes)


LAB = Lab(
    position=60,
    title="Moments",
    part="Against likelihood",
    question="Is matching moments as good as likelihood?",
    topics=("method of moments", "efficiency", "mean squared error", "maximum likelihood"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
The method of moments picks the law whose mean and variance are the sample's, $\bar x$ and
$S^2 = \frac1n\sum(x_i - \bar x)^2$. With one unknown it matches the mean, or the second moment if the mean
does not involve it.

| Family | By moments | By likelihood |
|---|---|---|
| Gamma | $\alpha = \bar x^2/S^2,\ \lambda = \bar x/S^2$ | from $\bar x$ and $\sum\log x_i$ |
| Uniform on $(0, b]$ | $b = 2\bar x$ | $b = \max x_i$ |
| Normal, Poisson, exponential | the same | the same |

The two agree when the moments are the sufficient statistics. Otherwise moments discard information, and may
even give a law under which the data could not have happened.

The ratio uses the samples in which both methods answer. With heavy tails or a tiny $n$ a mean squared error
may be infinite, and then the ratio never settles.
""",
    things_to_try=(
        "Lower the gamma's shape to 0.3, then raise it to 10. When do moments do nearly as well?",
        "Load the uniform and double n. What happens to the ratio?",
        "Load the Pareto. How often does the fitted minimum lie above a value that was seen?",
        "Choose the Cauchy. Why is there nothing to match?",
    ),
    presets={
        "A skewed gamma": law_settings(Gamma(0.5, 1.5)),
        "Uniform on (0, b]": law_settings(Uniform(0, 1)) | {"uniform-known": ["low"]},
        "A heavy tail: Pareto": law_settings(Pareto(3, 1)),
        "Lognormal": law_settings(Lognormal(0, 1)),
        "No difference: normal": law_settings(Normal(0, 1)),
        "No moments: Cauchy": law_settings(Cauchy(0, 1)),
    },
    seconds=lambda n, reps: reps * (6e-6 + 1.2e-7 * n),
)
