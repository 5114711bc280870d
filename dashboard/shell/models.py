"""The controls that choose a family, its parameters, the known ones and the methods."""

import math
from collections.abc import Collection, Mapping, Sequence

import streamlit as st

from dashboard.shell.lab import Keys, Settings
from stats_core import Bootstrap, Method, StatsError, exact, jeffreys, objection, profile, score, wald
from stats_core.families import FAMILIES, Family, Parameter

INTERVALS: Mapping[str, Method] = {
    "Wald": wald,
    "Profile": profile,
    "Score": score,
    "Exact": exact,
    "Jeffreys": jeffreys,
    "Bootstrap percentile": Bootstrap(500, bca=False),
    "Bootstrap BCa": Bootstrap(500),
    "Parametric BCa": Bootstrap(500, parametric=True),
}
_AS_GOOD_AS_INFINITE = 1e9
IN_WORDS = {
    "sd": "standard deviation",
    "meanlog": "mean of the logs",
    "sdlog": "standard deviation of the logs",
    "df": "degrees of freedom",
    "low": "lower end",
    "high": "upper end",
}


def pick_family(
    key: Keys, default: type[Family], families: Sequence[type[Family]] = FAMILIES, *, label: str = "Family"
) -> type[Family]:
    titled = {family.title: family for family in families}
    return titled[st.selectbox(label, list(titled), families.index(default), **key("family"))]


def pick_law(
    key: Keys, default: type[Family], families: Sequence[type[Family]] = FAMILIES, *, label: str = "Family"
) -> Family:
    """A family, and a slider for each parameter. The sliders give way to boxes that take any value."""
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        family = pick_family(key, default, families, label=label)
        typed = st.checkbox("Type", help="Type any parameter values, in place of sliders.", **key("typed"))
    return _pick_values(key, family, typed=typed)


def pick_values(key: Keys, family: type[Family]) -> Family:
    """The rest of `pick_law`, for a lab that puts it somewhere other than under `pick_family`."""
    return _pick_values(key, family, typed=st.checkbox("Type any values", **key("typed")))


def _pick_values(key: Keys, family: type[Family], *, typed: bool) -> Family:
    control = _box if typed else _slider
    return family(*(control(key, family, name, parameter) for name, parameter in family.parameters.items()))


def law_settings(law: Family, *, typed: bool = False) -> Settings:
    """The values that put `pick_law` at this distribution, for a preset or a link."""
    typed |= not all(_on_slider(law.parameters[name], float(value)) for name, value in law.values.items())
    values = {
        _name(type(law), name, typed=typed): _as_type_of(law.parameters[name], float(value))
        for name, value in law.values.items()
    }
    return {"family": law.title, "typed": typed} | values


def known_settings(family: type[Family], names: Collection[str]) -> Settings:
    """The value that makes `pick_known` choose these parameters."""
    chosen = [name for name in names if family.parameters[name].estimable]
    return {f"{family.__name__.lower()}-known": chosen} if len(family.parameters) > 1 else {}


def pick_known(key: Keys, family: type[Family]) -> tuple[str, ...]:
    """For a study: the parameters whose true values the methods are told."""
    free = [name for name, parameter in family.parameters.items() if parameter.estimable]
    if len(free) < 2:
        return ()
    linked = key(f"{family.__name__.lower()}-known")
    return tuple(st.multiselect("Known parameters", free, placeholder="None", **linked))


def pick_known_values(
    key: Keys, family: type[Family], usual: Mapping[str, float] | None = None
) -> dict[str, float]:
    """For a fit: the parameters that are held at given values. An empty box means 'estimate it'."""
    known = {}
    for name, parameter in family.parameters.items():
        value = st.number_input(
            f"Known {name}",
            value=float(usual[name]) if usual and name in usual else None,
            format="%.10g",
            placeholder="Estimate it" if parameter.estimable else "Needed",
            **key(known_name(family, name)),
        )
        if value is not None:
            known[name] = value
        elif not parameter.estimable:
            raise StatsError(f"The {name} of the {family.title.lower()} must be known. Give it a value.")
    return known


def known_name(family: type[Family], name: str) -> str:
    return f"{family.__name__.lower()}-known-{name}"


def pick_level(key: Keys) -> float:
    return st.slider("Level (%)", 50, 99, 95, **key("level")) / 100


def pick_methods(
    key: Keys,
    methods: Mapping[str, Method],
    default: Sequence[str],
    family: type[Family],
    known: Collection[str] = (),
    *,
    censored: bool = False,
    label: str = "Intervals",
) -> dict[str, Method]:
    """The chosen methods that can serve this model, by title. A caption says why any other cannot."""
    chosen = st.multiselect(label, list(methods), list(default), **key("methods"))
    known = {*known, *(name for name, parameter in family.parameters.items() if not parameter.estimable)}
    reasons = {title: objection(methods[title], family, known, censored=censored) for title in chosen}
    refused = [f"{title} is left out. {reason}" for title, reason in reasons.items() if reason]
    if len(refused) == len(chosen):
        raise StatsError(" ".join([*refused, f"Choose at least one of the {label.lower()} that applies."]))
    for sentence in refused:
        st.caption(sentence)
    return {title: methods[title] for title, reason in reasons.items() if not reason}


def parameter_words(family: type[Family], name: str) -> str:
    """A parameter as a sentence names it: 'standard deviation σ'."""
    symbol = family.parameters[name].symbol
    return name if name == symbol else f"{IN_WORDS.get(name, name)} {symbol}"


def parameter_title(family: type[Family], name: str) -> str:
    """The same for a control or an axis."""
    words = parameter_words(family, name)
    return words[0].upper() + words[1:] if " " in words else words


def _name(family: type[Family], name: str, *, typed: bool) -> str:
    return f"{family.__name__.lower()}-{name}" + "-typed" * typed


def _step(parameter: Parameter) -> float:
    low, high = parameter.typical
    return 10.0 ** math.floor(math.log10((high - low) / 50)) if parameter.estimable else 1


def _on_slider(parameter: Parameter, value: float) -> bool:
    low, high = parameter.typical
    return low <= value <= high and value == round(value, round(-math.log10(_step(parameter))))


def _as_type_of(parameter: Parameter, value: float) -> float:
    return float(_AS_GOOD_AS_INFINITE if value == math.inf else value) if parameter.estimable else int(value)


def _slider(key: Keys, family: type[Family], name: str, parameter: Parameter) -> float:
    low, high, usual, step = (
        _as_type_of(parameter, value) for value in (*parameter.typical, parameter.usual, _step(parameter))
    )
    linked = key(_name(family, name, typed=False))
    return st.slider(parameter_title(family, name), low, high, usual, step, "%g", **linked)


def _box(key: Keys, family: type[Family], name: str, parameter: Parameter) -> float:
    return st.number_input(
        parameter_title(family, name),
        value=_as_type_of(parameter, parameter.usual),
        format="%.6g" if parameter.estimable else "%d",
        **key(_name(family, name, typed=True)),
    )
