"""A bridge deal, and the shapes and points of many."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.games import draw_tally
from dashboard.labs.games._bridge import METHODS, choose_deals
from dashboard.labs.games._walks import chance, seen
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core import Simulated
from stats_core.games import Method, deal_bridge
from stats_core.generators import Source

SHAPES_SHOWN = 10
POINTS_SHOWN = 28


class Result(NamedTuple):
    shapes: pl.DataFrame
    points: pl.DataFrame
    one_deal: pl.DataFrame
    fair_shapes: pl.DataFrame
    fair_points: pl.DataFrame


def controls(key: Keys) -> Settings:
    return {
        "method": METHODS[st.selectbox("How to deal", list(METHODS), **key("method"))],
        "reps": choose_deals(key),
        "shown": st.number_input("Show deal number", 1, 1_000, 1, **key("deal")),
    }


def run(method: Method, reps: int, shown: int, rng: Source) -> Result:
    deals = deal_bridge(reps, method, rng=rng)
    fair = deals if method == "fair" else deal_bridge(reps, rng=rng)
    return Result(
        deals.shapes(),
        deals.high_card_points(),
        deals.hands(shown - 1),
        fair.shapes(),
        fair.high_card_points(),
    )


def show(result: Result, method: Method, reps: int) -> None:
    top, slip = result.shapes.row(0, named=True), method != "fair"
    fair = f", but **{chance(result.fair_shapes['exact'][0])}** in a fair deal" if slip else ""
    broken, share = result.shapes["exact"][-1], Simulated(top["share"], top["mcse"])
    finding(
        f"North gets the shape {top['outcome']} in **{seen(share)}** of {reps:,} deals. "
        f"The exact chance is **{chance(top['exact'])}**{fair}."
        + (f" North does not even get 13 cards with chance {chance(broken)}." if broken else "")
    )
    table = st.container(horizontal=True, horizontal_alignment="distribute")
    for hand in result.one_deal.iter_rows(named=True):
        spades, hearts, diamonds, clubs = (
            hand[suit] or "–" for suit in ("spades", "hearts", "diamonds", "clubs")
        )
        table.markdown(
            f"**{hand['seat']}**, {hand['points']} point{'s' * (hand['points'] != 1)}  \n"
            f"♠\ufe0e {spades}  \n:red[♥\ufe0e] {hearts}  \n:red[♦\ufe0e] {diamonds}  \n♣\ufe0e {clubs}",
            width=160,
        )
    shapes, points = st.columns(2)
    with shapes:
        draw_tally(
            result.shapes.head(SHAPES_SHOWN),
            fair=result.fair_shapes.head(SHAPES_SHOWN) if slip else None,
            x_title="North's shape: the ten likeliest",
            slanted=True,
            height=330,
        )
    with points:
        draw_tally(
            result.points.head(POINTS_SHOWN),
            fair=result.fair_points.head(POINTS_SHOWN) if slip else None,
            x_title=f"North's high-card points, up to {POINTS_SHOWN - 1}",
            height=330,
        )


LAB = Lab(
    position=40,
    title="Bridge",
    part="Hands",
    question="What does a bridge hand look like?",
    topics=("bridge", "cards", "hand shape", "high-card points", "hypergeometric", "dealing"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
In a fair deal, each of the $\binom{52}{13}$ hands is equally likely. Suit lengths $a, b, c, d$ have chance

$$\binom{13}{a}\binom{13}{b}\binom{13}{c}\binom{13}{d} \Big/ \binom{52}{13}.$$

A shape lists the lengths longest first, so multiply by its orders among the suits: 12 for 4-4-3-2, but only 4
for 4-3-3-3. An ace counts 4 points, a king 3, a queen 2 and a jack 1, so the mean hand has 10.

The four hands of a deal are not independent. Only North's is counted, which keeps the 95% limits right.
""",
    things_to_try=(
        "4-3-3-3 is the most even shape. Why is it only fifth?",
        "Deal with equal chances among unfilled hands, and look at the spades of a few deals.",
        "Open the numbers for all 39 shapes. Which have you never dealt?",
    ),
    presets={
        "A fair deal, many times": {"method": "Fair: by empty places", "deals": 200_000},
        "A common slip: equal chances": {"method": "Equal among unfilled hands"},
        "A common slip: independent cards": {"method": "Each card independently"},
    },
)
