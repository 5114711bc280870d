"""Metropolis chains: their decisions, traces and autocorrelation."""

import altair as alt

from dashboard.charts.axes import OWN_Y
from dashboard.charts.draw import Chart
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, MISS, RIVALS, TRUTH

SMALL = 225
_X = alt.X("x:Q", title="x").scale(zero=False, nice=False).axis(grid=False, format=",.7~g", tickCount=8)
_Y = alt.Y("y:Q", title="y").scale(zero=False, nice=False).axis(grid=False, format=",.7~g")
_CHAIN = alt.Color("chain:N", legend=None).scale(range=RIVALS)


def _shaded(surface: alt.Chart) -> alt.Chart:
    shade = alt.Opacity("height:Q", legend=None).scale(domain=[0, 1], range=[0.03, 0.6])
    cells: alt.Chart = surface.mark_rect(color=TRUTH)
    return cells.encode(shade, x="left:Q", x2="right:Q", y="bottom:Q", y2="top:Q")


def _decisions(steps: alt.Chart, y: alt.Y) -> alt.LayerChart | alt.FacetChart:
    """Each proposal as a line from where the chain stood, with the latest one bold."""
    colour = alt.Color("outcome:N", title=None).scale(domain=["accepted", "rejected"], range=[ESTIMATE, MISS])
    tooltip = [
        alt.Tooltip("step:Q", title="Step"),
        alt.Tooltip("ratio:Q", title="Density ratio", format=".3~g"),
        alt.Tooltip("uniform:Q", title="Uniform", format=".3f"),
        alt.Tooltip("outcome:N", title="Outcome"),
    ]
    each = steps.transform_joinaggregate(last="max(step)").transform_calculate(
        outcome="datum.accepted ? 'accepted' : 'rejected'"
    )
    latest, moved = (
        alt.when("datum.step == datum.last"),
        alt.when("datum.accepted || datum.step == datum.last"),
    )
    return alt.layer(
        each.mark_rule().encode(
            _X,
            y,
            colour,
            x2="proposed_x:Q",
            y2="proposed_y:Q",
            strokeWidth=latest.then(alt.value(4)).otherwise(alt.value(1.5)),
            strokeOpacity=moved.then(alt.value(1)).otherwise(alt.value(0.35)),
        ),
        each.mark_circle(opacity=1).encode(
            colour,
            x="proposed_x:Q",
            y="proposed_y:Q",
            size=latest.then(alt.value(200)).otherwise(alt.value(35)),
            tooltip=tooltip,
        ),
    )


def walk_on_line(steps: alt.Chart, curve: alt.Chart) -> Chart:
    timed = steps.transform_calculate(y="datum.step - 1", proposed_y="datum.step")
    y = alt.Y("y:Q", title="Step").axis(grid=False, tickMinStep=1, format="d", tickCount=8)
    waits = timed.transform_filter("!datum.accepted").mark_rule(color=ESTIMATE, strokeWidth=1.5)
    density = curve.mark_area(color=TRUTH, opacity=0.2).encode(_X, alt.Y("y:Q", axis=None, stack=None))
    path = alt.layer(waits.encode(_X, y, y2="proposed_y:Q"), _decisions(timed, y))
    return alt.layer(density, path, resolve=OWN_Y).properties(height=HEIGHT + 20)


def walk_on_plane(steps: alt.Chart, surface: alt.Chart) -> Chart:
    return alt.layer(_shaded(surface), _decisions(steps, _Y)).properties(height=HEIGHT + 20)


def traces(trace: alt.Chart, warm_up: alt.Chart, coordinate: str) -> Chart:
    tooltip = [
        alt.Tooltip("chain:N", title="Chain"),
        alt.Tooltip("step:Q", title="Step", format=","),
        alt.Tooltip(f"{coordinate}:Q", title=coordinate, format=".4~g"),
    ]
    return alt.layer(
        warm_up.mark_rect(color=DATA, opacity=0.2).encode(x="step:Q", x2=alt.value(0)),
        warm_up.transform_filter("datum.step > 0")
        .mark_text(align="left", dy=-7)
        .encode(x=alt.value(0), y=alt.value(0), text=alt.value("warm-up")),
        trace.mark_line(strokeWidth=1, opacity=0.85).encode(
            alt.X("step:Q", title="Step").scale(nice=False).axis(grid=False, tickCount=6),
            alt.Y(f"{coordinate}:Q", title=coordinate).scale(zero=False).axis(format=",.7~g"),
            _CHAIN,
            tooltip=tooltip,
        ),
    ).properties(height=SMALL)


def scatter(trace: alt.Chart, surface: alt.Chart) -> Chart:
    tooltip = [alt.Tooltip("chain:N", title="Chain"), alt.Tooltip("step:Q", title="Step", format=",")]
    dots = trace.mark_circle(size=9, opacity=0.8).encode(_X, _Y, _CHAIN, tooltip=tooltip)
    return alt.layer(_shaded(surface), dots).properties(height=SMALL)


def correlogram(lags: alt.Chart) -> Chart:
    x = alt.X("lag:Q", title="Lag in steps").scale(nice=False).axis(grid=False, tickMinStep=1, tickCount=6)
    y = alt.Y("correlation:Q", title="Autocorrelation", stack=None).scale(nice=False)
    tooltip = [
        alt.Tooltip("lag:Q", title="Lag"),
        alt.Tooltip("correlation:Q", title="Correlation", format=".2f"),
    ]
    area: alt.Chart = lags.mark_area(color=ESTIMATE, opacity=0.3, line={"color": ESTIMATE})
    return area.encode(x, y, tooltip=tooltip).properties(height=SMALL)
