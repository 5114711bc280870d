"""Profile likelihood intervals: a Newton solve for each limit, and a bracketed search where that fails."""

import numpy as np
from scipy.special import ndtri

from stats_core.arrays import Bools, Floats, Ints, Numbers
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.inference.crossing import crossing
from stats_core.inference.fits import Fits
from stats_core.inference.methods import Answer
from stats_core.inference.newton import LONGEST_STEP, climb, climb_all, highest, smooth, solve

_FAST_STEPS = 12
_CLOSE = 4e-3
"""In standard errors. The step from there is right to third order, so it lands within about 1e-7."""


def profile(fits: Fits, level: float) -> dict[str, Answer]:
    """The values whose profile log-likelihood is within ½χ² of the maximum, or their hull.

    χ² has 1 degree of freedom, but 2 for an endpoint that rests on the data.
    """
    answers = {}
    for name, j in fits.free.items():
        low, high = (fits.likelihood.natural(j, limit[j]) for limit in limits(fits, name, level))
        answers[name] = Answer(fits.estimates[name], low, high)
    return answers


def drop_for(fits: Fits, name: str, level: float) -> Floats:
    """How far below the maximum the interval is cut, for each sample."""
    resting = fits.maximum.held[fits.free[name]] & fits.family.parameters[name].endpoint
    return np.where(resting, -np.log1p(-level), ndtri((1 + level) / 2) ** 2 / 2)


@np.errstate(all="ignore")
def limits(fits: Fits, name: str, level: float) -> list[Floats]:
    """The working points at the lower and the upper limit."""
    likelihood, top, j, drop = fits.likelihood, fits.maximum.jet, fits.free[name], drop_for(fits, name, level)
    _, slope, curvature, _, ridge, _ = _ridge(likelihood, top, j)
    distance = 2 * drop / (np.abs(slope) + np.sqrt(slope**2 + 2 * np.maximum(curvature, 0) * drop))
    reach = distance * _shortening(likelihood, top.eta, ridge * distance)
    found, skew = [], np.zeros(1)
    for side in (-1, 1):
        at_bound = top.eta[j] <= likelihood.floor[j] if side < 0 else top.eta[j] >= likelihood.ceiling[j]
        guess = top.eta + side * reach * ridge
        start = np.where(at_bound, np.nan, likelihood.clip(guess + skew))
        limit = np.where(at_bound, top.eta, _newton(likelihood, start, j, side, top, drop))
        # The second-order error of the guess is the same on both sides.
        skew = np.where((np.abs(limit[j] - guess[j]) < reach / 2) & (reach == distance), limit - guess, 0)
        if (left := np.flatnonzero(np.isnan(limit[j]) & np.isfinite(top.value))).size:
            limit[:, left] = _search(likelihood, top.eta, left, j, side, top, drop, reach)
        found.append(_past_other_modes(fits, limit, j, side, drop, reach))
    return found


def _ridge(
    likelihood: Likelihood, jet: Jet, j: int
) -> tuple[Numbers, Numbers, Numbers, Floats, Floats, Bools]:
    """From the quadratic approximation: the profile's value, slope and curvature in parameter j, the step up
    to the ridge that it follows, the ridge's direction, and whether the others have a maximum there."""
    others = smooth(likelihood, [i for i in likelihood.free if i != j])
    sides = np.stack([jet.gradient, -jet.information[j]], axis=1)
    steps, definite = solve(jet.information, sides, others, likelihood.held(jet))
    up, along = steps[:, 0], steps[:, 1]
    along[j] = 1
    value = jet.value + (up * jet.gradient).sum(0) / 2
    return value, (along * jet.gradient).sum(0), (along * jet.information[j]).sum(0), up, along, definite


def _shortening(likelihood: Likelihood, eta: Floats, step: Floats) -> Numbers:
    return np.minimum(1, LONGEST_STEP / (np.abs(step) / likelihood.unit(eta)).max(0))


