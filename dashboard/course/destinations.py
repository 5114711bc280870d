"""The lab that each kind of exercise opens, and the settings that carry its numbers there."""

from collections.abc import Callable, Iterable, Mapping

import streamlit as st

from dashboard.shell.catalog import find_lab
from dashboard.shell.generator import OWN
from dashboard.shell.lab import Settings
from dashboard.shell.links import link_button
from dashboard.shell.models import known_name, law_settings
from dashboard.shell.picker.pick import PASTE
from stats_core.exercises import Given, Kind
from stats_core.families import Beta, Binomial, Exponential, Family, Normal, Poisson, Uniform


def as_text(values: Iterable[float]) -> str:
    return " ".join(f"{value:.15g}" for value in values)


def _pasted(values: Iterable[float]) -> Settings:
    return {"data": PASTE, "pasted": as_text(values).replace(" ", "\n")}


def _fitted(family: type[Family]) -> Callable[..., Settings]:
    return lambda values: _pasted(values) | {"model": family.title}


def _pairs(x: Iterable[float], y: Iterable[float]) -> Settings:
    rows = (as_text(pair).replace(" ", "\t") for pair in zip(x, y, strict=True))
    return {"real": True, "source": PASTE, "pasted": "\n".join(["x\ty", *rows])}


def _congruential(a: int, c: int, m: int, start: int) -> Settings:
    typed = {"full.a": a, "full.c": c, "full.m": m, "x0": start, "k": 3}
    return {"full.name": OWN} | {name: str(value) for name, value in typed.items()}


def _rejection(a: int, b: int, y: float) -> Settings:
    target = {f"f.{name}": value for name, value in law_settings(Beta(a, b)).items()}
    return {"target": "Another family", "height": 1.0} | target | law_settings(Uniform(0, 1))


DESTINATIONS: Mapping[str, tuple[str, Callable[..., Settings] | None]] = {
    "proportion": (
        "likelihood.explore_information",
        lambda heads, tosses: _fitted(Binomial)([heads]) | {known_name(Binomial, "trials"): float(tosses)},
    ),
    "counts": ("likelihood.explore", _fitted(Poisson)),
    "waiting_times": ("likelihood.explore", _fitted(Exponential)),
    "normal": ("likelihood.explore_surface", _fitted(Normal)),
    "endpoint": ("likelihood.irregular_edges", lambda values: _pasted(values) | {"model": "U(0, θ]"}),
    "both_ends": ("likelihood.irregular_edges", lambda values: _pasted(values) | {"model": "U[a, b]"}),
    "midrange": ("likelihood.irregular_plateau", _pasted),
    "trials": ("likelihood.moments_trials", lambda values: _pasted(values) | {"change": 0}),
    "covariance": ("likelihood.multivariate_ellipses", _pairs),
    "bias": ("asymptotics.trade_off", lambda mean, sd, n: law_settings(Normal(mean, sd)) | {"few": n}),
    "rivals": (
        "asymptotics.rivals",
        lambda mean, sd, n, guess: (
            law_settings(Normal(mean, sd)) | {"n": n, "guess": float(guess), "without-expectation": "Median"}
        ),
    ),
    "bound": (
        "asymptotics.efficiency",
        lambda rate, n: law_settings(Exponential(rate)) | {"exponential-target": "Rate"},
    ),
    "central_limit": (
        "asymptotics.central_limit",
        lambda rate, n, total: law_settings(Exponential(rate)) | {"n": n},
    ),
    "extremes": (
        "asymptotics.limit_law",
        lambda width, n, t: law_settings(Uniform(0, width)) | {"n": n, "uniform-target": "Upper end"},
    ),
    "congruential": ("generators.jump", _congruential),
    "benford": ("generators.benford_sequences", None),
    "inversion": ("sampling.inversion_one", lambda mean, u: law_settings(Exponential(1 / mean)) | {"u": u}),
    "normal_pair": ("sampling.box_muller", None),
    "rejection": ("sampling.rejection", _rejection),
    "survey": ("sampling.population_size", None),
    "integral": (
        "monte_carlo.integration",
        lambda high, uniforms: {"f": "x^2", "low": "0", "high": as_text([high]), "d": 1},
    ),
    "needle": ("monte_carlo.buffon", lambda length, n, hits: {"length": float(length)}),
    "tennis": ("games.tennis", lambda p, r: {"p": p}),
    "option": (
        "games.tree",
        lambda spot, strike, **terms: (
            {"kind": "Call", "steps": 1, "years": 1.0, "spot": round(spot), "strike": round(strike)} | terms
        ),
    ),
}


def link_to_lab(kind: Kind, given: Given) -> None:
    """Settings travel in a link, where a control can decline one that is out of its range. Data do not."""
    name, settings = DESTINATIONS[kind.name]
    values = settings(**given) if settings else {}
    if "pasted" in values:
        link_button("Open these numbers in the lab", name, values)
        return
    page, lab = find_lab(name)
    query = lab.query | {lab.key.of(control): _in_a_link(value) for control, value in values.items()}
    st.page_link(
        page.script, label="Open this in the lab", icon=":material/arrow_forward:", query_params=query
    )


def _in_a_link(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
