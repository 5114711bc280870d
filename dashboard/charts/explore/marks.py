"""What the pictures of a likelihood share: ranges, guides, curves and tangents."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from dashboard.charts.palette import ESTIMATE, RIVALS
from dashboard.charts.panels import (
    INK,
    Span,
    Spec,
    mark,
    quoted,
)

CANDIDATE = RIVALS[1]
"""Whatever follows the value being dragged."""
DASHED = [5, 4]
LOGLIK = "Log-likelihood ℓ"


def span_of(values: pl.Series, margin: float = 0.0) -> Span:
    finite = values.drop_nulls().to_numpy()
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    room = margin * (high - low) if high > low else abs(low) or 1
    return low - room, high + room


def heights_of(loglik: pl.Series, top: float, deepest: float = 12) -> Span:
    """From a little above the maximum down the curve, but not down a precipice."""
    depth = min(max(top - span_of(loglik)[0], 1), deepest)
    return top - depth, top + 0.16 * depth


def bulk(values: pl.Series, headroom: float = 0.3) -> Span:
    """A range that includes 0 and most of the values, but not a pole."""
    finite = values.drop_nulls()
    low, high = (min(finite.quantile(0.08) or 0, 0), max(finite.quantile(0.92) or 0, 0))
    return (1.2 * low, high + headroom * (high - low)) if high > low else (0, 1)


def off_peak(curve: pl.DataFrame, fall: float = 2.5) -> float:
    """A value some way down the curve, on its longer side: a start that invites dragging."""
    possible = curve.drop_nulls("loglik")
    peak = possible["loglik"].arg_max() or 0
    side = possible[: peak + 1] if peak > 0.6 * possible.height else possible[peak:]
    return float(side["value"][(side["loglik"] - possible["loglik"][peak] + fall).abs().arg_min() or 0])


def at_right(value: float, x: Span) -> bool:
    """A label to the right of this value would be cut off."""
    return value > x[1] - (x[1] - x[0]) / 8


def labelled_rule(
    x: float,
    label: str,
    colour: str,
    y: Span,
    share: float = 0.04,
    top: float | None = None,
    *,
    left: bool = False,
) -> list[Spec]:
    """An upright guide, named at that share of its height."""
    height = y[0] + share * (y[1] - y[0])
    return [
        mark(
            "rule",
            x=x,
            y=y[0],
            y2=y[1] if top is None else top,
            color=colour,
            strokeDash=DASHED,
            strokeWidth=1.5,
        ),
        mark(
            "text",
            x=x,
            y=height,
            text=quoted(label),
            color=colour,
            align="right" if left else "left",
            dx=-5 if left else 5,
            fontWeight=600,
        ),
    ]


def point(x: str | float, y: str | float, colour: str = CANDIDATE) -> Spec:
    return mark("circle", x=x, y=y, color=colour, size=220, opacity=1, stroke=INK, strokeWidth=1.5)


def tangent(x: str, y: str, slope: str, axes: tuple[Span, Span], colour: str = CANDIDATE) -> Spec:
    """A stretch of the line through (x, y), of about the same length on the screen at any slope."""
    wide, tall = (high - low for low, high in axes)
    run = f"(0.22 / hypot({1 / wide}, {slope} / {tall}))"
    ends: Spec = {"x": f"{x} - {run}", "x2": f"{x} + {run}", "y": f"{y} - {slope} * {run}"}
    return mark(
        "rule", where=f"isValid({slope})", y2=f"{y} + {slope} * {run}", color=colour, strokeWidth=2.5, **ends
    )


def curve_line(y: str, axis: Span, colour: str = ESTIMATE, source: str = "curve", **style: Any) -> Spec:
    """A curve, kept near the panel so that a precipice cannot overflow the drawing."""
    room = 20 * (axis[1] - axis[0])
    height = f"isValid({y}) ? clamp({y}, {axis[0] - room}, {axis[1] + room}) : null"
    style.setdefault("strokeWidth", 3)
    return mark("line", source, x="datum.value", y=height, color=colour, **style)


def parabola(row: str, curvature: str) -> str:
    """The quadratic that has the curve's height and slope at `row`, and this curvature."""
    gap = f"(datum.value - {row}.value)"
    height = f"{row}.loglik + {row}.score * {gap} - {curvature} * pow({gap}, 2) / 2"
    return f"(isValid({curvature}) ? {height} : null)"


def legend(entries: Mapping[str, str], x: Span, y: Span, share: float = 0.5) -> list[Spec]:
    """Lines of coloured text, from expression to colour, down from the top of a panel."""
    place: Spec = {"x": x[0] + share * (x[1] - x[0]), "y": y[1], "fontWeight": 600, "fontSize": 14}
    return [
        mark("text", text=text, color=colour, dy=8 + 19 * line, **place)
        for line, (text, colour) in enumerate(entries.items())
    ]
