"""Each number against the next."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.generators import SIDEBAR, SPECIMEN
from dashboard.charts.generators_lattice import draw_pairs
from dashboard.labs.generators._specimen import specimen
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number
from stats_core.generators import Lcg, Source, Spectral, triples

POINTS, MOST_ZOOM = 1000, 1000


class Result(NamedTuple):
    from_lcg: pl.DataFrame
    from_sidebar: pl.DataFrame
    lattice: Spectral


def controls(key: Keys) -> Settings:
    settings = specimen(key, "Lehmer", within="pairs")
    about = "Keeps only the pairs that start near zero, and draws more numbers to fill the picture."
    return settings | {
        "zoom": st.slider("Magnify the left edge", 1, MOST_ZOOM, 1, format="%d×", help=about, **key("zoom"))
    }


def run(lcg: Lcg, zoom: int, rng: Source) -> Result:
    def pairs(source: Source) -> pl.DataFrame:
        return triples(POINTS * zoom, below=1 / zoom, rng=source).select("u1", "u2").head(2 * POINTS)

    return Result(pairs(lcg.random_stream(rng)), pairs(rng), lcg.spectral(2))


def show(result: Result, lcg: Lcg, name: str, sidebar: str, zoom: int) -> None:
    lines, gap = result.lattice.planes, result.lattice.spacing
    hint = " They are too close to see at full size." * (gap < 0.005 and zoom == 1)
    hint += " Magnify the edge." * (bool(hint) and min(lcg.a % lcg.m, -lcg.a % lcg.m) < 50 * MOST_ZOOM)
    finding(
        f"Every pair from {name} lies on **{f'{lines:,} parallel lines' if lines > 1 else 'one line'}**, "
        f"with empty strips {number(gap, 2)} wide (ν² = {result.lattice.nu_squared:,}).{hint}"
    )
    left, right = st.columns(2)
    with left:
        draw_pairs(result.from_lcg, 1 / zoom, name, SPECIMEN)
    with right:
        draw_pairs(result.from_sidebar, 1 / zoom, sidebar, SIDEBAR)


LAB = Lab(
    position=20,
    title="Lattices",
    part="Pairs",
    question="Does one number give away the next?",
    topics=("pairs", "lattice", "independence", "Lehmer", "scatter plot"),
    controls=controls,
    run=run,
    show=show,
    mathematics=r"""
Independent uniforms would scatter over the whole square. A congruential generator has

$$u_{k+1} \approx (a\,u_k + c/m) \bmod 1,$$

a line of slope $a$ that wraps round the square. With Lehmer's $a = 23$ the 23 pieces are plain to see.
With a large multiplier they lie close together, and the points form a *lattice* that many other families of
lines also cover. The sentence above counts the family with the widest gaps, which are $1/\nu$ across.
""",
    things_to_try=(
        "Choose MINSTD 1988, which looks perfect. Now magnify it 1,000 times.",
        "RANDU's pairs look as good as any. Then see its triples.",
        "Choose your own LCG with c = 1 and m = 256, and find the multiplier that spreads the points best.",
    ),
    presets={
        "Lehmer's 23 lines": {"pairs.name": "Lehmer", "zoom": 1},
        "RANDU looks innocent": {"pairs.name": "RANDU", "zoom": 1},
        "MINSTD, magnified": {"pairs.name": "MINSTD 1988", "zoom": 1000},
        "A whole lattice": {"pairs.name": "Toy", "zoom": 1},
    },
)
