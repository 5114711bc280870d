"""What the labs about a finite population share."""

import streamlit as st

from dashboard.shell.lab import Keys, Settings
from dashboard.shell.picker import pick_data
from dashboard.shell.python import Given
from stats_core.sampling import Population, seed_sack

SEEDS, COLUMN = "A sack of seeds", "A column"
SIZES = (200, 2000, 20_000, 200_000, 2_000_000)


def pick_population(key: Keys) -> Settings:
    """The `population`, as a Given, and the `label` of its values."""
    kind = st.segmented_control(
        "Population",
        (SEEDS, COLUMN),
        default=SEEDS,
        required=True,
        label_visibility="collapsed",
        **key("kind"),
    )
    if kind == COLUMN:
        data = pick_data(key, default="Old Faithful")
        values: Given = data["values"]
        setup = (*values.setup, "from stats_core.sampling import Population")
        population = Given(Population(values.value), f"Population({values.code})", setup, values.digest)
        return {"population": population, "label": data["label"]}
    size = st.select_slider("Seeds N", SIZES, SIZES[-1], **key("seeds"))
    with st.expander("The sack"):
        share = st.slider("White (%)", 1, 99, 30, **key("white")) / 100
        about = "At 0 the sack is well mixed. At 1 the white seeds have mostly risen to the top."
        settling = st.slider("Settling", 0.0, 1.0, 0.8, 0.1, "%g", help=about, **key("settling"))
    code, setup = f"seed_sack({size}, {share}, {settling})", ("from stats_core.sampling import seed_sack",)
    return {"population": Given(seed_sack(size, share, settling), code, setup), "label": "White seeds"}
