"""The control that takes a typed formula and shows it back as mathematics."""

from collections.abc import Callable

import streamlit as st

from dashboard.shell.lab import Linked
from stats_core.formula import MOST_CHARACTERS, Formula, constant

SYNTAX = (
    "Write `2x(1-x)`, `x^2`, `|x|`, `x!`, `pi`, `e`, `inf`, `exp`, `log`, `sqrt`, `sin`, `gamma`, `choose`, "
    "`min`, `max`, and `where(x < 1, a, b)` for pieces."
)


def formula_input(
    label: str,
    default: str,
    variables: tuple[str, ...] | Callable[[str], tuple[str, ...]],
    linked: Linked,
    *,
    about: str = "",
) -> Formula:
    """The formula typed. `variables` may be a function of the text, such as `names_in`."""
    text = st.text_input(label, default, MOST_CHARACTERS, help=f"{about} {SYNTAX}".strip(), **linked)
    formula = Formula(text, variables(text) if callable(variables) else variables)
    st.markdown(rf"$\displaystyle {formula.latex}$")
    return formula


def constant_input(label: str, default: str, linked: Linked) -> float:
    """A typed number, which may be `pi/2` or `-inf`."""
    return constant(st.text_input(label, default, MOST_CHARACTERS, **linked))
