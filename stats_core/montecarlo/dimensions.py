"""Random points against a grid, as the dimension grows."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from stats_core.arrays import Floats, proper_fraction, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.generators import Rng
from stats_core.montecarlo.estimates import exact_mcse, integrate
from stats_core.montecarlo.integral import MOST_DIMENSIONS, Integral
from stats_core.montecarlo.rules import quadrature
from stats_core.tallies import checkpoints

ERRORS = pl.Schema({"n": pl.Float64, "error": pl.Float64})
_FINEST = 30_000


@dataclass(frozen=True, eq=False)
class GridRace:
    """Relative errors against the number of evaluations (ERRORS), and the cost of the wanted error."""

    typical: pl.DataFrame
    """Monte Carlo's exact root mean square error."""
    simulated: pl.DataFrame
    """The error of one run."""
    grid: pl.DataFrame
    random_points: float
    grid_side: int | None
    """Points per axis, of those tried, from which the grid stays within the error. None past 30,000."""
    grid_points: float | None


def race_grid(
    factor: str, dimension: int, *, error: float = 0.01, n: int = 10_000, rng: Rng = None
) -> GridRace:
    """Monte Carlo against the midpoint rule for ∫ h(x1) … h(xd) over the unit cube, where h is `factor`.

    A grid's sum is the d-th power of its sum along one axis, so grids of any size are evaluated exactly.
    """
    line, d, error = (
        Integral(factor),
        whole_number(dimension, "dimension", 1, MOST_DIMENSIONS),
        proper_fraction(error, "error"),
    )
    found, sd = quadrature(line), exact_mcse(line, 4) * 2
    if found is None or not 1e-9 * sd < abs(found.value) or not 1e-9 * abs(found.value) < sd < math.inf:
        raise StatsError(
            "The factor must vary, with a finite variance and an integral other than 0 on (0, 1)."
        )
    mean = found.value
    spread = math.sqrt(math.expm1(min(d * math.log1p((sd / mean) ** 2), 700)))

    def product(*x: Floats) -> Floats:
        values: Floats = np.prod(line.on_line(np.array(x)) / mean, axis=0)
        return values

    run = integrate(Integral(product, dimension=d), n, rng=rng).running
    sides = np.union1d(np.arange(1, 65), checkpoints(_FINEST, 60, first=64))
    midpoints = np.concatenate([np.arange(0.5, m) / m for m in sides])
    sums = np.add.reduceat(line.checked(midpoints[None]), sides.cumsum() - sides) / sides
    sizes, misses = sides.astype(float) ** d, np.abs((sums / mean) ** d - 1)
    within = np.flatnonzero(np.maximum.accumulate(misses[::-1])[::-1] <= error)
    decades = 10.0 ** np.arange(0, 100.1, 0.25)
    return GridRace(
        typical=frame(ERRORS, n=decades, error=spread / np.sqrt(decades)),
        simulated=frame(ERRORS, n=run["n"], error=(run["estimate"] - 1).abs()),
        grid=frame(ERRORS, n=sizes, error=misses),
        random_points=float(np.ceil((spread / error) * (spread / error))),
        grid_side=int(sides[within[0]]) if len(within) else None,
        grid_points=float(sizes[within[0]]) if len(within) else None,
    )
