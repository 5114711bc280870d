"""A generator's cycle, its numbers in order, and its report card."""

import altair as alt
import numpy as np
import polars as pl

from dashboard.charts.draw import Chart, draw, row
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, MISS, RIVALS, TRUTH

SPECIMEN, SIDEBAR = RIVALS[2], ESTIMATE
_MOST_TICKS = 1600


def draw_cycle(states: list[int], tail: int, step: int, working: str) -> None:
    """The states x₀, x₁, … up to the first repeat, as a tail that runs into a ring, with one step marked."""
    period, k = len(states) - tail, np.arange(len(states))
    angle = 2 * np.pi * np.maximum(k - tail, 0) / period
    lead = np.maximum(tail - k, 0) * min(0.35, 0.8 / max(tail, 1))
    now = step if step < tail else tail + (step - tail) % period
    nodes = pl.DataFrame(
        {
            "step": k,
            "state": states,
            "x": -np.cos(angle) - lead + lead[0] / 2,
            "y": -np.sin(angle),
            "role": np.select([k == now, k <= step], ["now", "visited"], "ahead"),
        }
    )
    after = nodes[[*range(1, len(states)), tail]]
    draw(
        cycle,
        alt_text=f"A tail of {tail} states leading into a ring of {period}. {working}",
        nodes=nodes.with_columns(
            x2=after["x"],
            y2=after["y"],
            reach=1 + lead[0] / 2,
            size=pl.lit(min(1000, 1_100_000 // period**2)),
        ),
        middle=row(x=lead[0] / 2, y=0.0, reach=1 + lead[0] / 2, text=working),
    )


def cycle(nodes: alt.Chart, middle: alt.Chart) -> Chart:
    unit = "min((width / 2 - 20) / datum.reach, height / 2 - 20)"

    def pixels(chart: alt.Chart, **places: tuple[str, str]) -> alt.Chart:
        for name, (x, y) in places.items():
            at = {f"{name}_x": f"width / 2 + {unit} * ({x})", f"{name}_y": f"height / 2 + {unit} * ({y})"}
            chart = chart.transform_calculate(**at)
        return chart.encode(alt.X("at_x:Q", scale=None), alt.Y("at_y:Q", scale=None))

    here, halfway = ("datum.x", "datum.y"), ("(datum.x + datum.x2) / 2", "(datum.y + datum.y2) / 2")
    heading = "90 + atan2(datum.y2 - datum.y, datum.x2 - datum.x) * 180 / PI"
    arrows = pixels(nodes, at=halfway).transform_calculate(heading=heading)
    role = alt.Color("role:N", legend=None).scale(
        domain=["now", "visited", "ahead"], range=[SPECIMEN, ESTIMATE, DATA]
    )
    tooltip = [alt.Tooltip("state:Q", title="State"), alt.Tooltip("step:Q", title="First reached at step")]
    discs = pixels(nodes, at=here).encode(tooltip=tooltip)
    return alt.layer(
        pixels(nodes, at=here, to=("datum.x2", "datum.y2")).mark_rule().encode(x2="to_x:Q", y2="to_y:Q"),
        arrows.mark_point(shape="triangle", filled=True, color=DATA, size=70, opacity=1).encode(
            alt.Angle("heading:Q", scale=None)
        ),
        discs.mark_circle(opacity=1).encode(role, alt.Size("size:Q", scale=None)),
        discs.mark_text(
            color="white", fontWeight="bold", fontSize=alt.ExprRef("datum.size > 500 ? 15 : 10")
        ).encode(text="state:N"),
        pixels(middle, at=here)
        .mark_text(color=SPECIMEN, fontSize=17, fontWeight="bold", lineBreak="\n", dy=-10)
        .encode(text="text:N"),
    ).properties(height=HEIGHT)


def draw_numbers(trace: pl.DataFrame, marked: int, x_title: str, height: int) -> None:
    """A TRACE frame against its added column `place`, with the point at place `marked` picked out."""
    points = trace.with_columns(pl.col("step", "state").cast(pl.String), marked=pl.col("place") == marked)
    alt_text = "The generator's uniform numbers, in order."
    draw(numbers, alt_text=alt_text, points=points, x_title=x_title, height=height)


def numbers(points: alt.Chart, x_title: str, height: int) -> Chart:
    base = points.encode(
        alt.X("place:Q", title=x_title).scale(nice=False).axis(tickMinStep=1, tickCount=8, grid=False),
        alt.Y("uniform:Q", title="u = (x + ½)/m").scale(domain=[0, 1]).axis(values=[0, 0.5, 1]),
        tooltip=[
            alt.Tooltip("step:N", title="Step"),
            alt.Tooltip("state:N", title="State"),
            alt.Tooltip("uniform:Q", title="Uniform", format=".6~f"),
        ],
    )
    return alt.layer(
        base.mark_line(color=DATA, strokeWidth=1, opacity=0.5),
        base.mark_circle(size=35, opacity=1),
        base.transform_filter("datum.marked").mark_circle(size=180, color=SPECIMEN, opacity=1),
    ).properties(height=height)


def draw_report_card(failures: pl.DataFrame, p_values: pl.DataFrame) -> None:
    """A FAILURES frame as a grid, with the first P_VALUES of each cell along its foot."""
    draw(
        report_card,
        alt_text="How many samples each generator failed, test by test.",
        cells=failures.with_columns(text=pl.format("{}/{}", "failed", "reps")),
        ticks=p_values.filter(pl.col("rep") <= _MOST_TICKS // failures.height),
    )


def report_card(cells: alt.Chart, ticks: alt.Chart) -> Chart:
    axis = alt.Axis(
        orient="top",
        labelAngle=0,
        labelExpr="split(datum.label, ' ')",
        labelPadding=22,
        labelOverlap=False,
        labelFontSize=alt.ExprRef("width < 400 ? 10 : 13"),
    )
    x = alt.X("generator:N", title=None, sort=None, axis=axis).scale(paddingInner=0.08)
    y = alt.Y("test:N", title=None, sort=None).scale(paddingInner=0.12)
    tooltip = [
        alt.Tooltip("generator:N", title="Generator"),
        alt.Tooltip("test:N", title="Test"),
        alt.Tooltip("rate:Q", title="Share failed", format=".1%"),
        alt.Tooltip("mcse:Q", title="Monte Carlo error", format=".1%"),
    ]
    grid = cells.encode(x, y, tooltip=tooltip)
    colour = alt.when("datum.caught").then(alt.value(MISS)).otherwise(alt.value(DATA))
    along = alt.ExprRef("(datum.p_value - 0.5) * (bandwidth('x') - 8)")
    rug = ticks.mark_tick(orient="vertical", size=9, thickness=1.5, xOffset=along, yOffset=11).encode(
        x, y, tooltip=alt.Tooltip("p_value:Q", title="p-value", format=".3~g")
    )
    return alt.layer(
        grid.mark_rect(opacity=0.16, cornerRadius=3).encode(color=colour),
        grid.mark_text(dy=-5, fontSize=14, fontWeight="bold").encode(text="text:N", color=colour),
        rug,
    ).properties(height=HEIGHT + 50)


def draw_rival_estimates(running: pl.DataFrame, exact: float, names: tuple[str, str]) -> None:
    """Two RUNNING_MEAN frames, told apart by `generator`, against the exact chance."""
    draw(
        rival_estimates,
        alt_text=f"The estimates from {names[0]} and {names[1]} against the number of trials.",
        running=running.with_columns(
            pl.col("estimate", "mcse", "high") * 1e6, low=pl.col("low").clip(0) * 1e6
        ),
        exact=row(value=exact * 1e6),
        names=names,
    )


def rival_estimates(running: alt.Chart, exact: alt.Chart, names: tuple[str, str]) -> Chart:
    title = "Failures per million"
    colour = alt.Color("generator:N", title=None).scale(domain=names, range=[SPECIMEN, SIDEBAR])
    each = running.encode(
        alt.X("n:Q", title="Number of trials")
        .scale(nice=False, zero=False)
        .axis(format="~s", tickCount=6, grid=False),
        colour.legend(symbolOpacity=1),
    )
    y = alt.Y("estimate:Q", title=title)
    tooltip = [
        alt.Tooltip("n:Q", title="Trials", format=","),
        alt.Tooltip("estimate:Q", title=title, format=",.3~r"),
        alt.Tooltip("mcse:Q", title="Monte Carlo error", format=",.2~r"),
    ]
    level = exact.encode(y="value:Q")
    return alt.layer(
        each.mark_area(opacity=0.2).encode(y="low:Q", y2="high:Q"),
        each.mark_line(strokeWidth=2).encode(y),
        level.mark_rule(color=TRUTH, strokeWidth=2),
        level.mark_text(color=TRUTH, text="exact", align="left", dx=6, fontWeight="bold").encode(
            x=alt.value("width")
        ),
        each.mark_circle(opacity=0, size=150).encode(y, tooltip=tooltip),
    ).properties(height=HEIGHT)
