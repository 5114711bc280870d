"""The sidebar's generator, which drives every random lab."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from dashboard.shell.lab import Keys
from dashboard.shell.python import Given
from stats_core.generators import Source

key = Keys("generator")


@dataclass(frozen=True)
class Generator:
    name: str

    def source(self, seed: int) -> Given:
        """A fresh source for this seed, with the Python that makes it."""
        value = np.random.Generator(getattr(np.random, self.name)(seed))
        return Given(value, f"np.random.Generator(np.random.{self.name}({seed}))", ("import numpy as np",))


def choose_generator() -> Generator:
    return Generator(st.sidebar.selectbox("Generator", ["PCG64", "MT19937"], **key("name")))


def caveat(used: Source) -> str | None:
    """What a reader must know about a result drawn from this source."""
    return None
