"""Tiebreaks, sets and matches: exact, and played point by point."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.convergence import draw_convergence
from dashboard.labs.games._tennis import BEST_OF, rule, serves
from dashboard.labs.games._walks import chance, draw_lengths, exactly, seconds_to_play, seen
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core import Simulated
from stats_core.games import Contest, Sets, tennis_game, tennis_match, tennis_tiebreak
from stats_core.generators import Source


class Result(NamedTuple):
    scores: pl.DataFrame
    p_win: float
    expected_points: float
    expected_games: float
    expected_sets: float
    holds: tuple[float, float]
    wins: Simulated | None = None
    points: Simulated | None = None
    running: pl.DataFrame | None = None
    lengths: pl.DataFrame | None = None
    exact_lengths: pl.DataFrame | None = None


def controls(key: Keys) -> Settings:
    chances = serves(key)
    best_of = BEST_OF.get(st.selectbox("Contest", ["One tiebreak", *BEST_OF], 2, **key("contest")))
    sets = rule(key) if best_of else "tiebreak"
    with st.expander("How many to play"):
        reps = st.slider("Contests played", 500, 100_000, 4_000, 500, "%,d", **key("matches"))
    return chances | {"best_of": best_of, "sets": sets, "reps": reps}


def contest_of(p_a: float, p_b: float, best_of: int | None, sets: Sets) -> Contest:
    return tennis_match(p_a, p_b, best_of, sets) if best_of else tennis_tiebreak(p_a, p_b)


def run(p_a: float, p_b: float, best_of: int | None, sets: Sets, reps: int, rng: Source) -> Result:
    match = contest_of(p_a, p_b, best_of, sets)
    holds = tennis_game(p_a).p_win, tennis_game(p_b).p_win
    exact = (
        match.scores(),
        match.p_win,
        match.expected_points,
        match.expected_games,
        match.expected_sets,
        holds,
    )
    if not match.chain.playable:
        return Result(*exact)
    played = match.play(reps, rng)
    running = played.running_share("A wins")
    return Result(*exact, played.share("A wins"), played.mean_steps, running, *played.lengths())


def show(result: Result, best_of: int | None, reps: int) -> None:
    name = "tiebreaks" if best_of is None else "sets" if best_of == 1 else "matches"
    p_win, points = chance(result.p_win), exactly(result.expected_points, result.points)
    if (
        result.wins is None
        or result.running is None
        or result.lengths is None
        or result.exact_lengths is None
    ):
        finding(f"A's exact chance is **{p_win}**, and these {name} last **{points}** points on average.")
        st.info("It is so hard to get two games clear that they are too long to play point by point.")
    else:
        finding(
            f"A wins **{seen(result.wins)}** of {reps:,} {name} played point by point, against an exact "
            f"**{p_win}**. They last {result.points} points, against an exact {points}."
        )
        running, lengths = st.columns(2)
        with running:
            draw_convergence(
                result.running,
                result.p_win,
                x_title=f"{name.capitalize()} played",
                y_title="Share that A won",
            )
        with lengths:
            draw_lengths(result.lengths, result.exact_lengths, "Length in points")
    if best_of:
        sets = f" in {result.expected_sets:.2f} sets" if best_of > 1 else ""
        st.caption(
            f"Exactly: A holds serve with chance {chance(result.holds[0])} and B with "
            f"{chance(result.holds[1])}. On average they play {number(result.expected_games)} games{sets}."
        )


def seconds(p_a: float, p_b: float, best_of: int | None, sets: Sets, reps: int) -> float:
    return seconds_to_play(contest_of(p_a, p_b, best_of, sets).chain, reps)


def case(p_a: float, p_b: float, contest: str, at_six_all: str = "A tiebreak") -> Settings:
    return {"p_a": p_a, "p_b": p_b, "contest": contest, "rule": at_six_all}


LAB = Lab(
    position=21,
    title="Tennis",
    part="Match",
    question="Who wins the match, and how long does it last?",
    topics=("tennis", "tiebreak", "set", "match", "advantage set", "scoring rules", "match length"),
    controls=controls,
    run=run,
    show=show,
    seconds=seconds,
    mathematics=r"""
Every score in sets, games and points, with who is serving, is a state of one absorbing chain. With $Q$ the
moves between scores and $r$ the chances of winning at the next point, A's chances $w$ and the mean lengths
$t$ solve

$$(I - Q)\,w = r, \qquad (I - Q)\,t = 1.$$

The simulation walks the same table with one uniform a point. The serve alternates between games, across
sets too. A tiebreak goes to 7 points, two clear, with the serve changing after the first point and then
after every two.

**A common slip** is to give A the server's chance in every game. If both players win 60% of their service
points, each holds serve with chance 0.7357, and yet the set is exactly even.
""",
    things_to_try=(
        "Give both players the same serve. Does serving first help?",
        "Go from three sets to five. Who gains, and why do the lengths have humps?",
        "Raise both serves to 0.85 and take away the tiebreak. What happens to the length?",
    ),
    presets={
        "Equal serves: the set is even": case(0.6, 0.6, "One set"),
        "Five sets favour the better player": case(0.65, 0.62, "Best of 5 sets"),
        "Big servers with no last tiebreak": case(
            0.8, 0.78, "Best of 5 sets", "Play on in the last set only"
        ),
        "Perfect serves never finish": case(1.0, 1.0, "One set"),
    },
)
