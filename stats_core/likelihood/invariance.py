"""The likelihood of a function of the parameters, and the delta method's interval for it."""

from collections.abc import Callable

import numpy as np
import polars as pl

from stats_core.arrays import Floats, Ints, Numbers
from stats_core.errors import StatsError
from stats_core.families import Family
from stats_core.frames import frame
from stats_core.inference.fit import Fit
from stats_core.likelihood.paths import Path, critical_value, span_of
from stats_core.likelihood.surface import likelihood_surface

INDUCED_CURVE = pl.Schema({"value": pl.Float64, "loglik": pl.Float64})
_REACH = 3.0


@np.errstate(all="ignore")
def induced_curve(fit: Fit, quantity: Callable[[Family], Numbers]) -> pl.DataFrame:
    """The greatest log-likelihood at which `quantity` takes each value, or its hull (INDUCED_CURVE).

    As a cut is lowered from the maximum, the values above it form a widening range. Its ends are the curve.
    """
    if not np.isfinite(quantity(fit.estimate)):
        raise StatsError(f"This function has no finite value at the MLE, {fit.estimate}. Choose another.")
    if len(fit.fits.free) == 1:
        (name,), domain = fit.fits.free, fit.fits.likelihood.domains[fit.fits.likelihood.free[0]]
        values = np.linspace(*span_of(fit, name, _REACH), 201)
        path = Path.along(fit, name, values[np.flatnonzero(domain.contains(values))])
        laws, fall = path.laws, fit.loglik - path.observed.loglik
    else:
        surface = likelihood_surface(fit)
        rings = surface.contours(np.linspace(0, _REACH, 16)[1:] ** 2 / 2)
        laws, fall = surface.laws(rings["x"], rings["y"]), rings["fall"].to_numpy()
    h, fall = np.r_[quantity(fit.estimate), np.broadcast_to(quantity(laws), fall.shape)], np.r_[0, fall]
    kept = np.isfinite(h + fall)
    h, fall = h[kept], fall[kept]
    # At each fall the most extreme value comes first, so that only it sets a record.
    down, up = np.lexsort((h, fall)), np.lexsort((-h, fall))
    outline = np.r_[down[_records(-h[down])][::-1], up[_records(h[up])][1:]]
    return frame(INDUCED_CURVE, value=h[outline], loglik=fit.loglik - fall[outline])


@np.errstate(all="ignore")
def delta_method_interval(
    fit: Fit, quantity: Callable[[Family], Numbers], level: float = 0.95
) -> tuple[float, float] | None:
    """h ± z √(∇hᵀ J⁻¹ ∇h), or None where an estimate is on a boundary or h is flat or undefined."""
    if None in fit.se.values():
        return None
    likelihood, covariance = fit.fits.likelihood, fit.fits.covariance[..., 0]
    step = 1e-4 * np.sqrt(np.diag(covariance))
    up, down = (
        quantity(likelihood.distribution(fit.fits.maximum.jet.eta + sign * np.diag(step))) for sign in (1, -1)
    )
    gradient = np.where(step > 0, (up - down) / (2 * step), 0)
    margin, h = np.sqrt(critical_value(level) * gradient @ covariance @ gradient), quantity(fit.estimate)
    return (float(h - margin), float(h + margin)) if 0 < margin < np.inf else None


def _records(values: Floats) -> Ints:
    return np.flatnonzero(values > np.maximum.accumulate(np.r_[-np.inf, values])[:-1])
