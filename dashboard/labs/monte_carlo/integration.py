"""An integral as the mean of its integrand at random points."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.convergence import draw_convergence
from dashboard.charts.draw import draw
from dashboard.charts.montecarlo_integrals import integrand
from dashboard.charts.palette import HEIGHT
from dashboard.labs.monte_carlo._shared import beside, count_slider, limits, within
from dashboard.shell.formulas import formula_input
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core import Simulated
from stats_core.generators import Source
from stats_core.montecarlo import (
    COORDINATES,
    MOST_DIMENSIONS,
    Integral,
    Plain,
    Reference,
    Unweighted,
    integrand_curve,
    integrate,
    reference,
)

ABOUT = (
    "The coordinates are x, y, z or x1 to x20. Their distance from the origin is r, "
    "their sum s, their product p and their number d."
)


class Result(NamedTuple):
    running: pl.DataFrame
    first: pl.DataFrame
    curve: pl.DataFrame | None
    estimate: Simulated
    doubt: str | None
    note: str | None
    known: Reference | None


def controls(key: Keys) -> Settings:
    f = formula_input("Function", "exp(-x^2)", COORDINATES, key("f"), about=ABOUT)
    low, high = limits(key, "2")
    dimension = st.slider("Dimensions", 1, MOST_DIMENSIONS, 1, help="Each has the same limits.", **key("d"))
    n = count_slider("Draws", key("n"), least=100)
    slip = st.toggle("A common slip: average f alone", **key("slip"))
    return {"integral": Integral(f.text, low, high, dimension), "n": n, "slip": slip}


def run(integral: Integral, n: int, slip: bool, rng: Source) -> Result:
    found = integrate(integral, n, method=Unweighted() if slip else Plain(), rng=rng)
    curve = integrand_curve(integral) if integral.dimension == 1 else None
    return Result(
        found.running, found.first, curve, found.estimate, found.doubt, found.note, reference(integral)
    )


def show(result: Result, integral: Integral, n: int, slip: bool) -> None:
    finding(f"{_estimated(result, integral, n, slip)} {_compared(result, integral)}")
    if result.doubt:
        st.warning(result.doubt, icon=":material/warning:")
    height, stage = HEIGHT - 40 * bool(result.doubt), st.container()
    if result.curve is not None:
        left, stage = stage.columns([1, 2])
        with left:
            first = within(result.first.head(40), result.curve)
            about = "The function, with its area shaded and its height at the first draws."
            draw(integrand, alt_text=about, curve=result.curve, first=first, height=height)
    with stage:
        draw_convergence(
            result.running,
            result.known.value if result.known else None,
            y_title="Estimate, with 95% band",
            exact_label=result.known.method if result.known else "",
            y_format=",.7~g",
            height=height,
        )
    if result.note:
        st.caption(result.note)


def _estimated(result: Result, integral: Integral, n: int, slip: bool) -> str:
    if not slip:
        space = f" in {integral.dimension} dimensions" * (integral.dimension > 1)
        return f"{n:,} random points{space} put the integral at **{result.estimate}**."
    verdict = "is right only because the volume is 1" if integral.volume == 1 else "leaves out the factor 1/g"
    return f"The average of f alone, **{result.estimate}**, {verdict}."


def _compared(result: Result, integral: Integral) -> str:
    if known := result.known:
        if known.value == known.error == 0:
            return "Quadrature sees only zeros. If the function has a narrow peak, close in on it."
        source = "Quadrature" if known.method == "quadrature" else "The closed form"
        return f"{source} gives {beside(result.estimate, known)}."
    if integral.active == 1:
        return "Quadrature does not settle, so the integral may not exist."
    return "Quadrature does not settle here, so there is no check."


def _case(f: str, low: str = "0", high: str = "1", d: int = 1, n: str = "10,000") -> Settings:
    return {"f": f, "low": low, "high": high, "d": d, "n": n, "slip": False}


LAB = Lab(
    position=1,
    title="Integration",
    question="Can random points find an integral?",
    topics=(
        "Monte Carlo integration",
        "quadrature",
        "infinite variance",
        "standard error",
        "improper integral",
    ),
    controls=controls,
    run=run,
    show=show,
    seconds=lambda integral, n: n * (1e-8 * (integral.dimension + 1) + 1.5e-9 * len(integral.f)),
    mathematics=r"""
If $X$ has density $g$, positive wherever $f$ is not zero, then

$$\int f(x)\,dx = \mathrm{E}\,\frac{f(X)}{g(X)} \approx \frac1n\sum_{i=1}^n \frac{f(X_i)}{g(X_i)}
\pm \frac{s}{\sqrt n},$$

where $s$ is the standard deviation of the terms. Between finite limits $X$ is uniform, so $1/g$ is the
volume. Beyond one limit $a$, $g = (1 + |x - a|)^{-2}$. On the whole line $g$ is the Cauchy density. If
those would seldom land where $f$ is large, $g$ is a Cauchy fitted to the quartiles of $|f|$.

**A common slip** is to write $\int f = \mathrm{E} f(X)$. That needs $X$ uniform on a volume of 1.

The mean settles only if $\int |f|$ is finite, and the error bar needs $\int f^2/g$ finite too. If the largest
terms fall off like $P(|Y| > y) \sim y^{-1/\xi}$, that means $\xi < 1/2$. The lab estimates $\xi$ from the
draws, and in one dimension it also tries $\int f^2/g$ by quadrature. While the terms are too few for their
skewness $\gamma$, with $n < 25\gamma^2$, the error is not allowed below that exact one.
""",
    things_to_try=(
        "Take 100 times the draws. How many more digits do you get?",
        "Load the infinite variance and draw new samples. How often does the band hold the answer?",
        "Load the ball and raise the dimension until no point lands inside.",
        "Switch on the slip, then set the upper limit to 1. Why does it stop mattering?",
    ),
    presets={
        "A quarter circle gives π": _case("4 sqrt(1 - x^2)"),
        "The whole line: √π": _case("exp(-x^2)", "-inf", "inf"),
        "A normal density far from 0": _case("exp(-(x - 100)^2/2)/sqrt(2pi)", "-inf", "inf"),
        "A ball in 5 dimensions": _case("r <= 1", "-1", "1", d=5),
        "A wave in 20 dimensions": _case("cos(s)", d=20),
        "Infinite variance": _case("1/x^0.75"),
        "No integral at all": _case("1/x", n="100,000"),
    },
)
