"""A parameter to drag, with the density over the data on one side and the likelihood on the other."""

from collections.abc import Mapping

import polars as pl

from dashboard.charts.palette import DATA, ESTIMATE, MISS, RIVALS, TRUTH
from dashboard.charts.panels import (
    INK,
    LEFT,
    RIGHT,
    Axis,
    Box,
    Span,
    Spec,
    dragged,
    draw_panels,
    let,
    mark,
    panel,
    quoted,
    row_of,
    shown,
)
from stats_core.likelihood import Overlay

CANDIDATE = RIVALS[1]
"""Whatever follows the value being dragged."""
DASHED = [5, 4]


def span_of(values: pl.Series, margin: float = 0.0) -> Span:
    finite = values.drop_nulls().to_numpy()
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    room = margin * (high - low) if high > low else abs(low) or 1
    return low - room, high + room


def heights_of(loglik: pl.Series, top: float, deepest: float = 12) -> Span:
    """From a little above the maximum down the curve, but not down a precipice."""
    depth = min(max(top - span_of(loglik)[0], 1), deepest)
    return top - depth, top + 0.16 * depth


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


def data_panel(
    box: Box, picture: Overlay, label: str, blend: Mapping[str, str], heading: str
) -> tuple[Spec, Spec]:
    """The data under one law or a blend, and the frames for it. `blend` maps laws' indices to weights."""
    width, (low, high) = picture.width, picture.span

    def at(field: str, index: str) -> str:
        rows = (
            f"{weight} * {row_of('densities', f'({law}) * {width} + {index}')}.{field}"
            for law, weight in blend.items()
        )
        return f"({' + '.join(rows)})"

    top = min(1.45 * picture.peak, 1.05) if picture.discrete else 1.45 * picture.peak
    x, y = at("x", "datum.j"), f"min({at('y', 'datum.j')}, {3 * top})"
    tips = {"From": "left", "To": "right", "Observations": "count"}
    bars = mark(
        "rect",
        "bars",
        x="datum.left",
        x2="datum.right",
        y=0,
        y2="datum.density",
        tips=tips,
        color=DATA,
        opacity=0.4,
    )
    law = [
        mark("area", "nodes", x=x, y=y, y2=0, color=CANDIDATE, opacity=0.13),
        mark("line", "nodes", x=x, y=y, color=CANDIDATE, strokeWidth=3),
    ]
    if picture.discrete:
        low, high = low - 0.5, high + 0.5
        size = min(130, 3000 / width)
        marks = [bars, mark("rule", "nodes", x=x, y=y, y2=0, color=CANDIDATE, strokeWidth=2)]
        marks.append(mark("circle", "nodes", x=x, y=y, color=CANDIDATE, size=size, opacity=1))
    elif picture.points.is_empty():
        marks = [bars, *law]
    else:
        first, last = at("x", "0"), at("x", str(width - 1))
        place = f"clamp((datum.x - {first}) / ({last} - {first}) * {width - 1}, 0, {width - 1.000001})"
        between = f"[{at('y', 'floor(datum.place)')}, {at('y', 'floor(datum.place) + 1')}]"
        within = f"inrange(datum.x, [{first} - {1e-9 * (high - low)}, {last} + {1e-9 * (high - low)}])"
        height = f"min(lerp({between}, datum.place % 1), {3 * top})"
        stems = mark("rule", "points", where=within, x="datum.x", y=0, y2=height, color=CANDIDATE)
        stems["transform"].insert(0, {"calculate": place, "as": "place"})
        dots: Spec = {"x": "datum.x", "y": 0, "tips": {"Observation": "x"}}
        marks = [
            *law,
            stems,
            mark("circle", "points", color=DATA, size=80, opacity=0.9, **dots),
            mark("point", "points", where=f"!{within}", color=MISS, size=130, filled=True, opacity=1, **dots),
        ]
    axes = (
        Axis(label, (low, high), picture.discrete),
        Axis("Probability" if picture.discrete else "Density", (0, top)),
    )
    frames = {
        "bars" if picture.points.is_empty() else "points": picture.bars
        if picture.points.is_empty()
        else picture.points,
        "densities": picture.densities.select("x", pl.col("y").clip(0, 3 * top).fill_null(0)),
        "nodes": pl.DataFrame({"j": range(width)}, {"j": pl.Int32}),
    }
    return panel(box, *axes, *marks, heading=heading), frames


