"""What the labs about a finite population share."""

import streamlit as st

from dashboard.shell.counts import pick_count
from dashboard.shell.lab import Keys, Settings
from dashboard.shell.picker import pick_data
from dashboard.shell.python import Given
from stats_core.sampling import Population, seed_sack

SEEDS, COLUMN = "A sack of seeds", "A column"
SIZES = (200, 2000, 20_000, 200_000, 2_000_000)


def pick_population(key: Keys, *, strata: bool = False) -> Settings:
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
        return _column(key, strata)
    size = pick_count("Seeds N", SIZES, SIZES[-1], key("seeds"))
    with st.expander("The sack"):
        share = st.slider("White (%)", 1, 99, 30, **key("white")) / 100
        about = "At 0 the sack is well mixed. At 1 the white seeds have mostly risen to the top."
        settling = st.slider("Settling", 0.0, 1.0, 0.8, 0.1, "%g", help=about, **key("settling"))
    code, setup = f"seed_sack({size}, {share}, {settling})", ("from stats_core.sampling import seed_sack",)
    return {"population": Given(seed_sack(size, share, settling), code, setup), "label": "White seeds"}


def _column(key: Keys, strata: bool) -> Settings:
    data = pick_data(key, default="Old Faithful")
    given: Given = data["column"]
    column, by = given.value, None
    if strata and given.digest and (others := [name for name in column.cells.columns if name != column.name]):
        private = key.of(f"stratum {given.digest[:16]} {column.name}")  # A file's names stay out of the URL.
        by = st.selectbox("Stratum column", others, None, key=private, placeholder="Stretches of the list")
    labels, code = (None, "") if by is None else (column.cells[by], f", {given.code}.cells[{by!r}]")
    setup = (*given.setup, "from stats_core.sampling import Population")
    population = Population(column.values, labels)
    return {
        "population": Given(population, f"Population({given.code}.values{code})", setup, given.digest),
        "label": data["label"],
    }
