"""Several Metropolis chains, and the checks on them."""

import math
from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.draw import draw, row
from dashboard.charts.histogram import draw_histogram
from dashboard.charts.montecarlo_chains import SMALL, correlogram, scatter, traces
from dashboard.labs.monte_carlo._shared import (
    BANANA,
    BELL,
    TWO_HUMPS,
    errors_away,
    step_size_slider,
    target_input,
)
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.generators import Source
from stats_core.montecarlo import Diagnosis, Target, diagnose, metropolis
from stats_core.tallies import histogram


class Result(NamedTuple):
    trace: pl.DataFrame
    autocorrelation: pl.DataFrame
    bars: pl.DataFrame
    law: pl.DataFrame
    surface: pl.DataFrame
    diagnosis: Diagnosis
    exact_mean: float | None
    exact_acceptance: float
    has_variance: bool


def controls(key: Keys) -> Settings:
    target, step_size = target_input(key), step_size_slider(key)
    chains = st.slider("Chains", 1, 6, 4, help="Their starts are spread across the density.", **key("chains"))
    with st.expander("Length and warm-up"):
        steps = st.slider("Steps in each chain", 200, 20_000, 1_000, step=200, format="%,d", **key("steps"))
        percent = st.slider("Warm-up, left out", 0, 50, 10, format="%d%%", **key("warm-up"))
    axis = st.radio("Coordinate", ["x", "y"], horizontal=True, **key("axis")) if target.dimension > 1 else "x"
    return {
        "target": target,
        "step_size": step_size,
        "chains": chains,
        "steps": steps,
        "warm_up": steps * percent // 100,
        "coordinate": "xy".index(axis),
    }


def run(
    target: Target, step_size: float, chains: int, steps: int, warm_up: int, coordinate: int, rng: Source
) -> Result:
    walked = metropolis(target.log, target.starts(chains), steps, step_size, rng=rng)
    diagnosis = diagnose(walked, coordinate=coordinate, warm_up=warm_up)
    return Result(
        diagnosis.trace,
        diagnosis.autocorrelation,
        histogram(diagnosis.draws, target.edges(coordinate)),
        target.curve(coordinate),
        target.surface(),
        diagnosis,
        target.mean(coordinate),
        target.acceptance(step_size),
        target.has_moment(2, coordinate),
    )


def show(result: Result, target: Target, warm_up: int, coordinate: int) -> None:
    found, axis = result.diagnosis, "xy"[coordinate]
    finding(f"{_mean(result, axis)} {_warning(result)}")
    st.markdown(
        f"Accepted **{found.acceptance:%}** (long run {result.exact_acceptance:.1%}) · "
        f"effective sample size **{number(float(f'{found.ess:.2g}'), 2)}** of {found.draws.size:,} · "
        f"R-hat **{f'{found.r_hat:.3f}'.replace('inf', '∞')}** · "
        f"a common slip, s/√n, would claim ± {number(found.naive_mean.mcse, 2)}"
    )
    top = st.columns([3, 2] if target.dimension > 1 else 1)
    with top[0]:
        about = f"Each chain's {axis} against the step."
        draw(traces, alt_text=about, trace=result.trace, warm_up=row(step=warm_up), coordinate=axis)
    if target.dimension > 1:
        with top[1]:
            about = "The chains' points over the shaded density."
            draw(
                scatter,
                alt_text=about,
                trace=result.trace.filter(pl.col("step").rank("dense") % 2 == 1),
                surface=result.surface,
            )
    left, right = st.columns([3, 2])
    with left:
        draw_histogram(result.bars, result.law, x_title=axis, labels=("all chains", "target"), height=SMALL)
    with right:
        draw(correlogram, alt_text="The draws' autocorrelation against the lag.", lags=result.autocorrelation)


def _mean(result: Result, axis: str) -> str:
    mean, exact = result.diagnosis.mean, result.exact_mean
    if exact is None:
        return f"The draws of {axis} average {mean}, but quadrature finds no mean for this density."
    # The grid is good to a few thousandths of the density's width, whatever the mean's own size.
    width = result.law["x"][-1] - result.law["x"][0]
    known = number(round(exact, 2 - math.floor(math.log10(width))), 12)
    return (
        f"The mean of {axis} comes out at **{mean}**. Quadrature gives **{known}**{errors_away(mean, exact)}."
    )


def _warning(result: Result) -> str:
    found = result.diagnosis
    if not result.has_variance:
        return "Its variance seems infinite, so the error bar cannot be believed."
    far_out = result.exact_mean is not None and abs(found.mean.errors_from(result.exact_mean)) > 5
    if far_out and not found.doubt:
        return "**The checks see nothing wrong, yet the answer is far out.**"
    return found.doubt or ""


def _case(density: str, size: float, chains: int = 4, steps: int = 1000) -> Settings:
    return {"density": density, "size": size, "chains": chains, "steps": steps}


LAB = Lab(
    position=7,
    title="Metropolis",
    part="Checking chains",
    question="When can a chain's answer be believed?",
    topics=(
        "MCMC",
        "trace plot",
        "autocorrelation",
        "effective sample size",
        "R-hat",
        "burn-in",
        "acceptance rate",
    ),
    controls=controls,
    run=run,
    show=show,
    seconds=lambda target, steps, chains: steps * (2e-6 + 4e-7 * chains) * (1 + len(target.text) / 40),
    mathematics=r"""
Successive draws are correlated, with autocorrelation $\rho_k$ at lag $k$. So $N$ of them are worth

$$\mathrm{ESS} = \frac{N}{1 + 2\sum_{k\ge1}\rho_k}$$

independent ones, and the error of their mean is $s/\sqrt{\mathrm{ESS}}$. **A common slip** is to use
$s/\sqrt N$, which is too small. The sum stops where its terms, taken in pairs, sink into the noise.

$\hat R$ cuts each chain in half, replaces the draws by their normal scores, and compares the variance of them
all with the variance within a half: $\hat R = \sqrt{V/W}$. It is near 1 when the halves agree. It cannot
see a region that no chain has visited.

For a standard normal target and step size $s$, the long-run share accepted is $\frac2\pi\arctan\frac2s$.
""",
    things_to_try=(
        "Find the step size with the largest effective sample size. What share is accepted there?",
        "Load the two humps with one chain, then add a second. What does R-hat say?",
        "With two humps, how large must the steps be before the chains mix?",
    ),
    presets={
        "Two humps fool one chain": _case(TWO_HUMPS, 1.0, chains=1, steps=2000),
        "Four chains expose it": _case(TWO_HUMPS, 1.0),
        "Long steps cure it": _case(TWO_HUMPS, 10.0, steps=3000),
        "Timid steps": _case(BELL, 0.1),
        "A banana in two dimensions": _case(BANANA, 1.8, steps=2000),
        "Cauchy: no mean to find": _case("1/(1 + x^2)", 4.0),
    },
)
