"""An absorbing chain from a typed transition matrix."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.games import draw_tally
from dashboard.labs.games._walks import chance, draw_lengths, exactly, seconds_to_play, seen
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number, plain, table
from stats_core import Simulated
from stats_core.arrays import whole_number
from stats_core.games import markov_chain, read_matrix
from stats_core.generators import Source


class Result(NamedTuple):
    exact: pl.DataFrame
    expected_steps: float
    endings: pl.DataFrame | None = None
    steps: Simulated | None = None
    lengths: pl.DataFrame | None = None
    exact_lengths: pl.DataFrame | None = None


def gamblers_ruin(goal: int, lose: str, win: str) -> str:
    rows = [["0"] * (goal + 1) for _ in range(goal + 1)]
    rows[0][0] = rows[goal][goal] = "1"
    for pounds in range(1, goal):
        rows[pounds][pounds - 1], rows[pounds][pounds + 1] = lose, win
    return "\n".join(f"£{k}: {' '.join(p.rjust(len(win)) for p in row)}" for k, row in enumerate(rows))


FAIR_RUIN = gamblers_ruin(5, "1/2", "1/2")
COIN_RACE = """\
start: 0 1/2 1/2   0   0
H:     0   0 1/2 1/2   0
T:     0   0 1/2   0 1/2
HH:    0   0   0   1   0
TH:    0   0   0   0   1"""
DEUCE = """\
lost:     1   0   0   0   0
ad out: 0.4   0 0.6   0   0
deuce:    0 0.4   0 0.6   0
ad in:    0   0 0.4   0 0.6
won:      0   0   0   0   1"""
TRAP = """\
start: 0 1/2 0 1/2
ping:  0   0 1   0
pong:  0   1 0   0
end:   0   0 0   1"""


def controls(key: Keys) -> Settings:
    about = "A line for each state: its name, a colon, then its chances of moving to each state in turn."
    text = st.text_area(
        "Transition matrix", FAIR_RUIN, height=190, max_chars=3000, help=about, **key("matrix")
    )
    row = st.number_input("Start in row", 1, 40, 3, **key("start"))
    reps = st.slider("Walks", 500, 100_000, 10_000, 500, "%,d", **key("reps"))
    matrix, names = read_matrix(text)
    rows = whole_number(len(matrix), "The number of rows")
    start = whole_number(row, "The starting row", most=rows) - 1
    return {"matrix": matrix, "names": names, "start": start, "reps": reps}


def run(matrix: list[list[float]], names: list[str], start: int, reps: int, rng: Source) -> Result:
    chain = markov_chain(matrix, names, start=start)
    if not chain.playable:
        return Result(chain.table(), chain.expected_steps)
    walks = chain.play(reps, rng)
    return Result(chain.table(), chain.expected_steps, walks.endings(), walks.mean_steps, *walks.lengths())


def show(result: Result, names: list[str], start: int, reps: int) -> None:
    origin, steps = plain(names[start]), exactly(result.expected_steps, result.steps)
    if result.endings is None or result.lengths is None or result.exact_lengths is None:
        finding(f"From {origin}, a walk takes exactly **{steps}** steps on average.")
        st.info("This chain's walks can be too long to simulate. The exact answers are below.")
    else:
        last = result.endings.row(-1, named=True)
        finding(
            f"From {origin}, **{seen(Simulated(last['share'], last['mcse']))}** of {reps:,} walks end in "
            f"{plain(last['outcome'])}, against an exact **{chance(last['exact'])}**. "
            f"They take **{result.steps}** steps, against an exact **{steps}**."
        )
        endings, lengths = st.columns([2, 3])
        with endings:
            draw_tally(result.endings, x_title="Where the walk ended", height=340)
        with lengths:
            draw_lengths(result.lengths, result.exact_lengths, "Steps to the end", height=340)
    if result.exact.height:
        table(exact_rows(result.exact))


def exact_rows(exact: pl.DataFrame) -> list[dict[str, str]]:
    """A column for each start, with a row for each end's chance and one for the mean steps."""
    starts, ends = exact.unique("start", maintain_order=True), exact.partition_by("end")
    rows = [[f"Chance of {plain(end['end'][0])}", *map(chance, end["chance"])] for end in ends]
    rows.append(["Mean steps", *map(number, starts["steps"])])
    return [dict(zip(["Exactly, from", *map(plain, starts["start"])], row, strict=True)) for row in rows]


def seconds(matrix: list[list[float]], start: int, reps: int) -> float:
    return seconds_to_play(markov_chain(matrix, start=start), reps)


LAB = Lab(
    position=30,
    title="Your own chain",
    question="Where does a chain end, and how soon?",
    topics=("Markov chain", "transition matrix", "gambler's ruin", "absorption", "fundamental matrix"),
    controls=controls,
    run=run,
    show=show,
    seconds=seconds,
    mathematics=r"""
Row $i$ holds the chances of moving from state $i$, so it adds up to 1. A state with a 1 on the diagonal
absorbs. Let $Q$ hold the moves among the other states, and $R$ their moves to absorbing ones. Then

$$N = I + Q + Q^2 + \dots = (I - Q)^{-1}$$

counts the mean visits to each state, $NR$ gives the chance of each end, and $N\mathbf{1}$ the mean steps.

A gambler with $k$ who makes fair bets of 1 reaches $n$ before ruin with chance $k/n$, after $k(n - k)$ bets
on average. If each bet is won with chance $p \ne 1/2$, the chance is $(1 - \rho^k)/(1 - \rho^n)$, where
$\rho = (1 - p)/p$.
""",
    things_to_try=(
        "Start the fair gambler in each row. Check the chance k/5 and the mean k(5 − k).",
        "Let the gambler sit out half the rounds: 1/4 1/2 1/4. What changes, and what does not?",
        "Edit the matrix, then copy the address: the link holds your chain.",
    ),
    presets={
        "Gambler's ruin, fair bets": {"matrix": FAIR_RUIN, "start": 3},
        "Gambler's ruin at roulette": {"matrix": gamblers_ruin(4, "19/37", "18/37"), "start": 3},
        "Tennis from deuce": {"matrix": DEUCE, "start": 3},
        "Which comes first, HH or TH?": {"matrix": COIN_RACE, "start": 1},
        "A loop with no way out": {"matrix": TRAP, "start": 1},
    },
)
