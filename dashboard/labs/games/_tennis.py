"""The controls that the tennis labs share."""

import streamlit as st

from dashboard.shell.lab import Keys, Settings
from stats_core.games import Sets

BEST_OF = {"One set": 1, "Best of 3 sets": 3, "Best of 5 sets": 5}
RULES: dict[str, Sets] = {
    "A tiebreak": "tiebreak",
    "Play on until two clear": "advantage",
    "Play on in the last set only": "final_advantage",
}


def serves(key: Keys) -> Settings:
    about = "The chance of winning a point on one's own serve. A serves first."
    return {
        "p_a": st.slider("A wins a point on serve", 0.0, 1.0, 0.65, 0.01, help=about, **key("p_a")),
        "p_b": st.slider("B wins a point on serve", 0.0, 1.0, 0.62, 0.01, help=about, **key("p_b")),
    }


def rule(key: Keys) -> Sets:
    return RULES[st.selectbox("At six games all", list(RULES), **key("rule"))]
