"""The summation view: which leading digits hold the money."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.digits import draw_digits
from dashboard.labs.generators import _figures
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core.arrays import Floats
from stats_core.data import Column
from stats_core.digits import Figures, Signs, sort_figures, summation


class Result(NamedTuple):
    sums: pl.DataFrame
    figures: Figures


def controls(key: Keys) -> Settings:
    settings = _figures.choose_figures(key)
    return (
        settings | {"width": st.slider("Leading digits", 1, 2, 2, **key("width"))} | _figures.choose_rows(key)
    )


def run(values: Floats, width: int, signs: Signs, minimum: float) -> Result:
    figures = sort_figures(values, "first" if width == 1 else "first two", signs=signs, minimum=minimum)
    return Result(summation(figures), figures)


def show(result: Result, column: Column, width: int, key: Keys) -> None:
    top = result.sums.sort("share").row(-1, named=True)
    _figures.warn_if_narrow(result.figures)
    finding(
        f"Values that start with **{top['digit']}** hold **{top['share']:.1%}** of the total, where an "
        f"equal share is {top['law']:.1%}. A few large values can make a tall bar."
    )
    clicked = draw_digits(
        result.sums,
        x_title="First digit" if width == 1 else "First two digits",
        y_title="Share of the total",
        bars="sum of the sizes",
        law="equal shares",
        beside=("sum of the significands", result.sums["significand_share"]),
        width=width,
        height=360,
        key=key.of(f"sums {width}"),
    )
    _figures.show_rows(result.figures, column, clicked, {"The largest share": top["digit"]}, key)
    _figures.show_account(result.figures, column)


LAB = Lab(
    position=71,
    title=_figures.TITLE,
    part="Sums",
    question="Which leading digits hold the money?",
    topics=("Benford", "summation test", "sum invariance", "audit"),
    controls=controls,
    run=run,
    show=show,
    seconds=_figures.seconds,
    mathematics=r"""
Write each size as $s \times 10^j$, with its *significand* $s$ in $[1, 10)$. Under Benford's law $s$ has
density $1/(s \ln 10)$, so the significands in any interval have expected sum proportional to

$$\int_a^b s \, \frac{ds}{s} = b - a,$$

the same for every leading digit. The sums of the sizes themselves are ruled by the few largest, so they are
uneven in honest figures too. They show where the money is, and are not a test.
""",
    things_to_try=(
        "Click the tallest bar. Is it many similar amounts, or one huge one?",
        "Find a tall bar where the dashed line stays level. What is behind it?",
    ),
    presets={"Credits only": {"figures": _figures.LEDGER, "signs": "negative", "width": 1}},
)
