"""The multivariate normal fitted to simulated points or to a table's columns."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.draw import draw
from dashboard.charts.multivariate import cloud, correlations
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.picker import pick_columns
from dashboard.shell.text import finding, number, plain
from stats_core.estimation import MultivariateFit, chained_normal, fit_multivariate
from stats_core.generators import Source

MOST_DRAWN, MOST_COLUMNS = 1500, 40


class Result(NamedTuple):
    means: pl.DataFrame
    matrices: pl.DataFrame
    ellipses: pl.DataFrame
    points: pl.DataFrame
    fit: MultivariateFit
    true_correlation: float | None


def controls(key: Keys) -> Settings:
    top = st.container(gap="xsmall")
    if st.toggle("Use your data", **key("real")):
        columns = pick_columns(key, least=2, most=MOST_COLUMNS)["columns"]
        (n, d), rho = columns.value.shape, 0.0
    else:
        columns, rho = None, top.slider("Correlation of neighbours ρ", -1.0, 1.0, 0.7, 0.01, **key("rho"))
        n = top.slider("Sample size n", 2, 500, 60, **key("n"))
        d = top.slider("Dimensions d", 2, MOST_COLUMNS, 4, **key("d"))
    with st.container(horizontal=True, gap="xsmall"):
        pair = [
            min(st.number_input(label, 1, MOST_COLUMNS, usual, **key(name)), d) - 1
            for label, name, usual in (("Variable across", "across", 1), ("Variable up", "up", 2))
        ]
    return {"columns": columns, "rho": rho, "n": n, "d": d, "pair": pair}


def run(columns: pl.DataFrame | None, rho: float, n: int, d: int, pair: list[int], rng: Source) -> Result:
    truth = chained_normal(d, rho)
    table = truth.sample(n, rng) if columns is None else columns.to_numpy()
    fit = fit_multivariate(table)
    laws = {"fitted": fit.law} | ({"true": truth} if columns is None else {})
    rings = [
        law.marginal(*pair).ellipses(0.5, 0.95).with_columns(law=pl.lit(name)) for name, law in laws.items()
    ]
    return Result(
        pl.DataFrame({"variable": range(1, d + 1), "mean": fit.law.mean, "sd": fit.law.sd}),
        fit.law.entries,
        pl.concat(rings),
        pl.DataFrame({"x": table[:, pair[0]], "y": table[:, pair[1]]}).gather_every(1 + n // MOST_DRAWN),
        fit,
        truth.correlation[*pair] if columns is None else None,
    )


def show(result: Result, columns: pl.DataFrame | None, n: int, d: int, pair: list[int]) -> None:
    names = pl.Series([f"Variable {i + 1}" for i in range(d)] if columns is None else columns.columns)
    both, loglik = result.fit.law.marginal(*pair), result.fit.loglik
    if loglik is None:
        cause = (
            f"{d} dimensions need at least {d + 1} points" if n <= d else "a variable follows from the others"
        )
        finding(
            f"The {n:,} points fill only {result.fit.law.rank} of the {d} dimensions, since {cause}. "
            "Their covariance is singular, the likelihood is unbounded, and **there is no MLE**."
        )
    else:
        true = "" if result.true_correlation is None else f" (true value {result.true_correlation:z.3f})"
        finding(
            f"From {n:,} points, {plain(names[pair[0]])} and {plain(names[pair[1]])} have means "
            f"{number(both.mean[0])} and {number(both.mean[1])}, "
            f"covariance {number(both.covariance[0, 1])} "
            f"and correlation **{both.correlation[0, 1]:z.3f}**{true}."
        )
    left, right = st.columns([3, 2])
    with left:
        draw(
            cloud,
            alt_text="Two of the variables, with the ellipses that hold 50% and 95% of the normal law.",
            points=result.points,
            rings=result.ellipses,
            titles=tuple(names[pair]),
            laws=tuple(result.ellipses["law"].unique(maintain_order=True)),
        )
    with right:
        down, across = (names.gather(result.matrices[side] - 1) for side in ("row", "column"))
        draw(
            correlations,
            alt_text="The sample's matrix of correlations.",
            entries=result.matrices.with_columns(down=down, across=across),
            labelled=d <= 7,
        )
    notes = [
        f"The model has {d} means and {d * (d + 1) // 2} variances and covariances, here with divisor n.",
        f"Its log-likelihood is {number(loglik, 6)}." * (loglik is not None),
        f"One point in {1 + n // MOST_DRAWN:,} is drawn." * (n >= MOST_DRAWN),
    ]
    st.caption(" ".join(notes))


LAB = Lab(
    position=90,
    title="Multivariate",
    part="Ellipses",
    question="What do means and covariances say of a cloud?",
    topics=("multivariate normal", "covariance matrix", "correlation", "mean vector", "ellipse"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
The normal density in $d$ dimensions is
$(2\pi)^{-d/2}\lvert\Sigma\rvert^{-1/2}\exp\{-\tfrac12(x-\mu)^\top\Sigma^{-1}(x-\mu)\}$, and its MLEs are

$$\hat\mu = \bar x, \qquad \hat\Sigma = \frac1n\sum_i (x_i - \bar x)(x_i - \bar x)^\top.$$

The divisor is $n$: the unbiased estimate, with $n - 1$, is not the MLE. Correlations are the same with
either. $\hat\Sigma$ has rank at most $n - 1$, so **the MLE needs $n > d$**. Otherwise the law can flatten
onto the points, and the likelihood grows without limit.

Any two coordinates are normal too, and the share $q$ of their law lies in the ellipse
$(x-\mu)^\top\Sigma^{-1}(x-\mu) \le -2\log(1-q)$. In the simulation, variables $i$ and $j$ have correlation
$\rho^{\lvert i-j\rvert}$.
""",
    things_to_try=(
        "Take ρ towards −1. What becomes of the ellipses?",
        "Load the correlations from nothing. How large is the largest, when every true one is 0?",
        "With 10 dimensions, lower n until there is no MLE. Does the plot of two variables give any warning?",
        "Upload a table and choose its columns. Do about 95% of the points lie in the outer ellipse?",
    ),
    presets={
        "Two variables": {"rho": 0.7, "n": 60, "d": 2},
        "Correlations from nothing": {"rho": 0.0, "n": 25, "d": 20},
        "Too few points": {"rho": 0.7, "n": 10, "d": 10},
        "A perfect correlation": {"rho": 1.0, "n": 60, "d": 2},
    },
    seconds=lambda n, d: 3e-8 * n * d,
)
