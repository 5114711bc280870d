"""What the two inversion labs share."""

import streamlit as st

from dashboard.labs.sampling._laws import typed_density
from dashboard.shell.lab import Keys, Settings
from dashboard.shell.models import law_settings, pick_law
from dashboard.shell.python import Given
from stats_core.families import Exponential, Normal, Poisson
from stats_core.games import read_chances
from stats_core.sampling import Law, ProbabilityTable

KINDS = ("Family", "Table", "Formula")
PRESETS: dict[str, Settings] = {
    "A normal has no formula for its inverse": {"kind": "Family"} | law_settings(Normal(0, 1)),
    "Counts climb in steps": {"kind": "Family"} | law_settings(Poisson(3)),
    "Jumps and flats": {"kind": "Table", "values": "0 1 2 5", "chances": "0.2 0.3 0.1 0.4"},
    "A density with a hole": {"kind": "Formula", "density": "max(|x| - 1, 0)", "from": "-3", "to": "3"},
}
MATHEMATICS = r"""
For $0 < u < 1$ define $F^{-1}(u) = \min\{x : F(x) \ge u\}$. The minimum exists because $F$ is continuous
from the right. Then $F^{-1}(u) \le x$ exactly when $u \le F(x)$, so

$$P\big(F^{-1}(U) \le x\big) = P\big(U \le F(x)\big) = F(x).$$

This holds for **any** law. A jump of $F$ catches a whole interval of uniforms, and a flat stretch catches
none. No closed form is needed, since $F$ can be inverted numerically.

**A common slip** is to allow $u = 0$ or $1$, where the inverse may be infinite.
"""


def pick_any_law(key: Keys) -> Law | Given:
    kind = st.segmented_control(
        "Law", KINDS, default=KINDS[0], required=True, label_visibility="collapsed", **key("kind")
    )
    if kind == "Table":
        values = st.text_input("Values", "0 1 2 5", 1000, **key("values"))
        about = "Such as 0.25 or 1/6, with spaces between. They are scaled to add up to 1."
        chances = st.text_input("Their chances", "0.2 0.3 0.1 0.4", 1000, help=about, **key("chances"))
        return ProbabilityTable(read_chances(values), read_chances(chances))
    return typed_density(key) if kind == "Formula" else pick_law(key, Exponential)
