"""Uniforms carried to a law: across a cdf, into the plane, or under an envelope."""

from functools import partial
from typing import Any

import altair as alt
import polars as pl

from dashboard.charts.axes import LOG_LABELS
from dashboard.charts.draw import Chart, draw
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, MISS, RIVALS, TRUTH

ENVELOPE = RIVALS[2]
_SIDE = "max(min(width / 2 - 35, height), min(width, height / 2 - 35))"


def _legend(colours: dict[str, str]) -> alt.Color:
    scale = alt.Scale(domain=list(colours), range=list(colours.values()))
    columns = alt.ExprRef("containerSize()[0] < 520 ? 3 : 5")
    legend = alt.Legend(symbolOpacity=1, symbolType="circle", columns=columns)
    return alt.Color("series:N", title=None, scale=scale, legend=legend)


def draw_paths(outline: pl.DataFrame, paths: pl.DataFrame, chosen: pl.DataFrame, *, faint: bool) -> None:
    """A cdf with PATHS frames: `chosen` in bold, and `paths` faintly or only under the pointer."""
    left, right = outline["x"][0], outline["x"][-1]
    placed = [f.with_columns(left=left, end=pl.col("x").clip(left, right)) for f in (paths, chosen)]
    draw(
        cdf_with_paths,
        alt_text="A distribution function, with lines from a uniform across to it and down to the value.",
        outline=outline.with_row_index(),
        paths=placed[0],
        chosen=placed[1],
        opacity=0.5 if faint else 0,
    )


def cdf_with_paths(outline: alt.Chart, paths: alt.Chart, chosen: alt.Chart, opacity: float) -> Chart:
    x = (
        alt.X("x:Q", title="Value x")
        .scale(zero=False, nice=False)
        .axis(format=",.9~g", tickCount=8, grid=False)
    )
    y = alt.Y("y:Q", title="Uniform u, and F(x)").scale(domain=[0, 1]).axis(tickCount=5, grid=False)
    pointer = alt.selection_point(
        on="pointermove", clear="pointerout", nearest=True, fields=["u"], empty=False
    )

    def path(chart: alt.Chart, colour: str, width: float) -> Chart:
        rule = chart.mark_rule(color=colour, strokeWidth=width)
        return alt.layer(
            rule.encode(x="left:Q", x2="end:Q", y="u:Q"),
            rule.transform_filter("datum.x == datum.end").encode(x="end:Q", y="u:Q", y2=alt.datum(0)),
        )

    def labelled(chart: alt.Chart, colour: str, width: float) -> Chart:
        words = chart.transform_calculate(
            start="'u = ' + format(datum.u, '.3~f')", finish="'x = ' + format(datum.x, ',.4~g')"
        )
        style = alt.MarkDef("text", color=colour, align="left", dx=7, dy=-10, fontSize=15, fontWeight="bold")
        return alt.layer(
            path(chart, colour, width),
            chart.mark_circle(color=colour, size=110, opacity=1).encode(x="end:Q", y="u:Q"),
            words.properties(mark=style).encode(x="left:Q", y="u:Q", text="start:N"),
            words.properties(mark=style).encode(x="end:Q", y=alt.datum(0), text="finish:N"),
        )

    tooltip = [alt.Tooltip("u:Q", format=".4~f"), alt.Tooltip("x:Q", format=",.5~g")]
    return alt.layer(
        outline.mark_line(color=TRUTH, strokeWidth=3).encode(x, y, order="index:Q"),
        path(paths, ESTIMATE, 1).encode(opacity=alt.value(opacity)),
        labelled(paths.transform_filter(pointer), DATA, 1.5),
        labelled(chosen, ESTIMATE, 2.5),
        paths.mark_circle(opacity=0).encode(x="left:Q", y="u:Q", tooltip=tooltip).add_params(pointer),
    ).properties(height=HEIGHT)


def moment_generating_chart(table: alt.Chart) -> Chart:
    x = alt.X("t:Q", title="t").scale(nice=False).axis(tickCount=6, format=",.9~g")
    y = alt.Y("exact:Q", title="Mean of exp(tX)").scale(type="log", nice=False)
    colour = _legend({"simulated": ESTIMATE, "no error bar": DATA, "exact": TRUTH})
    tooltip = [
        alt.Tooltip("t:Q", format=".4~g"),
        alt.Tooltip("exact:Q", title="Exact", format=".5~g"),
        alt.Tooltip("estimate:Q", title="Simulated", format=".5~g"),
        alt.Tooltip("mcse:Q", title="Monte Carlo error", format=".2~g"),
    ]
    return alt.layer(
        table.transform_calculate(series="'exact'")
        .mark_line(strokeWidth=2.5)
        .encode(x, y.axis(labelExpr=LOG_LABELS, tickCount=4, grid=False), colour),
        table.transform_filter("datum.low > 0").mark_rule(color=ESTIMATE).encode(x, y="low:Q", y2="high:Q"),
        table.transform_filter("datum.estimate > 0")
        .transform_calculate(series="isValid(datum.mcse) ? 'simulated' : 'no error bar'")
        .mark_circle(size=50, opacity=1)
        .encode(x, colour, y="estimate:Q", tooltip=tooltip),
    ).properties(height=HEIGHT)


