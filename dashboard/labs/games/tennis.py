"""One game of tennis: its 17 states, a game to step through, and thousands played."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.convergence import draw_convergence
from dashboard.charts.games_tennis import draw_game
from dashboard.labs.games._walks import chance, exactly, seen
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core import Simulated
from stats_core.games import tennis_game
from stats_core.generators import Source


class Result(NamedTuple):
    scores: pl.DataFrame
    running: pl.DataFrame
    one_game: list[str]
    wins: Simulated
    p_win: float
    points: Simulated
    expected_points: float


def controls(key: Keys) -> Settings:
    return {
        "p": st.slider("The server, A, wins a point: p", 0.0, 1.0, 0.6, 0.01, **key("p")),
        "reps": st.slider("Games played", 1_000, 200_000, 20_000, 1_000, "%,d", **key("games")),
        "step": st.number_input("Step through one game: points played", 0, 100, 3, **key("step")),
    }


def run(p: float, reps: int, rng: Source) -> Result:
    game = tennis_game(p)
    one_game = [game.chain.names[state] for state in game.chain.path(rng)]
    played = game.play(reps, rng)
    running, wins = played.running_share("A wins"), played.share("A wins")
    return Result(game.scores(), running, one_game, wins, game.p_win, played.mean_steps, game.expected_points)


def show(result: Result, p: float, reps: int, step: int) -> None:
    finding(
        f"Winning {p:.0%} of the points, the server wins **{seen(result.wins)}** of {reps:,} simulated "
        f"games. The exact chance is **{chance(result.p_win)}**."
    )
    played = result.one_game[: step + 1]
    diagram, running = st.columns([3, 2])
    with diagram:
        draw_game(result.scores, played)
    with running:
        draw_convergence(result.running, result.p_win, x_title="Games played", y_title="Share that A won")
    st.caption(
        f"This game: {' → '.join(played)}. The upper arrow is A's point, and deuce is 30–30. "
        f"A game lasts {result.points} points on average "
        f"(exactly {exactly(result.expected_points, result.points)})."
    )


LAB = Lab(
    position=20,
    title="Tennis",
    part="Game",
    question="How often does the server win a game?",
    topics=("tennis", "deuce", "Markov chain", "state diagram", "holding serve"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
The server wins each point with chance $p$, independently, and $q = 1 - p$. From deuce, as from 30–30, the
first player to get two points clear wins, so they are one state. That leaves 15 scores and 2 endings.

The chance $w$ from a score is $p\,w(\text{up}) + q\,w(\text{down})$, with $w = 1$ and $0$ at the endings.
At deuce $w = p^2/(p^2 + q^2)$, and from the start

$$w = p^4(1 + 4q + 10q^2) + 20p^3q^3\,\frac{p^2}{p^2 + q^2}.$$

The simulation draws a uniform $U$ for each point, and gives it to the server if $U < p$. The band holds
Clopper and Pearson's 95% limits.
""",
    things_to_try=(
        "Step through a game, then take a new sample. Find one that returns to deuce.",
        "At p = 0.6, is the server still the favourite at 0–15? At 15–30?",
        "How many games does it take to pin the chance down to three decimals?",
    ),
    presets={
        "An even game": {"p": 0.5},
        "A good serve": {"p": 0.6},
        "A huge serve": {"p": 0.75},
        "From the first point": {"step": 0},
    },
)