def draw_explorer(
    curve: pl.DataFrame,
    picture: Overlay,
    *,
    symbol: str,
    title: str,
    label: str,
    top: float,
    maxima: tuple[float, ...],
    truth: float | None = None,
    logarithm: bool = True,
    slip: tuple[Span, str] | None = None,
) -> None:
    """A LIKELIHOOD_CURVE with the `picture` of its laws. `maxima` are the MLE, or a plateau's ends."""
    x, ratio = span_of(curve["value"]), f"exp(here.loglik - {top})"
    y = heights_of(curve["loglik"], top) if logarithm else (0, 1.16)
    maxima = tuple(value for value in maxima if x[0] <= value <= x[1])
    peaks = pl.DataFrame(
        {"value": maxima, "loglik": [top] * len(maxima)}, curve.select("value", "loglik").schema
    )
    outline = pl.concat([curve.select("value", "loglik"), peaks]).drop_nulls().sort("value")
    if logarithm:
        height, level, slope = f"max(datum.loglik, {2 * y[0] - y[1]})", "here.loglik", "here.score"
    else:
        height, level, slope = f"exp(datum.loglik - {top})", ratio, f"here.score * {ratio}"
    tips = {title: "value", "Log-likelihood": "loglik"}
    guides, summit = [], top if logarithm else 1
    below = truth is not None and bool(maxima) and truth < sum(maxima) / len(maxima)
    if maxima:
        word = "MLE" if len(maxima) == 1 else "midpoint"
        guides += labelled_rule(
            sum(maxima) / len(maxima), word, ESTIMATE, y, top=summit, left=at_right(maxima[0], x)
        )
    if truth is not None and x[0] <= truth <= x[1]:
        guides += labelled_rule(truth, "truth", TRUTH, y, 0.12, summit, left=below)
    marks = [
        mark(
            "area",
            "outline",
            x="datum.value",
            y=f"max({height}, {y[0]})",
            y2=y[0],
            color=ESTIMATE,
            opacity=0.12,
        ),
        mark("line", "outline", x="datum.value", y=height, color=ESTIMATE, strokeWidth=3, tips=tips),
        *guides,
        *([] if slip else [tangent("theta", level, f"(isValid(here.score) ? {slope} : null)", (x, y))]),
        point("theta", f"isValid(here.loglik) ? max({level}, {y[0]}) : {y[0]}"),
    ]
    if slip:
        (low, high), words = slip
        marks[:0] = [
            mark("rule", x=low, x2=high, y=1.07, color=MISS, strokeWidth=4),
            mark("text", x=(low + high) / 2, y=1.07, dy=-11, text=quoted(words), color=MISS, fontWeight=600),
        ]
    reading = f"'ℓ = ' + {shown('here.loglik', ',.2f')} + ',  slope ' + {shown('here.score', ',.3~g')}"
    reading += f" + ',  L is ' + ({ratio} < 0.001 ? 'under 0.1%' : format({ratio}, '.1~%')) + ' of its peak'"
    heading = f"isValid(here.loglik) ? {reading} : 'L = 0: some observation is impossible'"
    naming = f"{quoted(f'The data, and the law at {symbol} = ')} + {shown('theta', ',.12~g')}"
    left, frames = data_panel(LEFT, picture, label, {"theta_at": "1"}, naming)
    y_title = "Log-likelihood ℓ" if logarithm else "Likelihood L, relative to its peak"
    draw_panels(
        [left, panel(RIGHT, Axis(title, x), Axis(y_title, y), *marks, heading=heading)],
        dragged("theta", f"Drag the curve, or {symbol}", curve["value"], off_peak(curve), (RIGHT, x))
        + let(here=row_of("curve", "theta_at")),
        alt_text=(
            f"The data under a candidate distribution, beside the likelihood of {title} with its tangent."
        ),
        curve=curve.select("loglik", "score"),
        outline=outline,
        **frames,
    )
