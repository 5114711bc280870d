"""The sidebar's generator, which drives every random lab."""

import re
from dataclasses import dataclass

import numpy as np
import streamlit as st

from dashboard.shell.lab import Keys, Settings
from dashboard.shell.python import Given
from dashboard.shell.text import refusal
from stats_core import StatsError
from stats_core.generators import PRESETS, Lcg, LcgStream, Source

OWN = "Your own LCG"
MODERN = {
    "PCG64": "NumPy's default, with period 2¹²⁸.",
    "MT19937": "The Mersenne Twister, with period 2¹⁹⁹³⁷ − 1.",
}
_sidebar = Keys("generator")
_LAST_PAGE = "page of the last generator menu"
_CONSTANTS = {"a": ("Multiplier a", "16807"), "c": ("Increment c", "0"), "m": ("Modulus m", "2^31 - 1")}


@dataclass(frozen=True)
class Generator:
    name: str
    typed: tuple[str, ...] = ()
    """The a, c and m of your own LCG. They are text because a browser's numbers stop being exact at 2⁵³."""

    def lcg(self) -> Lcg:
        if self.name != OWN:
            return PRESETS[self.name]
        return Lcg(
            *(read_whole(text, f"The LCG's {name}") for name, text in zip("acm", self.typed, strict=True))
        )

    def source(self, seed: int) -> Given:
        """A fresh source for this seed, with the Python that makes it."""
        if self.name in MODERN:
            value = np.random.Generator(getattr(np.random, self.name)(seed))
            return Given(
                value, f"np.random.Generator(np.random.{self.name}({seed}))", ("import numpy as np",)
            )
        lcg = self.lcg()
        return Given(lcg.stream(seed), f"{lcg!r}.stream({seed})", ("from stats_core.generators import Lcg",))


def read_whole(text: str, name: str) -> int:
    """The whole number typed as 16807, 10,000, 2^31 - 1 or 0x5DEECE66D."""
    bare = re.sub(r"(?<=\d)[, _](?=\d{3}(?!\d))", "", text.strip()).replace("**", "^").replace("−", "-")
    if re.fullmatch(r"0[xX][0-9a-fA-F]{1,20}", bare):
        return int(bare, 16)
    if parts := re.fullmatch(r"(\d{1,30})(?: *\^ *(\d{1,2}))?(?: *([+-]) *(\d{1,30}))?", bare):
        base, power, sign, offset = parts.groups("")
        return int(int(base) ** int(power or 1)) + int(sign + offset or 0)
    raise StatsError(f"{name} must be a whole number, such as 16807 or 2^31 - 1, not “{text}”.")


def generator_menu(key: Keys, label: str, names: list[str], default: str) -> Generator:
    """A menu of these generators and your own LCG, whose constants appear below it."""
    name = st.selectbox(label, [*names, OWN], names.index(default), **key("name"))
    if name != OWN:
        return Generator(name)
    about = "A whole number up to 2^64, such as 16807, 2^31 - 1 or 0x5DEECE66D."
    typed = (st.text_input(*box, max_chars=60, help=about, **key(part)) for part, box in _CONSTANTS.items())
    return Generator(name, tuple(typed))


def recurrence(lcg: Lcg) -> str:
    """'x → (5x + 3) mod 16'."""
    return f"x → ({lcg.a}x + {lcg.c}) mod {lcg.m}" if lcg.c else f"x → {lcg.a}x mod {lcg.m}"


def carried(page: str) -> Settings:
    """The generator's settings on arrival from another page, to be set again.

    Streamlit drops what a link has set if the visitor's first move is a change of page.
    """
    last, st.session_state[_LAST_PAGE] = st.session_state.get(_LAST_PAGE, page), page
    keys = map(_sidebar.of, ["name", "seed", *_CONSTANTS] if last != page else [])
    return {key: st.session_state[key] for key in keys if key in st.session_state}


def choose_generator() -> Generator:
    with st.sidebar:
        generator = generator_menu(_sidebar, "Generator", [*MODERN, *PRESETS], "PCG64")
        try:
            st.caption(MODERN.get(generator.name) or recurrence(generator.lcg()))
        except StatsError as error:
            refusal(error)
        st.caption("It drives every random lab, on every page.")
    return generator


def sidebar_label() -> str:
    """What to call the sidebar's generator in a lab that shows it beside others."""
    return f"{st.session_state[_sidebar.of('name')]} (sidebar)"


def caveat(used: Source) -> str | None:
    """What a reader must know about a result drawn from this source."""
    return used.warning if isinstance(used, LcgStream) else None
