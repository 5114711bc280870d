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
from stats_core.montecarlo.methods import MOST_STRATA, Method, Plain
from stats_core.montecarlo.tails import doubt_about
from stats_core.simulated import Simulated
from stats_core.tallies import CURVE, Spread, running_mean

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
_WIDENED = "Rare large values make these draws understate their error, so it is taken from quadrature."


@dataclass(frozen=True, eq=False)
class Integration:
    estimate: Simulated
    running: pl.DataFrame
    """RUNNING_MEAN against the number of evaluations, with Student's band. The last row is the estimate."""
    doubt: str | None
    """Why the error bar cannot be believed, if the draws or quadrature give a reason."""
    note: str | None
    """Says so if the error is the exact one, because the terms are too skewed to show it."""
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
    known = integral.dimension == 1 and group <= MOST_STRATA
    variance, third = (_moment(integral, method, group, power) if known else 0.0 for power in (2, 3))
    sd = math.sqrt(variance)
    spread = Spread(sd, third / variance / sd) if 1e-10 * abs(terms.mean()) < sd < math.inf else Spread()
    running = running_mean(terms, spread=spread)
    widened = 0 < running["mcse"][-1] == spread.least_mcse(len(terms))
    margin = pl.col("mcse") * stdtrit(running["n"].to_numpy() - 1, (1 + level) / 2)
    running = running.with_columns(
        n=pl.col("n") * group, low=pl.col("estimate") - margin, high=pl.col("estimate") + margin
    )
    return Integration(
        estimate=Simulated(running["estimate"][-1], running["mcse"][-1]),
        running=running,
        doubt=_INFINITE if math.isinf(variance) else None if widened else doubt_about(terms),
        note=_WIDENED if widened else None,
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
    return math.sqrt(_moment(integral, method, group, 2) * group / n)


@lru_cache(maxsize=256)
def _moment(integral: Integral, method: Method, group: int, power: int) -> float:
    return method.moment(integral, group, power)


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
    note = _INFINITE if math.isinf(exact) else found.note
    return frame(COMPARISON, method=method.name, **last, exact_mcse=exact, gain=gain, note=note)
