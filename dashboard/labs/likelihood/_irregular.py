"""What the labs on irregular likelihoods share."""

import streamlit as st

from dashboard.labs.likelihood._explore import SIMULATED
from dashboard.shell.lab import Keys, Settings
from dashboard.shell.picker import pick_data
from dashboard.shell.picker.pick import PASTE

TITLE = "When calculus fails"


def pick_uniform_sample(key: Keys) -> Settings:
    """A visitor's `values`, or None with the `n` and `theta` to simulate from."""
    picked = pick_data(key, default=SIMULATED, examples=[], own=[SIMULATED])
    if picked["origin"] != SIMULATED:
        return {"values": picked["values"], "n": 0, "theta": None, "label": picked["label"]}
    return {
        "values": None,
        "n": st.slider("Sample size n", 2, 60, 5, **key("n")),
        "theta": st.slider("True θ", 0.5, 10.0, 2.0, 0.1, **key("theta")),
        "label": "Value",
    }


def pasted(values: str) -> Settings:
    return {"data": PASTE, "pasted": values}
