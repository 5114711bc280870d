"""Box and Muller's map from the unit square to a pair of independent normals."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from stats_core.arrays import Floats, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.sampling.uniforms import MOST_DRAWS, in_blocks, open_uniforms

PAIRS = pl.Schema(dict.fromkeys(["u1", "u2", "radius", "degrees", "x", "y"], pl.Float64))


def box_muller(u1: ArrayLike, u2: ArrayLike) -> tuple[Floats, Floats]:
    """The point at radius √(−2 log u1) and angle 2π·u2."""
    u1, u2 = np.asarray(u1, dtype=np.float64), np.asarray(u2, dtype=np.float64)
    if not np.all((u1 > 0) & (u1 <= 1) & np.isfinite(u2)):
        raise StatsError("The radius needs 0 < u1 ≤ 1, and the angle a finite u2. Give uniforms.")
    return _to_plane(u1, u2)


def normals(n: int, *, rng: Rng = None) -> Floats:
    """n standard normals: x and then y from each two successive uniforms."""
    source = as_source(rng)

    def draw(count: int) -> Floats:
        u = open_uniforms(source, count + count % 2)
        u[::2], u[1::2] = _to_plane(u[::2].copy(), u[1::2])
        return u[:count]

    return in_blocks(n, draw)


def normal_pairs(n: int, *, rng: Rng = None) -> pl.DataFrame:
    """n points of the square, and where they go (PAIRS)."""
    n = whole_number(n, "The number of pairs n", most=MOST_DRAWS // 10)
    u1, u2 = open_uniforms(as_source(rng), (n, 2)).T
    x, y = box_muller(u1, u2)
    return frame(PAIRS, u1=u1, u2=u2, radius=np.hypot(x, y), degrees=360 * u2, x=x, y=y)


def _to_plane(u1: Floats, u2: Floats) -> tuple[Floats, Floats]:
    # One tangent of the half angle is several times quicker than a sine and a cosine.
    t = np.tan(np.pi * u2)
    square = t * t
    scale = np.sqrt(-2 * np.log(u1)) / (1 + square)
    return scale * (1 - square), 2 * scale * t
