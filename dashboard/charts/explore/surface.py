"""Two parameters to drag over their contours, with each one's profile and the density over the data."""

import polars as pl

from dashboard.charts.explore.curve import data_panel
from dashboard.charts.explore.marks import CANDIDATE, DASHED, point, span_of
from dashboard.charts.palette import ESTIMATE, RIVALS, TRUTH
from dashboard.charts.panels import (
    INK,
    NARROW,
    Axis,
    Box,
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

NODES = 15
"""Laws along each side of the surface. The density between them is a blend of the four nearest."""
_DATA = Box.at((0, 0.33, 0, 1), (0, 1, 0, 0.26))
_MAP = Box.at((0.43, 0.88, 0.2, 1), (0, 0.84, 0.6, 1))
_ABOVE = Box.at((0.43, 0.88, 0, 0.16), (0, 0.84, 0.49, 0.57))
_BESIDE = Box.at((0.895, 1, 0.2, 1), (0.88, 1, 0.6, 1))
_COLOURS = RIVALS[2], RIVALS[3]


def draw_surface(
    grid: pl.DataFrame,
    contours: pl.DataFrame,
    ridges: pl.DataFrame,
    picture: Overlay,
    *,
    symbols: tuple[str, ...],
    titles: tuple[str, ...],
    label: str,
    top: float,
    estimate: tuple[float, ...],
    truth: tuple[float, ...] | None,
) -> None:
    """A SURFACE with its CONTOURS and RIDGES. The `picture` has NODES × NODES laws, y varying fastest."""
    across, up = (grid[axis].unique(maintain_order=True) for axis in "xy")
    x, y, falls = span_of(across), span_of(up), (top - 6, top + 0.4)
    first, second = ridges.partition_by("parameter", include_key=False)
    blend = {
        f"(floor(u) + {i}) * {NODES} + floor(v) + {j}": f"abs({1 - i} - u % 1) * abs({1 - j} - v % 1)"
        for i in (0, 1)
        for j in (0, 1)
    }
    naming = " + ',  ' + ".join(
        f"{quoted(f'{s} = ')} + {shown(n, ',.12~g')}" for s, n in zip(symbols, "ab", strict=True)
    )
    left, frames = data_panel(_DATA, picture, label, blend, naming)
    order = {"order": {"field": "order", "type": "quantitative"}}
    rings = order | {"detail": {"field": "ring", "type": "nominal"}}
    marks = [
        mark(
            "line",
            "contours",
            x="datum.x",
            y="datum.y",
            by=rings,
            fill=ESTIMATE,
            fillOpacity=0.15,
            stroke=ESTIMATE,
            strokeWidth=1,
            tips={"Fall from the maximum": "fall"},
        ),
        *(
            mark(
                "line",
                name,
                where="isValid(datum.loglik)",
                x="datum.x",
                y="datum.y",
                by=order,
                color=colour,
                strokeDash=DASHED,
            )
            for name, colour in zip(("first", "second"), _COLOURS, strict=True)
        ),
    ]
    for words, place, colour, side in (("MLE", estimate, ESTIMATE, -12), ("true", truth, TRUTH, 14)):
        if place and x[0] <= place[0] <= x[1] and y[0] <= place[1] <= y[1]:
            marks.append(mark("circle", x=place[0], y=place[1], color=colour, size=90, opacity=1))
            marks.append(
                mark("text", x=place[0], y=place[1], dy=side, text=quoted(words), color=INK, fontWeight=600)
            )
    marks.append(point("a", "b"))

    def fallen(row: str) -> str:
        return f"(isValid({row}.loglik) ? max({row}.loglik, {falls[0]}) : {falls[0]})"

    above = [
        mark("line", "first", x="datum.x", y=fallen("datum"), color=_COLOURS[0], strokeWidth=2.5),
        mark(
            "text",
            x=x[1],
            y=top,
            dy=4,
            align="right",
            text=quoted(f"profile of {symbols[0]}"),
            color=_COLOURS[0],
        ),
        mark("circle", x="a", y=fallen("here"), color=CANDIDATE, size=80, opacity=1),
    ]
    beside = [
        mark("line", "second", x=fallen("datum"), y="datum.y", by=order, color=_COLOURS[1], strokeWidth=2.5),
        mark(
            "text",
            x=top,
            y=y[1],
            dy=4,
            align="right",
            text=f"({NARROW} ? '' : 'profile of ') + {quoted(symbols[1])}",
            color=_COLOURS[1],
        ),
        mark("circle", x=fallen("here"), y="b", color=CANDIDATE, size=80, opacity=1),
    ]
    fall = f"format(max({top} - here.loglik, 0), ',.2f')"
    reading = f"'ℓ = ' + format(here.loglik, ',.2f') + ',  ' + {fall} + ' below its peak'"
    heading = f"isValid(here.loglik) ? {reading} : 'L = 0: some observation is impossible'"
    start = grid.sort((pl.col("loglik") - top + 2.3).abs(), nulls_last=True).row(0, named=True)
    draw_panels(
        [
            left,
            panel(_MAP, Axis(titles[0], x), Axis(titles[1], y), *marks),
            panel(_ABOVE, Axis(None, x), Axis(None, falls), *above, heading=heading),
            panel(_BESIDE, Axis(None, falls), Axis(None, y), *beside),
        ],
        dragged("a", f"Drag the point, or {symbols[0]}", across, start["x"], (_MAP, x))
        + dragged("b", symbols[1], up, start["y"], (_MAP, y), upright=True)
        + let(
            here=row_of("grid", f"a_at * {len(up)} + b_at"),
            u=f"a_at * {(NODES - 1.000001) / (len(across) - 1)}",
            v=f"b_at * {(NODES - 1.000001) / (len(up) - 1)}",
        ),
        alt_text=(
            f"Contours of the log-likelihood of {titles[0]} and {titles[1]}, with their profiles and the "
            "data."
        ),
        grid=grid.select("loglik"),
        contours=contours.with_row_index("order"),
        first=first.with_row_index("order"),
        second=second.with_row_index("order"),
        **frames,
    )
