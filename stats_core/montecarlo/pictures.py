"""A one-dimensional integrand, and where each method looks at it."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import polars as pl

from stats_core.errors import StatsError
from stats_core.formula import ladders
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.montecarlo.integral import Integral
from stats_core.montecarlo.methods import Method
from stats_core.tallies import CURVE

PLACES = pl.Schema({"method": pl.String, "x": pl.Float64})


def integrand_curve(integral: Integral) -> pl.DataFrame:
    """f between the limits, or where it is not negligible if one is infinite (CURVE)."""
    edges = np.union1d(np.linspace(0, 1, 2049), integral.cuts)
    u = (edges[None, 1:] + edges[:-1]) / 2
    x, heights = integral.place(u)[0], np.nan_to_num(np.abs(integral.on_cube(u)), posinf=0)
    mass = (np.minimum(heights, 1e300) * np.diff(edges)).cumsum()
    first, last = x[np.searchsorted(mass, mass[-1] * np.array([0.005, 0.995]))]
    margin = (last - first) / 2 or 1.0
    low = integral.low if np.isfinite(integral.low) else first - margin
    high = integral.high if np.isfinite(integral.high) else last + margin
    x = low + (high - low) * np.arange(0.5, 300) / 300
    marks = integral.landmarks()[None]
    level = np.isclose(integral.values(marks), integral.values(marks * (1 + 1e-9)), 0.01, 0)  # Not at a pole.
    near = ladders(marks[0, level & (marks[0] != 0)], 2)[:1000]
    x = np.union1d(x, near[(near > x[0]) & (near < x[-1])])
    y = integral.values(x[None])
    return frame(CURVE, x=x, y=np.where(np.isfinite(y), y, np.nan))


def places(integral: Integral, n: int, methods: Sequence[Method], *, rng: Rng = None) -> pl.DataFrame:
    """The first 32 points that each method would take of n, or its first group if smaller (PLACES)."""
    source, frames = as_source(rng), [pl.DataFrame(schema=PLACES)]
    for method in methods:
        with suppress(StatsError):
            group = min(method.group(n), 32)
            x = integral.place(method.points(integral, 32 // group, group, source))[0].ravel()
            frames.append(frame(PLACES, method=method.name, x=x))
    return pl.concat(frames)
