"""Two fitted lines, and a point that is moved in the browser."""

import altair as alt

from dashboard.charts.draw import Chart
from dashboard.charts.palette import DATA, HEIGHT, MISS, RIVALS
from stats_core.estimation import METHODS

REACH = 40
"""The slider's steps each way."""


def moving_lines(
    points: alt.Chart, outlier: alt.Chart, lines: alt.Chart, titles: tuple[str, str], start: int
) -> Chart:
    """`outlier` and `lines` have a row for each `step`. A line runs from x = `left` to `right`."""
    slider = alt.binding_range(min=-REACH, max=REACH, step=1, name="Move the orange point ")
    step = alt.param(name="moved", value=start, bind=slider)
    x = (
        alt.X("x:Q", title=titles[0])
        .scale(zero=False, nice=False, padding=12)
        .axis(format=",.12~g", grid=False)
    )
    y = (
        alt.Y("y:Q", title=titles[1])
        .scale(zero=False, nice=False, padding=10)
        .axis(format=",.12~g", tickCount=6)
    )
    colour = alt.Color("method:N", title=None).scale(domain=METHODS, range=RIVALS[:2])
    colour = colour.legend(symbolType="stroke", symbolStrokeWidth=4)
    now = lines.transform_filter("datum.step == moved").transform_calculate(
        first="datum.intercept + datum.slope * datum.left",
        last="datum.intercept + datum.slope * datum.right",
        label="replace(datum.method, ' deviations', '') + ': y = ' + format(datum.intercept, ',.4~g')"
        " + (datum.slope == 0 ? '' : "
        "(datum.slope < 0 ? ' − ' : ' + ') + format(abs(datum.slope), ',.4~g') + ' x')",
        place=f"datum.method == '{METHODS[0]}' ? 10 : 30",
    )
    tooltip = [alt.Tooltip(f"{field}:Q", format=",.5~g") for field in "xy"]
    return alt.layer(
        outlier.mark_line(color=MISS, opacity=0.35, strokeDash=[2, 4]).encode(x, y),
        points.mark_circle(color=DATA, size=70, opacity=0.8).encode(x, y, tooltip=tooltip),
        now.mark_rule(strokeWidth=3).encode(
            colour.legend(None), x="left:Q", x2="right:Q", y="first:Q", y2="last:Q"
        ),
        now.mark_text(align="left", x=4, fontSize=14, fontWeight="bold").encode(
            colour.legend(None), alt.Y("place:Q", scale=None), text="label:N"
        ),
        outlier.transform_filter("datum.step == moved")
        .mark_circle(color=MISS, size=200, opacity=1)
        .encode(x, y, tooltip=tooltip)
        .add_params(step),
    ).properties(height=HEIGHT - 30)
