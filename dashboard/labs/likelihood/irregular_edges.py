"""Uniform likelihoods, whose maxima sit on the edge of the data."""

from typing import NamedTuple

import numpy as np
import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.explore.curve import draw_explorer
from dashboard.charts.explore.surface import NODES, draw_surface
from dashboard.labs.likelihood._explore import estimate_text, interval_text
from dashboard.labs.likelihood._irregular import TITLE, pasted, pick_uniform_sample
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import pick_level
from dashboard.shell.text import finding
from stats_core.arrays import Floats
from stats_core.families import Uniform
from stats_core.generators import Source
from stats_core.likelihood import Overlay, Path, likelihood_surface, overlay, round_grid, span_of

UPPER, BOTH = "U(0, θ]", "U[a, b]"


class Result(NamedTuple):
    likelihood: pl.DataFrame
    intervals: pl.DataFrame
    outlines: tuple[pl.DataFrame, ...]
    picture: Overlay
    fit: sc.Fit


def controls(key: Keys) -> Settings:
    model = st.radio("Model", [UPPER, BOTH], horizontal=True, **key("model"))
    return pick_uniform_sample(key) | {"both": model == BOTH, "level": pick_level(key), "nodes": NODES}


def run(
    values: Floats | None, n: int, theta: float, both: bool, level: float, nodes: int, rng: Source
) -> Result:
    x = Uniform(0, theta).sample(n, rng) if values is None else values
    fit = sc.fit(Uniform, x, known={} if both else {"low": 0})
    outlines: tuple[pl.DataFrame, ...] = ()
    if both:
        surface = likelihood_surface(fit)
        likelihood, laws, outlines = (
            surface.grid(),
            surface.lattice(nodes),
            (surface.contours(), surface.ridges()),
        )
    else:
        path = Path.along(fit, "high", round_grid(*np.clip(span_of(fit, "high", 2.6), x.max() / 3, None)))
        likelihood, laws = path.curve(), path.laws
    picture = overlay(fit.fits.sample, fit.estimate, laws, 8)
    return Result(likelihood, fit.interval(sc.profile, level), outlines, picture, fit)


def show(result: Result, theta: float | None, level: float, label: str) -> None:
    fit, estimates = result.fit, tuple(result.intervals["estimate"])
    if result.outlines:
        finding(
            "The likelihood grows as the ends close in, until they meet the data at **a = "
            f"{estimate_text(fit, 'low')}** and **b = {estimate_text(fit, 'high')}**. One step further "
            "it is 0. The slope is never 0."
        )
        contours, ridges = result.outlines
        draw_surface(
            result.likelihood,
            contours,
            ridges,
            result.picture,
            symbols=("a", "b"),
            titles=("Lower end a", "Upper end b"),
            label=label,
            top=fit.loglik,
            estimate=estimates,
            truth=None if theta is None else (0, theta),
        )
        ends = (
            f"{s} in {interval_text(row)}"
            for s, row in zip("ab", result.intervals.iter_slices(1), strict=True)
        )
        st.caption(
            f"There are no standard errors. The {level:.0%} profile intervals put {' and '.join(ends)}."
        )
        return
    finding(
        "The likelihood peaks on a cliff, at the largest observation: **θ = "
        f"{estimate_text(fit, 'high')}**. The slope there is not 0, and there is no standard error. The "
        f"exact {level:.0%} interval is **{interval_text(result.intervals)}**."
    )
    draw_explorer(
        result.likelihood,
        result.picture,
        symbol="θ",
        title="Upper end θ",
        label=label,
        top=fit.loglik,
        maxima=estimates,
        truth=theta,
        logarithm=False,
    )


LAB = Lab(
    position=40,
    title=TITLE,
    part="Edges",
    question="What if the slope is never zero?",
    topics=("uniform", "endpoint", "maximum", "non-regular", "support", "boundary"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
For $U(0, \theta]$ the likelihood is $\theta^{-n}$ when $\theta \ge \max x_i$, and 0 otherwise. The score
$-n/\theta$ has no root, but a falling function is greatest at its start: $\hat\theta = \max x_i$. In the same
way $(b - a)^{-n}$ is greatest at $\hat a = \min x_i$ and $\hat b = \max x_i$.

The support moves with the parameter, so information and Wald intervals mean nothing here. Instead
$P(\hat\theta/\theta \le t) = t^n$, which gives the exact interval
$[\hat\theta,\ \hat\theta/\alpha^{1/n}]$ at level $1 - \alpha$. The estimate is always too small, by
$\theta/(n + 1)$ on average: an error of order $1/n$, where regular models manage $1/\sqrt n$.
""",
    things_to_try=(
        "Drag θ below the largest observation. Which point makes the likelihood 0?",
        "Draw new samples. Is the estimate ever above the truth?",
        "Double n. Does the interval shrink by √2, or by 2?",
    ),
    presets={
        "Six values, upper end": pasted("3.1 4.6 4.7 4.7 4.8 4.9") | {"model": UPPER},
        "Six values, both ends": pasted("3.1 4.6 4.7 4.7 4.8 4.9") | {"model": BOTH},
    },
)
