"""The fair deal beside two that look fair and are not."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.games import draw_tally
from dashboard.labs.games._bridge import METHODS, choose_deals
from dashboard.labs.games._walks import chance, seen
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core import Simulated
from stats_core.games import deal_bridge
from stats_core.generators import Source


class Result(NamedTuple):
    fair: pl.DataFrame
    equal: pl.DataFrame
    independent: pl.DataFrame
    last_two_together: list[tuple[Simulated, float]]


def controls(key: Keys) -> Settings:
    about = (
        "The pack is sorted: clubs are cards 1 to 13, diamonds 14 to 26, hearts 27 to 39 and spades 40 to 52."
    )
    first, last = st.slider("Cards of the pack to watch", 1, 52, (40, 52), help=about, **key("cards"))
    return {"first": first, "last": last, "reps": choose_deals(key)}


def run(first: int, last: int, reps: int, rng: Source) -> Result:
    deals = [deal_bridge(reps, method, rng=rng) for method in ("fair", "equal", "independent")]
    fair, equal, independent = (each.stretch(first, last) for each in deals)
    return Result(fair, equal, independent, [each.to_one_player(51, 52) for each in deals])


def show(result: Result, first: int, last: int) -> None:
    tallies = [result.fair, result.equal, result.independent]
    likely = [row for tally in tallies for row, p in enumerate(tally["exact"]) if p > 1e-4]
    low, rows = min(likely), max(likely) - min(likely) + 1
    fair, equal, independent = (tally["exact"] for tally in tallies)
    worst = ((equal - fair).abs() + (independent - fair).abs()).arg_max() or 0
    worst, cards = (1, f"card {first}") if first == last else (worst, f"{worst} of cards {first} to {last}")
    finding(
        f"North gets {cards} with chance **{chance(fair[worst])}** in a fair deal. It is "
        f"**{chance(equal[worst])}** with equal chances among the unfilled hands, and "
        f"**{chance(independent[worst])}** with independent cards."
    )
    top = max(max(tally["high"]) for tally in tallies)
    for column, name, tally, (together, exact) in zip(
        st.columns(3), METHODS, tallies, result.last_two_together, strict=True
    ):
        with column.container(gap="xsmall"):
            st.markdown(f"**{name}**")
            draw_tally(
                tally.slice(low, rows),
                fair=None if tally is result.fair else result.fair.slice(low, rows),
                x_title="Watched cards that North gets",
                top=top,
                height=330,
            )
            st.caption(
                f"The last two cards go to one player in {seen(together)} of the deals "
                f"(exactly {chance(exact)})."
            )


LAB = Lab(
    position=41,
    title="Bridge",
    part="Fair or not",
    question="Which way of dealing is fair?",
    topics=("bridge", "fair deal", "shuffling", "sampling without replacement", "biased algorithm"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Deal a sorted pack card by card. If a seat with $e$ of the $m$ empty places gets the next card with chance
$e/m$, every deal has the same chance, $(13!)^4/52!$.

**A common slip** is to choose equally among the hands that are not yet full. Every hand gets 13 cards, and
each card goes to each seat with chance $1/4$, so it looks fair. But some hands fill early, and the last
cards fall together: the last two go to one player with chance 0.7347, where a fair deal gives
$12/51 = 0.2353$. To mend it, shuffle first or weight the seats by their empty places.

Sending each card to any seat independently does not even give hands of 13.

The exact chances follow the four hands' empty places through the pack.
""",
    things_to_try=(
        "Slide a window of 13 cards from clubs to spades. Where does the slip begin to show?",
        "Watch a single card. Can that ever tell the three deals apart?",
        "Watch the whole pack. How often do independent cards give North 13?",
    ),
    presets={
        "The last suit": {"cards": (40, 52)},
        "The first suit": {"cards": (1, 13)},
        "The last four cards": {"cards": (49, 52)},
        "The size of the hand": {"cards": (1, 52)},
    },
)
