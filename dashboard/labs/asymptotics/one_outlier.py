"""One outlier in a growing sample."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.asymptotics_curves import draw_curves, points
from dashboard.labs.asymptotics._outliers import COLOURS, MATHEMATICS, pick_distance
from dashboard.labs.asymptotics._studies import exactly, pick_reps, pick_size
from dashboard.shell.costs import drawing_seconds
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import law_settings, pick_law
from dashboard.shell.text import finding, number
from stats_core import Simulated
from stats_core.families import Cauchy, Family, Normal, Uniform
from stats_core.generators import Source
from stats_core.parallel import Progress
from stats_core.studies.robustness import outlier_at, outlier_shifts


class Result(NamedTuple):
    shifts: pl.DataFrame
    outlier: float


def controls(key: Keys) -> Settings:
    settings = {"law": pick_law(key, Uniform), "distance": pick_distance(key)}
    settings["n"] = pick_size(key, (20, 50, 100, 200, 500, 1000, 10_000), 200, "largest")
    with st.expander("More"):
        return settings | {"reps": pick_reps(key, 200)}


def run(
    law: Family, distance: float, n: int, reps: int, rng: Source, progress: Progress | None = None
) -> Result:
    shifts = outlier_shifts(law, distance, n=n, reps=reps, rng=rng, progress=progress)
    return Result(shifts, outlier_at(law, distance))


def show(result: Result, distance: float, n: int) -> None:
    shifts, name = result.shifts, pl.col("statistic")
    last = {row["statistic"]: row for row in shifts.filter(n=n).to_dicts()}
    moved = {
        title: str(Simulated(row["shift"], row["mcse"])).replace("-", "−") for title, row in last.items()
    }
    extreme = "Minimum" if distance < 0 else "Maximum"
    exact = exactly(last["Mean"]["exact"], 3)
    finding(
        f"Among {n:,} values, one at {number(result.outlier, 3)} moves the {extreme.lower()} by "
        f"**{moved[extreme]}** and the mean by **{moved['Mean']}**{exact}."
    )
    draw_curves(
        points(shifts, "n", "exact", name),
        points(shifts, "n", "shift", name, "joined", "mcse"),
        colours=COLOURS,
        x_title="Sample size n",
        y_title="Average shift caused by one outlier",
        log="x",
    )
    line = " The solid line is the mean's exact shift." * bool(exact)
    st.caption(f"The median moves by {moved['Median']}.{line}")


LAB = Lab(
    position=70,
    title="Robustness",
    part="One outlier",
    question="Does more data drown out one bad value?",
    topics=("robustness", "outlier", "contamination", "maximum", "median", "uniform endpoint"),
    controls=controls,
    run=run,
    show=show,
    mathematics=MATHEMATICS,
    things_to_try=(
        "Raise n to 10,000. Which line never comes down?",
        "Double the distance. Which lines double?",
        "For the normal, the maximum's line does sink, slowly. Why?",
    ),
    presets={
        "An endpoint never recovers": law_settings(Uniform(0, 1)) | {"distance": 10, "largest": "1,000"},
        "A normal mean recovers": law_settings(Normal(0, 1)) | {"distance": 10, "largest": "1,000"},
        "Cauchy data bring their own": law_settings(Cauchy(0, 1)) | {"distance": 20, "largest": "1,000"},
    },
    seconds=lambda law, n, reps, rng: drawing_seconds(law, n * reps, rng) + (3e-8 * n + 3e-6) * reps,
)
