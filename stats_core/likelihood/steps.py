"""Newton's method as the textbook has it, with no safeguards, and every point where it could stop."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from stats_core.arrays import finite_column, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.inference.fit import Fit
from stats_core.inference.information import observed, why_no_information
from stats_core.likelihood.paths import Path

NEWTON_STEPS = pl.Schema(
    {"start": pl.Float64, "step": pl.Int64}
    | dict.fromkeys(("value", "loglik", "score", "information"), pl.Float64)
)
STATIONARY_POINTS = pl.Schema(
    {"value": pl.Float64, "loglik": pl.Float64, "observed": pl.Float64, "kind": pl.String}
)
MOST_DISTINCT = 200
_LOST = 50
"""An iterate this many times the starts' range away is not followed further."""


@np.errstate(all="ignore")
def newton_steps(
    fit: Fit, parameter: str, starts: ArrayLike, steps: int = 8, *, scoring: bool = False
) -> pl.DataFrame:
    """θ ← θ + score/information on the profile, from each start (NEWTON_STEPS).

    With `scoring` the information is the expected one. A value that is impossible, or lost in the distance,
    has a null loglik, and the steps after it are null altogether.
    """
    value = first = finite_column(starts, "starts")
    declared = Path.along(fit, parameter, first, refit=False).laws.parameters[parameter]
    if declared.endpoint:
        raise StatsError(why_no_information(fit.family, set(fit.family.parameters) - {parameter}))
    trace = np.full((4, len(first), whole_number(steps, "steps", most=100) + 1), np.nan)
    room = _LOST * (np.ptp(first) or np.inf)
    for step in range(steps + 1):
        trace[0, :, step] = value
        if not (live := np.logical_and(declared.domain.contains(value), np.abs(value - first) < room)).any():
            break
        path = Path.along(fit, parameter, value[live])
        trace[1:, live, step] = path.observed.loglik, path.score, path.expected if scoring else path.curvature
        value = value + trace[2, :, step] / trace[3, :, step]
    columns = np.where(np.isfinite(trace), trace, np.nan).reshape(4, -1)
    return frame(
        NEWTON_STEPS,
        start=np.repeat(first, steps + 1),
        step=np.tile(np.arange(steps + 1), len(first)),
        **dict(zip(("value", "loglik", "score", "information"), columns, strict=True)),
    )


def stationary_points(fit: Fit) -> pl.DataFrame:
    """Every root of the score of a location parameter, the others being known (STATIONARY_POINTS).

    A peak lies within a scale of some observation, so the score's signs are read there, and then bisected.
    """
    (name, j), *others = fit.fits.free.items()
    x = np.unique(fit.fits.sample.x)
    if (
        others
        or fit.fits.likelihood.domains[j].link is not np.positive
        or fit.family.parameters[name].endpoint
    ):
        raise StatsError(
            "Stationary points are listed for a location alone. Make the other parameters known."
        )
    if len(x) > MOST_DISTINCT:
        raise StatsError(f"Stationary points are listed for at most {MOST_DISTINCT} different values.")
    scale = fit.fits.likelihood.unit(fit.fits.maximum.jet.eta)[j]
    grid = np.unique(x[:, None] + scale * np.linspace(-1.01, 1.01, 64))
    rising = observed(fit, **{name: grid}).score[0] > 0
    turns = np.flatnonzero(rising[:-1] != rising[1:])
    low, high, peak = grid[turns], grid[turns + 1], rising[turns]
    for _ in range(8):
        cuts = np.linspace(low, high, 65)
        before = ((observed(fit, **{name: cuts[1:-1]}).score[0] > 0) == peak).sum(0)
        low, high = (cuts[before + side, np.arange(len(turns))] for side in (0, 1))
    there = observed(fit, **{name: (low + high) / 2})
    best = there.loglik > there.loglik.max() - 1e-9
    return frame(
        STATIONARY_POINTS,
        value=(low + high) / 2,
        loglik=there.loglik,
        observed=there.information[0, 0],
        kind=np.where(peak, np.where(best, "highest peak", "lower peak"), "dip").tolist(),
    )
