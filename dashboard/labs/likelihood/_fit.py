"""What the parts of 'Fit your data' share: their controls, and how long their runs take."""

import streamlit as st

from dashboard.shell.costs import fitting_seconds
from dashboard.shell.lab import Keys, Settings, slug
from dashboard.shell.models import pick_family, pick_known_values, pick_level
from dashboard.shell.picker import pick_data
from stats_core.arrays import Bools, Floats
from stats_core.data import Example
from stats_core.families import FAMILIES, Family, Normal
from stats_core.inference.fitting import as_sample
from stats_core.inference.goodness import simulated_size

TITLE = "Fit your data"
_TABLE_ROWS = 2000


def pick_model(key: Keys, *, fold_level: bool = True) -> Settings:
    """The data, family and known parameters. Each example remembers its own family.

    A part puts its own controls in "slot", above a file's many menus, or in "more".
    """
    slot = st.container(gap="xsmall")
    data = pick_data(key, default="Air conditioning", censoring=True, counts=True)
    example: Example | None = data["example"]
    own = keys_for(key, example)
    suggested = next((family for family in FAMILIES if example and family.__name__ == example.family), Normal)
    family = pick_family(own, suggested)
    unfolded = st.container()
    with (more := st.expander("More", expanded=not all(p.estimable for p in family.parameters.values()))):
        known = pick_known_values(own, family, example.known if example else None)
    with more if fold_level else unfolded:
        level = pick_level(key)
    return data | {"family": family, "known": known, "level": level, "slot": slot, "more": more}


def pick_questions(key: Keys) -> Settings:
    """The model, a share whose quantile is wanted, and a value whose tail probability is."""
    model = pick_model(key)
    with model["slot"]:
        share = st.slider("Quantile (%)", 1, 99, 10, **key("share")) / 100
        linked = keys_for(key, model["example"])("below")
        below = st.number_input(
            "Share at or below", value=None, format="%.10g", placeholder="A value from the data", **linked
        )
    values = model["values"].value
    return model | {"share": share, "below": float(values[len(values) // 2]) if below is None else below}


def pick_resamples(key: Keys) -> int:
    return st.slider("Resamples", 200, 10_000, 2000, step=200, **key("resamples"))


def pick_rivals(key: Keys, model: Settings) -> Settings:
    """Families of the same kind as the chosen one, which keeps its known parameters."""
    alike = {family.title: family for family in FAMILIES if family.discrete == model["family"].discrete}
    with model["more"]:
        linked = key("counts-rivals" if model["family"].discrete else "rivals")
        chosen = st.multiselect("Families to compare", list(alike), placeholder="All", **linked)
    return model | {
        "families": [alike[title] for title in chosen or alike],
        "told": {model["family"]: model["known"]},
    }


def case(title: str, family: type[Family]) -> Settings:
    """A preset: an example with a family."""
    return {"data": title, Keys(slug(title)).of("family"): family.title}


def keys_for(key: Keys, example: Example | None) -> Keys:
    return key if example is None else Keys(key.of(slug(example.title)))


def refit_seconds(family: type[Family], values: Floats, censored: Bools | None, fits: float) -> float:
    """Counts are reduced to a short table first."""
    n = min(len(values), _TABLE_ROWS) if family.discrete else len(values)
    return fitting_seconds(family, n, fits, censored=censored is not None)


def resampling_seconds(
    family: type[Family], values: Floats, censored: Bools | None, counts: Floats | None, resamples: int
) -> float:
    """Simulated measurements are drawn one by one, even where the data came as a table."""
    n = len(values) if counts is None else counts.sum()
    n = min(n, _TABLE_ROWS) if family.discrete else n
    return fitting_seconds(family, n, resamples, censored=censored is not None)


def predicting_seconds(family: type[Family], values: Floats, censored: Bools | None) -> float:
    return refit_seconds(family, values[:2000], censored, 250) + refit_seconds(family, values, censored, 15)


def testing_seconds(
    families: list[type[Family]],
    values: Floats,
    censored: Bools | None,
    counts: Floats | None,
    resamples: int,
) -> float:
    n = simulated_size(as_sample(values, censored, counts), discrete=families[0].discrete)
    n = min(n, _TABLE_ROWS) if families[0].discrete else n
    each = (
        fitting_seconds(family, n, resamples, censored=censored is not None) + 1e-7 * n * resamples
        for family in families
    )
    return sum(each)


def comparing_seconds(
    families: list[type[Family]],
    values: Floats,
    censored: Bools | None,
    counts: Floats | None,
    resamples: int,
) -> float:
    """A small sample usually passes the first test of fit. A large one is tested against every family."""
    tests = testing_seconds(families, values, censored, counts, 100) * min(1, len(values) / 1000 + 0.1)
    tests += testing_seconds(families[:1], values, censored, counts, resamples)
    return tests + sum(refit_seconds(family, values, censored, 3) + 2e-7 * len(values) for family in families)
