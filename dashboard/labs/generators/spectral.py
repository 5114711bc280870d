"""The spectral test in two to eight dimensions."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.generators_lattice import draw_scores
from dashboard.labs.generators._specimen import specimen
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.generators import PRESETS, Lcg, Spectral, spectral_table


class Result(NamedTuple):
    table: pl.DataFrame
    lattice: Spectral


def controls(key: Keys) -> Settings:
    return specimen(key, "RANDU") | {"t": st.slider("Dimension t", 2, 8, 3, **key("t"))}


def run(lcg: Lcg, name: str, t: int) -> Result:
    return Result(spectral_table({**PRESETS, name: lcg}), lcg.spectral(t))


def show(result: Result, name: str, t: int) -> None:
    test = result.lattice
    finding(
        f"In {t} dimensions {name} has **ν² = {test.nu_squared:,}**: its points leave gaps "
        f"{number(test.spacing, 2)} wide. It scores **{number(test.score, 2)}**, out of a possible 1."
    )
    draw_scores(result.table, name, t)
    st.caption("The grey lines are the other generators in the menu. Point at one for its name and figures.")


LAB = Lab(
    position=22,
    title="Lattices",
    part="Spectral test",
    question="How wide are the gaps that a generator leaves?",
    topics=("spectral test", "lattice", "hyperplanes", "multiplier", "figure of merit"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Take whole numbers $h_1, \dots, h_t$, not all zero, with

$$h_1 + h_2 a + \dots + h_t a^{t-1} \equiv 0 \pmod m.$$

Then every run of $t$ numbers lies on a family of parallel hyperplanes $1/|h|$ apart. The shortest such $h$
has length $\nu$ and gives the widest gaps. It is found exactly, and no random numbers are drawn.

No lattice can beat $\nu = \sqrt{\gamma_t}\,m^{1/t}$, where $\gamma_t$ is Hermite's constant, and the score is
$\nu$ over that bound. It judges the multiplier, not the modulus: a toy can score well and still leave
wide gaps. The test covers all $m$ states, so a cycle that visits only some, as RANDU's does, can leave wider
gaps still.
""",
    things_to_try=(
        "RANDU scores well in two dimensions. Move to three.",
        "MINSTD's multiplier was changed in 1993. In which dimensions did that help?",
        "Even MMIX leaves gaps. How wide are they in eight dimensions?",
    ),
    presets={
        "RANDU in three dimensions": {"name": "RANDU", "t": 3},
        "Lehmer's small multiplier": {"name": "Lehmer", "t": 2},
        "A 64-bit generator": {"name": "MMIX", "t": 8},
    },
)
