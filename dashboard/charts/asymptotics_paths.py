"""A running statistic along several paths."""

import altair as alt
import numpy as np
import polars as pl

from dashboard.charts.asymptotics_curves import decades, windowed
from dashboard.charts.draw import Chart, draw, row
from dashboard.charts.palette import ESTIMATE, HEIGHT, TRUTH


def draw_paths(paths: pl.DataFrame, band: pl.DataFrame, limit: float | None, y_title: str) -> None:
    """A PATHS frame. The window holds all but the wildest early values."""
    settled = paths.filter(
        pl.col("n") >= pl.min_horizontal(10, pl.col("n").max()), pl.col("value").is_finite()
    )
    values = settled["value"].to_list() or [limit or 0]
    low, high = np.quantile(values, [0.05, 0.95] if limit is None else [0.01, 0.99])
    low, high = (low, high) if limit is None else (min(low, limit), max(high, limit))
    margin = 0.3 * (high - low) or 1.0
    draw(
        paths_chart,
        alt_text=f"{y_title} against the number of draws, along {paths['path'].n_unique()} paths.",
        paths=paths,
        band=band,
        window=row(low=low - margin, high=high + margin, limit=limit).cast(pl.Float64),
        y_title=y_title,
    )


def paths_chart(paths: alt.Chart, band: alt.Chart, window: alt.Chart, y_title: str) -> Chart:
    x = alt.X("n:Q", title="Number of draws n", axis=decades()).scale(type="log", nice=False)
    y = alt.Y("value:Q", title=y_title, scale=windowed()).axis(format=",.6~g")
    level = window.transform_filter("isValid(datum.limit)").encode(y="limit:Q")
    lines = paths.encode(x, y, detail="path:N")
    first = lines.transform_filter("datum.path == 1")
    return alt.layer(
        band.mark_area(color=TRUTH, opacity=0.15, clip=True).encode(x, y="low:Q", y2="high:Q"),
        lines.mark_line(color=ESTIMATE, strokeWidth=1, opacity=0.5, clip=True),
        level.mark_rule(color=TRUTH, strokeWidth=2),
        level.mark_text(color=TRUTH, text="limit", align="left", dx=6, fontWeight="bold").encode(
            x=alt.value("width")
        ),
        first.mark_line(color=ESTIMATE, strokeWidth=3, clip=True),
        first.mark_circle(size=150, opacity=0, clip=True).encode(
            tooltip=[alt.Tooltip("n:Q", format=","), alt.Tooltip("value:Q", title=y_title, format=".5~g")]
        ),
    ).properties(height=HEIGHT)
