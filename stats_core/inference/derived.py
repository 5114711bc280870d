"""Profile intervals for any function of the parameters: its range over the likelihood region."""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np

from stats_core.arrays import Floats, Ints, Numbers
from stats_core.families import Family
from stats_core.families.jet import Jet
from stats_core.inference.crossing import crossing
from stats_core.inference.fits import Fits
from stats_core.inference.profile import drop_for, limits

_LONG, _ROUNDS = 2000, 25
_FURTHEST = 40.0
"""A ray is followed for this many times the region's own size."""


@np.errstate(all="ignore")
def range_over_region(fits: Fits, quantity: Callable[[Family], Numbers], level: float) -> tuple[float, float]:
    """The least and greatest `quantity` among the parameters inside the cut, for a batch of one.

    Rays from the maximum find the region's edge, and a shrinking fan of them closes in on each extreme.
    That needs no derivatives of the quantity, and allows corners and bounds.
    """
    likelihood, top = fits.likelihood, fits.maximum.jet
    ends = np.hstack([limit for name in fits.free for limit in limits(fits, name, level)])
    ends = ends[:, np.isfinite(ends).all(0)]

    def values_along(steps: Floats, points: int) -> Floats:
        eta = top.eta + np.linspace(0, 1, points)[:, None, None] * steps
        law = likelihood.distribution(likelihood.clip(np.hstack(list(eta))))
        return np.broadcast_to(quantity(law), eta[:, 0].size).reshape(points, -1)

    seen = [values_along(ends - top.eta, 2001 if len(fits.free) == 1 else 33)]
    seen.append(np.atleast_2d(quantity(likelihood.distribution(ends))))
    if len(fits.free) > 1:
        drop, axes = min(drop_for(fits, name, level)[0] for name in fits.free), _axes(fits, ends)

        def towards(jet_at: Callable[[Floats], Jet], directions: Floats) -> Floats:
            return values_along(_to_the_edge(fits, jet_at, axes @ directions, drop), 9)

        def quadratic(eta: Floats) -> Jet:
            return top.take(np.zeros(eta.shape[1], dtype=int)).moved(eta - top.eta)

        # A long sample's likelihood is dear, and so nearly quadratic that only the last rays need it.
        long = not likelihood.sufficient and len(fits.sample.x) > _LONG and fits.sample.events.n[0] > _LONG
        best = _close_in(partial(towards, quadratic if long else likelihood.jet), len(fits.free))
        seen.append(towards(likelihood.jet, best))
    values = np.concatenate([part.ravel() for part in seen])
    return (-np.inf, np.inf) if np.isnan(values).any() else (float(values.min()), float(values.max()))


def _axes(fits: Fits, ends: Floats) -> Floats:
    """A matrix that takes the unit sphere roughly to the region's edge."""
    free, top = fits.likelihood.free, fits.maximum.jet.eta
    covariance, held = fits.covariance[..., 0][np.ix_(free, free)], fits.maximum.held[free, 0]
    sd = np.where(held, 1, np.sqrt(np.diag(covariance)))
    correlation = covariance / np.outer(sd, sd) + np.diag(held)
    furthest = np.where(fits.maximum.held, 60 * fits.likelihood.unit(top), np.inf)[:, 0]
    reach = np.minimum(np.abs(ends - top).max(1), furthest)[free]
    # With nearly confounded parameters, rounding hides the thin direction, but the information bounds it.
    curvature = np.diag(fits.maximum.jet.information[..., 0])[free]
    variances, directions = np.linalg.eigh(correlation)
    thinnest = 1 / np.where(held, 1, curvature * sd**2).sum()
    root = directions * np.sqrt(np.where(variances > 1e-12, variances, thinnest))
    axes = np.zeros((len(top), len(free)))
    axes[free] = np.where(held, reach, np.minimum(reach, 2 * sd))[:, None] * root
    return axes


def _to_the_edge(fits: Fits, jet_at: Callable[[Floats], Jet], rays: Floats, drop: float) -> Numbers:
    """Each ray, scaled to end on the cut. One that meets a bound slides along it."""
    likelihood, top, ones = fits.likelihood, fits.maximum.jet, np.ones(rays.shape[1])

    def fall(t: Floats, live: Ints) -> tuple[Numbers, Numbers]:
        eta = top.eta + t * rays[:, live]
        jet = jet_at(likelihood.clip(eta))
        return top.value - jet.value, -(jet.gradient * rays[:, live] * (jet.eta == eta)).sum(0)

    return rays * np.nan_to_num(crossing(fall, drop * ones, ones, _FURTHEST * ones))


def _close_in(values_towards: Callable[[Floats], Floats], k: int) -> Numbers:
    """The directions, as columns, in which the least and the greatest value lie.

    A fan whose best ray is on its rim has not yet passed the extreme, so it moves on without narrowing.
    """
    half = 8 if k == 2 else 3
    cube = np.array([p for p in product(range(-half, half + 1), repeat=k) if max(map(abs, p)) == half]).T
    fan = np.array(list(product(np.linspace(-1, 1, 2 * half + 1), repeat=k - 1))).T
    sphere, rim = cube / np.linalg.norm(cube, axis=0), np.abs(fan).max(0) == 1
    values = values_towards(sphere)
    heights = values.min(0), -values.max(0)
    # An edge that meets a bound can have two local extremes, so the best ray well away is followed too.
    firsts = [height.argmin() for height in heights]
    seconds = [
        np.where(sphere[:, i] @ sphere < 0.85, h, np.inf).argmin()
        for i, h in zip(firsts, heights, strict=True)
    ]
    best, widths, signs = (
        sphere[:, firsts + seconds].T,
        np.full(4, 1.5 / half),
        np.array([[1], [-1], [1], [-1]]),
    )
    for _ in range(_ROUNDS):
        fans = [
            d[:, None] + w * np.linalg.svd(d[:, None])[0][:, 1:] @ fan
            for d, w in zip(best, widths, strict=True)
        ]
        rays = np.hstack(fans) / np.linalg.norm(np.hstack(fans), axis=0)
        chosen = (signs * values_towards(rays).reshape(-1, 4, len(rim))).min(0).argmin(1)
        best, widths = (
            rays[:, chosen + len(rim) * np.arange(4)].T,
            widths * np.where(rim[chosen], 0.8, 1.5 / half),
        )
        if widths[:2].max() < 1e-5:
            break
    return best.T
