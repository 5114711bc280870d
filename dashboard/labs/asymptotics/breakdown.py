"""One sample, as some of its values are carried away."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.asymptotics_curves import draw_curves, points
from dashboard.labs.asymptotics._outliers import COLOURS, MATHEMATICS
from dashboard.labs.asymptotics._studies import listed
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import pick_law
from dashboard.shell.text import finding
from stats_core.families import Family, Uniform
from stats_core.generators import Source
from stats_core.studies.robustness import broken_by, influence


class Result(NamedTuple):
    curves: pl.DataFrame
    broken: list[str]


def controls(key: Keys) -> Settings:
    law = pick_law(key, Uniform)
    n = st.slider("Sample size n", 5, 100, 10, **key("n"))
    return {"law": law, "n": n, "outliers": min(st.slider("Bad values", 1, 50, 1, **key("outliers")), n)}


def run(law: Family, n: int, outliers: int, rng: Source) -> Result:
    return Result(influence(law, 30, n=n, outliers=outliers, rng=rng), broken_by(outliers, n))


def show(result: Result, n: int, outliers: int) -> None:
    broken, safe = (
        [f"the **{name.lower()}**" for name in COLOURS if (name in result.broken) == gives_way]
        for gives_way in (True, False)
    )
    finding(
        f"{outliers} bad value{'s' * (outliers > 1)} among {n} can carry {listed(broken)} any distance"
        + (f", but not {listed(safe, 'or')}." if safe else ". Nothing here withstands that.")
    )
    # The extremes run out of the window, so that the mean's slope can be seen.
    central = result.curves.filter(~pl.col("statistic").is_in(["Maximum", "Minimum"]))
    seen = [*central["value"], *result.curves["clean"]]
    margin = (max(seen) - min(seen)) / 5 or 1
    draw_curves(
        points(result.curves, "outlier", "value", pl.col("statistic")),
        colours=COLOURS,
        x_title="Where the bad values lie",
        y_title="Value of the statistic",
        window=(min(seen) - margin, max(seen) + margin),
    )


LAB = Lab(
    position=72,
    title="Robustness",
    part="Breakdown",
    question="How many bad values can a statistic stand?",
    topics=("breakdown point", "influence", "sensitivity curve", "trimmed mean", "contamination"),
    controls=controls,
    run=run,
    show=show,
    mathematics=MATHEMATICS,
    things_to_try=(
        "What is the slope of the mean's line? Check it at another n.",
        "Add bad values one at a time. When does the trimmed mean give way, and when the median?",
    ),
    presets={
        "The mean is not robust": {"n": 5, "outliers": 1},
        "Too many to trim": {"n": 20, "outliers": 7},
        "A majority": {"n": 20, "outliers": 11},
    },
)
