"""Whether the fitted law could have given the data."""

from typing import NamedTuple

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.charts.draw import draw
from dashboard.charts.fitted import cdfs, quantiles
from dashboard.labs.likelihood._fit import TITLE, case, pick_model, pick_resamples, testing_seconds
from dashboard.labs.likelihood._fit_tables import test_rows
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, table
from stats_core.arrays import Bools, Floats, Ints
from stats_core.families import Binomial, Family, Normal, Poisson, Weibull
from stats_core.generators import Source
from stats_core.parallel import Progress


class Result(NamedTuple):
    tests: pl.DataFrame
    empirical: pl.DataFrame
    fitted: pl.DataFrame
    quantiles: pl.DataFrame


def controls(key: Keys) -> Settings:
    model = pick_model(key)
    with model["slot"]:
        return model | {"resamples": pick_resamples(key)}


def run(
    family: type[Family],
    values: Floats,
    censored: Bools | None,
    counts: Ints | None,
    rows: Ints | None,
    known: dict[str, float],
    level: float,
    resamples: int,
    rng: Source,
    progress: Progress | None = None,
) -> Result:
    fit = sc.fit(family, values, censored=censored, counts=counts, known=known, rows=rows)
    seen = sc.diagnostics([fit], level)
    return Result(
        fit.goodness_of_fit(resamples, rng=rng, progress=progress), seen.empirical, seen.cdfs, seen.quantiles
    )


def show(result: Result, family: type[Family], label: str, censored: Bools | None) -> None:
    test = result.tests.row(0, named=True)
    if (p := test["p_value"]) is None:
        finding(f"There is no test: {test['note']}.")
    else:
        verdict = "**rejects**" if p <= 0.05 else "**does not reject**"
        finding(
            f"At the 5% level the {test['statistic']} test {verdict} the {family.title} law: "
            f"its own samples fit as badly with chance {sc.Simulated(p, test['mcse'])}."
        )
    shared = {"families": (family.title,), "label": label, "discrete": family.discrete, "height": 350}
    left, right = st.columns(2)
    with left:
        about = "The observed distribution function with its band, and the fitted one."
        draw(cdfs, alt_text=about, key=None, empirical=result.empirical, laws=result.fitted, **shared)
    with right:
        about = "Fitted against observed quantiles, with a band."
        draw(quantiles, alt_text=about, key=None, points=result.quantiles, **shared)
    table(test_rows(result.tests))
    asides = ["The bands hold at each point alone."]
    asides += ["The simulated samples are censored as yours are."] * (censored is not None)
    asides += [f"Here {test['note']}."] * bool(p and test["note"])
    st.caption(" ".join(asides))


LAB = Lab(
    position=23,
    title=TITLE,
    part="Check",
    question="Does the family fit at all?",
    topics=(
        "goodness of fit",
        "Anderson-Darling",
        "Kolmogorov-Smirnov",
        "chi-square",
        "Q-Q plot",
        "Lilliefors",
    ),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
With $G$ the data's distribution function and $F$ the fitted one, Kolmogorov–Smirnov is $\max|G - F|$ and
Anderson–Darling is $n\int \frac{(G - F)^2}{F(1 - F)}\,dF$, which weights the tails. Counts use Pearson's
$\sum (O - E)^2/E$, with thin cells pooled.

**A common slip** is to look these up in tables made for a law known beforehand. A fitted law hugs its own
data, so such p-values are far too large. Here each simulated sample is drawn from the fitted law, censored
and rounded as the data are, and then fitted afresh.
""",
    things_to_try=(
        "Try several families on the air-conditioning times. Does passing the test prove a family right?",
        "Where does the binomial go wrong for the Saxon families?",
    ),
    presets={
        "Two humps": case("Old Faithful", Normal),
        "Counts that fit": case("Alpha particles", Poisson),
        "Counts that do not": case("Saxon families", Binomial),
        "Censored": case("Remission times", Weibull),
    },
    seconds=lambda family, values, censored, counts, resamples: testing_seconds(
        [family], values, censored, counts, resamples
    ),
)
