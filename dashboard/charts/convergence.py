"""An estimate settling on its exact value."""

import altair as alt
import polars as pl

from dashboard.charts.draw import Chart, draw, row
from dashboard.charts.palette import ESTIMATE, HEIGHT, TRUTH


def draw_convergence(
    running: pl.DataFrame,
    exact: float | None,
    *,
    y_title: str,
    x_title: str = "Number of draws",
    exact_label: str = "exact",
    y_format: str = ",.9~g",
    height: int = HEIGHT,
) -> None:
    """A RUNNING_MEAN frame with its band, against the exact value if there is one."""
    draw(
        convergence,
        alt_text=f"{y_title} against {x_title.lower()}, with its error band.",
        running=running,
        exact=row(value=exact, label=exact_label).cast({"value": pl.Float64}),
        titles=(x_title, y_title),
        y_format=y_format,
        height=height,
    )


def convergence(
    running: alt.Chart, exact: alt.Chart, titles: tuple[str, str], y_format: str, height: int
) -> Chart:
    x = alt.X("n:Q", title=titles[0]).scale(type="log", nice=False).axis(format="~s", grid=False, tickCount=4)
    y = alt.Y("estimate:Q", title=titles[1]).scale(zero=False).axis(format=y_format)
    tooltip = [
        alt.Tooltip("n:Q", title=titles[0], format=","),
        alt.Tooltip("estimate:Q", title=titles[1], format=".5~g"),
        alt.Tooltip("mcse:Q", title="Monte Carlo error", format=".2~g"),
    ]
    level = exact.transform_filter("isValid(datum.value)").encode(y="value:Q")
    return alt.layer(
        running.mark_area(color=ESTIMATE, opacity=0.2).encode(x, y="low:Q", y2="high:Q"),
        level.mark_rule(color=TRUTH, strokeWidth=2),
        level.mark_text(color=TRUTH, align="right", dy=-10, fontWeight="bold").encode(
            x=alt.value("width"), text="label:N"
        ),
        running.mark_line(color=ESTIMATE, strokeWidth=2).encode(x, y),
        running.mark_circle(opacity=0, size=150).encode(x, y, tooltip=tooltip),
    ).properties(height=height)
