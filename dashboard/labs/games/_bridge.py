"""What the bridge labs share."""

import streamlit as st

from dashboard.shell.lab import Keys
from stats_core.games import Method

METHODS: dict[str, Method] = {
    "Fair: by empty places": "fair",
    "Equal among unfilled hands": "equal",
    "Each card independently": "independent",
}


def choose_deals(key: Keys) -> int:
    return st.slider("Deals", 1_000, 200_000, 10_000, 1_000, "%,d", **key("deals"))
