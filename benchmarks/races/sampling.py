"""Samplers written from uniforms against NumPy's own, which are written in C."""

from collections.abc import Iterator

import numpy as np

from benchmarks.harness import Race
from stats_core.families import Beta, Exponential, Uniform
from stats_core.sampling import Envelope, invert, normals

N = 10**7


def races() -> Iterator[Race]:
    yield Race(
        "10^7 normals by Box-Muller",
        lambda: normals(N, rng=1),
        "NumPy standard_normal",
        lambda: np.random.default_rng(1).standard_normal(N),
        target=0.6,
    )
    yield Race(
        "10^7 exponentials by inversion",
        lambda: invert(Exponential(2), N, rng=1),
        "NumPy exponential",
        lambda: np.random.default_rng(1).exponential(1 / 2, N),
        target=0.6,
    )
    yield Race(
        "10^7 draws of Beta(2, 4) by rejection from the uniform, with the search for c",
        lambda: Envelope(Beta(2, 4), Uniform(0, 1)).sample(N, rng=1),
        "NumPy beta",
        lambda: np.random.default_rng(1).beta(2, 4, N),
        target=0.6,
    )
