"""A full-size congruential generator: any step, and the period, without running it."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.generators import draw_numbers
from dashboard.labs.generators._specimen import show_conditions, specimen, warn
from dashboard.shell.generator import read_whole, recurrence
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core.generators import Cycle, Lcg


class Result(NamedTuple):
    trace: pl.DataFrame
    conditions: pl.DataFrame
    state: int
    cycle: Cycle
    warning: str | None


def controls(key: Keys) -> Settings:
    settings = specimen(key, "MINSTD 1988", within="full")
    about = "A whole number, such as 10000 or 2^40."
    seed = st.text_input("Seed x₀", "1", max_chars=60, help=about, **key("x0"))
    step = st.text_input("Jump to step", "10000", max_chars=60, help=about, **key("k"))
    shown = st.slider("Steps shown", 10, 500, 100, step=10, **key("shown"))
    return settings | {
        "seed": read_whole(seed, "The seed"),
        "step": read_whole(step, "The step"),
        "shown": shown,
    }


def run(lcg: Lcg, seed: int, step: int, shown: int) -> Result:
    trace = lcg.trace(seed, max(step - shown, 0), step)
    as_text = trace.cast({"step": pl.String, "state": pl.String})  # A spreadsheet would round them.
    return Result(as_text, lcg.hull_dobell(), lcg.jump(seed, step), lcg.cycle(seed), lcg.stream(seed).warning)


def show(result: Result, lcg: Lcg, seed: int, step: int) -> None:
    tail, period = result.cycle.tail, result.cycle.period
    warn(result.warning)
    finding(
        f"From seed {seed}, {recurrence(lcg)} is in state **{result.state}** at step {step:,}. "
        f"Its period is **{period:,}**{f', after a tail of {tail}' * (tail > 0)}."
    )
    trace = result.trace.with_columns(place=pl.int_range(pl.len()) + 1 - pl.len())
    draw_numbers(trace, 0, "Steps from the one chosen", 320)
    show_conditions(result.conditions)


LAB = Lab(
    position=11,
    title="Cycles",
    part="Full size",
    question="How long before a real generator repeats?",
    topics=("period", "jump ahead", "MINSTD", "RANDU", "Lehmer", "drand48", "MMIX", "Numerical Recipes"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Taking $k$ steps at once is again a congruential rule,

$$x_k = \left(a^k x_0 + c\,\frac{a^k - 1}{a - 1}\right) \bmod m,$$

and repeated squaring finds $a^k$ in about $\log_2 k$ multiplications.

The period divides $m\,\varphi(m)$, where $\varphi$ is Euler's function. Dividing out each prime factor for
as long as a jump of that length still returns to its start leaves the period itself, with no waiting.

With $c = 0$ the state 0 leads only to itself, so the period cannot be $m$. The best is $m - 1$, when $m$ is
prime and $a$ is a primitive root, or $m/4$ when $m$ is a power of two from 8 up.
""",
    things_to_try=(
        "Jump to the step that equals the period. Which state do you find?",
        "Give RANDU the seeds 1, 2 and 1024. What happens to its period?",
        "Choose your own LCG, and change MINSTD's multiplier by one.",
    ),
    presets={
        "MINSTD's check value": {"full.name": "MINSTD 1988", "x0": "1", "k": "10000"},
        "Lehmer's own generator": {"full.name": "Lehmer", "x0": "47594118", "k": "5882352"},
        "A step to state zero": {"full.name": "Numerical Recipes", "x0": "634785765", "k": "1"},
        "A billion billion steps": {"full.name": "MMIX", "x0": "1", "k": "10^18"},
        "A zero seed": {"full.name": "RANDU", "x0": "0", "k": "100"},
    },
)
