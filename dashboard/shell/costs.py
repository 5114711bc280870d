"""Rough running times of fits on one core, which decide whether a run waits behind its button."""

from collections.abc import Iterable, Sequence

import numpy as np

from stats_core import Method, profile, score
from stats_core.families import Beta, Family, Gamma
from stats_core.generators import Source
from stats_core.inference.information import free_names

_INCOMPLETE = (Gamma, Beta)
"""Their tails and quantiles need an incomplete gamma or beta function."""


def fitting_seconds(family: type[Family], n: float, fits: float, *, censored: bool = False) -> float:
    """To draw and fit that many samples of size n."""
    k = sum(parameter.estimable for parameter in family.parameters.values())
    if censored and not family.kernel.handles_censoring:
        per_value, per_fit = (9e-7 if family in _INCOMPLETE or k > 2 else 1.5e-7) * k * k, 2.5e-6 * k**3
    elif family.kernel.sufficient:
        per_value, per_fit = 3e-8 + 7e-8 * censored, 1e-6
    else:
        per_value, per_fit = 1e-8 * k**3 * (1 + 10 * censored * bool(family.kernel.corners)), 4e-7 * k**3
    searching = (1 + 4 * censored) * k**4 / max(n, 5)  # Small samples often need the bracketed search.
    return fits * (per_fit * (1 + searching * (censored or not family.kernel.sufficient)) + per_value * n)


def drawing_seconds(law: Family, draws: float, rng: Source) -> float:
    """A source that is not NumPy's draws by inversion."""
    inverted = type(law) in _INCOMPLETE and not isinstance(rng, np.random.Generator)
    return draws * (4e-7 if inverted else 3e-8 if law.discrete else 1e-8)


def estimating_seconds(law: Family, sizes: Iterable[int], reps: int, rng: Source) -> float:
    """To draw that many samples of each size, and find their MLEs."""
    return sum(
        fitting_seconds(type(law), max(n, 20), reps) / 4 + drawing_seconds(law, n * reps, rng) + 5e-7 * reps
        for n in sizes
    )


def study_seconds(
    law: Family, methods: Sequence[Method], n: int, reps: int, rng: Source, *, censored: bool = False
) -> float:
    """The profile's two searches cost more than a closed form, and a bootstrap as much as its resamples."""
    family, seconds = type(law), drawing_seconds(law, n * reps, rng)
    if law.discrete and isinstance(rng, np.random.Generator):  # A large sample is drawn as a table.
        n, seconds = min(n, 1000), drawing_seconds(law, min(n, 1000) * reps, rng)
    for method in methods:
        resamples = getattr(method, "resamples", 0)
        fits = reps * (resamples / 4 or (1.5 if method is profile else 0.3) / (1 + family.kernel.sufficient))
        seconds += fitting_seconds(family, n, fits, censored=censored) + 1e-6 * reps
        if getattr(method, "parametric", False):
            seconds += drawing_seconds(law, n * reps * resamples, rng)
        if method is score and len(free_names(family)) > 1:
            seconds += reps * (2e-5 if family.kernel.sufficient else 4e-5 + 4e-7 * n)
    return seconds
