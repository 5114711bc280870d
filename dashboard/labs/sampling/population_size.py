"""The sample size for a wanted margin, and the finite-population correction."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.draw import draw
from dashboard.charts.sampling_surveys import margin_against_size
from dashboard.labs.sampling._population import SEEDS, pick_population
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import pick_level
from dashboard.shell.text import finding, number
from stats_core import Simulated, StatsError
from stats_core.generators import Source
from stats_core.sampling import Population, survey, without_replacement

REPS = 400


class Result(NamedTuple):
    margins: pl.DataFrame
    surveys: pl.DataFrame
    n: int
    n_with_replacement: int
    within: Simulated
    exactly_within: float | None
    exact_n: int | None


def controls(key: Keys) -> Settings:
    top = st.container(gap="xsmall")
    settings = pick_population(key)
    population: Population = settings["population"].value
    if not population.variance:
        raise StatsError("Every value is the same, so one unit tells all. Choose a column that varies.")
    with top:
        if population.is_share:
            margin = st.slider("Margin (percentage points)", 0.5, 10.0, 3.0, 0.5, "%g", **key("points")) / 100
        else:
            usual = float(f"{population.variance**0.5 / 5:.1g}")
            label, hint = "Margin, in the column's units", number(usual)
            margin = (
                st.number_input(label, 0.0, value=None, format="%g", placeholder=hint, **key("margin"))
                or usual
            )
        return settings | {"margin": margin, "level": pick_level(key)}


def run(population: Population, margin: float, level: float, rng: Source) -> Result:
    n = population.sample_size(margin, level=level)
    replaced = population.sample_size(margin, level=level, replace=True)
    surveys = survey(population, {"random": without_replacement}, max(n, 2), REPS, rng=rng)
    margins = population.margins(10 * replaced, level=level)
    exact = population.chance_within(max(n, 2), margin)
    within, exact_n = surveys.within("random", margin), population.exact_sample_size(margin, level=level)
    return Result(margins, surveys.runs, n, replaced, within, exact, exact_n)


def show(result: Result, population: Population, margin: float, level: float) -> None:
    wanted = f"±{100 * margin:g}%" if population.is_share else f"±{number(margin)}"
    exact = "" if result.exactly_within is None else f" (exactly {result.exactly_within:.2%})"
    short = result.exactly_within is not None and result.exactly_within < level - 0.005
    finding(
        f"For {wanted} at the {level:.0%} level the normal formula asks for **{result.n:,}** of "
        f"{population.size:,}, or {result.n_with_replacement:,} with replacement. Of {REPS} surveys of "
        f"{max(result.n, 2):,}, **{result.within:%}** came that close{exact}."
        + (f" The exact chance reaches {level:.0%} at **{result.exact_n:,}**." if short else "")
    )
    ways = {"without replacement": result.n, "with replacement": result.n_with_replacement}
    curves = result.margins.unpivot(index="n", variable_name="way", value_name="margin").drop_nulls()
    draw(
        margin_against_size,
        alt_text="The margin of error against the sample size, with and without replacement.",
        margins=curves.filter(pl.col("n") >= result.n // 20).with_columns(
            pl.col("way").str.replace("_", " ")
        ),
        needed=pl.DataFrame({"way": list(ways), "n": list(ways.values()), "margin": margin}),
        y_title="Margin of error",
        y_format="~%" if population.is_share else ",.9~g",
    )


LAB = Lab(
    position=51,
    title="Populations",
    part="Sample size",
    question="How large a sample is enough?",
    topics=("sample size", "margin of error", "finite-population correction", "gardener", "poll"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
The margin is $z$ standard errors. With replacement, a margin $e$ needs $n_0 = (z\sigma/e)^2$, and for a share
$\sigma^2 = p(1 - p)$. Without replacement the variance is multiplied by the **finite-population
correction** $(N - n)/(N - 1)$, so

$$n = \frac{n_0}{1 + (n_0 - 1)/N}.$$

Both are rounded up. They rest on the normal approximation, which is rough for a small sample or a skewed
population. For a share, the exact chance of coming within the margin is a hypergeometric sum.

Before a real survey $\sigma$ is unknown. For a share, $p = \tfrac12$ is the safe guess.
""",
    things_to_try=(
        "Halve the margin. What happens to the sample size?",
        "Go from two million seeds to twenty thousand. Does the sample shrink a hundredfold?",
        "Which share of white seeds needs the largest sample?",
    ),
    presets={
        "The usual poll": {"kind": SEEDS, "seeds": "2,000,000", "white": 50, "points": 3.0, "level": 95},
        "A small packet": {"kind": SEEDS, "seeds": "200", "white": 30, "points": 5.0, "level": 95},
        "A rare kind": {"kind": SEEDS, "seeds": "2,000,000", "white": 1, "points": 5.0, "level": 99},
    },
    seconds=lambda population, margin, level: 2e-8 * REPS * population.sample_size(margin, level=level),
)
