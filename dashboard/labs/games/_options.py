"""The controls that the binomial tree's labs share."""

import streamlit as st

from dashboard.shell.lab import Keys, Settings
from stats_core.games import Option
from stats_core.tallies import Spread

USUAL: Settings = {"kind": "Put", "strike": 100, "volatility": 0.2, "spot": 100, "rate": 0.05, "years": 1.0}
"""Presets start from these, so that each shows its case whatever was set before."""
CALM: Settings = USUAL | {"kind": "Call", "spot": 50, "strike": 54, "rate": 0.08, "volatility": 0.02}


def caution(spread: Spread, reps: int) -> str:
    """A sentence to follow a mean of skewed values, if there are too few of them."""
    rare = bool(spread.least_mcse(reps))
    return (
        " A few rare paths carry this mean, so its error is kept at least as large as the exact one." * rare
    )


def choose_option(key: Keys, *, terms: bool = True) -> Option:
    """Without `terms`, only the share's controls are drawn."""
    kind, strike = USUAL["kind"], USUAL["strike"]
    if terms:
        kind = st.radio(
            "Option", ["Put", "Call"], horizontal=True, label_visibility="collapsed", **key("kind")
        )
    volatility = st.slider(
        "Volatility σ, per year", 0.01, 1.0, USUAL["volatility"], 0.01, **key("volatility")
    )
    with st.expander("Prices, rate and time"):
        if terms:
            strike = st.slider("Strike K", 10, 200, strike, **key("strike"))
        spot = st.slider("Share price now S", 10, 200, USUAL["spot"], **key("spot"))
        rate = st.slider("Interest rate r, per year", -0.05, 0.2, USUAL["rate"], 0.01, **key("rate"))
        years = st.slider("Years to expiry T", 0.25, 5.0, USUAL["years"], 0.25, **key("years"))
    return Option("put" if kind == "Put" else "call", spot, strike, rate, volatility, years)
