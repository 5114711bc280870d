"""Surveys of a population: where each design's estimates fall, and the margin against the sample size."""

import altair as alt

from dashboard.charts.draw import Chart
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, MISS, RIVALS, TRUTH


def estimates_by_design(
    runs: alt.Chart, truth: alt.Chart, designs: tuple[str, ...], x_title: str, x_format: str
) -> Chart:
    x = alt.X("estimate:Q", title=x_title).scale(zero=False, padding=12).axis(format=x_format, tickCount=8)
    y = alt.Y("design:N", title=None).scale(domain=designs, paddingInner=0.35, paddingOuter=0.15)
    outcomes = ["interval covers", "misses"]
    colour = alt.Color("outcome:N", title=None).scale(domain=outcomes, range=[ESTIMATE, MISS])
    names = {"estimate": "Estimate", "se": "Estimated error", "low": "From", "high": "To"}
    tooltip = [alt.Tooltip(f"{field}:Q", title=title, format=",.6~g") for field, title in names.items()]
    dots = runs.transform_calculate(outcome=f"datum.covers ? '{outcomes[0]}' : '{outcomes[1]}'")
    line = truth.encode(x="value:Q")
    return alt.layer(
        dots.mark_circle(size=26, opacity=0.65).encode(
            x, y, colour.legend(symbolOpacity=1, offset=18), yOffset="rep:Q", tooltip=tooltip
        ),
        line.mark_rule(color=TRUTH, strokeWidth=2),
        line.mark_text(color=TRUTH, dy=-7, fontWeight="bold").encode(y=alt.value(0), text="label:N"),
    ).properties(height=HEIGHT - 100)


def margin_against_size(margins: alt.Chart, needed: alt.Chart, y_title: str, y_format: str) -> Chart:
    ways = ["without replacement", "with replacement"]
    x = (
        alt.X("n:Q", title="Sample size n")
        .scale(type="log", nice=False)
        .axis(format=",d", values=[lead * 10**k for k in range(12) for lead in (1, 3)], grid=False)
    )
    y = alt.Y("margin:Q", title=y_title).axis(format=y_format)
    colour = alt.Color("way:N", title=None).scale(domain=ways, range=RIVALS[:2])
    tooltip = [alt.Tooltip("n:Q", format=","), alt.Tooltip("margin:Q", title="Margin", format=".3~g")]
    spots = needed.encode(x, y, colour)
    labels = (
        spots.transform_filter(f"datum.way == '{way}'")
        .mark_text(
            align="left" if side > 0 else "right", dx=8 * side, dy=-14 * side, fontSize=15, fontWeight="bold"
        )
        .encode(text=alt.Text("n:Q", format=","))
        for way, side in zip(ways, (-1, 1), strict=True)
    )
    return alt.layer(
        needed.mark_rule(color=DATA, strokeDash=[2, 3]).encode(y),
        margins.transform_filter(f"datum.way == '{ways[0]}'").mark_line(strokeWidth=3).encode(x, y, colour),
        margins.transform_filter(f"datum.way == '{ways[1]}'")
        .mark_line(strokeWidth=3, strokeDash=[7, 7])
        .encode(x, y, colour),
        margins.mark_circle(opacity=0, size=120).encode(x, y, tooltip=tooltip),
        spots.mark_circle(size=130, opacity=1),
        *labels,
    ).properties(height=HEIGHT)
