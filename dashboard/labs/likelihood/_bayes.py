"""The controls that choose a model and its conjugate prior."""

import streamlit as st

from dashboard.shell.lab import Keys, Settings
from dashboard.shell.models import parameter_words, pick_family, pick_level
from stats_core.estimation import CONJUGATES
from stats_core.families import Beta, Binomial, Family, Gamma, Normal, Pareto, Poisson, Uniform

USUAL: dict[type[Family], Family] = {
    type(prior): prior for prior in (Beta(6, 3), Gamma(4, 1), Normal(2, 1), Pareto(2, 0.5))
}


def pick_model(key: Keys) -> Settings:
    """The family, its prior, the known parameters and the level. Other controls go in `slot`."""
    family = pick_family(key, Binomial, list(CONJUGATES), label="Model")
    unknown, priors, _ = CONJUGATES[family]
    st.caption(f"The prior for {parameter_words(family, unknown)} is a {priors.title} law, with:")
    sliders, slot, known, values = st.container(horizontal=True), st.container(gap="xsmall"), {}, []
    with st.expander("More"):
        typed = st.toggle("Type the prior's values", **key("typed"))
        for name, parameter in family.parameters.items():
            if name != unknown:
                usual = float(parameter.usual if parameter.estimable else 1)
                linked = key(f"{family.__name__.lower()}-{name}")
                known[name] = st.number_input(f"Known {name}", value=usual, format="%.10g", **linked)
        level = pick_level(key)
    for name, parameter in priors.parameters.items():
        (low, high), usual = map(float, parameter.typical), float(USUAL[priors].values[name])
        linked = key(_name(priors, name) + "-typed" * typed)
        values.append(
            sliders.number_input(name, value=usual, format="%.10g", **linked)
            if typed
            else sliders.slider(name, low, high, usual, 0.1, "%g", **linked)
        )
    return {"family": family, "prior": priors(*values), "known": known, "level": level, "slot": slot}


def _name(priors: type[Family], name: str) -> str:
    return f"prior-{priors.__name__.lower()}-{name}"


def _case(family: type[Family], prior: Family, n: int) -> Settings:
    values = {_name(type(prior), name): value for name, value in prior.values.items()}
    return {"family": family.title, "typed": False, "n": n} | values


PRESETS = {
    "A flat prior": _case(Binomial, Beta(1, 1), 10),
    "A confident, wrong prior": _case(Binomial, Beta(10, 2), 10),
    "Data swamp the prior": _case(Binomial, Beta(10, 2), 200),
    "Counts": _case(Poisson, Gamma(2, 1), 10),
    "A normal mean": _case(Normal, Normal(2, 0.5), 4),
    "The top of a uniform": _case(Uniform, Pareto(2, 0.5), 5),
}
