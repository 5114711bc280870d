"""A histogram under the law that it should follow."""

import altair as alt
import polars as pl

from dashboard.charts.draw import Chart, draw, row
from dashboard.charts.palette import ESTIMATE, HEIGHT, MISS, TRUTH


def draw_histogram(
    bars: pl.DataFrame,
    law: pl.DataFrame | None,
    *,
    x_title: str,
    slip: pl.DataFrame | None = None,
    labels: tuple[str, ...] = ("simulated", "exact law", "a common slip"),
    colours: tuple[str, ...] = (ESTIMATE, TRUTH, MISS),
    discrete: bool = False,
    height: int = HEIGHT,
) -> None:
    """A HISTOGRAM frame under CURVE frames: the law, and perhaps a wrong one.

    `labels` and `colours` go to the bars, the law and the slip. A discrete law is drawn as dots.
    """
    given = [(i, curve) for i, curve in ((1, law), (2, slip)) if curve is not None]
    curves = [curve.select("x", "y", series=pl.lit(labels[i])) for i, curve in given]
    shown = [0, *(i for i, _ in given)]
    draw(
        histogram_with_law,
        alt_text=f"Histogram of {x_title}: {', '.join(labels[i] for i in shown)}.",
        bars=bars.with_columns(series=pl.lit(labels[0])),
        curves=pl.concat(curves) if curves else row(x=0.0, y=0.0, series="").clear(),
        x_title=x_title,
        series=tuple((labels[i], colours[i]) for i in shown),
        discrete=discrete,
        height=height,
        whole=all((curve["x"] % 1 == 0).all() for curve in curves),
    )


def histogram_with_law(
    bars: alt.Chart,
    curves: alt.Chart,
    x_title: str,
    series: tuple[tuple[str, str], ...],
    discrete: bool,
    height: int,
    whole: bool = True,
) -> Chart:
    y_title = "Probability" if discrete else "Density"
    labels, colours = zip(*series, strict=True)
    colour = alt.Color("series:N", title=None).scale(domain=labels, range=colours).legend(symbolOpacity=1)
    counts = discrete and whole
    axis = alt.Axis(tickMinStep=1, format=",d") if counts else alt.Axis(tickCount=8, format=",.9~g")
    columns = bars.mark_rect(opacity=0.5).encode(
        alt.X("left:Q", title=x_title, axis=axis).scale(zero=False, nice=False),
        alt.Y("density:Q", title=y_title).axis(format=",.9~g"),
        colour,
        x2="right:Q",
        y2=alt.datum(0),
        tooltip=[
            alt.Tooltip("left:Q", title="From", format=",.5~g"),
            alt.Tooltip("right:Q", title="To", format=",.5~g"),
            alt.Tooltip("count:Q", title="Count", format=","),
        ],
    )
    law = curves.mark_circle(size=70, opacity=1) if discrete else curves.mark_line(strokeWidth=2.5)
    tooltip = [alt.Tooltip("x:Q", format=",.5~g"), alt.Tooltip("y:Q", title=y_title, format=".4~g")]
    return alt.layer(columns, law.encode(colour, x="x:Q", y="y:Q", tooltip=tooltip)).properties(height=height)
