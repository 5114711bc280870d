"""Drawing a chart whose specification is built once, so that a rerun sends only data."""

import json
import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeAlias

import altair as alt
import polars as pl
import streamlit as st

from dashboard.charts.palette import DATA, ESTIMATE, RIVALS

Chart: TypeAlias = alt.Chart | alt.LayerChart | alt.FacetChart | alt.HConcatChart | alt.VConcatChart
Build: TypeAlias = Callable[..., Chart]

alt.theme.enable("none")
_altair_lock = threading.Lock()
_FRAME = object()
CONFIG = {
    "axis": {"labelFontSize": 13, "titleFontSize": 14, "titlePadding": 8, "labelLimit": 220},
    "legend": {"labelFontSize": 13, "titleFontSize": 13, "orient": "top", "labelLimit": 320, "offset": 4},
    "header": {"labelFontSize": 14, "titleFontSize": 14},
    "title": {"fontSize": 14, "offset": 6},
    "text": {"fontSize": 13, "color": DATA},
    "rule": {"color": DATA},
    "mark": {"color": ESTIMATE},
    "bar": {"binSpacing": 0},
    "range": {"category": RIVALS},
}


def draw(build: Build, *, alt_text: str, key: str | None = None, **arguments: pl.DataFrame | Hashable) -> Any:
    """Show `build(**arguments)`, in which each frame arrives as an `alt.Chart` of that data.

    Any other argument is part of the specification, which is rebuilt (25 ms) for each new value:
    pass titles that way, and numbers that follow a slider in a frame.
    With a `key`, selections rerun the lab and are returned.
    """
    spec = specification(build, **arguments)
    if key is None:
        return st.vega_lite_chart(spec=spec, alt=alt_text)
    return st.vega_lite_chart(spec=spec, alt=alt_text, key=key, on_select="rerun").selection


def specification(build: Build, **arguments: pl.DataFrame | Hashable) -> dict[str, Any]:
    """The Vega-Lite specification, with the frames as its datasets."""
    frames = {name: value for name, value in arguments.items() if isinstance(value, pl.DataFrame)}
    shape = tuple((name, _FRAME if name in frames else value) for name, value in arguments.items())
    spec: dict[str, Any] = json.loads(_built(build, shape))
    return spec | {"datasets": spec.get("datasets", {}) | frames}


def row(**values: float | str | None) -> pl.DataFrame:
    """A one-row frame, for a reference line or a label."""
    return pl.DataFrame({name: [value] for name, value in values.items()})


@lru_cache(maxsize=512)
def _built(build: Build, shape: tuple[tuple[str, Hashable], ...]) -> str:
    with _altair_lock:
        given = {name: alt.Chart(alt.NamedData(name)) if value is _FRAME else value for name, value in shape}
        spec = build(**given).to_dict()
    return json.dumps(spec | {"config": CONFIG | spec.get("config", {})})
