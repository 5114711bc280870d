"""What the labs that explore a likelihood share: the choice of data and model, and words for a fit."""

import math
from collections.abc import Callable
from typing import TypeAlias

import polars as pl
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import stats_core as sc
from dashboard.shell.lab import Keys, Settings
from dashboard.shell.models import (
    known_name,
    known_settings,
    law_settings,
    parameter_words,
    pick_family,
    pick_known,
    pick_known_values,
    pick_level,
    pick_values,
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
More: TypeAlias = Callable[[Keys, Settings], Settings]
"""Further controls, which are told the model that has been chosen."""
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


def pick_model(
    key: Keys, own: More | None = None, more: More | None = None, *, follow: bool = True
) -> Settings:
    """The arguments of `fit_of`, the data's label, the true parameters if known, and one to `follow`.

    The lab's `own` controls stay in view, and those in `more` are folded away with the known parameters.
    """
    picked = pick_data(key, default=SIMULATED, counts=True, own=[SIMULATED])
    if picked["origin"] == SIMULATED:
        return pick_simulation(key, Normal, 200, own, more, follow=follow)
    example, values = picked["example"], picked["values"].value
    if example:
        suggested = next(family for family in FAMILIES if family.__name__ == example.family)
    else:
        suggested = Poisson if values.max() < 50 and Poisson.data.contains(values).all() else Normal
    about = f"Automatic is the {suggested.title} for these data."
    family = _BY_TITLE.get(
        st.selectbox("Model", [AUTOMATIC, *_BY_TITLE], help=about, **key("model")), suggested
    )
    known = dict(example.known) if example and family is suggested else {}
    asks, view, fold = len(family.parameters) > 1 and not known, st.container(gap="xsmall"), st.container()
    if asks or more:
        needed = asks and len(free_names(family)) < len(family.parameters)
        fold = fold.expander("Known values, and more" if asks else "More", expanded=needed)
    with fold:
        known = pick_known_values(key, family) if asks else known
    sample = {
        "data": picked["values"],
        "counts": picked["counts"],
        "n": len(values),
        "label": picked["label"],
    }
    return _rest(
        key, sample | {"family": family, "known": known, "truth": {}}, follow, (view, own), (fold, more)
    )


def pick_simulation(
    key: Keys,
    default: type[Family],
    most: int,
    own: More | None = None,
    more: More | None = None,
    *,
    follow: bool = True,
) -> Settings:
    family, n = pick_family(key, default), st.slider("Sample size n", 2, most, 12, **key("n"))
    view, fold = st.container(gap="xsmall"), st.expander("True values, and more")
    with fold:
        law = pick_values(key, family)
        free = free_names(family, pick_known(key, family))
    known = {name: float(value) for name, value in law.values.items() if name not in free}
    sample = {"data": law, "counts": None, "n": n, "label": "Value", "truth": law.values}
    return _rest(key, sample | {"family": family, "known": known}, follow, (view, own), (fold, more))


def _rest(key: Keys, model: Settings, follow: bool, *places: tuple[DeltaGenerator, More | None]) -> Settings:
    """The model, with the parameter to follow and the lab's controls, each in its place."""
    family = model["family"]
    names = free_names(family, checked_known(family, model["known"]))
    model["parameter"] = names[0]
    if follow and len(names) > 1:
        model["parameter"] = places[0][0].radio(
            "Parameter", names, horizontal=True, **key(_parameter_key(family))
        )
    for place, controls in places:
        with place:
            model |= controls(key, model) if controls else {}
    return model


def level_control(key: Keys, model: Settings) -> Settings:
    return {"level": pick_level(key)}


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


def interval_text(interval: pl.DataFrame) -> str:
    """The first row's limits, to enough figures to tell them apart."""
    estimate, low, high = interval.select("estimate", "low", "high").row(0)
    digits = figures_for(math.nan if estimate is None else estimate, low, high, 3)
    # 0.714 and 1.086 have the same decimals.
    more = bool(low and high and low > 0 and high < 2 * low and f"{low:e}"[-3:] != f"{high:e}"[-3:])
    return f"({number(low, digits)},\u00a0{number(high, digits + more)})"


def mle(fit: sc.Fit, name: str) -> float:
    return float(fit.estimate.values[name])


def estimate_text(fit: sc.Fit, name: str) -> str:
    value, se = mle(fit, name), fit.se[name]
    return number(value, figures_for(value, 0, se, 4))


def show_notes(fit: sc.Fit, *more: str) -> None:
    if sentences := " ".join(filter(None, [*more, *fit.notes])):
        st.caption(sentences)


def others_text(fit: sc.Fit, parameter: str, *, refitted: bool = True) -> str:
    others = [parameter_words(fit.family, name) for name in fit.fits.free if name != parameter]
    subject = f"{' and '.join(others)} {'is' if len(others) == 1 else 'are'}"
    if refitted:
        return f"This is the profile: {subject} refitted at each value." * bool(others)
    return f"Meanwhile {subject} held at the MLE." * bool(others)


def held_text(fit: sc.Fit, known: dict[str, float]) -> str:
    """For a fit that has been through `at_most_two`."""
    held = [f"{parameter_words(fit.family, k)} = {number(v)}" for k, v in fit.known.items() if k not in known]
    return f"Treated as known, at the MLE: {', '.join(held)}." if held else ""


def outside_text(count: int) -> str:
    return f"Too far out to be drawn, though counted: {count:,} of the observations." if count else ""
