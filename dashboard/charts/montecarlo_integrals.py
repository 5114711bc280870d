"""Integrands, rival estimates of an integral, and errors against cost."""

import altair as alt

from dashboard.charts.axes import LOG_LABELS, OWN_Y
from dashboard.charts.draw import Chart
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, MISS, RIVALS, TRUTH

_METHOD = (
    alt.Y("method:N", title=None, sort=None)
    .scale(type="band")
    .axis(ticks=False, domain=False, labelFlush=False)
)


def integrand(curve: alt.Chart, first: alt.Chart, height: int) -> Chart:
    x = alt.X("x:Q", title="x, with the first draws").scale(zero=False, nice=False)
    x = x.axis(grid=False, format=",.7~g", tickCount=5)
    y = alt.Y("y:Q", title="f(x)", stack=None).axis(format=",.7~g")
    tooltip = [alt.Tooltip("x:Q", title="x", format=".4~g"), alt.Tooltip("y:Q", title="f(x)", format=".4~g")]
    return alt.layer(
        curve.mark_area(color=TRUTH, opacity=0.2, line={"color": TRUTH}).encode(x, y),
        first.mark_rule(color=ESTIMATE, opacity=0.45).encode(x, y, y2=alt.datum(0)),
        first.mark_circle(color=ESTIMATE, size=36, opacity=1).encode(x, y, tooltip=tooltip),
    ).properties(height=height)


def rival_intervals(rivals: alt.Chart, exact: alt.Chart) -> Chart:
    x = alt.X("low:Q", title="Estimate and 95% interval").scale(zero=False, nice=False, padding=12)
    x = x.axis(format=",.7~g", tickCount=5)
    tooltip = [
        alt.Tooltip("method:N", title="Method"),
        alt.Tooltip("estimate:Q", title="Estimate", format=".8~g"),
        alt.Tooltip("mcse:Q", title="Estimated error", format=".2~g"),
        alt.Tooltip("exact_mcse:Q", title="Exact error", format=".2~g"),
    ]
    colour = alt.when("datum.misses").then(alt.value(MISS)).otherwise(alt.value(ESTIMATE))
    rows, truth = rivals.encode(_METHOD, color=colour, tooltip=tooltip), exact.encode(x="value:Q")
    return alt.layer(
        rivals.mark_point(opacity=0).encode(_METHOD),  # A method that cannot run keeps its row.
        truth.mark_rule(color=TRUTH, strokeWidth=2),
        truth.mark_text(color=TRUTH, fontWeight="bold", align="left", dx=6, dy=-8).encode(
            y=alt.value(0), text="label:N"
        ),
        rows.mark_rule(strokeWidth=3).encode(x, x2="high:Q"),
        rows.mark_circle(size=70, opacity=1).encode(x="estimate:Q"),
    ).properties(height=240)


def gains(rivals: alt.Chart) -> Chart:
    """Bars from 1. An infinite gain is a label with no bar."""
    x = alt.X("bar:Q", title="Plain variance ÷ this method's (log scale)").scale(type="log")
    rows = rivals.transform_calculate(end="max(datum.bar, 1)").encode(_METHOD)
    worse = alt.when("datum.bar < 1").then(alt.value(MISS)).otherwise(alt.value(ESTIMATE))
    return alt.layer(
        rows.mark_bar(size=16).encode(
            x.axis(labelExpr=LOG_LABELS, tickCount=4, grid=False),
            x2=alt.datum(1),
            color=worse,
            tooltip=[alt.Tooltip("method:N", title="Method"), alt.Tooltip("label:N", title="Gain")],
        ),
        rows.mark_text(align="left", dy=-8, fontWeight="bold")
        .transform_sample(1)
        .encode(x=alt.value(0), y=alt.value(0), text=alt.value("exact gain")),
        rows.transform_calculate(room="30 * datum.end").mark_point(opacity=0).encode(x="room:Q"),
        rows.mark_text(align="left", dx=5, fontWeight="bold").encode(x="end:Q", text="label:N"),
    ).properties(height=240)


def points_taken(curve: alt.Chart, places: alt.Chart) -> Chart:
    x = alt.X("x:Q", title="x: 32 points each, over the shape of f")
    x = x.scale(zero=False, nice=False).axis(grid=False, format=",.7~g", tickCount=8)
    shape = curve.mark_area(color=TRUTH, opacity=0.2).encode(x, alt.Y("y:Q", axis=None, stack=None))
    ticks = places.mark_tick(color=ESTIMATE, thickness=2, size=12, opacity=0.9).encode(
        x, _METHOD, tooltip=[alt.Tooltip("x:Q", title="x", format=".4~g")]
    )
    return alt.layer(shape, ticks, resolve=OWN_Y).properties(height=190)


def errors_against_cost(
    lines: alt.Chart, dots: alt.Chart, wanted: alt.Chart, series: tuple[str, ...]
) -> Chart:
    """`series` names Monte Carlo's typical error, one run's error and the grid's."""
    x = alt.X("n:Q", title="Evaluations").scale(type="log", nice=False)
    y = alt.Y("error:Q", title="Relative error").scale(type="log", nice=False)
    x = x.axis(labelExpr=LOG_LABELS, values=[100.0**k for k in range(50)])
    y = y.axis(labelExpr="format(datum.value, ',~%')", values=[10.0**k for k in range(-6, 7)])
    colour = alt.Color("series:N", title=None).scale(domain=series, range=[TRUTH, ESTIMATE, RIVALS[1]])
    colour = colour.legend(orient="top-right", direction="vertical")
    tooltip = [
        alt.Tooltip("series:N", title="Method"),
        alt.Tooltip("n:Q", title="Evaluations", format=",.3~g"),
        alt.Tooltip("error:Q", title="Relative error", format=".2~p"),
    ]
    level = wanted.encode(y="error:Q")
    return alt.layer(
        level.mark_rule(color=DATA, strokeDash=[5, 4]),
        level.mark_text(align="left", dy=10).encode(x=alt.value(2), text=alt.value("wanted")),
        lines.mark_line(strokeWidth=2).encode(x, y, colour, tooltip=tooltip),
        dots.mark_circle(size=45, opacity=1).encode(x, y, colour, tooltip=tooltip),
    ).properties(height=HEIGHT + 20)
