"""The step from a fit to the coverage study at its parameters, size and censoring."""

import streamlit as st

from dashboard.shell.links import link_button
from dashboard.shell.models import known_settings, law_settings
from stats_core import Censoring, Fit, StatsError

NOT_CENSORED, AS_IN_THE_DATA = "None", "As in your data"
_KEPT = "censoring of the last fit"


def trust_button(fit: Fit, level: float) -> None:
    """The censoring times are the visitor's data, so they travel in the session and not in the link."""
    st.session_state[_KEPT] = fit.censoring or st.session_state.get(_KEPT)
    settings = law_settings(fit.estimate, typed=True) | known_settings(fit.family, fit.known)
    settings |= {
        "n-typed": fit.n,
        "reps": 2000 if fit.n <= 20_000 else 200,
        "level": round(100 * level),
        "censoring": AS_IN_THE_DATA if fit.censoring else NOT_CENSORED,
        "methods": ["Wald", "Profile"],
    }
    link_button("Can I trust this interval?", "asymptotics.coverage", settings, primary=True)


def censoring_of_the_fit() -> Censoring:
    if (censoring := st.session_state.get(_KEPT)) is None:
        raise StatsError(
            "A link does not carry your data's censoring. Fit the data in the Likelihood Explorer and ask "
            "“Can I trust this interval?”, or change the censoring under “More”."
        )
    assert isinstance(censoring, Censoring)
    return censoring
