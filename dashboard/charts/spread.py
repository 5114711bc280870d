"""Where rival estimates fall about the truth."""

import altair as alt
import polars as pl

from dashboard.charts.draw import Chart, draw
from dashboard.charts.palette import HEIGHT, RIVALS, TRUTH


def draw_spread(bars: pl.DataFrame, methods: tuple[str, ...], *, x_title: str, height: int = HEIGHT) -> None:
    """One parameter's rows of ESTIMATE_BARS."""
    draw(
        spread,
        alt_text=f"Histograms of the estimates of {x_title} by {' and by '.join(methods)}.",
        bars=bars,
        truth=bars.head(1),
        methods=methods,
        x_title=x_title,
        height=height,
    )


def spread(bars: alt.Chart, truth: alt.Chart, methods: tuple[str, ...], x_title: str, height: int) -> Chart:
    x = alt.X("left:Q", title=f"Estimate of {x_title}").scale(zero=False, nice=False)
    x = x.axis(format=",.12~g", tickCount=6, grid=False)
    y = alt.Y("density:Q", title="Density").axis(format=".12~g", tickCount=5)
    colour = alt.Color("method:N", title=None).scale(domain=methods, range=RIVALS).legend(symbolOpacity=1)
    tooltip = [
        alt.Tooltip("method:N", title="Method"),
        alt.Tooltip("left:Q", title="From", format=",.4~g"),
        alt.Tooltip("right:Q", title="To", format=",.4~g"),
        alt.Tooltip("count:Q", title="Samples", format=","),
    ]
    return alt.layer(
        bars.mark_rect(opacity=0.25).encode(x, y, colour, x2="right:Q", y2=alt.datum(0), tooltip=tooltip),
        bars.mark_line(interpolate="step-after", strokeWidth=2).encode(x, y, colour),
        truth.mark_rule(color=TRUTH, strokeWidth=2).encode(x="truth:Q"),
        truth.mark_text(color=TRUTH, dy=-8, fontWeight="bold", text="true").encode(
            x="truth:Q", y=alt.value(0)
        ),
    ).properties(height=height)
