"""A chi-square from squared normals, or from exponentials."""

import streamlit as st

from dashboard.labs.sampling._building import BANDS, Result, checked, draw_checks
from dashboard.labs.sampling._laws import pick_draws, verdict
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding
from stats_core.families import Gamma
from stats_core.generators import Source
from stats_core.sampling import chi_squares, gammas

SQUARES, MIXED, SLIP = "Squared normals", "Exponentials, and a square if odd", "Exponentials only"


def controls(key: Keys) -> Settings:
    return {
        "df": st.slider("Degrees of freedom k", 1, 24, 3, **key("df")),
        "recipe": st.radio("Add up", (SQUARES, MIXED, SLIP), **key("terms")),
        "n": pick_draws(key),
    }


def run(df: int, recipe: str, n: int, rng: Source) -> Result:
    if recipe == SQUARES:
        draws = chi_squares(n, df, rng=rng)
    else:
        draws = gammas(n, df / 2 if recipe == MIXED else (df + 1) // 2, rate=0.5, rng=rng)
    return checked(Gamma(df / 2, 0.5), draws)


def show(result: Result, df: int, recipe: str) -> None:
    slip = f" **A common slip:** each exponential adds 2, so they give {df - 1} or {df + 1}, never {df}."
    finding(
        f"The sums have mean **{result.mean}**, and χ²({df}) has mean {df}. "
        f"Their cdf {verdict(result.gap, 'the exact one')}." + slip * (recipe == SLIP and df % 2)
    )
    draw_checks(result, "Sum")


LAB = Lab(
    position=22,
    title="Building laws",
    part="Chi-square",
    question="Are squared normals a gamma in disguise?",
    topics=("chi-square", "squared normals", "degrees of freedom", "gamma"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
One squared normal has $M(t) = (1 - 2t)^{-1/2}$ for $t < \tfrac12$. A sum of $k$ has $(1 - 2t)^{-k/2}$, so
$\chi^2(k)$ is the gamma law with shape $k/2$ and rate $\lambda = \tfrac12$.

Two squares make one exponential of mean 2, which is $-2\log U$. For even $k$, add $k/2$ of those.
**A common slip** is to do the same for odd $k$, which needs $(k - 1)/2$ of them and one squared normal.
"""
    + BANDS,
    things_to_try=(
        "Use exponentials only, and step through the degrees of freedom. When is the recipe right?",
        "At 23 degrees, how many draws does it take to expose the slip?",
        "Set k to 2. Which law is this?",
    ),
    presets={
        "Odd degrees, done right": {"df": 3, "terms": MIXED},
        "A common slip": {"df": 3, "terms": SLIP},
        "Even degrees need no normal": {"df": 6, "terms": SLIP},
    },
    seconds=lambda n: 5e-7 * n,
)