def square_and_plane(pairs: alt.Chart, brushed: bool) -> Chart:
    """Two square panels in one view, side by side or stacked as fits. A brush in either marks both."""
    start: Any = {"x": [0.05, 0.3], "y": [0.05, 0.3]} if brushed else alt.Undefined
    brushes = [alt.selection_interval("square", value=start), alt.selection_interval("plane")]
    inside = " || ".join(
        f"(isValid({name}.{a}) && inrange(datum.{a}, {name}.{a}) && inrange(datum.{b}, {name}.{b}))"
        for name, a, b in (("square", "u1", "u2"), ("plane", "x", "y"))
    )
    colour = alt.when(inside).then(alt.value(RIVALS[1])).otherwise(alt.value(ESTIMATE))
    size = alt.when(inside).then(alt.value(40)).otherwise(alt.value(12))
    tooltip = [alt.Tooltip(f"{name}:Q", format=".3f") for name in ("u1", "u2", "radius", "degrees", "x", "y")]
    points = pairs.mark_circle(opacity=0.8).encode(color=colour, size=size, tooltip=tooltip)

    def panel(
        points: alt.Chart, titles: dict[str, str], domain: list[float], left: str, top: str
    ) -> alt.Chart:
        (x, x_title), (y, y_title) = titles.items()
        across = [alt.ExprRef(left), alt.ExprRef(f"{left} + {_SIDE}")]
        up = [alt.ExprRef(f"{top} + {_SIDE}"), alt.ExprRef(top)]
        axis = partial(alt.Axis, grid=False, tickCount=4, domain=True, ticks=True)
        along = axis(orient="bottom", offset=alt.ExprRef(f"{top} + {_SIDE} - height"))
        beside = axis(orient="left", offset=alt.ExprRef(f"-({left})"))
        return points.encode(
            alt.X(f"{x}:Q", title=x_title, axis=along).scale(domain=domain, range=across, nice=False),
            alt.Y(f"{y}:Q", title=y_title, axis=beside).scale(domain=domain, range=up, nice=False),
        )

    square = panel(points, {"u1": "u₁ sets the radius", "u2": "u₂ sets the angle"}, [0, 1], "0", "0")
    near = points.transform_filter("max(abs(datum.x), abs(datum.y)) < 4.5")
    plane = panel(near, {"x": "x", "y": "y"}, [-4.5, 4.5], f"width - {_SIDE}", f"height - {_SIDE}")
    panels = square.add_params(brushes[0]), plane.add_params(brushes[1])
    apart = alt.Resolve(scale=alt.ScaleResolveMap(x="independent", y="independent"))
    return alt.layer(*panels, resolve=apart).properties(height=HEIGHT + 60)


def under_the_envelope(points: alt.Chart, curves: alt.Chart, failing: bool) -> Chart:
    colours = {"target f": TRUTH, "envelope cg": ENVELOPE, "accepted": ESTIMATE, "rejected": DATA}
    colour = _legend(colours | ({"out of reach": MISS} if failing else {}))
    x = alt.X("x:Q", title="Proposal x").scale(zero=False, nice=False).axis(format=",.9~g", tickCount=8)
    y = alt.Y("height:Q", title="Height U·c·g(x)").axis(format=",.9~g")
    tooltip = [
        alt.Tooltip("x:Q", format=",.4~g"),
        alt.Tooltip("height:Q", title="Height", format=".3~g"),
        alt.Tooltip("series:N", title="Outcome"),
    ]
    lines = (
        curves.transform_calculate(series=f"'{name}'", height=f"datum.{field}")
        .mark_line(strokeWidth=2.5)
        .encode(x, y, colour)
        for name, field in (("envelope cg", "envelope"), ("target f", "target"))
    )
    return alt.layer(
        curves.transform_calculate(height="min(datum.target, datum.envelope)")
        .mark_area(color=MISS, opacity=0.55)
        .encode(x, y.stack(None), y2="target:Q"),
        points.transform_calculate(series="datum.accepted ? 'accepted' : 'rejected'")
        .mark_circle(size=16, opacity=0.75)
        .encode(x, y, colour, tooltip=tooltip),
        *lines,
    ).properties(height=HEIGHT)
