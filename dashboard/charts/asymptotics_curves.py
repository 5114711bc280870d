"""Exact curves with simulated dots on them, labelled at their ends."""

from collections.abc import Mapping

import altair as alt
import numpy as np
import polars as pl

from dashboard.charts.draw import Chart, draw, row
from dashboard.charts.palette import DATA, HEIGHT

_LABEL_PIXELS = 19
_POINTS = pl.Schema(
    {"x": pl.Float64, "y": pl.Float64, "mcse": pl.Float64, "series": pl.String, "kind": pl.String}
)


def points(
    table: pl.DataFrame,
    x: str,
    y: str | pl.Expr,
    series: str | pl.Expr,
    kind: str = "solid",
    mcse: str | pl.Expr | None = None,
) -> pl.DataFrame:
    """Columns of a table as part of a chart. `series` is a label, or an expression for one.

    The kinds are 'solid' and 'dashed' lines, 'dots', and 'joined' dots. Dots show two Monte Carlo errors.
    """
    label = pl.lit(series) if isinstance(series, str) else series
    chosen = table.select(x=x, y=y, mcse=mcse, series=label, kind=pl.lit(kind))
    return chosen.cast(_POINTS).filter(pl.col("y").is_finite())


def draw_curves(
    *parts: pl.DataFrame,
    colours: Mapping[str, str],
    x_title: str,
    y_title: str,
    log: str = "",
    y_format: str = ",.6~g",
    window: tuple[float, float] | None = None,
    height: int = HEIGHT,
) -> None:
    """The parts made by `points`. `log` names the log axes, and a series with no colour is a guide."""
    every = pl.concat(parts).filter(pl.col("y") > 0) if "y" in log else pl.concat(parts)
    every = every.with_columns(colour=pl.col("series").replace_strict(colours, default=DATA))
    forth, back = (np.log, np.exp) if "y" in log else (np.asarray, np.asarray)
    y, bar = every["y"], 2 * every["mcse"].fill_null(0).replace(np.inf, 0) * (0 if "y" in log else 1)
    low, high = forth(window or ((y - bar).min(), (y + bar).max()) if every.height else (1, 1))  # type: ignore[arg-type]
    margin = 0.04 * (high - low) or 0.1 * abs(high) or 1
    low, high = (low, high) if window else (low - margin, high + margin)
    ends = every.sort("x").group_by("series").last().sort("y", "series")
    places = _apart(forth(ends["y"].to_numpy()), low, high, (high - low) * _LABEL_PIXELS / height)
    draw(
        curves,
        alt_text=f"{y_title} against {x_title}: {', '.join(ends['series'])}.",
        drawn=every,
        labels=ends.with_columns(y=back(places)),
        window=row(low=float(back(low)), high=float(back(high))),
        titles=(x_title, y_title),
        log=log,
        y_format=y_format,
        height=height,
    )


def windowed(log: bool = False) -> alt.Scale:
    """A scale from `low` to `high` of the chart's one-row frame `window`, which a layer must use."""
    ends = "length(data('window')) ? [data('window')[0].low, data('window')[0].high] : [1, 2]"
    return alt.Scale(type="log" if log else "linear", domain=alt.ExprRef(ends), nice=False, zero=False)


def decades(y_format: str = ",.6~g") -> alt.Axis:
    """For a log scale: ticks at 1, 2 and 5 times the powers of ten."""
    values = [float(f"{m}e{e}") for e in range(-12, 13) for m in (1, 2, 5)]
    return alt.Axis(values=values, format=y_format, labelOverlap="greedy")


def curves(
    drawn: alt.Chart,
    labels: alt.Chart,
    window: alt.Chart,
    titles: tuple[str, str],
    log: str,
    y_format: str,
    height: int,
) -> Chart:
    x = alt.X("x:Q", title=titles[0], axis=decades() if "x" in log else alt.Axis(format=",.6~g", tickCount=8))
    x = x.scale(type="log" if "x" in log else "linear", zero=False, nice=False, padding=8)
    axis = decades(y_format) if "y" in log else alt.Axis(format=y_format, tickCount=7)
    y = alt.Y("y:Q", title=titles[1], scale=windowed("y" in log), axis=axis)
    colour = alt.Color("colour:N", scale=None)
    tooltip = [
        alt.Tooltip("series:N", title="Curve"),
        alt.Tooltip("x:Q", title=titles[0], format=",.5~g"),
        alt.Tooltip("y:Q", title=titles[1], format=".4~g"),
    ]
    dots = drawn.transform_filter("datum.kind == 'dots' || datum.kind == 'joined'").encode(x, y, colour)
    lines = drawn.transform_filter("datum.kind != 'dots'").encode(x, y, colour)
    dash = alt.StrokeDash("kind:N", legend=None).scale(
        domain=["solid", "dashed", "joined"], range=[[1, 0], [6, 4], [2, 3]]
    )
    floor = "1e-3 * datum.y" if "y" in log else "-MAX_VALUE"
    return alt.layer(
        lines.mark_line(strokeWidth=2, clip=True).encode(dash, detail="series:N"),
        lines.mark_circle(size=120, opacity=0, clip=True).encode(tooltip=tooltip),
        dots.transform_calculate(
            top="datum.y + 2 * datum.mcse", bottom=f"max(datum.y - 2 * datum.mcse, {floor})"
        )
        .mark_rule(strokeWidth=1.5, clip=True)
        .encode(y="bottom:Q", y2="top:Q"),
        dots.mark_circle(size=55, opacity=1, clip=True).encode(
            tooltip=[*tooltip, alt.Tooltip("mcse:Q", title="Monte Carlo error", format=".2~g")]
        ),
        labels.mark_text(align="left", dx=6, fontWeight="bold").encode(
            y, colour, x=alt.value("width"), text="series:N"
        ),
        window.mark_rule(opacity=0).encode(y="low:Q"),
    ).properties(height=height)


def _apart(wanted: np.ndarray, low: float, high: float, gap: float) -> np.ndarray:
    """Ascending places for labels, at least `gap` apart and inside the window."""
    steps = gap * np.arange(len(wanted))
    level = np.clip(wanted, low + gap / 2, high) - steps
    raised, lowered = np.maximum.accumulate(level), np.minimum.accumulate(level[::-1])[::-1]
    return np.asarray(
        np.clip((raised + lowered) / 2, low + gap / 2, high - gap * (len(wanted) - 0.5)) + steps
    )
