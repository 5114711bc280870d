"""The controls that choose what is estimated, and by which rivals."""

import streamlit as st

from dashboard.labs.asymptotics._studies import in_words, pick_reps
from dashboard.shell.lab import Keys, Settings
from dashboard.shell.models import known_settings, law_settings, pick_known
from stats_core.families import Family
from stats_core.inference.information import free_names
from stats_core.studies.rivals import rivals_for, targets_of


def _titles(law: Family) -> dict[str, str]:
    """A parameter that is itself the mean gives way to the mean, which has more rivals."""
    return {in_words(target).capitalize(): target for target in targets_of(law) if target != "mean"}


def _name(law: Family, name: str) -> str:
    return f"{type(law).__name__.lower()}-{name}"


def pick_target(key: Keys, law: Family, name: str = "target", usual: str = "Mean") -> str:
    titles = _titles(law)
    place = list(titles).index(usual) if usual in titles else 0
    return titles[st.selectbox("Estimate the", list(titles), place, **key(_name(law, name)))]


def pick_rivals(key: Keys, law: Family, target: str, reps: int) -> Settings:
    with st.expander("Estimators, and more"):
        offered = list(rivals_for(type(law), target, known := pick_known(key, type(law))))
        left_out = st.multiselect(
            "Leave out",
            offered,
            [name for name in offered if name in ("First value", "Shrunk mean")],
            placeholder="None",
            **key(f"without-{target}"),
        )
        names = [name for name in offered if name not in left_out]
        shrinks = "Shrunk mean" in names
        guess = st.number_input("Shrink towards", value=0.5, format="%g", **key("guess")) if shrinks else 0.0
        return {"names": names, "guess": guess, "known": known, "reps": pick_reps(key, reps)}


def case(law: Family, title: str, known: tuple[str, ...] = (), name: str = "target") -> Settings:
    """A preset: the law, what is estimated, and what is known."""
    told = known_settings(type(law), known) if len(free_names(type(law))) > 1 else {}
    return law_settings(law) | {_name(law, name): title} | told
