"""Coins and dice, fair or loaded, as cuts of the unit interval."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.games import draw_cuts, draw_tally
from dashboard.labs.games._walks import exactly
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core import Simulated
from stats_core.games import read_chances, roll_dice
from stats_core.generators import Source

DIE, COIN, OWN = "A die", "A coin", "Your own weights"


class Result(NamedTuple):
    totals: pl.DataFrame
    cuts: pl.DataFrame
    first_throws: pl.DataFrame
    mean: Simulated
    exact_mean: float


def controls(key: Keys) -> Settings:
    kind = st.selectbox("What to throw", [DIE, COIN, OWN], **key("kind"))
    if kind == DIE:
        six = st.slider("Weight of the six (1 is fair)", 0.0, 6.0, 1.0, 0.25, **key("six"))
        weights = [1.0] * 5 + [six]
    elif kind == COIN:
        heads = st.slider("Chance of heads (face 1)", 0.0, 1.0, 0.5, 0.01, **key("heads"))
        weights = [1 - heads, heads]
    else:
        typed = st.text_input("Weights of faces 1, 2, ...", "1 2 3 4", max_chars=200, **key("weights"))
        weights = read_chances(typed)
    dice = st.slider("How many to add up", 1, 12, 2, **key("dice"))
    step = st.number_input("Step through the first uniforms", 1, 100, 10, **key("step"))
    with st.expander("How many throws"):
        reps = st.slider("Throws", 100, 50_000, 2_000, 100, "%,d", **key("reps"))
    return {"weights": weights, "dice": dice, "lowest": int(kind != COIN), "reps": reps, "step": step}


def run(weights: list[float], dice: int, lowest: int, reps: int, rng: Source) -> Result:
    rolls = roll_dice(weights, reps, dice=dice, lowest=lowest, rng=rng)
    return Result(rolls.totals, rolls.cuts, rolls.first, rolls.mean, rolls.exact_mean)


def show(result: Result, dice: int, lowest: int, reps: int, step: int) -> None:
    what = "number of heads" if lowest == 0 else "face" if dice == 1 else f"total of {dice} dice"
    missing = result.cuts.filter(chance=0)["face"]
    never = f" Face {missing[0]} has no piece, so it never comes up." if len(missing) else ""
    finding(
        f"Each uniform gives the face whose piece it lands in. Over {reps:,} throws the mean {what} is "
        f"**{result.mean}**, against an exact **{exactly(result.exact_mean, result.mean)}**.{never}"
    )
    draw_cuts(result.cuts, result.first_throws.head(step))
    draw_tally(result.totals, x_title=what.capitalize(), height=320)


LAB = Lab(
    position=10,
    title="Coins and dice",
    question="How does a uniform number throw a die?",
    topics=("coin", "dice", "loaded die", "discrete inversion", "sum of dice", "convolution"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Cut $[0, 1)$ into pieces of lengths $p_1, p_2, \dots$ A uniform $U$ lands in piece $k$ with chance $p_k$.
For a fair die the face is $\lfloor 6U \rfloor + 1$. A coin shows heads (1) if $U \ge 1 - p$.

The law of a total is the convolution $P(X + Y = t) = \sum_k P(X = k)\,P(Y = t - k)$.

**A common slip** is to give $[1/6, 1/3)$ to face 1 again. It belongs to face 2, which otherwise never comes
up.

The whiskers are Clopper and Pearson's 95% limits, so at most about one in twenty should miss its exact
chance.
""",
    things_to_try=(
        "Throw one die and load the six. Watch its piece grow.",
        "Add up more and more loaded dice. How many does it take to look like a bell?",
        "Give the six a weight of 1.25. How many throws does it take to see that the die is loaded?",
    ),
    presets={
        "One fair die": {"kind": DIE, "six": 1.0, "dice": 1},
        "A loaded die": {"kind": DIE, "six": 3.0, "dice": 1},
        "Twelve loaded dice make a bell": {"kind": DIE, "six": 3.0, "dice": 12, "reps": 20_000},
        "Heads in ten tosses": {"kind": COIN, "heads": 0.5, "dice": 10},
        "A common slip: face 1 twice": {"kind": OWN, "weights": "2 0 1 1 1 1", "dice": 1},
    },
)
