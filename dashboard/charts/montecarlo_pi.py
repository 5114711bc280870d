"""Needles on a floor and darts on a board, both drawn square at any width."""

import altair as alt

from dashboard.charts.draw import Chart
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, TRUTH

_SIDE = alt.ExprRef("min(width, height)")


def _square(low: float, high: float, titles: tuple[str, str]) -> tuple[alt.X, alt.Y]:
    return (
        alt.X("x:Q", title=titles[0])
        .scale(domain=[low, high], range=[0, _SIDE], nice=False)
        .axis(grid=False, tickCount=5),
        alt.Y("y:Q", title=titles[1])
        .scale(
            domain=[low, high],
            range=[alt.ExprRef("height"), alt.ExprRef("height - min(width, height)")],
            nice=False,
        )
        .axis(grid=False, tickCount=5),
    )


def _outcome(counted: str, other: str, test: str) -> tuple[str, alt.Color]:
    colour = alt.Color("outcome:N", title=None).scale(domain=[counted, other], range=[ESTIMATE, DATA])
    return f"{test} ? '{counted}' : '{other}'", colour


def floor(needles: alt.Chart, lines: alt.Chart, boards: int) -> Chart:
    x, y = _square(-0.5, boards + 0.5, ("Along the boards", "Across the boards"))
    outcome, colour = _outcome("crosses a line", "does not", "datum.crossings > 0")
    return alt.layer(
        lines.mark_rule(color=TRUTH, strokeWidth=1.5).encode(x, y, x2="x2:Q"),
        needles.transform_calculate(outcome=outcome)
        .mark_rule(strokeWidth=1.8, clip=True)
        .encode(
            x, y, colour, x2="x2:Q", y2="y2:Q", tooltip=[alt.Tooltip("crossings:Q", title="Lines crossed")]
        ),
    ).properties(height=HEIGHT + 20)


def dartboard(darts: alt.Chart, circle: alt.Chart) -> Chart:
    x, y = _square(-1, 1, ("First coordinate", "Second coordinate"))
    outcome, colour = _outcome("within 1 of the centre", "further out", "datum.hit")
    tooltip = [
        alt.Tooltip("x:Q", title="First", format=".3f"),
        alt.Tooltip("y:Q", title="Second", format=".3f"),
    ]
    return alt.layer(
        darts.transform_calculate(outcome=outcome)
        .mark_circle(size=22, opacity=0.85)
        .encode(x, y, colour, tooltip=tooltip),
        circle.transform_calculate(x="cos(datum.degrees * PI / 180)", y="sin(datum.degrees * PI / 180)")
        .mark_line(color=TRUTH, strokeWidth=2)
        .encode(x, y, order="degrees:Q"),
    ).properties(height=HEIGHT + 20)
