"""Panels that share one view, so that they fill its width and follow one drag without a trip to the server.

These charts are written as Vega-Lite itself: Altair cannot express pointer handlers or a panel's clipping,
and would take 100 ms to rebuild a chart for each new sample. Every position is a Vega expression.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import polars as pl
import streamlit as st

from dashboard.charts.draw import CONFIG
from dashboard.charts.palette import HEIGHT

Spec: TypeAlias = dict[str, Any]
Span: TypeAlias = tuple[float, float]
Position: TypeAlias = str | float

INK = "currentColor"
NARROW = "width < 520"
_POSITIONS = ("x", "y", "x2", "y2")


@dataclass(frozen=True)
class Box:
    """A panel's edges in pixels."""

    left: str
    right: str
    top: str
    bottom: str

    @classmethod
    def at(cls, wide: Sequence[float], narrow: Sequence[float]) -> "Box":
        """From (left, right, top, bottom) as shares of the view, on a wide screen and on a phone."""
        sizes = ("width", "width", "height", "height")
        return cls(*(f"({NARROW} ? {b} : {a}) * {s}" for a, b, s in zip(wide, narrow, sizes, strict=True)))


LEFT, RIGHT = Box.at((0, 0.44, 0, 1), (0, 1, 0, 0.39)), Box.at((0.535, 1, 0, 1), (0, 1, 0.61, 1))


@dataclass(frozen=True)
class Axis:
    title: str | None
    """None hides the axis."""
    span: Span
    whole: bool = False
    format: str = ""


def mark(
    kind: str,
    source: str | None = None,
    *,
    where: str | None = None,
    tips: Mapping[str, str] | None = None,
    by: Spec | None = None,
    **style: Any,
) -> Spec:
    """A mark for each row of a dataset, or one alone. x, y, x2, y2 and text are expressions of `datum`.

    `tips` maps a tooltip's titles to fields, and `by` holds any further encodings.
    """
    channels = {name: style.pop(name) for name in (*_POSITIONS, "text") if name in style}
    steps: list[Spec] = [{"calculate": str(value), "as": f"_{name}"} for name, value in channels.items()]
    encoding: Spec = {name: {"field": f"_{name}", "type": "quantitative"} for name in channels} | (by or {})
    for name in channels.keys() & {"x2", "y2", "text"}:
        encoding[name] = {"field": f"_{name}"}
    if tips:
        encoding["tooltip"] = [
            {"field": field, "title": title, "type": "quantitative", "format": ",.6~g"}
            for title, field in tips.items()
        ]
    return {
        "data": {"name": source} if source else {"values": [{}]},
        "transform": [{"filter": where}] * bool(where) + steps,
        "mark": {"type": kind, "aria": False, "tooltip": None} | style,
        "encoding": encoding,
    }


def panel(box: Box, x: Axis, y: Axis, *marks: Spec, heading: str | None = None) -> Spec:
    """The marks on these axes, clipped to the box, under a heading that is an expression."""
    outline = f"'M' + ({box.left} - 7) + ',' + ({box.top} - 7) + 'H' + ({box.right} + 7)"
    outline += f" + 'V' + ({box.bottom} + 7) + 'H' + ({box.left} - 7) + 'Z'"
    across = _channel(x, (box.left, box.right), "bottom", f"{box.bottom} - height", 85)
    up = _channel(y, (box.bottom, box.top), "left", f"-{box.left}", 55)
    edges = {"x": (box.left, box.right), "y": (box.top, box.bottom)}
    scales = {"x": across, "y": up}  # Given once: the browser is slow to merge copies.
    for layer in marks:
        layer["mark"]["clip"] = {"path": {"signal": outline}}
        for name in "xy":
            if name in layer["encoding"]:
                layer["encoding"][name] |= scales.pop(name, {})
            else:
                layer["mark"] |= {name: {"expr": edges[name][0]}, f"{name}2": {"expr": edges[name][1]}}
    if heading is None:
        return {"layer": list(marks)}
    place = {"expr": f"{NARROW} ? -48 : {box.left}"}, {"expr": f"{box.top} - 17"}
    size = {"expr": f"{NARROW} ? 12 : 15"}
    title = mark("text", text=heading, align="left", fontSize=size, fontWeight=600, color=INK, aria=True)
    title["mark"] |= dict(zip("xy", place, strict=True))
    return {"layer": [*marks, title]}


