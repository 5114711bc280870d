"""Three successive numbers as a point in a cube."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.generators_lattice import draw_cubes
from dashboard.labs.generators._specimen import specimen
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.generators import Lcg, Source, Spectral, triples

VISIBLE_GAP = 0.015


class Result(NamedTuple):
    from_lcg: pl.DataFrame
    from_sidebar: pl.DataFrame
    lattice: Spectral


def controls(key: Keys) -> Settings:
    return specimen(key, "RANDU") | {
        "n": st.slider("Points in each cube", 200, 2500, 1200, step=100, **key("n"))
    }


def run(lcg: Lcg, n: int, rng: Source) -> Result:
    return Result(triples(n, rng=lcg.random_stream(rng)), triples(n, rng=rng), lcg.spectral(3))


def show(result: Result, name: str, sidebar: str) -> None:
    planes, gap = result.lattice.planes, result.lattice.spacing
    seen = "Turn the cubes: the planes line up at 0°." if gap > VISIBLE_GAP else "They are too close to see."
    finding(
        f"Every triple from {name} lies on **{planes:,} plane{'s' * (planes > 1)}**, with empty slabs "
        f"{number(gap, 2)} thick. {seen}"
    )
    draw_cubes(result.from_lcg, result.from_sidebar, (name, sidebar), result.lattice.vector)


LAB = Lab(
    position=21,
    title="Lattices",
    part="Triples",
    question="Do three numbers in a row fill a cube?",
    topics=("RANDU", "triples", "planes", "cube", "lattice", "Marsaglia"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
RANDU has $a = 2^{16} + 3$ and $m = 2^{31}$, so $a^2 = 2^{32} + 6a - 9 \equiv 6a - 9 \pmod m$. Therefore

$$9x_k - 6x_{k+1} + x_{k+2} \equiv 0 \pmod m.$$

Divide by $m$: $9u_1 - 6u_2 + u_3$ is always a whole number. Inside the cube it can only be
$-5, -4, \dots, 9$, which makes 15 planes, $1/\sqrt{9^2 + 6^2 + 1^2} = 0.092$ apart.

Every congruential generator has such planes. A good multiplier makes them many, and close together.
""",
    things_to_try=(
        "Turn the cubes by 20°. Could you tell now which generator is the bad one?",
        "Turn them to 180° and tilt until the planes line up again.",
        "Choose your own LCG with RANDU's modulus 2^31, and try a = 65541, then a = 69069.",
    ),
    presets={
        "RANDU's 15 planes": {"name": "RANDU"},
        "Lehmer's generator": {"name": "Lehmer"},
        "A better multiplier": {"name": "MINSTD 1993"},
    },
)
