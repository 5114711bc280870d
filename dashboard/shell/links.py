"""Moving between labs, and setting a lab's controls from outside them."""

from contextlib import suppress

import streamlit as st
from streamlit.errors import StreamlitAPIException

from dashboard.shell.catalog import Page, find_lab
from dashboard.shell.lab import Lab, Settings

_PENDING = "pending settings"


def adopt(lab: Lab, values: Settings) -> None:
    """Open the lab with its controls at these values, when its page is next drawn."""
    st.session_state[_PENDING] = lab.query | {lab.key.of(name): value for name, value in values.items()}


def apply_pending(carried: Settings) -> None:
    """Set the carried and the adopted values, before any widget is drawn."""
    for key, value in (carried | st.session_state.pop(_PENDING, {})).items():
        st.session_state[key] = value
        if key.endswith(".pasted"):  # A visitor's data never goes into a link.
            continue
        # A widget that is on the page writes its own URL parameter, and refuses ours. A new one does not.
        with suppress(StreamlitAPIException):
            st.query_params[key] = str(value).lower() if isinstance(value, bool) else value


def go_to(page: Page, lab: Lab, values: Settings | None = None) -> None:
    adopt(lab, values or {})
    st.switch_page(page.script)


def link_button(label: str, target: str, values: Settings | None = None, *, primary: bool = False) -> None:
    """A button that opens the lab in module `target` ('asymptotics.coverage'), its controls at `values`."""
    if st.button(label, type="primary" if primary else "secondary", icon=":material/arrow_forward:"):
        go_to(*find_lab(target), values)
