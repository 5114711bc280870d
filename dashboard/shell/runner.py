"""The lab runner: controls beside the result, with presets, the seed and refusals."""

import secrets
from functools import partial

import streamlit as st

from dashboard.shell.folds import show_folds
from dashboard.shell.generator import Generator
from dashboard.shell.lab import Keys, Lab, Settings, named_by, parameters_of
from dashboard.shell.links import adopt, beyond_controls, linked_values, refusing_infinity
from dashboard.shell.python import script, values_of
from dashboard.shell.text import plain, refusal
from dashboard.shell.work import outcome_of, unlimited
from stats_core import StatsError

MOST_SEED = 2**53 - 1


def run_lab(lab: Lab, generator: Generator) -> None:
    panel, stage = st.columns([1, 3], gap="medium")
    arguments, outcome, asked = None, None, linked_values()
    try:
        with panel.container(gap="xsmall"), refusing_infinity():
            settings = _settings(lab, generator)
        arguments, values = named_by(lab.run, settings), values_of(settings)
        python = partial(script, lab.run, arguments)
        with stage.container(gap="xsmall"):
            if beyond := beyond_controls(asked):
                refusal(StatsError(" ".join([*beyond, unlimited(lab.run)])))
            outcome = outcome_of(lab.run, arguments, lab.seconds(**named_by(lab.seconds, values)))
            if outcome:
                if outcome.caveat:
                    st.warning(plain(outcome.caveat), icon=":material/warning:")
                lab.show(outcome.result, **named_by(lab.show, values | {"key": lab.key, "python": python}))
    except StatsError as error:
        with stage:
            refusal(error)
    with stage:
        show_folds(lab, arguments, outcome.result if outcome else None)


def _settings(lab: Lab, generator: Generator) -> Settings:
    if lab.presets:
        _presets(lab)
    controls = st.container(gap="xsmall")
    rng = {"rng": generator.source(_seed(generator))} if "rng" in parameters_of(lab.run) else {}
    with controls:
        return lab.controls(lab.key) | rng


def _presets(lab: Lab) -> None:
    key = lab.key.of(f"preset{lab.position}")

    def load() -> None:
        if chosen := st.session_state[key]:
            adopt(lab, lab.presets[chosen])
        st.session_state[key] = None

    st.selectbox(
        "Instructive cases",
        list(lab.presets),
        index=None,
        placeholder="Load an instructive case",
        label_visibility="collapsed",
        key=key,
        on_change=load,
    )


def seed_in_use() -> str:
    """The seed and the generator, in words."""
    key = Keys("generator")
    return f"Seed {st.session_state[key.of('seed')]}, generator {st.session_state[key.of('name')]}"


def _seed(generator: Generator) -> int:
    linked = Keys("generator")("seed")

    def redraw() -> None:
        st.session_state[linked["key"]] = 2 + secrets.randbelow(999_998)

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        about = "The same seed gives the same picture. The sidebar (») changes the generator."
        seed = st.number_input(f"Seed ({generator.name})", 0, MOST_SEED, 1, help=about, **linked)
        st.button("New sample", icon=":material/casino:", on_click=redraw)
    return seed
