"""Successive numbers as points in a square and in a cube, and the spectral test's scores."""

import math
from itertools import combinations, product

import altair as alt
import polars as pl

from dashboard.charts.draw import Chart, draw
from dashboard.charts.generators import SIDEBAR, SPECIMEN
from dashboard.charts.palette import DATA, HEIGHT, TRUTH

_TILT = math.radians(15)
_CORNERS = list(product((0.0, 1.0), repeat=3))
_EDGES = pl.DataFrame(
    [(*p, *q) for p, q in combinations(_CORNERS, 2) if math.dist(p, q) == 1],
    schema=["u1", "u2", "u3", "v1", "v2", "v3"],
    orient="row",
)
_AXES = pl.DataFrame(
    {
        "u1": [0.5, 1.08, 1.05],
        "u2": [1.08, 0.5, -0.05],
        "u3": [-0.05, -0.05, 0.5],
        "text": ["u₁", "u₂", "u₃"],
    }
)


def draw_pairs(points: pl.DataFrame, width: float, name: str, colour: str) -> None:
    """The (u1, u2) of a TRIPLES frame, for u1 from 0 to `width`."""
    draw(
        pairs,
        alt_text=f"Each number from {name} against the one before it.",
        points=points.select("u1", "u2"),
        ends=pl.DataFrame({"u1": [0.0, width]}),
        name=name,
        colour=colour,
    )


def pairs(points: alt.Chart, ends: alt.Chart, name: str, colour: str) -> Chart:
    x = alt.X("u1:Q", title="A number").scale(nice=False).axis(grid=False, tickCount=5, format=",.9~g")
    dots = points.mark_circle(size=14, opacity=0.9, color=colour).encode(
        x,
        alt.Y("u2:Q", title="The next number").scale(domain=[0, 1]).axis(grid=False, tickCount=5),
        tooltip=[
            alt.Tooltip("u1:Q", title="A number", format=".5~g"),
            alt.Tooltip("u2:Q", title="The next", format=".5~g"),
        ],
    )
    title = alt.Title(name, color=colour, anchor="middle")
    return alt.layer(ends.mark_rule(opacity=0.4).encode(x), dots).properties(height=HEIGHT + 40, title=title)


def draw_cubes(
    left: pl.DataFrame, right: pl.DataFrame, names: tuple[str, str], normal: tuple[int, ...]
) -> None:
    """Two TRIPLES frames in cubes that turn together, starting edge-on to the planes with this normal."""
    turn, tilt = _edge_on(*normal)
    sides = pl.DataFrame({"side": [0, 1], "turn": turn, "tilt": tilt, "name": names})
    views = sides.drop("name")
    points = pl.concat([left.with_columns(side=0), right.with_columns(side=1)])
    draw(
        cubes,
        alt_text=f"Triples from {names[0]} and from {names[1]}, in two cubes that turn.",
        points=points.with_columns(turn=turn, tilt=tilt),
        edges=_EDGES.join(views, how="cross"),
        axes=_AXES.join(views, how="cross"),
        sides=sides,
    )


def _edge_on(h1: int, h2: int, h3: int) -> tuple[float, float]:
    """The turn and tilt of a line of sight that is at right angles to h."""
    level = math.hypot(h1, h2)
    tilt = min(_TILT, math.atan2(level, abs(h3)))
    cosine = -h3 * math.tan(tilt) / level if level else 0
    return math.atan2(h2, h1) + math.acos(max(-1, min(cosine, 1))), tilt


