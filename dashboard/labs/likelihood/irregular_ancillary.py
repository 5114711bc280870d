"""The range says nothing about θ, and everything about the midrange's accuracy."""

from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.explore.ancillary import draw_ancillary
from dashboard.labs.likelihood._irregular import TITLE
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import pick_level
from dashboard.shell.text import finding, number
from stats_core.generators import Source
from stats_core.likelihood import CONDITIONAL, FIXED, midrange_study


class Result(NamedTuple):
    samples: pl.DataFrame
    by_range: pl.DataFrame
    overall: dict[str, sc.Simulated]
    margin: float


def controls(key: Keys) -> Settings:
    return {
        "n": st.slider("Sample size n", 2, 60, 5, **key("n")),
        "reps": st.slider("Samples", 1000, 100_000, 10_000, step=1000, **key("reps")),
        "level": pick_level(key),
    }


def run(n: int, reps: int, level: float, rng: Source) -> Result:
    study = midrange_study(n, reps, level, rng)
    return Result(study.samples, study.by_range, study.overall, study.margin)


def show(result: Result, level: float) -> None:
    fixed = result.by_range.filter(interval=FIXED)["exact"]
    finding(
        f"Midrange ± {number(result.margin, 3)} held θ in **{result.overall[FIXED]:%}** of samples "
        f"(exactly {level:.0%}). But its exact coverage is **{fixed[0]:.0%}** in the tightest tenth of "
        f"them, and **{fixed[-1]:.0%}** in the widest. A margin that follows the range covers "
        f"{level:.0%} in every tenth."
    )
    draw_ancillary(result.samples.head(1000), result.by_range, margin=result.margin, level=level)
    st.caption(
        "The first 1,000 samples from U[θ − ½, θ + ½] are drawn, in orange where the fixed margin misses. "
        f"Over all samples, the margin that follows the range held θ in {result.overall[CONDITIONAL]:%}."
    )


LAB = Lab(
    position=42,
    title=TITLE,
    part="Ancillary",
    question="How good is this sample's midrange?",
    topics=("ancillary statistic", "conditional inference", "range", "midrange", "conditional coverage"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Shifting $\theta$ shifts the whole sample, so the range $R$ has the same law, Beta$(n - 1, 2)$, for every
$\theta$. It is **ancillary**: alone, it says nothing about $\theta$.

Yet given $R = r$, the midrange's error is uniform within $\pm(1 - r)/2$, with variance $(1 - r)^2/12$. So
$\pm c\,(1 - r)/2$ is an interval of level $c$ among samples like the one in hand.

Averaged over $R$, the error exceeds $t$ with chance $(1 - 2t)^n$. The fixed margin that this gives is right
in the long run, but too bold for a tight sample and too cautious for a wide one.
""",
    things_to_try=(
        "Take n = 2. If the two values are 0.9 apart, how far can the midrange be from θ?",
        "Set the level to 50%. For which samples is the fixed interval certain to be right?",
        "Raise n. Does the unevenness go away?",
    ),
    presets={"Two observations": {"n": 2, "level": 50}, "Ten observations": {"n": 10, "level": 95}},
    seconds=lambda n, reps: 6e-9 * (n + 5) * reps,
)
