"""Monte Carlo estimates of an integral, by one method or by several at the same cost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
import polars as pl
from scipy.special import stdtrit

from stats_core.arrays import BLOCK, Floats, proper_fraction, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.generators import Rng, Source, as_source
from stats_core.montecarlo.integral import Integral
from stats_core.montecarlo.methods import Method, Plain
from stats_core.montecarlo.tails import doubt_about
from stats_core.simulated import Simulated
from stats_core.tallies import CURVE, running_mean

MOST_EVALUATIONS = 2**24
PLAIN = Plain()
COMPARISON = pl.Schema(
    {"method": pl.String}
    | dict.fromkeys(("estimate", "mcse", "low", "high", "exact_mcse", "gain"), pl.Float64)
    | {"note": pl.String}
)
_INFINITE = (
    "The variance seems infinite, or the function is too rough to tell, so the error bar cannot be believed."
)


@dataclass(frozen=True, eq=False)
class Integration:
    estimate: Simulated
    running: pl.DataFrame
    """RUNNING_MEAN against the number of evaluations, with Student's band. The last row is the estimate."""
    doubt: str | None
    """Why the error bar cannot be believed, if the draws or quadrature give a reason."""
    first: pl.DataFrame
    """The first coordinate, and f, at the first 100 points (CURVE)."""


def integrate(
    integral: Integral, n: int, *, method: Method = PLAIN, level: float = 0.95, rng: Rng = None
) -> Integration:
    """The mean of f(X)/g(X) over n evaluations, where g is the density of X."""
    level = proper_fraction(level)
    terms, group, x = _terms(integral, n, method, as_source(rng))
    if np.ptp(terms) <= 1e-12 * np.abs(terms).max():  # What is left is rounding error.
        terms = np.full_like(terms, terms.mean())
    running = running_mean(terms)
    margin = pl.col("mcse") * stdtrit(running["n"].to_numpy() - 1, (1 + level) / 2)
    running = running.with_columns(
        n=pl.col("n") * group, low=pl.col("estimate") - margin, high=pl.col("estimate") + margin
    )
    # Few draws can hide a pole, which quadrature sees.
    diverges = integral.dimension == group == 1 and math.isinf(_variance(integral, method, group))
    return Integration(
        estimate=Simulated(running["estimate"][-1], running["mcse"][-1]),
        running=running,
        doubt=_INFINITE if diverges else doubt_about(terms),
        first=frame(CURVE, x=x[0], y=integral.values(x)),
    )


def _terms(integral: Integral, n: int, method: Method, source: Source) -> tuple[Floats, int, Floats]:
    """The independent terms, the evaluations in each, and the first points."""
    n = whole_number(n, "n", 2, MOST_EVALUATIONS)
    group = method.group(n)
    if n % group or n < 2 * group:
        raise StatsError(f"This method evaluates in groups of {group}. Make n two or more whole groups.")
    terms = np.empty(n // group)
    batches = min(-(-n // BLOCK), len(terms))  # Of equal size, since a control's slope is fitted to each.
    for start, stop in pairwise(len(terms) * i // batches for i in range(batches + 1)):
        u = method.points(integral, stop - start, group, source).reshape(integral.dimension, -1)
        terms[start:stop] = method.values(integral, np.ascontiguousarray(u)).reshape(-1, group).mean(axis=1)
        if start == 0:
            first = integral.place(u[:, :100])
    return terms, group, first


def exact_mcse(integral: Integral, n: int, method: Method = PLAIN) -> float:
    """The true standard error of `integrate` in one dimension, by quadrature: inf if that diverges."""
    if integral.dimension > 1:
        raise StatsError("The exact error is found by quadrature in one dimension only. Use integrate's.")
    group = method.group(whole_number(n, "n", 2, MOST_EVALUATIONS))
    return math.sqrt(_variance(integral, method, group) * group / n)


@lru_cache(maxsize=256)
def _variance(integral: Integral, method: Method, group: int) -> float:
    return method.variance(integral, group)


def compare_methods(
    integral: Integral, n: int, methods: Sequence[Method], *, level: float = 0.95, rng: Rng = None
) -> pl.DataFrame:
    """A row per method, each with n evaluations of a one-dimensional integral (COMPARISON).

    `gain` is the plain variance over the method's, both exact. A method that cannot run has only a `note`.
    """
    source, plain = as_source(rng), exact_mcse(integral, n)
    integral.checked(np.arange(0.5, 64)[None] / 64)
    if not methods:
        raise StatsError("There are no methods to compare. Give at least one.")
    proper_fraction(level)
    return pl.concat(_row(integral, n, method, plain, level, source) for method in methods)


def _row(
    integral: Integral, n: int, method: Method, plain: float, level: float, source: Source
) -> pl.DataFrame:
    try:
        found = integrate(integral, n, method=method, level=level, rng=source)
        exact = exact_mcse(integral, n, method)
    except StatsError as refusal:
        return frame(COMPARISON, **dict.fromkeys(COMPARISON) | {"method": method.name, "note": str(refusal)})
    last = found.running.drop("n").row(-1, named=True)
    exact = exact * (exact > 1e-10 * abs(found.estimate.value) / math.sqrt(n))
    with np.errstate(all="ignore"):
        gain = np.square(np.divide(plain, exact)) if plain > 1e-10 * abs(last["estimate"]) else None
    note = _INFINITE if math.isinf(exact) else _too_small(last["mcse"], exact)
    return frame(COMPARISON, method=method.name, **last, exact_mcse=exact, gain=gain, note=note)


def _too_small(mcse: float, exact: float) -> str | None:
    if mcse < exact / 2:
        return "These draws missed rare large values, so the error bar is too short."
    return None
