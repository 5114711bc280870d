"""The same tosses under two stopping rules."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.explore.sufficiency import draw_stopping
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.likelihood import FIXED_TAILS, FIXED_TOSSES, stopping_rules


class Result(NamedTuple):
    likelihoods: pl.DataFrame
    outcomes: pl.DataFrame
    p_values: dict[str, float]
    estimate: float
    ratio: float


def controls(key: Keys) -> Settings:
    return {
        "heads": st.slider("Heads", 0, 60, 9, **key("heads")),
        "tails": st.slider("Tails, ending on one", 1, 30, 3, **key("tails")),
        "null": st.slider("Null chance of a head", 0.05, 0.95, 0.5, 0.05, **key("null")),
    }


def run(heads: int, tails: int, null: float) -> Result:
    rules = stopping_rules(heads, tails, null)
    return Result(rules.likelihoods, rules.outcomes, rules.p_values, rules.estimate, rules.ratio)


def show(result: Result, heads: int, tails: int, null: float) -> None:
    by_tosses, by_tails = (number(result.p_values[rule], 3) for rule in (FIXED_TOSSES, FIXED_TAILS))
    finding(
        f"Stop at toss {heads + tails}, or at tail {tails}: one likelihood is "
        f"**{number(result.ratio, 3)} times** the other at every p, and both peak at "
        f"{number(result.estimate, 3)}. The p-values against p = {null:g} are **{by_tosses}** and "
        f"**{by_tails}**."
    )
    draw_stopping(result.likelihoods, result.outcomes, result.p_values)


LAB = Lab(
    position=51,
    title="Sufficiency",
    part="Stopping rules",
    question="Does it matter why the tossing stopped?",
    topics=(
        "likelihood principle",
        "stopping rule",
        "negative binomial",
        "p-value",
        "proportional likelihoods",
    ),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
With $h$ heads and $t$ tails, fixing the number of tosses gives the binomial likelihood
$\binom{h + t}{h} p^h (1 - p)^t$. Tossing until tail number $t$ gives the negative binomial,
$\binom{h + t - 1}{h} p^h (1 - p)^t$. Their ratio $(h + t)/t$ is free of $p$.

The **likelihood principle** says that proportional likelihoods should lead to the same conclusions. The MLE,
the observed information, the profile interval and the posterior from a given prior all obey it. A p-value
does not: it adds the chances of outcomes that never happened, here *at least $h$ heads*, and those depend on
the rule. Nor do expected information and unbiasedness.
""",
    things_to_try=(
        "With 9 heads and 3 tails, which experimenter rejects a fair coin at 5%?",
        "Keep the share of heads and triple the tosses. Does the disagreement matter as much?",
    ),
    presets={
        "One rejects, one does not": {"heads": 9, "tails": 3, "null": 0.5},
        "Waiting for the first tail": {"heads": 5, "tails": 1, "null": 0.5},
    },
)