def _newton(likelihood: Likelihood, eta: Floats, j: int, side: int, top: Jet, drop: Floats) -> Floats:
    """Solve for the limit and the other parameters together (Venzon and Moolgavkar). NaN where that fails."""
    limit, live = np.full_like(eta, np.nan), np.arange(eta.shape[1])
    others, close = [i for i in likelihood.free if i != j], 1e-7 if likelihood.corners else _CLOSE
    peak, target, centre = top.value, np.sqrt(2 * drop), top.eta[j]
    going = np.isfinite(eta).all(0)
    for _ in range(_FAST_STEPS):
        if not going.all():
            if not (kept := np.flatnonzero(going)).size:
                break
            likelihood, eta = likelihood.take(kept), eta.take(kept, axis=1)
            live, peak, target, centre = live[kept], peak[kept], target[kept], centre[kept]
        jet = likelihood.jet(likelihood.settle(eta, others))
        value, slope, curvature, up, along, definite = _ridge(likelihood, jet, j)
        # Halley's step on r = √(2 × fall), which is nearly linear in the parameter.
        r = np.sqrt(2 * np.abs(peak - value))
        rise, gap = -slope / r, target - r
        move = gap / (rise * np.clip(1 + gap * (curvature / rise**2 - 1) / (2 * r), 0.5, 2))
        step = up + along * move
        on_ridge = definite & (value - jet.value < close**2 / 2) & (value < peak)
        shortening = _shortening(likelihood, jet.eta, step)
        free_step = jet.eta + step * shortening
        eta = likelihood.clip(free_step)
        sound = side * (eta[j] - centre) > 0
        done = on_ridge & (np.abs(gap) < close) & (side * slope < 0) & (eta == free_step).all(0)
        done &= np.abs(step / likelihood.unit(eta)).max(0) < 4 * _CLOSE
        unbounded = on_ridge & (gap > 0) & (eta[j] == jet.eta[j]) & (eta[j] != free_step[j])
        finished = np.flatnonzero(sound & (done | unbounded))
        limit[:, live[finished]] = eta.take(finished, axis=1)
        going = sound & ~done & ~unbounded
    return limit


def _search(
    likelihood: Likelihood,
    inside: Floats,
    columns: Ints,
    j: int,
    side: int,
    top: Jet,
    drop: Floats,
    reach: Floats,
) -> Floats:
    """For those columns, walk out from a point inside the cut, climbing in the others at each stop."""
    likelihood, peak, point = likelihood.take(columns), top.value[columns], inside[:, columns]
    origin, drop, others = point[j].copy(), drop[columns], [i for i in likelihood.free if i != j]
    bound = (likelihood.floor if side < 0 else likelihood.ceiling)[j]
    step = np.fmax(reach[columns], 1e-9 * likelihood.unit(point)[j])
    room, unsure = np.minimum(side * (bound - origin), 1e15 * step), np.zeros(len(columns), dtype=bool)

    def fall(t: Floats, live: Ints) -> tuple[Numbers, Numbers]:
        start, some = point[:, live], likelihood.take(live)
        start[j] = origin[live] + side * t
        jet, reached = climb(some, some.clip(start), others)
        within = peak[live] - jet.value <= drop[live] + 1e-5
        point[:, live[within]] = jet.eta[:, within]
        unsure[live[~within]] = ~reached[~within]
        unsure[live[reached & (np.abs(peak[live] - jet.value - drop[live]) < 1e-4)]] = False
        return peak[live] - jet.value, -side * jet.gradient[j]

    t = crossing(fall, drop, step, room)
    point[j] = np.where(t >= room, bound, np.where(unsure, np.nan, origin + side * t))
    return point


def _past_other_modes(fits: Fits, limit: Floats, j: int, side: int, drop: Floats, reach: Floats) -> Floats:
    """Move the limit out wherever another mode is still inside the cut at or beyond it."""
    likelihood, top = fits.likelihood, fits.maximum.jet
    others = [i for i in likelihood.free if i != j]

    def extend(mode: Jet) -> None:
        beyond = (mode.value > top.value - drop + 1e-5) & (side * (mode.eta[j] - limit[j]) >= 0)
        beyond &= (limit[j] > likelihood.floor[j]) if side < 0 else (limit[j] < likelihood.ceiling[j])
        if (columns := np.flatnonzero(beyond)).size:
            limit[:, columns] = _search(likelihood, mode.eta, columns, j, side, top, drop, reach / 4)

    for mode in fits.maximum.modes:
        extend(mode)
    unchecked = limit.copy()
    while starts := likelihood.rivals(top.eta, unchecked, j):
        before = limit[j].copy()
        extend(highest(climb_all(likelihood, starts, others)[0]))
        unchecked = np.where(side * (limit[j] - before) > 0, limit, np.nan)
    return limit
