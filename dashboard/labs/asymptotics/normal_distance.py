"""The distance of a standardised sum from the normal, against n."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.asymptotics_curves import draw_curves, points
from dashboard.charts.palette import ESTIMATE, TRUTH
from dashboard.labs.asymptotics._studies import pick_reps, pick_size
from dashboard.shell.costs import drawing_seconds
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import law_settings, pick_law
from dashboard.shell.text import finding, number
from stats_core import Simulated
from stats_core.families import Binomial, Cauchy, Exponential, Family, Lognormal, Uniform
from stats_core.generators import Source
from stats_core.parallel import Progress
from stats_core.studies.averages import normal_distances


class Result(NamedTuple):
    distances: pl.DataFrame


def controls(key: Keys) -> Settings:
    law = pick_law(key, Exponential)
    n = pick_size(key, (10, 20, 50, 100, 200, 500, 1000), 50, "largest")
    return {"law": law, "n": n, "reps": pick_reps(key, 10_000)}


def run(law: Family, n: int, reps: int, rng: Source, progress: Progress | None = None) -> Result:
    return Result(normal_distances(law, n=n, reps=reps, rng=rng, progress=progress))


def show(result: Result, law: Family, n: int) -> None:
    table = result.distances
    first, last = table[[0, -1]].to_dicts()
    before, after = (Simulated(end["simulated"], end["mcse"]) for end in (first, last))
    exact = (
        ""
        if last["exact"] is None
        else f" (exactly {number(first['exact'], 3)} and {number(last['exact'], 3)})"
    )
    verdict = "" if law.variance < float("inf") else " With **no finite variance**, it need not fall at all."
    finding(
        f"The distance from normal is **{before}** for one draw and **{after}** for {n:,}{exact}.{verdict}"
    )
    draw_curves(
        points(table, "n", "noise", "noise", "dashed"),
        points(table, "n", "exact", "exact"),
        points(table, "n", "simulated", "simulated", "dots", "mcse"),
        colours={"exact": TRUTH, "simulated": ESTIMATE},
        x_title="Draws in a sum, n",
        y_title="Largest gap from Φ",
        log="xy",
        window=(0.8 * min(last["noise"] / 4, last["exact"] or 1), 1),
    )
    st.caption(
        "A dot below the dashed line cannot be told from 0 with this many samples. More samples lower it."
    )


LAB = Lab(
    position=42,
    title="Central limit",
    part="Distance",
    question="How fast do sums become normal?",
    topics=(
        "central limit theorem",
        "Berry-Esseen",
        "Kolmogorov distance",
        "rate of convergence",
        "skewness",
    ),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
The distance is $\sup_z |F_n(z) - \Phi(z)|$, where $F_n$ is the distribution function of the standardised sum.

With a finite third moment it is at most a constant over $\sqrt n$ (Berry and Esseen): a slope of $-\frac12$
on these axes. For a smooth law with skewness $\gamma$ it is close to $|\gamma|/(6\sqrt{2\pi n})$, and for a
symmetric one with light tails it falls as $1/n$. Counts keep the slope $-\frac12$ even when symmetric,
because $F_n$ jumps.

$R$ simulated sums overstate a small distance: exactly normal ones show up to $1.36/\sqrt R$, 19 times in 20.
""",
    things_to_try=(
        "Read off the slope for the exponential. What n would bring the distance to 0.001?",
        "A fair coin has no skewness. Why is it still slow?",
        "Choose the normal. What are the dots measuring?",
    ),
    presets={
        "Symmetry is quick": law_settings(Uniform(0, 1)) | {"largest": "20"},
        "Skewness is slow": law_settings(Lognormal(0, 1.5)) | {"largest": "200"},
        "A coin has steps": law_settings(Binomial(1, 0.5)) | {"largest": "200"},
        "The Cauchy moves away": law_settings(Cauchy(0, 1)) | {"largest": "100"},
    },
    seconds=lambda law, n, reps, rng: drawing_seconds(law, n * reps, rng) + 4e-7 * reps,
)
