"""A parameter to drag, with the density over the data on one side and the likelihood on the other."""

from collections.abc import Mapping

import polars as pl

from dashboard.charts.explore.marks import (
    CANDIDATE,
    at_right,
    heights_of,
    labelled_rule,
    off_peak,
    point,
    span_of,
    tangent,
)
from dashboard.charts.palette import DATA, ESTIMATE, MISS, TRUTH
from dashboard.charts.panels import (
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
            sum(maxima) / len(maxima),
            word,
            ESTIMATE,
            y,
            top=summit,
            left=at_right(maxima[0], x) or not (below or truth is None),
        )
    if truth is not None and x[0] <= truth <= x[1]:
        guides += labelled_rule(truth, "true", TRUTH, y, 0.12, summit, left=below)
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
