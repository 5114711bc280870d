"""Families ranked on the same data."""

from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.draw import Build, draw
from dashboard.charts.fitted import cdfs, densities, quantiles
from dashboard.labs.likelihood._fit import TITLE, comparing_seconds, pick_model, pick_resamples, pick_rivals
from dashboard.labs.likelihood._fit_tables import ranking_rows
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, plain, switch, table
from stats_core.arrays import Bools, Floats, Ints
from stats_core.families import Family
from stats_core.generators import Source
from stats_core.parallel import Progress

DRAWN = 4


class Result(NamedTuple):
    verdict: str
    ranking: pl.DataFrame
    left_out: pl.DataFrame
    seen: sc.Diagnostics


def controls(key: Keys) -> Settings:
    model = pick_rivals(key, pick_model(key))
    with model["slot"]:
        return model | {"resamples": pick_resamples(key)}


def run(
    families: list[type[Family]],
    values: Floats,
    censored: Bools | None,
    counts: Ints | None,
    rows: Ints | None,
    told: dict[type[Family], dict[str, float]],
    resamples: int,
    rng: Source,
    progress: Progress | None = None,
) -> Result:
    ranked = sc.compare(
        values,
        families,
        censored=censored,
        counts=counts,
        known=told,
        rows=rows,
        resamples=resamples,
        rng=rng,
        progress=progress,
    )
    return Result(
        ranked.verdict, ranked.ranking, ranked.left_out, sc.diagnostics(list(ranked.fits.values())[:DRAWN])
    )


def show(result: Result, family: type[Family], label: str, censored: Bools | None, key: Keys) -> None:
    finding(f"**{result.verdict}**")
    seen, titles = result.seen, tuple(result.ranking["family"][:DRAWN])
    left, right = st.columns([1, 1])
    with left:
        table(ranking_rows(result.ranking, brief=True))
    with right.container(gap="xsmall"):
        order = ["Density", "Distribution"] if censored is None else ["Distribution", "Density"]
        view = switch("Picture", [*order, "Q-Q"], key)
        views: dict[str, tuple[Build, dict[str, pl.DataFrame]]] = {
            "Density": (densities, {"bars": seen.histogram, "laws": seen.densities}),
            "Distribution": (cdfs, {"empirical": seen.empirical, "laws": seen.cdfs}),
            "Q-Q": (quantiles, {"points": seen.quantiles}),
        }
        build, frames = views[view]
        shared = {"families": titles, "label": label, "discrete": family.discrete, "height": 400}
        draw(
            build, alt_text=f"{view} plot of the data and {', '.join(titles)}.", key=None, **frames, **shared
        )
    other = "Densities" if family.discrete else "Laws of counts"
    asides = [
        f"{title}: {note}." for title, note in result.ranking.drop_nulls("note")["family", "note"].rows()
    ]
    asides += [f"Left out: {reason}" for reason in result.left_out["reason"]]
    asides += [f"{other} cannot be ranked against these. To compare them, choose one as the family."]
    st.caption("\n".join(f"- {plain(aside)}" for aside in asides))


LAB = Lab(
    position=24,
    title=TITLE,
    part="Compare",
    question="Which family fits best?",
    topics=("model choice", "compare families", "AIC", "BIC", "Akaike weights", "Q-Q plot"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
For $k$ estimated parameters, $\text{AIC} = 2k - 2\ell$ and $\text{BIC} = k\log n - 2\ell$, and lower is
better. A family's weight is proportional to $e^{-\Delta/2}$, where $\Delta$ is its AIC less the best. Gaps
under 2 say little. An estimated endpoint flatters the likelihood twice as much as another parameter, and is
charged twice in $\Delta$.

The best of a bad set is still bad, so the families are tested for fit, from the top down until one passes.
""",
    things_to_try=(
        "Compare the families on Old Faithful. Why is there no winner?",
        "For the horse kicks, what does the negative binomial's extra parameter buy?",
    ),
    presets={
        "Too close to call": {"data": "Air conditioning"},
        "A clear winner": {"data": "Newcomb's light times"},
        "None fits": {"data": "Old Faithful"},
    },
    seconds=comparing_seconds,
)
