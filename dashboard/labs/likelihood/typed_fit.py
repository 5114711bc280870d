"""A typed density, checked and then fitted."""

from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.histogram import draw_histogram
from dashboard.charts.likelihood_curve import draw_likelihood_curve
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, TRUTH
from dashboard.labs.likelihood._typed import PRESETS, TITLE, Model, pick_model, pick_truth, seconds_to_fit
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.picker import pick_data
from dashboard.shell.text import finding, number, plain
from stats_core.arrays import Floats
from stats_core.families import law_curve, typed_family
from stats_core.generators import Source
from stats_core.inference.information import expected_information, why_no_information
from stats_core.inference.wording import figures_for


class Result(NamedTuple):
    intervals: pl.DataFrame
    likelihood: pl.DataFrame
    histogram: pl.DataFrame
    fitted: pl.DataFrame
    true: pl.DataFrame | None
    information: list[float]
    """Expected, for one observation, at the estimate."""
    notes: list[str]


def controls(key: Keys) -> Settings:
    model, family = pick_model(key)
    simulated = st.container(gap="xsmall")
    if st.toggle("Fit real data", **key("real")):
        data = pick_data(key, default="Horse kicks" if family.discrete else "Air conditioning")
        return {"model": model, "truth": {}, "n": len(data["values"].value), **data}
    with simulated:
        truth, n = pick_truth(key, family), st.slider("Sample size n", 2, 100, 50, **key("n"))
    return {"model": model, "truth": truth, "n": n, "values": None, "rows": None, "label": "x"}


def run(
    model: Model, truth: dict[str, float], n: int, values: Floats | None, rows: Floats | None, rng: Source
) -> Result:
    family = typed_family(**model)
    fit = sc.fit(family, family(**truth).sample(n, rng) if values is None else values, rows=rows)
    if fit.case is sc.Case.ORDINARY:
        family(**fit.estimate.values)  # Refused unless the formula is a density at the estimate too.
    methods = [method for method in (sc.profile, sc.wald) if not sc.objection(method, family)]
    curves = [sc.profile_curve(fit, name).with_columns(parameter=pl.lit(name)) for name in family.parameters]
    bars = sc.diagnostics([fit]).histogram
    span = bars["left"][0] + family.discrete / 2, bars["right"][-1] - family.discrete / 2
    return Result(
        pl.concat(fit.interval(method) for method in methods),
        pl.concat(curves),
        bars,
        law_curve(fit.estimate, span),
        law_curve(family(**truth), span) if truth else None,
        [] if why_no_information(family) else expected_information(fit.estimate).diagonal().tolist(),
        fit.notes,
    )


def show(result: Result, model: Model, truth: dict[str, float], n: int, label: str) -> None:
    symbols = {name: p.symbol for name, p in typed_family(**model).parameters.items()}
    found = result.intervals.filter(method="profile").select("parameter", "estimate", "low", "high").rows()
    clauses = []
    for name, estimate, low, high in found:
        digits, true = (
            figures_for(estimate, low, high, 3),
            f"; true value {number(truth[name])}" if truth else "",
        )
        clauses.append(
            f"**{plain(symbols[name])} = {number(estimate, digits + 1)}** "
            f"(95% interval {number(low, digits)} to {number(high, digits)}{true})"
        )
    estimates = " and ".join(clauses)
    verb = "sums" if model["discrete"] else "integrates"
    finding(f"The formula {verb} to 1. From {n:,} values, maximum likelihood gives {estimates}.")
    first, *others = st.columns(1 + len(symbols))
    with first:
        draw_histogram(
            result.histogram,
            result.fitted,
            slip=result.true,
            x_title=label,
            labels=("data", "fitted", "true"),
            colours=(DATA, ESTIMATE, TRUTH),
            discrete=model["discrete"],
            height=HEIGHT - 20,
        )
    for column, (name, symbol) in zip(others, symbols.items(), strict=True):
        with column:
            curve, intervals = (
                table.filter(parameter=name) for table in (result.likelihood, result.intervals)
            )
            draw_likelihood_curve(curve, intervals, x_title=symbol, height=HEIGHT - 20)
    each = zip(symbols.values(), result.information, strict=False)
    information = [
        f"Information on {s}: {number(i)} per observation, {number(n * i)} in the sample." for s, i in each
    ]
    st.caption(plain(" ".join([*information, *result.notes])))


LAB = Lab(
    position=30,
    title=TITLE,
    part="Fit",
    question="What is the MLE for a density that you type?",
    topics=("formula", "custom density", "mass function", "maximum likelihood", "information", "support"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
A formula $f(x;\theta)$ is a model only if it is never negative and $\int f(x;\theta)\,dx = 1$ for **every**
$\theta$. That is checked by quadrature at values across each parameter's range.

Everything else follows from $\ell(\theta) = \sum_i \log f(x_i;\theta)$. The estimate is its peak, the
interval holds every $\theta$ within 1.92 of the peak, and the information in one observation is
$I(\theta) = \mathrm{E}\,[(\partial \log f/\partial\theta)^2]$. Samples come from inverting the integral.

For $f = \theta x^{\theta-1}$ on $(0, 1)$ it can be done by hand:
$\ell = n\log\theta + (\theta-1)\sum\log x_i$, so $\hat\theta = -n/\sum\log x_i$ and $I(\theta) = 1/\theta^2$.

If an end of the support moves with $\theta$, the peak may lie on the edge of the data, where the slope is not
0. The interval is then cut 3.00 below the peak.
""",
    things_to_try=(
        "Type the density from your homework, and check your own estimate and information against it.",
        "Load the missing constant. What does the integral tell you to multiply by?",
        "Load the moving support. Why has the quadratic approximation gone?",
        "Take n = 5 and then n = 500. When do the two intervals agree?",
    ),
    presets=PRESETS,
    seconds=lambda model, n: 3 * seconds_to_fit(model, n),
)
