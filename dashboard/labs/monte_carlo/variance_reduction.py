"""Six ways to spend the same number of evaluations."""

import math
import re
from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.draw import draw, row
from dashboard.charts.montecarlo_integrals import gains, points_taken, rival_intervals
from dashboard.labs.monte_carlo._shared import limits, true_value, within
from dashboard.shell.formulas import formula_input
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number, plain
from stats_core import Simulated
from stats_core.generators import Source
from stats_core.montecarlo import (
    Antithetic,
    ControlVariate,
    Importance,
    Integral,
    Plain,
    Reference,
    Sobol,
    Stratified,
    compare_methods,
    integrand_curve,
    places,
    reference,
)


class Result(NamedTuple):
    comparison: pl.DataFrame
    curve: pl.DataFrame
    points: pl.DataFrame
    known: Reference | None


def controls(key: Keys) -> Settings:
    f = formula_input("Function f", "e^x", ("x",), key("f"))
    low, high = limits(key, "1")
    about = (
        "A simple function shaped like f. It is the control variate, and the density for importance sampling."
    )
    guide = formula_input("Guide", "1 + x", ("x",), key("guide"), about=about)
    n = 2 ** st.slider("Evaluations for each method", 8, 16, 12, format="2^%d", **key("power"))
    return {"integral": Integral(f.text, low, high), "guide": guide.text, "n": n}


def run(integral: Integral, guide: str, n: int, rng: Source) -> Result:
    methods = [Plain(), Antithetic(), ControlVariate(guide), Importance(guide), Stratified(8), Sobol(16)]
    comparison = compare_methods(integral, n, methods, rng=rng)
    return Result(
        comparison, integrand_curve(integral), places(integral, n, methods, rng=rng), reference(integral)
    )


def show(result: Result, n: int) -> None:
    known, rivals = result.known, result.comparison
    finding(
        _sentence(rivals, n)
        + (f" The integral is {true_value(known, 7 if n <= 4096 else 9)}." if known else "")
    )
    left, right = st.columns([4, 3])
    with left:
        _intervals(rivals, known)
    with right:
        bar = pl.when(pl.col("gain").is_between(1e-9, 1e30)).then("gain").otherwise(1.0)
        labelled = rivals.select(
            "method", bar=bar, label=pl.Series([_gain(r) for r in rivals.iter_rows(named=True)])
        )
        draw(gains, alt_text="How many times smaller each method's variance is.", rivals=labelled)
    seen = within(result.points, result.curve)
    draw(points_taken, alt_text="Where each method evaluates the function.", curve=result.curve, places=seen)
    for note, methods in rivals.drop_nulls("note").group_by("note", maintain_order=True).agg("method").rows():
        st.caption(f"**{', '.join(methods)}.** {plain(note)}")


def _intervals(rivals: pl.DataFrame, known: Reference | None) -> None:
    exact, misses = row(value=0.0, label="").clear(), pl.lit(False)
    if known:
        exact, slack = row(value=known.value, label=known.method), known.error + 1e-10 * abs(known.value)
        misses = (pl.col("low") > known.value + slack) | (pl.col("high") < known.value - slack)
    about = "Each method's estimate and interval, against the integral."
    draw(rival_intervals, alt_text=about, rivals=rivals.with_columns(misses=misses), exact=exact)


def _sentence(rivals: pl.DataFrame, n: int) -> str:
    sound = rivals.filter(pl.col("exact_mcse").is_finite()).sort("exact_mcse", maintain_order=True)
    if sound.is_empty():
        return "No method seems to have a finite variance here, so none of these error bars can be believed."
    first, best = rivals.row(0, named=True), sound.row(0, named=True)
    ordinary, better = (Simulated(r["estimate"], r["mcse"]) for r in (first, best))
    if best["method"] == first["method"]:
        return f"Nothing improves on plain sampling, which gives **{ordinary}** from {n:,} evaluations."
    start = "seems to have infinite variance" if math.isinf(first["exact_mcse"]) else f"gives {ordinary}"
    return f"From {n:,} evaluations, plain sampling {start}. **{best['method']}** does best: **{better}**."


def _gain(rival: dict[str, float | None]) -> str:
    error, gain = rival["exact_mcse"], rival["gain"]
    if error is None or math.isinf(error):
        return "cannot run" if error is None else "infinite variance"
    if error == 0 or gain is None or math.isinf(gain):
        return "no error" if error == 0 else "finite variance"
    return f"{number(float(f'{gain:.2g}'), 2)}×"


def seconds(integral: Integral, guide: str) -> float:
    """Mostly quadrature, which a function that oscillates can keep busy."""
    text = f"{integral.f}{guide}"
    return len(text) * (0.008 if re.search("sin|cos|tan|floor|ceil", text) else 0.001)


def _case(f: str, guide: str, low: str = "0", high: str = "1") -> Settings:
    return {"f": f, "guide": guide, "low": low, "high": high}


LAB = Lab(
    position=3,
    title="Variance reduction",
    question="Can the same effort buy a smaller error?",
    topics=(
        "antithetic variates",
        "control variates",
        "importance sampling",
        "stratified sampling",
        "Sobol",
        "quasi-Monte Carlo",
        "rare events",
    ),
    controls=controls,
    run=run,
    show=show,
    seconds=seconds,
    mathematics=r"""
Write the integral as $\mathrm{E}\,h(U)$, with $U$ uniform and $\operatorname{Var} h(U) = \sigma^2$.

| Method | It averages | $n \times$ variance |
|---|---|---|
| Plain | $h(U)$ | $\sigma^2$ |
| Antithetic | $n/2$ pairs $h(U), h(1-U)$ with correlation $\rho$ | $\sigma^2(1+\rho)$ |
| Control variate | $h - b\,(c - \mathrm{E}c)$, with $b$ by least squares | $\sigma^2(1-\rho_{hc}^2)$ |
| Importance | $f(X)/q(X)$, with $X$ drawn from $q \propto$ the guide | $\int f^2/q - I^2$ |
| Stratified | equal numbers from 8 equal slices | the mean variance within a slice |
| Scrambled Sobol | 16 independent scrambles of $n/16$ points | the same, for $n/16$ slices |

Points within a pair, a round of slices or a scramble are dependent, so each error bar comes from the spread
between those groups, or from quadrature where they are too skewed to show it.
The gains are exact: both variances are found by quadrature.
""",
    things_to_try=(
        "Move the guide closer to f, with `1 + x + x^2/2`. What happens when it equals f?",
        "Double the evaluations. Which method's gain grows, and by what factor?",
        "Load the symmetric function. Why is a mirrored point wasted there?",
        "Draw new samples. About one interval in 20 should miss and turn orange.",
    ),
    presets={
        "A rare event: P(Z > 4)": _case("exp(-x^2/2)/sqrt(2pi)", "exp(-4x)", "4", "inf"),
        "Symmetry defeats antithetic pairs": _case("sin(pi x)", "x(1 - x)"),
        "A guide cures infinite variance": _case("e^x/x^0.75", "1/x^0.75"),
        "A bad guide does harm": _case("e^x", "e^(-4x)"),
    },
)
