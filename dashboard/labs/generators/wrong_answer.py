"""A risk calculation that a bad generator gets wrong."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.generators import draw_rival_estimates
from dashboard.labs.generators._specimen import specimen, warn
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core import Simulated
from stats_core.generators import JointFailure, Lcg, Source, joint_failure

BEYOND_CHANCE, UNUSUAL = 1e-4, 0.01


class Result(NamedTuple):
    running: pl.DataFrame
    from_lcg: JointFailure
    from_sidebar: JointFailure
    warning: str | None


def controls(key: Keys) -> Settings:
    return specimen(key, "RANDU") | {
        "parts": st.slider("Pumps", 1, 4, 3, **key("parts")),
        "p": st.slider("Chance that a pump fails", 0.01, 0.3, 0.05, step=0.01, **key("p")),
        "n": st.slider("Trials", 50_000, 2_000_000, 400_000, step=50_000, format="%,d", **key("n")),
    }


def run(lcg: Lcg, name: str, sidebar: str, parts: int, p: float, n: int, rng: Source) -> Result:
    stream = lcg.random_stream(rng)
    first, second = (joint_failure(p, parts=parts, n=n, rng=source) for source in (stream, rng))
    running = pl.concat(
        found.running.with_columns(generator=pl.lit(label))
        for found, label in ((first, name), (second, sidebar))
    )
    return Result(running, first, second, stream.warning)


def report(name: str, found: JointFailure) -> str:
    value, mcse = found.estimate.value, found.estimate.mcse
    side = "high" if value > found.exact else "low"
    verdict = f"unusually {side}" if found.p_value < UNUSUAL else "within chance"
    verdict = f"**too {side} for chance**" if found.p_value < BEYOND_CHANCE else verdict
    return f"{name} gives **{Simulated(1e6 * value, 1e6 * mcse) if value else 'none'}**, {verdict}"


def show(result: Result, name: str, sidebar: str, parts: int) -> None:
    event = {1: "the pump fails", 2: "both pumps fail"}.get(parts, f"all {parts} pumps fail")
    warn(result.warning)
    finding(
        f"The exact chance that {event} is **{number(1e6 * result.from_lcg.exact)}** in a million. "
        f"{report(name, result.from_lcg)}. {report(sidebar, result.from_sidebar)}."
    )
    draw_rival_estimates(result.running, result.from_lcg.exact, (name, sidebar))
    st.caption(
        "A plant is in danger only if all its independent pumps fail together. Bands are 95% intervals."
    )


LAB = Lab(
    position=40,
    title="A wrong answer",
    question="Can a bad generator spoil a real calculation?",
    topics=("RANDU", "rare event", "reliability", "risk", "bias", "Monte Carlo error"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Each of $k$ pumps gets its own uniform number and fails if that is below $p$. All fail with chance $p^k$:
the volume of a small cube in the corner of the unit cube.

RANDU's triples lie on 15 planes, and the plane $9u_1 - 6u_2 + u_3 = 0$ runs through that corner. For
$p \le 0.1$ it is the only one to do so, and its share of the points is $11p^2/108$ instead of $p^3$: twice
too much at $p = 0.05$, and ten times at $p = 0.01$.

The error bar measures chance, not a faulty generator. More trials only tighten it round the wrong answer.
""",
    things_to_try=(
        "Take more trials. Does RANDU's answer improve?",
        "Go down to two pumps, where RANDU is right. Is Lehmer's generator?",
        "Raise the chance of failure to 0.3. Why do common events hide the fault?",
    ),
    presets={
        "RANDU doubles the risk": {"name": "RANDU", "parts": 3, "p": 0.05, "n": 400_000},
        "Rarer, and more wrong": {"name": "RANDU", "parts": 3, "p": 0.02, "n": 2_000_000},
        "RANDU is right in pairs": {"name": "RANDU", "parts": 2, "p": 0.05, "n": 400_000},
        "Lehmer fails in pairs": {"name": "Lehmer", "parts": 2, "p": 0.02, "n": 400_000},
    },
    seconds=lambda parts, n: (2e-8 + 1e-8 * parts) * n,
)
