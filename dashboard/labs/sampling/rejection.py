"""Points under an envelope, of which those under the target are kept."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.draw import draw
from dashboard.charts.histogram import draw_histogram
from dashboard.charts.sampling import under_the_envelope
from dashboard.labs.sampling._laws import pick_draws, typed_density
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import law_settings, pick_law
from dashboard.shell.python import Given
from dashboard.shell.text import finding, number
from stats_core.families import FAMILIES, Beta, Cauchy, Exponential, Family, Gamma, Laplace, Normal, Uniform
from stats_core.generators import Source
from stats_core.sampling import Envelope, Trial

CONTINUOUS = [family for family in FAMILIES if not family.discrete]
TARGETS = {
    "Normal(0, 1)": Normal(0, 1),
    "Beta(2, 4)": Beta(2, 4),
    "Beta(0.6, 0.6)": Beta(0.6, 0.6),
    "Gamma(3, 1)": Gamma(3, 1),
    "Cauchy(0, 1)": Cauchy(0, 1),
}
OTHER, TYPED = "Another family", "Type a density"
STAND_IN = 2.0  # For the best constant, where there is none.


class Result(NamedTuple):
    points: pl.DataFrame
    curves: pl.DataFrame
    violations: pl.DataFrame
    trial: Trial
    best: float | None
    reason: str | None


def controls(key: Keys) -> Settings:
    settings = {
        "target": _target(key),
        "height": st.slider("c, as a multiple of the best", 0.2, 3.0, 1.0, 0.05, "%g", **key("height")),
        "proposal": pick_law(key, Cauchy, CONTINUOUS, label="Proposal g"),
    }
    with st.expander("More"):
        n = pick_draws(key, 10_000, "Proposals")
        c = st.number_input(
            "Your own c", 0.001, 1e6, None, format="%g", placeholder="Use the slider", **key("c")
        )
    return settings | {"n": n, "c": c}


def _target(key: Keys) -> Family | Given:
    name = st.selectbox("Target f", [*TARGETS, OTHER, TYPED], **key("target"))
    if name == OTHER:
        return pick_law(Keys(key.of("f")), Gamma, CONTINUOUS)
    return typed_density(key) if name == TYPED else TARGETS[name]


def run(target: Family, proposal: Family, height: float, c: float | None, n: int, rng: Source) -> Result:
    envelope = Envelope(target, proposal)
    trial = envelope.trial(n, c or height * (envelope.best or STAND_IN), rng=rng)
    return Result(trial.points, trial.curves, trial.violations, trial, envelope.best, envelope.reason)


def show(result: Result, target: Family) -> None:
    trial, failing = result.trial, bool(result.violations.height)
    finding(_sentence(result))
    left, right = st.columns([3, 2])
    top = _ceiling(result.curves, "target", "envelope")
    with left:
        draw(
            under_the_envelope,
            alt_text="Accepted and rejected points under the target density and its envelope.",
            points=result.points.filter(pl.col("height") <= top),
            curves=result.curves.with_columns(pl.col("target", "envelope").clip(upper_bound=top)),
            failing=failing,
        )
    if trial.bars is None:
        right.info("Nothing was accepted. Move the proposal towards the target, or lower c.")
        return
    top = _ceiling(result.curves, "target", "sampled")
    law, sampled = (result.curves.select("x", y=c).filter(pl.col("y") <= top) for c in ("target", "sampled"))
    with right:
        labels = ("accepted", "f", "really sampled")
        draw_histogram(
            trial.bars, law, slip=sampled if failing else None, x_title="Accepted x", labels=labels
        )
    if failing:
        st.caption(
            f"With c = {number(trial.c)}, {trial.acceptance:%} were accepted (exactly "
            f"{number(100 * trial.exact_acceptance)}%). The mean of the law really sampled is "
            f"{_mean(trial.sampled_mean)}, and the target's is {_mean(float(target.expectation))}."
        )


def _sentence(result: Result) -> str:
    trial = result.trial
    if result.best is None:
        opening = f"**No constant exists**, because {result.reason}."
    elif result.violations.height:
        opening = f"**c = {number(trial.c)} is too low**: the least that works is {number(result.best)}."
    else:
        spare = "" if trial.c == result.best else f", and this run uses {number(trial.c)}"
        return (
            f"The best constant is c = {number(result.best)}{spare}. **{trial.acceptance:%}** of the "
            f"proposals were accepted, and 1/c is {number(100 / trial.c)}%."
        )
    if not result.violations.height:
        return opening
    spans = [f"({number(left, 3)}, {number(right, 3)})" for left, right in result.violations.head(3).rows()]
    where = " and ".join(spans) + " and elsewhere" * (result.violations.height > 3)
    return (
        f"{opening} The envelope fails on {where}, which should get {number(100 * trial.due, 3)}% of the "
        f"draws and gets {number(100 * (trial.given or 0), 3)}%."
    )


def _mean(value: float | None) -> str:
    return "not finite" if number(value) in ("none", "∞", "−∞") else number(round(value or 0, 12))


def _ceiling(curves: pl.DataFrame, *names: str) -> float:
    """The top of a chart: above these curves, unless one has an infinite peak."""
    return float(curves.select(1.5 * pl.max_horizontal(names).quantile(0.99)).item())


def _case(target: str, proposal: Family, height: float = 1.0) -> Settings:
    return {"target": target, "height": height, "c": None} | law_settings(proposal)


LAB = Lab(
    position=40,
    title="Rejection",
    question="Can throwing draws away turn one law into another?",
    topics=("rejection sampling", "accept-reject", "envelope", "proposal", "acceptance rate"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Draw $Y$ from $g$ and a uniform $U$. The point $(Y,\; U c\,g(Y))$ is uniform under the envelope $cg$. Keep
$Y$ if the point is also under $f$. What is kept has a density in proportion to $\min(f, cg)$.

If $cg \ge f$ everywhere, that density is $f$, and a proposal is accepted with chance $1/c$. The best constant
is $c = \sup f/g$. It is found here by a numerical search that reaches far into both tails.

If $c$ is lower, nothing crashes: the method quietly samples another law. No constant exists when $f/g$ is
unbounded, as when $g$ has the lighter tail. The slider then gives multiples of 2.
""",
    things_to_try=(
        "Change the Cauchy's scale. Which scale wastes the fewest proposals?",
        "Double c. What happens to the histogram, and what to the cost?",
        "Lower c to a fifth of the best. Which law is being sampled now?",
        "Propose from a normal with a standard deviation of 1.1, and then 0.9.",
    ),
    presets={
        "A closer envelope": _case("Normal(0, 1)", Laplace(0, 1)),
        "A beta in a box": _case("Beta(2, 4)", Uniform(0, 1)),
        "An envelope that is too low": _case("Beta(2, 4)", Uniform(0, 1), 0.7),
        "A gamma from an exponential": _case("Gamma(3, 1)", Exponential(0.33)),
        "No constant: light tails": _case("Cauchy(0, 1)", Normal(0, 1)),
        "No constant: infinite peaks": _case("Beta(0.6, 0.6)", Uniform(0, 1)),
        "A typed density": _case(TYPED, Normal(0, 1.2)),
    },
)
