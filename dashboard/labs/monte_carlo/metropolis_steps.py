"""One Metropolis chain, decision by decision."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.draw import draw
from dashboard.charts.montecarlo_chains import walk_on_line, walk_on_plane
from dashboard.labs.monte_carlo._shared import BANANA, BELL, RING, TWO_HUMPS, step_size_slider, target_input
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.generators import Source
from stats_core.montecarlo import Target, metropolis, steps_of

MOST_STEPS = 300


class Result(NamedTuple):
    steps: pl.DataFrame
    density: pl.DataFrame


def controls(key: Keys) -> Settings:
    target, step_size = target_input(key), step_size_slider(key)
    about = "Use the arrow keys to take one step at a time."
    shown = st.slider("Steps taken", 1, MOST_STEPS, 30, help=about, **key("shown"))
    return {"target": target, "step_size": step_size, "shown": shown}


def run(target: Target, step_size: float, rng: Source) -> Result:
    chain = metropolis(target.log, target.starts(1), MOST_STEPS, step_size, rng=rng)
    return Result(steps_of(chain, target.log), target.curve() if target.dimension == 1 else target.surface())


def show(result: Result, target: Target, shown: int) -> None:
    steps = result.steps.head(shown)
    ratio, uniform, accepted = steps.select("ratio", "uniform", "accepted").row(-1)
    if ratio >= 1:
        reason = "where the density is no lower, so the chain **moves**"
    else:
        verdict = (
            "is below that, so the chain **moves**"
            if accepted
            else "is not below that, so the chain **stays**"
        )
        reason = f"with {number(ratio, 3)} times the density. The uniform {uniform:.3f} {verdict}"
    finding(f"Step {shown} proposes a point {reason}. Moves so far: {steps['accepted'].sum()} of {shown}.")
    about = "The chain's path over the shaded density, with its rejected proposals."
    if target.dimension == 1:
        draw(walk_on_line, alt_text=about, steps=steps, curve=result.density)
    else:
        draw(walk_on_plane, alt_text=about, steps=steps, surface=result.density)


LAB = Lab(
    position=6,
    title="Metropolis",
    part="Step by step",
    question="How can a random walk sample a density?",
    topics=("MCMC", "Markov chain Monte Carlo", "random walk", "detailed balance", "proposal"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
From $x$, propose $x' = x + sZ$ with $Z$ standard normal, and draw a uniform $U$. Move to $x'$ if

$$U < \frac{p(x')}{p(x)},$$

and otherwise record $x$ again. Only the ratio is used, so the constant in $p$ is never needed.

The flow from $x$ to $x'$ is $\min\{p(x), p(x')\}$ times the density of the jump, which is the same in both
directions. So a chain that has the law $p$ keeps it, and one that can reach every part of $p$ tends to it.
""",
    things_to_try=(
        "Step through with the arrow keys. Find a step that goes downhill and is accepted.",
        "Multiply the density by 1000. Does the path change?",
        "Shrink the step size until nearly every move is accepted. How far does the chain get?",
    ),
    presets={
        "Timid steps": {"density": BELL, "size": 0.1, "shown": 100},
        "Wild steps": {"density": BELL, "size": 12.0, "shown": 60},
        "Two humps": {"density": TWO_HUMPS, "size": 1.0, "shown": 150},
        "A banana": {"density": BANANA, "size": 1.0, "shown": 100},
        "A ring": {"density": RING, "size": 0.8, "shown": 300},
    },
)
