"""Moving between labs, and setting a lab's controls from outside them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import streamlit as st
from streamlit.errors import StreamlitAPIException
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dashboard.shell.catalog import Page, find_lab
from dashboard.shell.lab import Lab, Settings
from stats_core import StatsError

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


def linked_values() -> dict[str, list[str]]:
    return {key: st.query_params.get_all(key) for key in st.query_params}


@contextmanager
def refusing_infinity() -> Iterator[None]:
    """Streamlit overflows when a link gives `inf` to a box for whole numbers."""
    try:
        yield
    except OverflowError as error:
        if "infinity" not in str(error):
            raise
        raise StatsError("The link gives infinity for a whole number. Take it out of the address.") from None


def beyond_controls(asked: dict[str, list[str]]) -> list[str]:
    """A sentence for each number that a link asked for and that its control, now drawn, does not offer.

    Streamlit drops such a value in silence. It has no public way to ask for a control's range.
    """
    context, sentences = get_script_run_ctx(), []
    assert context
    state = context.session_state._state
    for key in sorted(asked.keys() - set(st.query_params)):
        if not (widget := state.get_widget_metadata(state.get_widget_id_from_key(key) or key)):
            continue
        reader: Any = getattr(widget.deserializer, "__self__", None)
        with suppress(AttributeError, IndexError, TypeError, ValueError):  # Not numbers.
            offered = getattr(reader, "options", None)
            low, high = (offered[0], offered[-1]) if offered else (reader.min_value, reader.max_value)
            if not all(_amount(low) <= _amount(value) <= _amount(high) for value in asked[key]):
                sentences.append(
                    f"The link's {key.rpartition('.')[2]} is outside its control's range, "
                    f"{_amount(low):,.16g} to {_amount(high):,.16g}, and was not used."
                )
    return sentences


def _amount(value: object) -> float:
    return float(str(value).replace(",", ""))


def go_to(page: Page, lab: Lab, values: Settings | None = None) -> None:
    adopt(lab, values or {})
    st.switch_page(page.script)


def link_button(label: str, target: str, values: Settings | None = None, *, primary: bool = False) -> None:
    """A button that opens the lab in module `target` ('asymptotics.coverage'), its controls at `values`."""
    if st.button(label, type="primary" if primary else "secondary", icon=":material/arrow_forward:"):
        go_to(*find_lab(target), values)
