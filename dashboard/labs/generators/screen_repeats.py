"""The amounts that occur most often."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.digits import ranked_bars
from dashboard.charts.draw import draw
from dashboard.labs.generators import _figures
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.arrays import Floats
from stats_core.data import Column
from stats_core.digits import Figures, Signs, most_repeated, sort_figures


class Result(NamedTuple):
    repeats: pl.DataFrame
    figures: Figures


def controls(key: Keys) -> Settings:
    settings = _figures.choose_figures(key)
    return (
        settings
        | {"most": st.slider("Amounts to list", 3, 20, 10, **key("most"))}
        | _figures.choose_rows(key)
    )


def run(values: Floats, most: int, signs: Signs, minimum: float) -> Result:
    figures = sort_figures(values, signs=signs, minimum=minimum)
    return Result(most_repeated(figures, most), figures)


def show(result: Result, column: Column) -> None:
    _, count, share = result.repeats.row(0)
    labels = pl.Series([_written(value, result.figures.decimals) for value in result.repeats["value"]])
    finding(
        f"The commonest is **{labels[0]}**, in **{count:,} rows** ({number(100 * share, 2)}%). "
        "A standing charge repeats, and so does an invoice entered twice."
        if count > 1
        else "**No amount is repeated.** The largest are listed."
    )
    draw(
        ranked_bars,
        alt_text="The most repeated amounts, by their number of rows.",
        table=result.repeats.select(label=labels, size="count"),
        titles=("Rows", "Amount"),
        height=400,
    )
    _figures.show_account(result.figures, column)


def _written(value: float, decimals: int) -> str:
    """48.10 among amounts in pence, and in full where those places would lose a digit."""
    fits = round(value, decimals) == value and abs(value) < 1e13
    return (f"{value:,.{decimals}f}" if fits else repr(value)).replace("-", "−")


LAB = Lab(
    position=73,
    title=_figures.TITLE,
    part="Repeats",
    question="Which amounts come up again and again?",
    topics=("duplicates", "repeated amounts", "number duplication", "audit"),
    controls=controls,
    run=run,
    show=show,
    seconds=_figures.seconds,
    mathematics=r"""
Some repeats come by chance. Among $n$ independent amounts that take the value $v$ with chance $q_v$, the
expected number of equal pairs is $\binom n2 \sum_v q_v^2$, as in the birthday problem.

One amount repeated $r$ times adds $r$ to a single bar of every digit test, so look here first when a bar
stands out.
""",
    things_to_try=(
        "Find the commonest amount's bar among the first two digits, and among the last two.",
        "Set aside sizes below 1,000. Are the large repeats more than pairs?",
    ),
    presets={"Only amounts over 1,000": {"figures": _figures.LEDGER, "minimum": 1000.0}},
)
