"""The binomial tree, paths through it, and its prices as the steps grow."""

import altair as alt
import polars as pl

from dashboard.charts.draw import Chart, draw, row
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, RIVALS, TRUTH

MOST_LABELLED_STEPS = 6
_ACTIONS = {"wait": ESTIMATE, "exercise": RIVALS[1], "let it lapse": DATA}


def _axes() -> tuple[alt.X, alt.Y]:
    x = alt.X("years:Q", title="Years from now").scale(nice=False, padding=24).axis(grid=False, tickCount=5)
    y = alt.Y("price:Q", title="Share price (log scale)").scale(type="log", nice=False, padding=24)
    return x, y.axis(grid=False, tickCount=14, format=",.3~r", labelOverlap="greedy", labelSeparation=8)


def draw_tree(nodes: pl.DataFrame, strike: float) -> None:
    """A NODES frame, coloured by what the holder does. A small tree shows its prices and values."""
    steps, step, ups = nodes["step"][-1], pl.col("step"), pl.col("ups")
    early = pl.when(step < steps).then(pl.lit("wait")).otherwise(pl.lit("let it lapse"))
    # On a log axis, every run of moves one way is a single straight line.
    runs = [
        nodes.group_by(kept.alias("run"), maintain_order=True).agg(
            pl.col("years", "price").first(), pl.col("years", "price").last().name.suffix("_end")
        )
        for kept in (ups, step - ups)
    ]
    draw(
        lattice,
        alt_text=f"A binomial tree of {steps} steps, with the nodes at which the option is exercised.",
        nodes=nodes.with_columns(
            action=pl.when("exercise").then(pl.lit("exercise")).otherwise(early),
            size=min(260, (330 / steps) ** 2 * 0.6),
        ),
        labelled=nodes if steps <= MOST_LABELLED_STEPS else nodes.clear(),
        runs=pl.concat(runs),
        strike=row(price=float(strike)),
    )


def lattice(nodes: alt.Chart, labelled: alt.Chart, runs: alt.Chart, strike: alt.Chart) -> Chart:
    x, y = _axes()
    colour = alt.Color("action:N", title=None).scale(domain=list(_ACTIONS), range=list(_ACTIONS.values()))
    tooltip = [
        alt.Tooltip("step:Q", title="Step"),
        alt.Tooltip("price:Q", title="Share price", format=",.2f"),
        alt.Tooltip("value:Q", title="Option's value", format=",.4f"),
        alt.Tooltip("action:N", title="Best action"),
    ]
    return alt.layer(
        runs.mark_rule(opacity=0.6).encode(x, y, x2="years_end:Q", y2="price_end:Q"),
        strike.mark_rule(strokeDash=[2, 5]).encode(y),
        strike.mark_text(text="strike", align="left", x="width", dx=4).encode(y),
        nodes.mark_circle(opacity=1).encode(
            x, y, colour, size=alt.Size("size:Q", scale=None), tooltip=tooltip
        ),
        labelled.mark_text(dy=-17).encode(x, y, text=alt.Text("price:Q", format=",.1f")),
        labelled.mark_text(dy=19, color=ESTIMATE, fontWeight="bold").encode(
            x, y, text=alt.Text("value:Q", format=",.2f")
        ),
    ).properties(height=HEIGHT + 30)


def draw_paths(paths: pl.DataFrame) -> None:
    """A PATHS frame, with its first path picked out."""
    draw(path_lines, alt_text="Simulated paths of the share's price through the tree.", paths=paths)


def path_lines(paths: alt.Chart) -> Chart:
    tooltip = [alt.Tooltip("path:Q", title="Path")]
    opacity = alt.when("datum.path == 1").then(alt.value(1)).otherwise(alt.value(0.45))
    lines: alt.Chart = paths.mark_line(strokeWidth=1.5).encode(
        *_axes(), detail="path:N", opacity=opacity, tooltip=tooltip
    )
    return lines.properties(height=HEIGHT, title="Some of the paths")


def draw_prices(prices: pl.DataFrame, limit: float) -> None:
    """A PRICES frame against the Black-Scholes price."""
    draw(
        price_lines,
        alt_text="European and American tree prices by the number of steps, and the Black-Scholes price.",
        prices=prices.rename({"european": "European", "american": "American"}).unpivot(index="steps"),
        limit=row(value=limit, variable="Black-Scholes"),
    )


def price_lines(prices: alt.Chart, limit: alt.Chart) -> Chart:
    names, colours = ["European", "American", "Black-Scholes"], [ESTIMATE, RIVALS[1], TRUTH]
    colour = alt.Color("variable:N", title=None).scale(domain=names, range=colours)
    x = (
        alt.X("steps:Q", title="Steps in the tree")
        .scale(nice=False)
        .axis(grid=False, tickCount=10, tickMinStep=1, format="d")
    )
    y = alt.Y("value:Q", title="Option's price").scale(zero=False).axis(format=",.9~g")
    tooltip = [
        alt.Tooltip("variable:N", title="Style"),
        alt.Tooltip("steps:Q", title="Steps"),
        alt.Tooltip("value:Q", title="Price", format=",.4f"),
    ]
    # The American line is the wider and lies below, so both show where the prices are equal.
    american, european = (prices.transform_filter(alt.datum.variable == name) for name in names[1::-1])
    return alt.layer(
        limit.mark_rule(strokeWidth=2).encode(y, colour),
        american.mark_line(strokeWidth=3.5, strokeJoin="round").encode(x, y, colour),
        european.mark_line(strokeWidth=1.5, strokeJoin="round").encode(x, y, colour),
        prices.mark_circle(size=24, opacity=1).encode(x, y, colour, tooltip=tooltip),
    ).properties(height=HEIGHT + 30)
