"""The method of moments, for any family that states its mean and variance."""

from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import combinations

import numpy as np
import polars as pl

from stats_core.arrays import Floats, Numbers
from stats_core.families import Family
from stats_core.inference.fits import Fits
from stats_core.inference.methods import Answer, unless

_REMARKS = pl.Series(
    [None, "no member of the family has these moments", "the fitted law rules out a value that was observed"]
)


def _needs_moments(family: type[Family], known: Collection[str], censored: bool) -> str | None:
    free = tuple(name for name, p in family.parameters.items() if p.estimable and name not in known)
    if censored:
        return "The moments of a censored sample are not those of the law. Use maximum likelihood."
    if not any(np.isfinite(law.expectation) for law in _probes(family)):
        return f"{family.title} has no mean, so there are no moments to match. Use maximum likelihood."
    if _matched(family, free) is None:
        return (
            f"The mean and variance do not determine {' and '.join(free)}. "
            "Make a parameter known, or use maximum likelihood."
        )
    return None


@unless(_needs_moments)
def moments(fits: Fits, level: float) -> dict[str, Answer]:
    """The parameters that give the law the sample's mean and variance (divisor n). There are no limits.

    One parameter is matched to the mean, or to the second moment if the mean is free of it.
    """
    family, likelihood, free = fits.family, fits.likelihood, list(fits.free.values())
    matched = _matched(family, tuple(fits.free))
    assert matched is not None, "objected to"
    (orders, fallback), (mean, variance) = matched, fits.sample.moments()
    # The data do not bound these estimates, as they do the likelihood's: only the domains do.
    floor, ceiling = np.array([(d.floor, d.ceiling) for d in likelihood.domains]).T[..., None]
    scale = np.sqrt(variance) + (1e-6 if len(orders) == 2 else 1) * np.abs(mean)

    def law_at(eta: Floats) -> Family:
        return family.unchecked(
            fits.known.get(name, np.select([e <= d.floor, e >= d.ceiling], [d.low, d.high], d.inverse(e)))
            for name, d, e in zip(family.parameters, likelihood.domains, eta, strict=True)
        )

    def misfit(eta: Floats) -> Floats:
        law = law_at(eta)
        shift = law.expectation - mean
        rows = [shift / np.where(scale > 0, scale, 1)] if 1 in orders else []
        if 2 in orders:
            rows.append(np.log(law.variance / (variance if rows else variance + shift**2)))
        return np.array(np.broadcast_arrays(*rows))

    eta = likelihood.starts()[0] + np.zeros_like(mean)
    for j in free:  # Where the start has no finite moments, try each parameter at a value that gives some.
        if (lost := ~np.isfinite(misfit(eta).sum(0))).any():
            trial = eta.copy()
            trial[j] = likelihood.domains[j].link(fallback[j])
            eta = np.where(lost & np.isfinite(misfit(trial).sum(0)), trial, eta)
    eta = _root(misfit, eta, free, np.abs(likelihood.unit(eta)) + 0 * eta, floor, ceiling)
    law = law_at(eta)
    low, high = law.support
    ruled_out = (fits.sample.least() < low) | (fits.sample.greatest() > high)
    unsolved = np.isnan(eta[free[0]])
    remarks = _REMARKS.gather(np.where(unsolved, 1, 2 * ruled_out))
    return {name: Answer(np.where(unsolved, np.nan, law.values[name]), remarks=remarks) for name in fits.free}


def _probes(family: type[Family]) -> list[Family]:
    return [family.example(), family.unchecked(p.typical[1] for p in family.parameters.values())]


@lru_cache(maxsize=256)
def _matched(family: type[Family], free: tuple[str, ...]) -> tuple[tuple[int, ...], list[Numbers]] | None:
    """The lowest moments that determine the free parameters, and parameters at which they are finite."""
    for orders in combinations((1, 2), len(free)):
        for probe in _probes(family):
            values = probe.values
            nearby = [
                family.unchecked((values | {name: 0.99 * values[name] - 0.001}).values()) for name in free
            ]
            with np.errstate(all="ignore"):
                table = np.array([(law.expectation, law.variance) for law in (probe, *nearby)])
                changes = (table[1:] - table[0])[:, np.subtract(orders, 1)]
            if np.isfinite(changes).all() and np.linalg.matrix_rank(changes, 1e-8) == len(free):
                return orders, list(values.values())
    return None


def _root(
    misfit: Callable[[Floats], Floats],
    eta: Floats,
    free: list[int],
    unit: Floats,
    floor: Floats,
    ceiling: Floats,
) -> Numbers:
    """Newton's method, with a step shortened until the misfit falls. NaN where there is no root."""
    residual, stretch = misfit(eta), np.ones(eta.shape[1])
    for _ in range(80):
        size = np.abs(residual).sum(0)
        if not ((size > 1e-11) & (stretch > np.where(size > 1e-7, 1e-6, 0.5))).any():
            break
        nudge = np.maximum(1e-6 * unit, 1e-13 * np.abs(eta))
        nudge = np.where(eta + nudge > ceiling, -nudge, nudge)
        slopes = [(misfit(eta + nudge * np.eye(len(eta))[:, [j]]) - residual) / nudge[j] for j in free]
        step = np.zeros_like(eta)
        if len(free) == 1:
            step[free] = -residual / slopes[0]
        else:
            (a, c), (b, d), (r, s) = *slopes, residual
            step[free] = np.array([b * s - d * r, c * r - a * s]) / (a * d - b * c)
        step *= stretch * np.minimum(1, 4 / np.abs(step / unit).max(0))
        trial = np.clip(eta + step, floor, ceiling)
        better = np.abs(tried := misfit(trial)).sum(0) < size
        eta, residual = np.where(better, trial, eta), np.where(better, tried, residual)
        stretch = np.where(better, np.minimum(2 * stretch, 1), stretch / 8)
    return np.where(np.abs(residual).sum(0) < 1e-6, eta, np.nan)