def _channel(axis: Axis, ends: tuple[str, str], orient: str, offset: str, spacing: int) -> Spec:
    scale = {"domain": list(axis.span), "range": [{"expr": e} for e in ends], "nice": False, "zero": False}
    guide = {
        "title": axis.title,
        "orient": orient,
        "labelPadding": 5,
        "grid": False,
        "domain": True,
        "ticks": True,
        "labelFlush": False,
        "offset": {"expr": offset},
        "tickCount": {"expr": f"max(2, abs({ends[0]} - {ends[1]}) / {spacing})"},
        "format": axis.format or (",d" if axis.whole else ",.12~g"),
    } | ({"tickMinStep": 1} if axis.whole else {})
    return {"scale": scale, "axis": None if axis.title is None else guide}


def let(**expressions: str) -> list[Spec]:
    return [{"name": name, "expr": expression} for name, expression in expressions.items()]


def dragged(
    name: str, label: str, grid: pl.Series, start: float, *places: tuple[Box, Span], upright: bool = False
) -> list[Spec]:
    """A value on an even grid, set by a slider or by dragging in those panels. `<name>_at` is its index."""
    first, last = (float(f"{end:.14g}") for end in (grid[0], grid[-1]))
    step = float(f"{(last - first) / (len(grid) - 1):.3g}")
    hand, on = f"{name}_hand", []
    for number, (box, (low, high)) in enumerate(places):
        near, far = (box.bottom, box.top) if upright else (box.left, box.right)
        value = f"{low} + {high - low} * ({hand}[{1 + upright}] - {near}) / ({far} - {near})"
        inside = f"inrange(x(), [{box.left} - 9, {box.right} + 9]) && inrange(y(), [{box.top}, {box.bottom}])"
        on.append((f"{inside} ? [{number}, x(), y()] : ", f"{hand}[0] == {number} ? {value} : "))
    grip, reading = ("".join(parts) for parts in zip(*on, strict=True))
    snapped = f"format(round(clamp({reading} 0, {first}, {last}) / {step}) * {step}, '.13e')"
    snapped = f"toNumber(replace({snapped}, '−', '-'))"
    return [
        {
            "name": hand,
            "value": None,
            "on": [
                {"events": "pointerdown", "update": f"{grip} null"},
                {"events": "mousedown!", "update": hand},  # Consumed, so that a drag selects no text.
                {"events": "window:pointermove", "update": f"{hand} && [{hand}[0], x(), y()]"},
                {"events": "window:pointerup, window:pointercancel", "update": "null"},
            ],
        },
        {
            "name": name,
            "value": float(f"{round(min(max(start, first), last) / step) * step:.14g}"),
            "bind": {"input": "range", "min": first, "max": last, "step": step, "name": label},
            "on": [{"events": {"signal": hand}, "update": f"{hand} ? {snapped} : {name}"}],
        },
        *let(**{f"{name}_at": f"clamp(round(({name} - {first}) / {step}), 0, {len(grid) - 1})"}),
    ]


def row_of(source: str, index: str) -> str:
    return f"(data('{source}')[{index}] || {{}})"


def shown(expression: str, form: str = ",.4~g") -> str:
    """An expression for a number as text."""
    return f"(isValid({expression}) ? format({expression}, '{form}') : 'undefined')"


def quoted(text: str) -> str:
    """An expression for these words. They may be a visitor's."""
    return json.dumps(text)


def draw_panels(
    panels: Sequence[Spec],
    params: Sequence[Spec],
    *,
    alt_text: str,
    height: int = HEIGHT + 30,
    **frames: pl.DataFrame,
) -> None:
    # A dataset that only expressions read must still belong to a mark, or Vega-Lite drops it.
    unseen = [{"data": {"name": n}, "transform": [{"filter": "false"}], "mark": "point"} for n in frames]
    padding = {"left": 66, "right": 14, "top": 34, "bottom": 54}
    spec = {
        "height": height,
        "autosize": {"type": "none", "contains": "padding"},
        "padding": padding,
        "params": [*params, *let(height=f"({NARROW} ? 1.5 : 1) * {height}")],
        "layer": [*panels, *unseen],
        "resolve": {"scale": dict.fromkeys("xy", "independent")},
        "view": {"stroke": None, "fill": "transparent", "cursor": "grab" if params else "default"},
        "usermeta": {"embedOptions": {"renderer": "svg"}},
        "config": CONFIG,
        "datasets": frames,
    }
    st.vega_lite_chart(spec=spec, alt=alt_text)
