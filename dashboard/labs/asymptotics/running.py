"""Running means, variances and correlations, which settle only if the moments exist."""

from typing import Literal, NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.asymptotics_paths import draw_paths
from dashboard.labs.asymptotics._studies import pick_size
from dashboard.shell.costs import drawing_seconds
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.models import law_settings, pick_law
from dashboard.shell.text import finding, number
from stats_core.families import Cauchy, Exponential, Family, Normal, Pareto, StudentT
from stats_core.generators import Source
from stats_core.parallel import Progress
from stats_core.studies.averages import running


class Result(NamedTuple):
    paths: pl.DataFrame
    band: pl.DataFrame
    limit: float | None


def controls(key: Keys) -> Settings:
    law = pick_law(key, Exponential)
    statistic = st.selectbox("Statistic", ["Mean", "Variance", "Correlation"], **key("statistic")).lower()
    rho = (
        st.slider("Correlation ρ", -1.0, 1.0, 0.5, 0.05, **key("rho")) if statistic == "correlation" else 0.0
    )
    n = pick_size(key, (100, 1000, 10_000, 100_000, 1_000_000), 10_000, "draws", "Draws")
    return {"law": law, "statistic": statistic, "rho": rho, "n": n}


def run(
    law: Family,
    statistic: Literal["mean", "variance", "correlation"],
    rho: float,
    n: int,
    rng: Source,
    progress: Progress | None = None,
) -> Result:
    found = running(law, statistic, n=n, paths=20, correlation=rho, rng=rng, progress=progress)
    return Result(found.paths, found.band, found.limit)


def show(result: Result, statistic: str, n: int) -> None:
    last = result.paths.filter(n=n)["value"].drop_nulls().sort()
    if last.is_empty():
        ends = "no path has the spread that a correlation needs"
    else:
        ends = f"the paths end between **{number(last[0])}** and **{number(last[-1])}**"
    if result.limit is None:
        moment = "mean" if statistic == "mean" else "variance"
        finding(f"This law has **no finite {moment}**, so there is no true {statistic} to settle on: {ends}.")
    else:
        finding(
            f"The running {statistic} must settle on **{number(result.limit)}**. After {n:,} draws {ends}."
        )
    draw_paths(result.paths, result.band, result.limit, f"Running {statistic}")
    band = " The band, μ ± 1.96σ/√n, should hold about 19 of them once n is large." * bool(result.band.height)
    st.caption(f"Twenty independent paths, one in bold.{band}")


LAB = Lab(
    position=30,
    title="Large numbers",
    part="Paths",
    question="Does an average always settle down?",
    topics=("law of large numbers", "running mean", "consistency", "variance", "correlation", "Cauchy"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
**Strong law.** If $E|X| < \infty$, then $\bar X_n \to \mu$ with probability 1. No variance is needed.

The sample variance and correlation are continuous functions of the averages of $X$, $Y$, $X^2$, $Y^2$ and
$XY$, so they settle too, if the variances are finite. Here $Y = \rho X + \sqrt{1-\rho^2}\,X'$, with $X'$ a
second draw, which makes the correlation $\rho$.

The Cauchy has no mean. The average of $n$ draws has the very same law as one draw, so averaging gains
nothing.
""",
    things_to_try=(
        "Load the Cauchy and take a million draws. Are the jumps any smaller?",
        "Lower the Pareto's shape through 2 and then 1. Which statistic fails first?",
        "Student's t with 3 degrees of freedom has a variance. How long does it take to show?",
    ),
    presets={
        "The Cauchy never settles": law_settings(Cauchy(0, 1)) | {"statistic": "Mean"},
        "A mean without a variance": law_settings(Pareto(1.5, 1)) | {"statistic": "Mean"},
        "A variance that creeps": law_settings(StudentT(3, 0, 1)) | {"statistic": "Variance"},
        "A correlation": law_settings(Normal(0, 1)) | {"statistic": "Correlation"},
    },
    seconds=lambda law, n, statistic, rng: drawing_seconds(
        law, 20 * n * (3 if statistic == "correlation" else 1), rng
    ),
)
