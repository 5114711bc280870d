"""The controls and the cases that the labs on a typed model share."""

import math
from typing import TypedDict

import streamlit as st

from dashboard.shell.formulas import formula_input
from dashboard.shell.lab import Keys, Settings
from dashboard.shell.text import plain
from stats_core.families import Typed, parameter_names, typed_family
from stats_core.formula import MOST_CHARACTERS, names_in

TITLE = "Your own model"
RANGES = {
    "above 0": (0.0, math.inf),
    "any number": (-math.inf, math.inf),
    "0 to 1": (0.0, 1.0),
    "−1 to 1": (-1.0, 1.0),
    "above 1": (1.0, math.inf),
}


class Model(TypedDict):
    text: str
    low: str
    high: str
    ranges: dict[str, tuple[float, float]]
    discrete: bool


def _case(text: str, low: str, high: str, *ranges: str, discrete: bool = False) -> Settings:
    chosen = {f"range{i}": span for i, span in enumerate(ranges, 1)}
    return {"formula": text, "low": low, "high": high, "discrete": discrete} | chosen


PRESETS = {
    "A power on (0, 1)": _case("theta x^(theta-1)", "0", "1", "above 0"),
    "Rayleigh": _case("x/sigma^2 exp(-x^2/(2 sigma^2))", "0", "inf", "above 0"),
    "Two parameters: Kumaraswamy": _case("a b x^(a-1) (1-x^a)^(b-1)", "0", "1", "above 0", "above 0"),
    "Counts with no zeros": _case("lambda^x/(x! (exp(lambda)-1))", "1", "inf", "above 0", discrete=True),
    "A maximum on the boundary": _case("(1 + theta x)/2", "-1", "1", "−1 to 1"),
    "A support that moves": _case("2x/theta^2", "0", "theta", "above 0"),
    "A likelihood with corners": _case("exp(-|x-mu|)/2", "-inf", "inf", "any number"),
    "A missing constant": _case("exp(-theta x)", "0", "inf", "above 0"),
}


def pick_model(key: Keys) -> tuple[Model, type[Typed]]:
    about = "A density in x. Every other name is a parameter."
    text = formula_input("Density or mass", "theta x^(theta-1)", names_in, key("formula"), about=about).text
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        ends = "A number, `inf`, or a formula in one parameter."
        low = st.text_input("From", "0", MOST_CHARACTERS, width=72, **key("low"))
        high = st.text_input("To", "1", MOST_CHARACTERS, help=ends, width=72, **key("high"))
        discrete = st.checkbox("Counts", help="A mass function on the whole numbers.", **key("discrete"))
    with st.container(horizontal=True, gap="xsmall"):
        ranges = {
            name: RANGES[st.selectbox(f"Range of {plain(name)}", list(RANGES), **key(f"range{i}"))]
            for i, name in enumerate(parameter_names(text, low, high)[:2], 1)
        }
    model = Model(text=text, low=low, high=high, ranges=ranges, discrete=discrete)
    return model, typed_family(**model)


def pick_truth(key: Keys, family: type[Typed]) -> dict[str, float]:
    truth = {}
    with st.container(horizontal=True, gap="small"):
        for name, parameter in family.parameters.items():
            (low, high), usual = parameter.typical, parameter.usual
            step = 1.0 if family.discrete and parameter.endpoint else 0.1 if high - low > 2 else 0.01
            linked = key(f"true-{name}-{low:g}-{high:g}")
            low, high, usual = (round(float(value), 2) for value in (low, high, usual))
            truth[name] = st.slider(f"True {plain(parameter.symbol)}", low, high, usual, step, "%g", **linked)
    return truth


def seconds_to_fit(model: Model, n: int) -> float:
    """One of many samples, with its intervals. Corners and small samples need slow searches."""
    two, corners = len(model["ranges"]) - 1, len(typed_family(**model).corners)
    each_value = 1.6e-8 * (20 + len(model["text"])) * (1 + 2 * two) * (1 + corners)
    return each_value * n + (1e-5 + 1.5e-4 * two) * (1 + 6 / n) + 2e-4 * corners
