"""Two parameters at once: contours, profiles and the density over the data."""

from typing import NamedTuple

import polars as pl

import stats_core as sc
from dashboard.charts.explore.surface import NODES, draw_surface
from dashboard.labs.likelihood._explore import (
    TITLE,
    estimate_text,
    fit_of,
    held_text,
    mle,
    outside_text,
    pick_model,
    seconds_for,
    show_notes,
    simulated,
    typed,
)
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import parameter_title, parameter_words
from dashboard.shell.text import finding, number
from stats_core.arrays import Floats
from stats_core.families import Family, Gamma, Normal, Uniform, Weibull
from stats_core.generators import Source
from stats_core.likelihood import Overlay, likelihood_surface, overlay


class Result(NamedTuple):
    grid: pl.DataFrame
    contours: pl.DataFrame
    ridges: pl.DataFrame
    picture: Overlay
    fit: sc.Fit
    correlation: float | None


def controls(key: Keys) -> Settings:
    return pick_model(key, follow=False) | {"nodes": NODES}


def run(
    family: type[Family],
    known: dict[str, float],
    data: Family | Floats,
    counts: Floats | None,
    n: int,
    nodes: int,
    rng: Source,
) -> Result:
    surface = likelihood_surface(fit_of(family, known, data, counts, n, rng))
    picture = overlay(surface.fit.fits.sample, surface.fit.estimate, surface.lattice(nodes), 60)
    return Result(
        surface.grid(), surface.contours(), surface.ridges(), picture, surface.fit, surface.correlation
    )


def show(result: Result, known: dict[str, float], label: str, truth: dict[str, float]) -> None:
    fit, family, names, r = result.fit, result.fit.family, list(result.fit.fits.free), result.correlation
    summit = " and ".join(f"{parameter_words(family, name)} = {estimate_text(fit, name)}" for name in names)
    if r is None:
        shape = "It lies on an edge, where the slope need not be 0."
    elif abs(r) < 0.3:
        shape = f"Near it the contours hardly lean: the estimates' correlation is {number(round(r, 2))}."
    else:
        shape = (
            f"The contours lean: the estimates' correlation is {number(r, 3)}, so one can make up for the "
            "other."
        )
    finding(f"The summit is at **{summit}**. {shape}")
    draw_surface(
        result.grid,
        result.contours,
        result.ridges,
        result.picture,
        symbols=tuple(family.parameters[name].symbol for name in names),
        titles=tuple(parameter_title(family, name) for name in names),
        label=label,
        top=fit.loglik,
        estimate=tuple(mle(fit, name) for name in names),
        truth=tuple(truth[name] for name in names) if truth else None,
    )
    regions = "" if r is None else ": roughly the 50%, 80%, 95% and 99% joint confidence regions"
    contours = (
        f"The contours are 0.7, 1.6, 3.0 and 4.6 below the summit{regions}. Each profile follows a dashed "
        "ridge."
    )
    show_notes(fit, contours, held_text(fit, known), outside_text(result.picture.outside))


LAB = Lab(
    position=11,
    title=TITLE,
    part="Surface",
    question="What if two parameters are unknown?",
    topics=("likelihood surface", "contours", "profile likelihood", "confidence region", "normal", "divisor"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
The **profile** of one parameter is the highest that $\ell$ gets as the other varies: the surface's
silhouette. In a regular model and a large sample, the points within $-\log(1 - c)$ of the summit form a
region with confidence $c$, because twice the fall at the truth is $\chi^2_2$.

For the normal, written here with its standard deviation $\sigma$ and not its variance,

$$L = \frac{1}{(2\pi)^{n/2} \sigma^n} \exp\Big(-\frac{1}{2\sigma^2} \sum (x_i - \mu)^2\Big),$$

so $\hat\mu = \bar x$ and $\hat\sigma^2 = \sum (x_i - \bar x)^2 / n$. The unbiased variance divides by $n - 1$
instead. For 2, 4, 4, 4, 5, 5, 7, 9 they are 4 and 4.571, and the summit is at $\ell = -16.90$.

**Two common slips.** The power $n/2$ belongs to all of $2\pi$: writing $2\pi^{n/2}$ makes $L$ 16 times too
large at $n = 10$. And without the $\sigma^2$ in the exponent those data give $-28.90$, on a surface that
rises for ever as $\sigma \to 0$.
""",
    things_to_try=(
        "Drag along a contour. How different can two equally likely laws look?",
        "Keep the point on a dashed ridge. What does its dot on that profile do?",
        "Choose the gamma. Which feature of the law stays the same along the ridge?",
        "Raise n until the contours are ellipses.",
    ),
    presets={
        "Eight normal values": typed("2 4 4 4 5 5 7 9", Normal),
        "Gamma: a long ridge": simulated(Gamma(2.5, 1.5), 30),
        "Weibull lifetimes": {"data": "Air conditioning", "model": Weibull.title},
        "Uniform: a summit in a corner": simulated(Uniform(0, 1), 12),
    },
    seconds=seconds_for(2200),
)
