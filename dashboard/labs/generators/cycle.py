"""A small congruential generator, stepped round its cycle."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.generators import draw_cycle, draw_numbers
from dashboard.labs.generators._specimen import show_conditions, subscript
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core.generators import Cycle, Lcg

MOST = 64


class Result(NamedTuple):
    trace: pl.DataFrame
    conditions: pl.DataFrame
    cycle: Cycle


def controls(key: Keys) -> Settings:
    step = st.slider("Step", 1, MOST, 5, help="The arrow keys take one step at a time.", **key("step"))
    a = st.slider("Multiplier a", 0, MOST - 1, 5, **key("a"))
    c = st.slider("Increment c", 0, MOST - 1, 3, **key("c"))
    m = st.slider("Modulus m", 2, MOST, 16, **key("m"))
    seed = st.expander("Where it starts").number_input("Seed x₀", 0, MOST - 1, 7, **key("seed"))
    return {"lcg": Lcg(a, c, m), "seed": seed, "step": step}


def run(lcg: Lcg, seed: int) -> Result:
    return Result(lcg.trace(seed, 0, MOST), lcg.hull_dobell(), lcg.cycle(seed))


def verdict(cycle: Cycle, states: list[int], m: int) -> str:
    after = f"After {cycle.tail} step{'s' * (cycle.tail > 1)} it" if cycle.tail else "It"
    if cycle.period == m:
        return f"It visits all {m} states, then repeats: **period {m}**."
    if cycle.period == 1:
        return f"{after} is stuck at {states[cycle.tail]} for ever: **period 1**."
    return f"{after} goes round only {cycle.period} of the {m} states: **period {cycle.period}**."


def show(result: Result, lcg: Lcg, step: int) -> None:
    states, cycle = result.trace["state"].to_list(), result.cycle
    finding(
        f"From a rule: multiply by {lcg.a}, add {lcg.c}, divide by {lcg.m} and keep the remainder. "
        + verdict(cycle, states, lcg.m)
    )
    ring, beside = st.columns([6, 5])
    with ring:
        working = f"({lcg.a} × {states[step - 1]} + {lcg.c}) mod {lcg.m}\nx{subscript(step)} = {states[step]}"
        draw_cycle(states[: cycle.tail + cycle.period], cycle.tail, step, working)
    with beside:
        draw_numbers(result.trace.with_columns(place=pl.col("step").cast(pl.Int64)), step, "Step", 260)
        show_conditions(result.conditions)


LAB = Lab(
    position=10,
    title="Cycles",
    part="Small",
    question="Where do a computer's random numbers come from?",
    topics=("pseudo-random", "linear congruential generator", "LCG", "seed", "period", "Hull-Dobell"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
A linear congruential generator (LCG) starts from a seed $x_0$ and repeats one rule:

$$x_{k+1} = (a x_k + c) \bmod m.$$

There are only $m$ states, so one must recur, and everything after it recurs too. The steps before the cycle
are the *tail*, and the cycle's length is the *period*. The period is $m$ exactly when all three
Hull–Dobell conditions hold.

A common slip is to call the states themselves uniform on $[0, 1]$: they must first be divided by $m$.
Here $u = (x + \tfrac12)/m$, so that $u$ is never 0 or 1 and $\log u$ is always finite.
""",
    things_to_try=(
        "Click the Step slider and work out each state before you press the right arrow key.",
        "With m = 16 and c = 3, find every multiplier that gives period 16.",
        "Load the prime modulus. Which multipliers reach all 30 non-zero states? Why is 0 never reached?",
        "Set a = 1. The period is full, but would you call the numbers random?",
    ),
    presets={
        "The full period": {"a": 5, "c": 3, "m": 16, "seed": 7},
        "A tail, then a short cycle": {"a": 6, "c": 1, "m": 20, "seed": 0},
        "A prime modulus": {"a": 3, "c": 0, "m": 31, "seed": 1},
        "Sinking to zero": {"a": 6, "c": 0, "m": 64, "seed": 1},
        "Full period, but not random": {"a": 1, "c": 1, "m": 16, "seed": 0},
    },
)
