"""A fit's profile log-likelihood as a curve, beside its quadratic approximation."""

import numpy as np
import polars as pl

from stats_core.arrays import Floats, proper_fraction
from stats_core.errors import StatsError
from stats_core.families.jet import Jet
from stats_core.frames import frame
from stats_core.inference.fit import Fit
from stats_core.inference.fits import Fits
from stats_core.inference.newton import climb_all, highest
from stats_core.inference.profile import drop_for, limits

PROFILE_CURVE = pl.Schema(
    {"value": pl.Float64, "loglik": pl.Float64, "quadratic": pl.Float64, "cut": pl.Float64}
)


@np.errstate(all="ignore")
def profile_curve(fit: Fit, parameter: str, level: float = 0.95) -> pl.DataFrame:
    """The log-likelihood less its maximum, with the other parameters at their best (PROFILE_CURVE).

    It spans the profile and Wald intervals, which end where `loglik` and `quadratic` cross `cut`.
    `loglik` is null where the likelihood is 0, and `quadratic` where there is no standard error.
    """
    fits = fit.fits
    j, drop = place_of(fit, parameter), drop_for(fits, parameter, proper_fraction(level))[0]
    low, high = limits(fits, parameter, level)
    top, se = fits.maximum.jet, fits.se[parameter][0]
    marks = fits.likelihood.natural(j, np.hstack([low, top.eta, high])[j])
    points = 81 if fits.likelihood.sufficient or len(fits.sample.x) < 5000 else 17
    grid = np.linspace(*_span(marks, np.sqrt(2 * drop) * se), points)
    value = np.unique([*grid, *(mark for mark in marks if grid[0] <= mark <= grid[-1])])
    fall = ridge_at(fits, j, value).value - top.value
    return frame(
        PROFILE_CURVE,
        value=value,
        loglik=np.where(np.isfinite(fall), np.minimum(fall, 0), np.nan),
        quadratic=-(((value - marks[1]) / se) ** 2) / 2,
        cut=-drop,
    )


def place_of(fit: Fit, parameter: str) -> int:
    if parameter not in fit.fits.free:
        raise StatsError(f"{parameter!r} was not estimated. Choose from {', '.join(fit.fits.free)}.")
    return fit.fits.free[parameter]


@np.errstate(all="ignore")
def ridge_at(fits: Fits, j: int, values: Floats) -> Jet:
    """The best point with parameter j at each value. NaN where there is none.

    Each climb starts where the quadratic approximation puts the ridge, if that is not far.
    """
    likelihood, top, covariance = (
        fits.likelihood.take(np.zeros(len(values), int)),
        fits.maximum.jet.eta,
        fits.covariance,
    )
    eta = likelihood.clip(likelihood.domains[j].link(values))[j]
    slide = np.nan_to_num(covariance[j] / covariance[j, j]) * (eta - top[j])
    start = likelihood.clip(top + np.where(np.abs(slide) < 2 * likelihood.unit(top), slide, 0))
    start[j] = np.where((values >= likelihood.lowest[j]) & (values <= likelihood.highest[j]), eta, np.nan)
    starts = [start, *likelihood.rivals(np.repeat(top, len(values), axis=1), start, j)]
    return highest(climb_all(likelihood, starts, [i for i in likelihood.free if i != j])[0])


def _span(marks: Floats, margin: float) -> tuple[float, float]:
    """Both intervals and a little more. A side with no limit, or a remote one, is cut short."""
    low, estimate, high = marks
    if np.isinf(estimate):
        return (low / 2, 10 * low) if low > 0 else (0.1, 100)
    sides = np.fmax([estimate - low, high - estimate], margin)
    usual = min((side for side in sides if 0 < side < np.inf), default=abs(estimate) or 1)
    below, above = np.fmin(sides, 12 * usual)
    return estimate - 1.3 * below - 0.03 * above, estimate + 1.3 * above + 0.03 * below
