"""Observed and expected information as the curvature of a log-likelihood."""

import polars as pl

from dashboard.charts.explore.marks import (
    CANDIDATE,
    DASHED,
    LOGLIK,
    at_right,
    bulk,
    curve_line,
    heights_of,
    labelled_rule,
    legend,
    parabola,
    point,
    span_of,
)
from dashboard.charts.palette import DATA, ESTIMATE, RIVALS
from dashboard.charts.panels import (
    LEFT,
    RIGHT,
    Axis,
    dragged,
    draw_panels,
    let,
    mark,
    panel,
    quoted,
    row_of,
    shown,
)

_EXPECTED = RIVALS[2]


def draw_information(curve: pl.DataFrame, *, symbol: str, title: str, top: float, estimate: float) -> None:
    """An INFORMATION_CURVE: the parabolas that J and I describe, beside J and I themselves."""
    x, y = span_of(curve["value"]), heights_of(curve["loglik"], top)
    amounts = bulk(pl.concat([curve["observed"], curve["expected"]]), 0.45)
    seen = x[0] <= estimate <= x[1]
    names = {
        quoted("observed J: from these data"): CANDIDATE,
        quoted("expected I: the model's average"): _EXPECTED,
    }
    tips = {title: "value", "Observed J": "observed", "Expected I": "expected"}
    left = [
        curve_line("datum.loglik", y),
        curve_line(parabola("here", "here.observed"), y, CANDIDATE, strokeWidth=2.5),
        curve_line(parabola("here", "here.expected"), y, _EXPECTED, strokeWidth=2.5, strokeDash=DASHED),
        *(labelled_rule(estimate, "MLE", ESTIMATE, y, left=at_right(estimate, x)) if seen else ()),
        point("theta", "here.loglik"),
    ]
    right = [
        mark("rule", y=0, color=DATA),
        curve_line("datum.observed", amounts, CANDIDATE, tips=tips),
        curve_line("datum.expected", amounts, _EXPECTED, strokeDash=DASHED, tips=tips),
        point("theta", "here.expected", _EXPECTED),
        point("theta", "here.observed"),
        *legend(names, x, amounts, 0.55),
    ]
    reading = f"'J = ' + {shown('here.observed')} + ',  I = ' + {shown('here.expected')}"
    draw_panels(
        [
            panel(
                LEFT,
                Axis(title, x),
                Axis(LOGLIK, y),
                *left,
                heading=quoted("The curve, and parabolas as bent as J and I"),
            ),
            panel(
                RIGHT,
                Axis(title, x),
                Axis("Information, whole sample", amounts),
                *right,
                heading=reading,
            ),
        ],
        dragged(
            "theta", f"Drag a curve, or {symbol}", curve["value"], min(estimate, x[1]), (LEFT, x), (RIGHT, x)
        )
        + let(here=row_of("curve", "theta_at")),
        alt_text=(
            f"The log-likelihood of {title} with its osculating parabola, beside the observed and expected "
            "information."
        ),
        height=380,
        curve=curve,
    )