def cubes(points: alt.Chart, edges: alt.Chart, axes: alt.Chart, sides: alt.Chart) -> Chart:
    turning = alt.param("turning", 0, alt.binding_range(min=-180, max=180, step=1, name="Turn (degrees)"))
    tilting = alt.param("tilting", 0, alt.binding_range(min=-60, max=60, step=1, name="Tilt (degrees)"))
    middle, unit = "width * (0.25 + datum.side / 2)", "min(width / 3.3, height / 1.55)"

    def seen(chart: alt.Chart, *ends: str) -> alt.Chart:
        chart = chart.transform_calculate(
            a="datum.turn + turning * PI / 180", b="datum.tilt + tilting * PI / 180"
        )
        for end in ends:
            u1, u2, u3 = (f"(datum.{end}{i} - 0.5)" for i in "123")
            across = f"{u2} * cos(datum.a) - {u1} * sin(datum.a)"
            up = f"{u3} * cos(datum.b) - ({u1} * cos(datum.a) + {u2} * sin(datum.a)) * sin(datum.b)"
            pixels = {
                f"{end}x": f"{middle} + {unit} * ({across})",
                f"{end}y": f"height / 2 + 12 - {unit} * ({up})",
            }
            chart = chart.transform_calculate(**pixels)
        return chart.encode(alt.X("ux:Q", scale=None), alt.Y("uy:Q", scale=None))

    colour = alt.Color("side:N", legend=None).scale(domain=[0, 1], range=[SPECIMEN, SIDEBAR])
    tooltip = [alt.Tooltip(f"u{i}:Q", title=title, format=".4f") for i, title in enumerate(_AXES["text"], 1)]
    return (
        alt.layer(
            seen(edges, "u", "v").mark_rule(opacity=0.6, clip=True).encode(x2="vx:Q", y2="vy:Q"),
            seen(points, "u").mark_circle(size=12, opacity=1, clip=True).encode(colour, tooltip=tooltip),
            seen(axes, "u").mark_text(fontSize=15, clip=True).encode(text="text:N"),
            sides.transform_calculate(x=middle)
            .mark_text(fontSize=14, fontWeight="bold", y=8)
            .encode(alt.X("x:Q", scale=None), colour, text="name:N"),
        )
        .add_params(turning, tilting)
        .properties(height=HEIGHT + 20, usermeta={"embedOptions": {"renderer": "canvas"}})
    )


def draw_scores(table: pl.DataFrame, chosen: str, t: int) -> None:
    """A SPECTRAL frame: one generator's scores over the others', with dimension t marked."""
    draw(
        scores,
        alt_text=f"The spectral score of {chosen} and of other generators, in 2 to 8 dimensions.",
        table=table.with_columns(chosen=pl.col("generator") == chosen, marked=pl.col("t") == t),
    )


def scores(table: alt.Chart) -> Chart:
    lines = table.encode(
        alt.X("t:Q", title="Dimension t").scale(domain=[2, 8]).axis(values=list(range(2, 9)), format="d"),
        alt.Y("score:Q", title="Score: ν as a share of the best possible").scale(domain=[0, 1]),
        detail="generator:N",
        tooltip=[
            alt.Tooltip("generator:N", title="Generator"),
            alt.Tooltip("nu_squared:N", title="ν²"),
            alt.Tooltip("planes:Q", title="Hyperplanes", format=","),
            alt.Tooltip("spacing:Q", title="Gap between them", format=".3~g"),
            alt.Tooltip("score:Q", title="Score", format=".3~g"),
        ],
    )
    pointed = alt.selection_point("pointed", fields=["generator"], on="pointerover", empty=False)
    others, chosen = lines.transform_filter("!datum.chosen"), lines.transform_filter("datum.chosen")
    marked = chosen.transform_filter("datum.marked")
    best = marked.encode(y=alt.datum(1))
    return alt.layer(
        others.mark_line(color=DATA).encode(
            opacity=alt.when(pointed).then(alt.value(1)).otherwise(alt.value(0.35))
        ),
        others.mark_circle(color=DATA, size=60, opacity=0.5).add_params(pointed),
        best.mark_rule(color=TRUTH, strokeWidth=2).encode(x=alt.value(0), x2=alt.value("width")),
        best.mark_text(color=TRUTH, text="best possible", align="right", dy=12, fontWeight="bold").encode(
            x=alt.value("width")
        ),
        chosen.mark_line(color=SPECIMEN, strokeWidth=3),
        chosen.mark_circle(color=SPECIMEN, size=80, opacity=1),
        marked.mark_circle(color=SPECIMEN, size=300, opacity=1),
        marked.mark_text(
            color=SPECIMEN,
            dx=alt.ExprRef("datum.t > 5 ? -16 : 16"),
            dy=alt.ExprRef("datum.score > 0.9 ? 22 : -24"),
            fontSize=15,
            fontWeight="bold",
            align=alt.ExprRef("datum.t > 5 ? 'right' : 'left'"),
        ).encode(text="generator:N"),
    ).properties(height=HEIGHT + 20)
