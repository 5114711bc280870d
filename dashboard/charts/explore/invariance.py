"""A parameter's log-likelihood beside that of a function of it."""

import polars as pl

from dashboard.charts.explore.marks import (
    LOGLIK,
    at_right,
    curve_line,
    labelled_rule,
    span_of,
)
from dashboard.charts.palette import ESTIMATE, INTERVAL_COLOURS
from dashboard.charts.panels import (
    LEFT,
    RIGHT,
    Axis,
    Span,
    draw_panels,
    mark,
    panel,
    quoted,
)

WALD = INTERVAL_COLOURS["Wald"]


def draw_invariance(
    curves: tuple[pl.DataFrame, pl.DataFrame],
    intervals: tuple[pl.DataFrame, pl.DataFrame],
    *,
    titles: tuple[str, str],
    top: float,
    delta: Span | None,
) -> None:
    """A parameter's curve beside a function's, each with its profile interval, and the delta method's."""
    y, panels = (top - 4.5, top + 0.7), []
    for name, box, curve, interval, title in zip(
        ("first", "second"), (LEFT, RIGHT), curves, intervals, titles, strict=True
    ):
        rival = delta if name == "second" else None
        x = span_of(
            pl.concat(
                [curve.filter(pl.col("loglik") >= y[0])["value"], pl.Series(rival or [], dtype=pl.Float64)]
            ),
            0.04,
        )
        estimate, low, high = (
            None if v is None else min(max(v, x[0]), x[1])
            for v in interval.select("estimate", "low", "high").row(0)
        )
        marks = [
            curve_line("datum.loglik", y, source=name, tips={title: "value", "Log-likelihood": "loglik"})
        ]
        if low is not None and high is not None:
            marks.insert(0, mark("rect", x=low, x2=high, color=ESTIMATE, opacity=0.12))
            marks.append(
                mark(
                    "text", x=(low + high) / 2, y=y[1], dy=9, text=quoted("profile interval"), color=ESTIMATE
                )
            )
        if estimate is not None and estimate == interval["estimate"][0]:
            marks += labelled_rule(estimate, "MLE", ESTIMATE, y, top=top, left=at_right(estimate, x))
        if rival:
            marks.append(mark("rule", x=rival[0], x2=rival[1], y=top - 3.4, color=WALD, strokeWidth=4))
            marks.append(
                mark(
                    "text",
                    x=sum(rival) / 2,
                    y=top - 3.4,
                    dy=-11,
                    dx=5,
                    align="left",
                    text=quoted("delta method"),
                    color=WALD,
                    fontWeight=600,
                )
            )
        heading = quoted("The parameter" if name == "first" else "The function: a new axis, the same peak")
        panels.append(panel(box, Axis(title, x), Axis(LOGLIK, y), *marks, heading=heading))
    draw_panels(
        panels,
        [],
        alt_text=f"The log-likelihood against {titles[0]}, and against {titles[1]}.",
        first=curves[0],
        second=curves[1],
    )
