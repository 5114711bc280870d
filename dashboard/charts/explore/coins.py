"""Two coins: their tosses, the law of their heads and their likelihoods."""

import polars as pl

from dashboard.charts.explore.marks import (
    labelled_rule,
    span_of,
)
from dashboard.charts.explore.pairs import pair_lines, pair_names, paired
from dashboard.charts.palette import TRUTH
from dashboard.charts.panels import (
    Axis,
    Box,
    Spec,
    draw_panels,
    mark,
    panel,
    quoted,
)

_ROWS = Box.at((0, 1, 0, 0.15), (0, 1, 0, 0.08))
_LOWER_LEFT, _LOWER_RIGHT = (
    Box.at((0, 0.44, 0.28, 1), (0, 1, 0.18, 0.47)),
    Box.at((0.535, 1, 0.28, 1), (0, 1, 0.71, 1)),
)


def draw_coins(
    tosses: pl.DataFrame, chances: pl.DataFrame, likelihoods: pl.DataFrame, coins: pl.DataFrame
) -> None:
    """Two coins' tosses, the law of each one's heads, and the likelihood of what each gave."""
    n, names = tosses.height // 2, tuple(coins["coin"])
    colour, shift = paired("coin", names[0]), f"(datum.coin == {quoted(names[0])} ? -0.2 : 0.2)"
    y = (0, 1.3 * span_of(chances["chance"])[1])
    size = {"expr": f"min(330, pow(0.8 * width / {n}, 2))"}
    place: Spec = {"x": "datum.toss", "y": f"-{shift}", "color": colour, "size": size, "opacity": 1}
    rows = [
        mark("circle", "tosses", where="datum.head", **place),
        mark("point", "tosses", where="!datum.head", strokeWidth=1.5, **place),
    ]
    bars: Spec = {
        "x": "datum.heads",
        "x2": f"datum.heads + 2 * {shift}",
        "y": 0,
        "y2": "datum.chance",
        "color": colour,
    }
    left = [
        mark(
            "rect",
            "chances",
            opacity={"expr": "datum.seen ? 1 : 0.45"},
            tips={"Heads": "heads", "Chance": "chance"},
            **bars,
        ),
        *pair_names(
            tuple(f"{name}: p = {p:g}" for name, p in coins.select("coin", "p").rows()), n, y[1], "right"
        ),
    ]
    heights = (0, 1.3 * span_of(likelihoods["likelihood"])[1])
    right = [
        *pair_lines(
            "likelihoods",
            "coin",
            names,
            x="datum.p",
            y="datum.likelihood",
            tips={"p": "p", "Likelihood": "likelihood"},
        ),
        *(
            m
            for p, share in zip(coins["p"], (0.93, 0.86), strict=True)
            for m in labelled_rule(p, "true", TRUTH, heights, share)
        ),
        mark(
            "circle",
            "coins",
            x="datum.estimate",
            y="datum.peak",
            color=colour,
            size=130,
            opacity=1,
            tips={"Estimate": "estimate"},
        ),
    ]
    draw_panels(
        [
            panel(
                _ROWS,
                Axis(None, (0.5, n + 0.5)),
                Axis(None, (-0.33, 0.33)),
                *rows,
                heading=quoted("The tosses: a filled disc is a head"),
            ),
            panel(
                _LOWER_LEFT,
                Axis("Number of heads", (-0.5, n + 0.5), whole=True),
                Axis("Probability", y),
                *left,
                heading=quoted("Probability: p is known, the heads are not"),
            ),
            panel(
                _LOWER_RIGHT,
                Axis("Chance of a head p", (0, 1)),
                Axis("Likelihood", heights),
                *right,
                heading=quoted("Statistics: the heads are known, p is not"),
            ),
        ],
        [],
        alt_text=(
            "Two rows of tosses, the distribution of each coin's heads, and the likelihood of each coin's p."
        ),
        height=460,
        tosses=tosses,
        chances=chances,
        likelihoods=likelihoods,
        coins=coins,
    )
