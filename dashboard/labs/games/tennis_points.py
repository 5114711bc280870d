"""The importance of each point to the result."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.games_tennis import draw_importance
from dashboard.labs.games._tennis import BEST_OF, rule, serves
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core.games import Sets, tennis_match


class Result(NamedTuple):
    by_points: pl.DataFrame
    by_games: pl.DataFrame
    scores: pl.DataFrame
    mean_importance: float


def controls(key: Keys) -> Settings:
    chances = serves(key)
    best_of = BEST_OF[st.selectbox("Contest", list(BEST_OF), 1, **key("length"))]
    return chances | {"best_of": best_of, "sets": rule(key)}


def run(p_a: float, p_b: float, best_of: int, sets: Sets) -> Result:
    match = tennis_match(p_a, p_b, best_of, sets)
    return Result(
        match.importance_by_points(), match.importance_by_games(), match.scores(), match.mean_importance
    )


def show(result: Result, best_of: int) -> None:
    contest = "set" if best_of == 1 else "match"
    top = result.by_points.sort("importance", maintain_order=True).row(-1, named=True)
    if top["importance"] < 0.0005:
        finding(f"No score in a game moves the chance of the {contest} by even 0.05% on average.")
    else:
        finding(
            f"No score in a game matters more than **{top['row']}–{top['column']}**: it swings the chance "
            f"of the {contest} by **{top['importance']:.1%}**, against {result.mean_importance:.1%} for the "
            "average point."
        )
    points, games = st.columns([2, 3])
    with points:
        draw_importance(
            result.by_points,
            title="Swing of a point, by score in the game",
            rows="Server",
            columns="Receiver",
        )
    with games:
        draw_importance(
            result.by_games,
            title="Swing of a point, by score in the set",
            rows="A's games",
            columns="B's games",
        )


LAB = Lab(
    position=23,
    title="Tennis",
    part="Key points",
    question="Which points matter most?",
    topics=("tennis", "importance", "break point", "leverage"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
A point's importance, or swing, is the difference that it makes to the result:

$$I = P(\text{A wins} \mid \text{A wins this point}) - P(\text{A wins} \mid \text{A loses this point}).$$

It is the same for both players. Each cell averages it over the points played at that score, weighted by how
often each is played. Deuce counts as 30–30 and break point after it as 30–40. The cell at six games all is
the tiebreak.
""",
    things_to_try=(
        "Lower both serves below 0.5. Which score takes over from break point?",
        "Make A much the stronger. Do the points matter more when A is ahead, or behind?",
        "Open the numbers, choose the scores and sort by importance to find the biggest point of all.",
    ),
    presets={
        "Big servers": {"p_a": 0.75, "p_b": 0.75},
        "The serve is a handicap": {"p_a": 0.4, "p_b": 0.4},
        "A strong favourite": {"p_a": 0.7, "p_b": 0.58},
    },
)
