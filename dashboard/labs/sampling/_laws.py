"""What the labs that draw from a law share: a typed density, the number of draws, and the verdict."""

import streamlit as st

from dashboard.shell.counts import pick_count, round_counts
from dashboard.shell.formulas import constant_input, formula_input
from dashboard.shell.lab import Keys
from dashboard.shell.python import Given
from dashboard.shell.text import number
from stats_core.families import typed_law
from stats_core.sampling import Gap


def typed_density(key: Keys) -> Given:
    about = "In x. It need not integrate to 1."
    text = formula_input("Density", "exp(-x^2/2) (1.2 + sin(4x))", ("x",), key("density"), about=about).text
    with st.container(horizontal=True, gap="xsmall"):
        low, high = constant_input("From", "-inf", key("from")), constant_input("To", "inf", key("to"))
    law = typed_law(text, low, high)
    st.caption(f"Divided by its area, {number(law.constant)}.")
    code = f"typed_law({text!r}, {str(low)!r}, {str(high)!r})"
    return Given(law, code, ("from stats_core.families import typed_law",))


def pick_draws(key: Keys, default: int = 3000, label: str = "Draws") -> int:
    return pick_count(label, round_counts(10, 100_000), default, key("n"))


def verdict(gap: Gap, law: str) -> str:
    """A clause about draws, to follow 'their cdf'."""
    value, allowed = number(gap.value, 2), number(gap.allowed, 2)
    if gap.agrees:
        return f"stays within **{value}** of {law}, where chance allows {allowed}"
    return f"strays **{value}** from {law}, **more than the {allowed}** that chance allows 99 times in 100"
