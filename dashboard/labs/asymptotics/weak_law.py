"""The chance that a mean misses by a given margin, against Chebyshev's bound."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.asymptotics_curves import draw_curves, points
from dashboard.charts.palette import ESTIMATE, TRUTH
from dashboard.labs.asymptotics._studies import exactly, pick_reps, pick_size
from dashboard.shell.costs import drawing_seconds
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import law_settings, pick_law
from dashboard.shell.text import finding, number
from stats_core import Simulated
from stats_core.families import Binomial, Cauchy, Exponential, Family, Pareto
from stats_core.generators import Source
from stats_core.parallel import Progress
from stats_core.studies.averages import miss_chances


class Result(NamedTuple):
    chances: pl.DataFrame


def controls(key: Keys) -> Settings:
    law = pick_law(key, Exponential)
    epsilon = st.slider("Margin ε", 0.01, 1.0, 0.1, 0.01, **key("epsilon"))
    n = pick_size(key, (10, 100, 500, 1000, 10_000, 100_000), 500)
    return {"law": law, "epsilon": epsilon, "n": n, "reps": pick_reps(key, 1000)}


def run(
    law: Family, epsilon: float, n: int, reps: int, rng: Source, progress: Progress | None = None
) -> Result:
    return Result(miss_chances(law, epsilon, n=n, reps=reps, rng=rng, progress=progress))


def show(result: Result, law: Family, epsilon: float, n: int) -> None:
    last, chances = result.chances.row(-1, named=True), result.chances
    exact = exactly(last["exact"], 3, percent=True)
    has_mean = abs(law.expectation) < float("inf")
    if last["chebyshev"] is not None:
        bound = f"Chebyshev promises at most {number(100 * last['chebyshev'], 3)}%."
    else:
        bound = "Chebyshev needs a finite variance." if has_mean else "The law has no finite mean."
    finding(
        f"The mean of {n:,} draws missed the true {'mean' if has_mean else 'median'} by {epsilon:g} or more "
        f"in **{Simulated(last['simulated'], last['mcse']):%}** of samples{exact}. {bound}"
    )
    draw_curves(
        points(chances, "n", "chebyshev", "Chebyshev", "dashed"),
        points(chances, "n", "exact", "exact"),
        points(chances, "n", "simulated", "simulated", "dots", "mcse"),
        colours={"exact": TRUTH, "simulated": ESTIMATE},
        x_title="Sample size n",
        y_title="Chance of a miss by ε or more",
        log="x",
        y_format="~%",
        window=(-0.02, 1.02),
    )


LAB = Lab(
    position=32,
    title="Large numbers",
    part="Chance of a miss",
    question="How likely is an average to be far off?",
    topics=("weak law of large numbers", "Chebyshev's inequality", "convergence in probability"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
**Weak law.** If the mean exists, $P(|\bar X_n - \mu| \ge \varepsilon) \to 0$ for every $\varepsilon > 0$.

With a finite variance, Chebyshev's inequality proves it in a line, and is usually far too cautious:

$$P(|\bar X_n - \mu| \ge \varepsilon) \le \frac{\sigma^2}{n\varepsilon^2}.$$

The exact curve is drawn when the law of the sum is known. Each sample is followed as it grows, so the errors
of neighbouring dots are alike.
""",
    things_to_try=(
        "Halve the margin. How much larger must n be for the same chance?",
        "For the coin, why does the exact curve zigzag?",
        "Load the Cauchy. What does the flat line say about the law of its mean?",
    ),
    presets={
        "A coin, within 0.1": law_settings(Binomial(1, 0.5)) | {"epsilon": 0.1, "n": "100"},
        "The Cauchy gains nothing": law_settings(Cauchy(0, 1)) | {"epsilon": 1.0, "n": "500"},
        "No bound, but it still falls": law_settings(Pareto(1.8, 1)) | {"epsilon": 0.5, "n": "1,000"},
    },
    seconds=lambda law, n, reps, rng: drawing_seconds(law, n * reps, rng),
)
