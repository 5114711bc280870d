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
        exact=_labelled(running, exact, exact_label),
        titles=(x_title, y_title),
        y_format=y_format,
        height=height,
    )


def _labelled(running: pl.DataFrame, exact: float | None, label: str) -> pl.DataFrame:
    """The label goes at the right, outside the band, on the side away from the last estimate."""
    if exact is None or running.is_empty():
        return row(value=0.0, label=label, at=0.0, above=1.0).clear()
    near = running.filter(pl.col("n") >= pl.col("n").max() ** 0.75 * pl.col("n").min() ** 0.25).drop_nulls()
    above = running["estimate"][-1] <= exact
    at = max([exact, *near["high"]]) if above else min([exact, *near["low"]])
    return row(value=exact, label=label, at=at, above=1.0 if above else -1.0)


def convergence(
    running: alt.Chart, exact: alt.Chart, titles: tuple[str, str], y_format: str, height: int
) -> Chart:
    x = alt.X("n:Q", title=titles[0]).scale(type="log", nice=False)
    x = x.axis(format=",d", grid=False, values=[10**k for k in range(10)])
    y = alt.Y("estimate:Q", title=titles[1]).scale(zero=False, nice=False, padding=20).axis(format=y_format)
    tooltip = [
        alt.Tooltip("n:Q", title=titles[0], format=","),
        alt.Tooltip("estimate:Q", title=titles[1], format=".5~g"),
        alt.Tooltip("mcse:Q", title="Monte Carlo error", format=".2~g"),
    ]
    name = exact.mark_text(color=TRUTH, align="right", dy=alt.ExprRef("-10 * datum.above"), fontWeight="bold")
    return alt.layer(
        running.mark_area(color=ESTIMATE, opacity=0.2).encode(x, y="low:Q", y2="high:Q"),
        exact.mark_rule(color=TRUTH, strokeWidth=2).encode(y="value:Q"),
        name.encode(x=alt.value("width"), y="at:Q", text="label:N"),
        running.mark_line(color=ESTIMATE, strokeWidth=2).encode(x, y),
        running.mark_circle(opacity=0, size=150).encode(x, y, tooltip=tooltip),
    ).properties(height=height)
