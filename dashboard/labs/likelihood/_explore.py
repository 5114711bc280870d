"""What the labs that explore a likelihood share: the choice of data and model, and words for a fit."""

import math
from collections.abc import Callable
from typing import TypeAlias

import polars as pl
import streamlit as st

import stats_core as sc
from dashboard.shell.lab import Keys, Settings
from dashboard.shell.models import (
    known_name,
    known_settings,
    law_settings,
    pick_known,
    pick_known_values,
    pick_law,
)
from dashboard.shell.picker import pick_data
from dashboard.shell.picker.pick import PASTE
from dashboard.shell.text import number
from stats_core.arrays import Floats
from stats_core.families import FAMILIES, Family, Normal, Poisson
from stats_core.generators import Source
from stats_core.inference.fits import checked_known
from stats_core.inference.information import free_names
from stats_core.inference.wording import figures_for

TITLE = "Explore a likelihood"
SIMULATED, AUTOMATIC = "Simulated", "Automatic"
More: TypeAlias = Callable[[Keys], Settings]
_BY_TITLE = {family.title: family for family in FAMILIES}


def fit_of(
    family: type[Family],
    known: dict[str, float],
    data: Family | Floats,
    counts: Floats | None,
    n: int,
    rng: Source,
) -> sc.Fit:
    """`data` is the values, or a law to draw n of them from."""
    values = data.sample(n, rng) if isinstance(data, Family) else data
    return sc.fit(family, values, counts=counts, known=known)


def pick_model(key: Keys, *, parameter: bool = True, more: More | None = None) -> Settings:
    """The arguments of `fit_of`, the data's label, the true parameters if known, and one to follow.

    The controls in `more` share the fold of the known parameters.
    """
    picked = pick_data(key, default=SIMULATED, counts=True, own=[SIMULATED])
    if picked["origin"] == SIMULATED:
        return pick_simulation(key, Normal, 200, parameter=parameter, more=more)
    return _given(key, picked, parameter, more)


def pick_simulation(
    key: Keys, default: type[Family], most: int, *, parameter: bool = True, more: More | None = None
) -> Settings:
    law = pick_law(key, default)
    family, n = type(law), st.slider("Observations n", 2, most, 12, **key("n"))

    def known() -> dict[str, float]:
        free = free_names(family, pick_known(key, family))
        return {name: float(value) for name, value in law.values.items() if name not in free}

    rest = _rest(key, family, known, parameter, more, asks=len(free_names(family)) > 1)
    return rest | {"data": law, "counts": None, "n": n, "label": "Value", "truth": law.values}


def _given(key: Keys, picked: Settings, parameter: bool, more: More | None) -> Settings:
    example, values = picked["example"], picked["values"].value
    if example:
        suggested = next(family for family in FAMILIES if family.__name__ == example.family)
    else:
        suggested = Poisson if values.max() < 50 and Poisson.data.contains(values).all() else Normal
    about = f"Automatic is the {suggested.title} for these data."
    title = st.selectbox("Model", [AUTOMATIC, *_BY_TITLE], help=about, **key("model"))
    family = _BY_TITLE.get(title, suggested)
    fixed = dict(example.known) if example and family is suggested else {}
    asks = len(family.parameters) > 1 and not fixed
    rest = _rest(
        key, family, lambda: pick_known_values(key, family) if asks else fixed, parameter, more, asks=asks
    )
    sample = {
        "data": picked["values"],
        "counts": picked["counts"],
        "n": len(values),
        "label": picked["label"],
    }
    return rest | sample | {"truth": {}}


def _rest(
    key: Keys,
    family: type[Family],
    known: Callable[[], dict[str, float]],
    parameter: bool,
    more: More | None,
    *,
    asks: bool,
) -> Settings:
    """The parameter to follow, above a fold for the known ones (if it `asks` for any) and for `more`."""
    choice, fold = st.container(), st.container()
    if title := " and ".join(["known parameters"] * asks + ["view"] * bool(more)).capitalize():
        fold = fold.expander(title, expanded=asks and len(free_names(family)) < len(family.parameters))
    with fold:
        settings: Settings = {"family": family, "known": checked_known(family, known())} | (
            more(key) if more else {}
        )
    names = free_names(family, settings["known"])
    if not parameter or len(names) < 2:
        return settings | {"parameter": names[0]}
    linked = key(_parameter_key(family))
    return settings | {
        "parameter": choice.radio("Parameter", names, horizontal=True, label_visibility="collapsed", **linked)
    }


def _parameter_key(family: type[Family]) -> str:
    return f"{family.__name__.lower()}-parameter"


def simulated(law: Family, n: int, *known: str, parameter: str | None = None) -> Settings:
    """A preset for `pick_simulation`."""
    family = type(law)
    followed = {_parameter_key(family): parameter} if parameter else {}
    return law_settings(law) | known_settings(family, known) | followed | {"data": SIMULATED, "n": n}


def typed(values: str, family: type[Family], *, parameter: str | None = None, **known: float) -> Settings:
    """A preset, or a link's values, that fits a family to these numbers."""
    held = {known_name(family, name): float(value) for name, value in known.items()}
    followed = {_parameter_key(family): parameter} if parameter else {}
    return {"data": PASTE, "pasted": values, "model": family.title} | held | followed


def example(title: str) -> Settings:
    return {"data": title, "model": AUTOMATIC}


def seconds_for(passes: float) -> Callable[[type[Family], int], float]:
    """The time of that many passes over the data, which counts and sufficient statistics cut short."""
    return lambda family, n: n * (5e-8 if family.kernel.sufficient or family.discrete else 1.5e-8 * passes)


def named(family: type[Family], name: str) -> str:
    symbol = family.parameters[name].symbol
    return name if name == symbol else f"{name} {symbol}"


def axis_title(family: type[Family], name: str) -> str:
    words = named(family, name)
    return words if len(name) < 3 or name.startswith("sd") else words[0].upper() + words[1:]


def interval_text(interval: pl.DataFrame) -> str:
    """The first row's limits, to enough figures to tell them apart."""
    estimate, low, high = interval.select("estimate", "low", "high").row(0)
    digits = figures_for(math.nan if estimate is None else estimate, low, high, 3)
    return f"({number(low, digits)},\u00a0{number(high, digits)})"


def mle(fit: sc.Fit, name: str) -> float:
    return float(fit.estimate.values[name])


def estimate_text(fit: sc.Fit, name: str) -> str:
    value, se = mle(fit, name), fit.se[name]
    return number(value, figures_for(value, 0, se, 4))


def show_notes(fit: sc.Fit, *more: str) -> None:
    if sentences := " ".join(filter(None, [*more, *fit.notes])):
        st.caption(sentences)


def others_text(fit: sc.Fit, parameter: str, *, refitted: bool = True) -> str:
    others = " and ".join(named(fit.family, name) for name in fit.fits.free if name != parameter)
    if not others:
        return ""
    return (
        f"This is the profile: {others} refitted at each value."
        if refitted
        else f"Held at the MLE: {others}."
    )


def held_text(fit: sc.Fit, known: dict[str, float]) -> str:
    """For a fit that has been through `at_most_two`."""
    held = [f"{named(fit.family, k)} = {number(v)}" for k, v in fit.known.items() if k not in known]
    return f"Treated as known, at the MLE: {', '.join(held)}." if held else ""


def outside_text(count: int) -> str:
    return f"Too far out to be drawn, though counted: {count:,} of the observations." if count else ""
