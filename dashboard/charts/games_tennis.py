"""The diagram of a tennis game, the growth of an edge, and the importance of points."""

from collections.abc import Sequence
from itertools import pairwise

import altair as alt
import polars as pl

from dashboard.charts.draw import Chart, draw
from dashboard.charts.games import INK, PALE_TRUTH, PAPER
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, RIVALS, TRUTH

_ACROSS, _UP = (-0.45, 6.45), (-3.6, 3.6)


def draw_game(scores: pl.DataFrame, played: Sequence[str]) -> None:
    """A game's SCORES frame as a diagram, with the path through the scores `played`."""
    a, b = pl.col("points_a"), pl.col("points_b")
    ends = pl.DataFrame({"score": ["A wins", "B wins"], "p_win": [1.0, 0.0], "x": [6, 6], "y": [3, -3]})
    nodes = pl.concat([scores.select("score", "p_win", x=a + b, y=a - b), ends])
    place = {score: (x, y) for score, _, x, y in nodes.iter_rows()}
    taken, arrows = set(pairwise(played)), []
    for score, *onward in scores.select("score", "if_held", "if_lost").iter_rows():
        for after in onward:
            (x, y), (x2, y2) = place[score], place[after]
            # Arrows to and from deuce share their ends, so each keeps to its own side.
            aside = 0.2 * (x2 - x) * (y + y2) if {x, x2} == {4, 5} and abs(y + y2) == 1 else 0
            arrows.append((x, y + aside, x2, y2 + aside, (score, after) in taken))
    draw(
        game_diagram,
        alt_text=f"The 17 states of a game with the server's chance from each. The score is {played[-1]}.",
        nodes=nodes.with_columns(now=pl.col("score") == played[-1]),
        arrows=pl.DataFrame(
            arrows, {"x": int, "y": float, "x2": int, "y2": float, "taken": bool}, orient="row"
        ),
    )


def game_diagram(nodes: alt.Chart, arrows: alt.Chart) -> Chart:
    x = alt.X("x:Q", axis=None).scale(domain=_ACROSS, nice=False)
    y = alt.Y("y:Q", axis=None).scale(domain=_UP, nice=False)
    ink = alt.when("datum.taken").then(alt.value(ESTIMATE)).otherwise(alt.value(DATA))
    across = f"(datum.x2 - datum.x) * width / {_ACROSS[1] - _ACROSS[0]}"
    up = f"(datum.y2 - datum.y) * height / {_UP[1] - _UP[0]}"
    heads = arrows.transform_calculate(
        angle=f"atan2({across}, {up}) * 180 / PI",
        x="(datum.x + datum.x2) / 2",
        y="(datum.y + datum.y2) / 2",
    )
    tooltip = [
        alt.Tooltip("score:N", title="Score"),
        alt.Tooltip("p_win:Q", title="A's chance", format=".4f"),
    ]
    states = nodes.encode(x, y, tooltip=tooltip)
    return alt.layer(
        arrows.mark_rule().encode(
            x,
            y,
            x2="x2:Q",
            y2="y2:Q",
            color=ink,
            strokeWidth=alt.when("datum.taken").then(alt.value(4)).otherwise(alt.value(1)),
        ),
        heads.mark_point(shape="triangle", filled=True, opacity=1).encode(
            x,
            y,
            angle=alt.Angle("angle:Q", scale=None),
            color=ink,
            size=alt.when("datum.taken").then(alt.value(220)).otherwise(alt.value(70)),
        ),
        states.mark_point(size=alt.expr("pow(min(width / 8, 54), 2)"), opacity=1).encode(
            fill=alt.Fill("p_win:Q", legend=None).scale(domain=[0, 1], range=[PAPER, PALE_TRUTH]),
            stroke=alt.when("datum.now").then(alt.value(ESTIMATE)).otherwise(alt.value(DATA)),
            strokeWidth=alt.when("datum.now").then(alt.value(5)).otherwise(alt.value(1)),
        ),
        states.mark_text(color=INK, dy=-7, fontWeight="bold").encode(text="score:N"),
        states.mark_text(color=INK, dy=9).encode(text=alt.Text("p_win:Q", format=".3f")),
    ).properties(height=HEIGHT, title="A's chance from each score")


def draw_edge(growth: pl.DataFrame, chosen: pl.DataFrame) -> None:
    """An EDGE frame as a curve for each contest. The `chosen` rows are marked, and valued in the legend."""
    labels = {contest: f"{contest}: {p_win:.1%}" for _, contest, p_win in chosen.iter_rows()}
    label = pl.col("contest").replace_strict(labels)
    draw(
        edge_curves,
        alt_text="A's chance of a point, game, tiebreak, set and match, against A's chance on serve.",
        growth=growth.with_columns(label=label),
        chosen=chosen.with_columns(label=label),
    )


def edge_curves(growth: alt.Chart, chosen: alt.Chart) -> Chart:
    x = (
        alt.X("p_a:Q", title="A's chance of a point on serve")
        .scale(zero=False, nice=False)
        .axis(tickCount=10)
    )
    y = alt.Y("p_win:Q", title="A's chance of winning").scale(domain=[0, 1]).axis(format="%", tickCount=4)
    colour = alt.Color("label:N", title=None, sort=None).scale(range=RIVALS[5::-1])
    colour = colour.legend(symbolOpacity=1, orient="top-left", offset=10)
    tooltip = [
        alt.Tooltip("contest:N", title="Contest"),
        alt.Tooltip("p_a:Q", title="A on serve", format=".2f"),
        alt.Tooltip("p_win:Q", title="A's chance", format=".2%"),
    ]
    return alt.layer(
        growth.mark_line(strokeWidth=2.5, interpolate="monotone").encode(x, y, colour),
        chosen.mark_rule(strokeDash=[4, 4], opacity=0.3).encode(x),
        chosen.mark_circle(size=110, opacity=1).encode(x, y, colour),
        growth.mark_circle(size=200, opacity=0).encode(x, y, tooltip=tooltip),
    ).properties(height=HEIGHT + 40)


def draw_importance(importance: pl.DataFrame, *, title: str, rows: str, columns: str) -> None:
    """An IMPORTANCE frame as a grid of percentages."""
    draw(importance_grid, alt_text=f"{title}.", cells=importance, titles=(title, rows, columns))


def importance_grid(cells: alt.Chart, titles: tuple[str, str, str]) -> Chart:
    title, rows, columns = titles
    grid = cells.encode(
        alt.X("column:N", title=columns).axis(labelAngle=0),
        alt.Y("row:N", title=rows, sort="descending"),
        tooltip=[
            alt.Tooltip("row:N", title=rows),
            alt.Tooltip("column:N", title=columns),
            alt.Tooltip("importance:Q", title="Importance", format=".2%"),
            alt.Tooltip("visits:Q", title="Points played here, on average", format=",.3~r"),
        ],
    )
    fill = alt.Fill("importance:Q", legend=None).scale(range=[PAPER, PALE_TRUTH], zero=True)
    return alt.layer(
        grid.mark_rect(stroke=TRUTH, strokeWidth=0.3).encode(fill),
        grid.mark_text(color=INK).encode(text=alt.Text("importance:Q", format=".1%")),
    ).properties(height=HEIGHT, title=title)
