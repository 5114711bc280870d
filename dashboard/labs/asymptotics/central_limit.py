"""Standardised sums under the normal curve."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.histogram import draw_histogram
from dashboard.charts.palette import ESTIMATE, RIVALS, TRUTH
from dashboard.labs.asymptotics._studies import exactly, pick_reps
from dashboard.shell.costs import drawing_seconds
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import law_settings, pick_law
from dashboard.shell.text import finding
from stats_core import Simulated
from stats_core.families import Beta, Binomial, Cauchy, Exponential, Family, Lognormal, Uniform
from stats_core.generators import Source
from stats_core.parallel import Progress
from stats_core.studies.averages import standardised_sums


class Result(NamedTuple):
    bars: pl.DataFrame
    normal: pl.DataFrame
    exact: pl.DataFrame | None
    distance: pl.DataFrame
    beyond: Simulated


def controls(key: Keys) -> Settings:
    law = pick_law(key, Exponential)
    n = st.slider("Draws in a sum, n", 1, 100, 5, **key("n"))
    return {"law": law, "n": n, "reps": pick_reps(key, 10_000)}


def run(law: Family, n: int, reps: int, rng: Source, progress: Progress | None = None) -> Result:
    sums = standardised_sums(law, n=n, reps=reps, rng=rng, progress=progress)
    return Result(sums.bars, sums.normal, sums.exact, sums.distance, sums.beyond)


def show(result: Result, law: Family, n: int) -> None:
    gap = result.distance.row(0, named=True)
    exact = exactly(gap["exact"], 3)
    if not law.variance < float("inf"):
        verdict = "The law has **no finite variance**, so the theorem does not apply."
    elif gap["simulated"] < gap["noise"]:
        verdict = "Chance alone could explain that."
    else:
        verdict = f"Chance alone seldom gives more than {gap['noise']:.3f}."
    finding(
        f"At n = {n}, the largest gap between the sums' cdf and Φ is "
        f"**{Simulated(gap['simulated'], gap['mcse'])}**{exact}. {verdict}"
    )
    draw_histogram(
        result.bars,
        result.normal,
        slip=result.exact,
        x_title="Standardised sum",
        labels=("simulated", "normal", "exact law"),
        colours=(ESTIMATE, TRUTH, RIVALS[2]),
    )
    if result.beyond.value:
        st.caption(f"{result.beyond:%} of the sums lie beyond ±4, against 0.006% for the normal.")


LAB = Lab(
    position=40,
    title="Central limit",
    part="Sums",
    question="Do sums become normal, whatever is summed?",
    topics=("central limit theorem", "CLT", "normal approximation", "standardised sum", "de Moivre-Laplace"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
If the draws are independent, with mean $\mu$ and **finite** variance $\sigma^2$, then for every $z$

$$P\Big(\frac{X_1 + \dots + X_n - n\mu}{\sigma\sqrt n} \le z\Big) \to \Phi(z).$$

The sum's skewness is one draw's divided by $\sqrt n$, so skewed laws are the slowest, and no one $n$ is
"large enough" for all. Where $\mu$ or $\sigma$ is not finite, the median or the interquartile range over
1.349 stands in, and the sums go on spreading.
""",
    things_to_try=(
        "Start at n = 1 and step up. How many uniforms make a bell? How many lognormals?",
        "Is n = 30 enough for a coin with p = 0.02?",
        "Load the Cauchy and raise n. Where do the sums go?",
    ),
    presets={
        "Three uniforms": law_settings(Uniform(0, 1)) | {"n": 3},
        "Two horns": law_settings(Beta(0.3, 0.3)) | {"n": 2},
        "Thirty is not enough": law_settings(Lognormal(0, 1.5)) | {"n": 30},
        "A rare event": law_settings(Binomial(1, 0.02)) | {"n": 30},
        "The Cauchy spreads out": law_settings(Cauchy(0, 1)) | {"n": 10},
    },
    seconds=lambda law, n, reps, rng: drawing_seconds(law, n * reps, rng),
)
