"""The Wald, score and likelihood-ratio tests on one picture."""

from typing import NamedTuple

import polars as pl

import stats_core as sc
from dashboard.charts.explore.three_tests import draw_tests
from dashboard.labs.likelihood._explore import (
    TITLE,
    fit_of,
    interval_text,
    level_control,
    mle,
    others_text,
    pick_model,
    seconds_for,
    show_notes,
    simulated,
    typed,
)
from dashboard.shell.lab import Lab
from dashboard.shell.models import parameter_title, parameter_words
from dashboard.shell.text import finding
from stats_core.arrays import Floats
from stats_core.families import Binomial, Exponential, Family, Normal
from stats_core.generators import Source
from stats_core.likelihood import Path, critical_value, round_grid, span_of


class Result(NamedTuple):
    tests: pl.DataFrame
    intervals: pl.DataFrame
    fit: sc.Fit
    critical: float


def run(
    family: type[Family],
    known: dict[str, float],
    data: Family | Floats,
    counts: Floats | None,
    n: int,
    parameter: str,
    level: float,
    rng: Source,
) -> Result:
    fit = fit_of(family, known, data, counts, n, rng)
    tests = Path.along(fit, parameter, round_grid(*span_of(fit, parameter, 3.3), family, parameter)).tests()
    methods = [m for m in (sc.wald, sc.profile, sc.score) if not sc.objection(m, family, known)]
    intervals = pl.concat(fit.interval(method, level) for method in methods).filter(parameter=parameter)
    return Result(tests, intervals, fit, critical_value(level))


def show(result: Result, parameter: str, level: float) -> None:
    fit, family, names = (
        result.fit,
        result.fit.family,
        {"wald": "Wald", "profile": "likelihood ratio", "score": "score"},
    )
    kept = ", ".join(
        f"**{interval_text(row)}** by {names[row['method'][0]]}"
        for row in result.intervals.drop_nulls(["low", "high"]).iter_slices(1)
    )
    finding(
        f"A {1 - level:.0%} test keeps some values of {parameter_words(family, parameter)} and rejects the "
        f"rest. Those kept form a {level:.0%} interval: {kept}."
    )
    draw_tests(
        result.tests,
        symbol=family.parameters[parameter].symbol,
        title=parameter_title(family, parameter),
        top=fit.loglik,
        estimate=mle(fit, parameter),
        critical=result.critical,
    )
    show_notes(fit, others_text(fit, parameter))


LAB = Lab(
    position=14,
    title=TITLE,
    part="Tests",
    question="Is a value too far from the peak?",
    topics=(
        "Wald test",
        "score test",
        "likelihood-ratio test",
        "p-value",
        "Wilson interval",
        "hypothesis test",
    ),
    controls=lambda key: pick_model(key, level_control),
    run=run,
    show=show,
    mathematics=r"""
Three ways to measure how far a null value $\theta_0$ is from the peak:

| Test | Statistic | It measures |
|---|---|---|
| Wald | $(\hat\theta - \theta_0)^2\, J(\hat\theta)$ | the distance across |
| Likelihood ratio | $2\{\ell(\hat\theta) - \ell(\theta_0)\}$ | the fall in height |
| Score | $\ell'(\theta_0)^2 / I(\theta_0)$ | the slope at the null |

On a parabola they are equal. In a regular model each tends to $\chi^2_1$ under the null, which is where the
p-values come from, so in a small sample all three are approximate. Only Wald's changes when the parameter is
rewritten, as $\log\theta$ say. Any other parameters are refitted under the null.
""",
    things_to_try=(
        "Drag to a null that one test rejects and another keeps.",
        "Raise n. What happens to the three curves?",
        "For 9 in 10, test p = 0.65. Which test is the odd one out?",
    ),
    presets={
        "9 successes in 10 trials": typed("9", Binomial, trials=10),
        "A parabola: all three agree": simulated(Normal(0, 1), 12, "sd"),
        "Five waiting times": simulated(Exponential(1), 5),
    },
    seconds=seconds_for(250),
)
