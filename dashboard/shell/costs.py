"""Rough running times of fits on one core, which decide whether a run waits behind its button."""

from collections.abc import Iterable

from stats_core import Method
from stats_core.families import Family
from stats_core.generators import Source


def fitting_seconds(family: type[Family], n: float, fits: float, *, censored: bool = False) -> float:
    """To draw and fit that many samples of size n."""
    k = sum(parameter.estimable for parameter in family.parameters.values())
    if censored and not family.kernel.handles_censoring:
        per_value, per_fit = 6e-7 * k * k, 5e-6 * k * k
    elif family.kernel.sufficient:
        per_value, per_fit = 3e-8 + 7e-8 * censored, 1e-6
    else:
        per_value, per_fit = 1e-8 * k**3 * (1 + 10 * censored * bool(family.kernel.corners)), 4e-7 * k**3
    searching = (1 + 4 * censored) * k**4 / max(n, 5)  # Small samples often need the bracketed search.
    return fits * (per_fit * (1 + searching * (censored or not family.kernel.sufficient)) + per_value * n)


def drawing_seconds(law: Family, draws: float, rng: Source) -> float:
    return 2e-8 * draws


def estimating_seconds(law: Family, sizes: Iterable[int], reps: int, rng: Source) -> float:
    return study_seconds(law, [], sizes, reps, rng)


def study_seconds(
    law: Family,
    methods: Iterable[Method],
    sizes: Iterable[int],
    reps: int,
    rng: Source,
    *,
    censored: bool = False,
) -> float:
    fits = 1 + sum(getattr(method, "resamples", 1) for method in methods)
    return sum(fitting_seconds(type(law), n, reps * fits, censored=censored) for n in sizes)
