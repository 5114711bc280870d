"""The mantissa view: Benford's law for all the digits at once."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.histogram import draw_histogram
from dashboard.labs.generators import _figures
from dashboard.labs.generators._digits import p_is
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core.arrays import Floats
from stats_core.data import Column
from stats_core.digits import Figures, Mantissas, Signs, mantissas, sort_figures


class Result(NamedTuple):
    bars: pl.DataFrame
    mantissas: Mantissas
    figures: Figures


def controls(key: Keys) -> Settings:
    settings = _figures.choose_figures(key)
    return (
        settings | {"bins": st.slider("Bars", 5, 100, 50, step=5, **key("bins"))} | _figures.choose_rows(key)
    )


def run(values: Floats, bins: int, signs: Signs, minimum: float) -> Result:
    figures = sort_figures(values, signs=signs, minimum=minimum)
    parts = mantissas(figures, bins)
    return Result(parts.bars, parts, figures)


def show(result: Result, column: Column) -> None:
    parts = result.mantissas
    _figures.warn_if_narrow(result.figures)
    finding(
        f"The mantissas have mean **{parts.mean:.3f}**, where Benford's law gives 0.5. Wrapped round a "
        f"unit circle, they balance **{parts.resultant:.3f}** from its centre ({p_is(parts.p_value)})."
    )
    draw_histogram(
        result.bars,
        pl.DataFrame({"x": [0.0, 1.0], "y": 1.0}),
        x_title="Mantissa: the fractional part of log₁₀ of the size",
        labels=("observed", "Benford's law"),
        height=360,
    )
    _figures.show_account(result.figures, column)


LAB = Lab(
    position=72,
    title=_figures.TITLE,
    part="Mantissas",
    question="Are the logarithms spread evenly?",
    topics=("Benford", "mantissa arc test", "Rayleigh test", "audit"),
    controls=controls,
    run=run,
    show=show,
    seconds=_figures.seconds,
    mathematics=r"""
The *mantissa* $m = \log_{10}|x| \bmod 1$ holds all the significant digits of $x$, and Benford's law says that
it is uniform. A change of units turns the points $e^{2\pi i m}$ round a circle, so the length $R$ of their
mean is the same in all units. For $n$ uniform mantissas, $P(R > r) \approx e^{-n r^2}$ (Rayleigh's test).

This test finds a broad hump. It can miss a narrow spike, which the first two digits would show.
""",
    things_to_try=(
        "A bar stands out in the made-up ledger. Raise 10 to its mantissa: which amounts are these?",
        "Set aside sizes below 500. Why does cutting off honest figures bend the histogram?",
    ),
    presets={"Only amounts over 500": {"figures": _figures.LEDGER, "minimum": 500.0}},
)
