"""Score and information in the named parameters: expected from a law, and observed from data."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import numpy as np

from stats_core.arrays import Floats, Numbers, blocks
from stats_core.errors import StatsError
from stats_core.families import Family
from stats_core.families.numerical import log_terms
from stats_core.families.parameters import Domain
from stats_core.inference.fit import Fit
from stats_core.inference.fits import Fits

_STEP = 1e-4
"""Of a central difference, in standard errors of one observation."""
_MOST_CELLS = 80


@dataclass(frozen=True)
class Observed:
    """A whole sample's log-likelihood at some parameters. The derivatives are NaN where it is −∞."""

    names: tuple[str, ...]
    """The k free parameters."""
    loglik: Numbers
    """With every constant of the density."""
    score: Floats
    """The gradient, (k, *shape)."""
    information: Floats
    """Minus the Hessian, (k, k, *shape). Where there are corners, the expected value stands in for it."""


def free_names(family: type[Family], known: Collection[str] = ()) -> tuple[str, ...]:
    """The parameters that are estimated, in the order of a score's entries."""
    return tuple(name for name, p in family.parameters.items() if p.estimable and name not in known)


def why_no_information(family: type[Family], known: Collection[str] = ()) -> str | None:
    """Why the model has no Fisher information, or None if it has."""
    if edges := [name for name in free_names(family, known) if family.parameters[name].endpoint]:
        return (
            f"The support moves with {' and '.join(edges)}, so the score does not have mean 0 and there is "
            "no Fisher information. Make the endpoints known, or use the profile interval."
        )
    return None


@np.errstate(all="ignore")
def expected_information(law: Family, known: Collection[str] = ()) -> Floats:
    """I(θ) = E[score × scoreᵀ] for ONE uncensored observation, (k, k, *shape of the parameters).

    It is infinite for a parameter on its boundary, and NaN where doubles cannot resolve the law.
    """
    if reason := why_no_information(type(law), known):
        raise StatsError(reason)
    names, theta = free_names(type(law), known), np.broadcast_arrays(*law.values.values())
    parts = [
        _mean_square_score(law.unchecked(t.ravel()[part] for t in theta), names)
        for part in blocks(theta[0].size, 512)
    ]
    return np.concatenate(parts, axis=-1).reshape(len(names), len(names), *theta[0].shape)


@np.errstate(all="ignore")
def observed(fit: Fit | Fits, **theta: Numbers) -> Observed:
    """The data's log-likelihood, score and information at these parameters. Any left out is at its estimate.

    The values may be arrays: any that broadcast for one fit, and one value for each sample of a batch.
    """
    fits = fit.fits if isinstance(fit, Fit) else fit
    if strangers := theta.keys() - fits.free.keys():
        raise StatsError(f"{min(strangers)!r} is not estimated in this fit. Give {' or '.join(fits.free)}.")
    likelihood, free = fits.likelihood, list(fits.free.values())
    usual = fit.estimate.values if isinstance(fit, Fit) else fits.law.values
    given = np.array(np.broadcast_arrays(*usual.values(), *(usual | theta).values())[len(usual) :], float)
    shape, given = given.shape[1:], given.reshape(len(given), -1)
    points = [(d, _off_the_boundary(d, t)) for d, t in zip(likelihood.domains, given, strict=True)]
    eta = np.array([d.link(t) for d, t in points])
    jet = likelihood.jet(eta)

    loglik = jet.value + _constant(fits)
    possible = np.all([d.contains(t) for d, t in zip(likelihood.domains, given, strict=True)], axis=0)
    for j, parameter in enumerate(fits.family.parameters.values()):
        if parameter.endpoint and j in free:
            possible &= (given[j] >= likelihood.lowest[j]) & (given[j] <= likelihood.highest[j])
    if (nudged := (given != [t for _, t in points]).any(0)).any():
        loglik = np.where(nudged, log_terms(fits.family.unchecked(given), fits.sample), loglik)
    loglik = np.where(possible & ~np.isnan(loglik), loglik, -np.inf)

    # The chain rule from the working scale, with s = dθ/dη and ds/dθ by a complex step.
    slope = np.array([d.slope(t) for d, t in points])[free] + 0 * loglik
    bend = np.array([np.imag(d.slope(t + 1e-20j)) * 1e20 for d, t in points])[free]
    gradient, k = jet.gradient[free], len(free)
    information = (jet.information[np.ix_(free, free)] + np.eye(k)[..., None] * gradient * bend) / slope
    return Observed(
        tuple(fits.free),
        loglik.reshape(shape)[()],
        (gradient / slope).reshape(k, *shape),
        (information / slope[:, None]).reshape(k, k, *shape),
    )


def _constant(fits: Fits) -> Numbers:
    """The terms that a kernel for counts leaves out."""
    return log_terms(fits.law, fits.sample) - fits.maximum.jet.value if fits.family.discrete else 0.0


def _off_the_boundary(domain: Domain, theta: Floats) -> Floats:
    """The link is infinite on a boundary, so derivatives there are taken just inside it."""
    inwards = np.where(theta == domain.low, 1e-9, -1e-9)
    return np.where(domain.slope(theta) == 0, theta + inwards, theta)


def _mean_square_score(law: Family, names: tuple[str, ...]) -> Floats:
    x, weight = _cells(law) if law.discrete else _nodes(law)
    spread = 1.0 if law.discrete else x[3 * len(x) // 5] - x[2 * len(x) // 5]
    scores = np.array([_scores(law, name, x, weight, spread) for name in names])
    information = np.einsum("inm,jnm,nm->ijm", scores, scores, weight)
    for j, name in enumerate(names):
        information[j, j, law.parameters[name].domain.slope(law.values[name]) == 0] = np.inf
    return np.asarray(information)


def _scores(law: Family, name: str, x: Floats, weight: Floats, spread: Numbers) -> Floats:
    """∂ log f(x)/∂θ by central differences, whose step is corrected until it suits the information."""
    theta, domain = law.values[name], law.parameters[name].domain
    longest = 10 * _STEP * np.minimum(theta - domain.low, domain.high - theta)
    step = _STEP * np.minimum(longest / (10 * _STEP), np.where(np.isinf(longest), spread, np.inf))
    for _ in range(4):
        step = np.maximum(step, np.minimum(1e-13 * np.abs(theta), longest))
        ends = theta + step, theta - step
        up, down = (law.unchecked((law.values | {name: end}).values()).logpdf(x) for end in ends)
        scores = np.where((weight == 0) | np.isinf(theta), 0, (up - down) / (ends[0] - ends[1]))
        wanted = np.fmin(_STEP / np.sqrt((weight * scores**2).sum(0)), longest)
        if not (np.abs(np.log(wanted / step)) > 2.5).any():
            break
        step = wanted
    return scores


def _nodes(law: Family) -> tuple[Floats, Floats]:
    """Gauss-Legendre over the quantiles on each side of the median, with u = t⁴/2 to tame the tails."""
    t, w = _legendre()
    u, weight = np.r_[t**4 / 2, 1 - t[::-1] ** 4 / 2], np.r_[2 * t**3 * w, (2 * t**3 * w)[::-1]]
    x, (low, high) = law.quantile(u[:, None]), law.support
    inside = np.clip(x, np.nextafter(low, np.inf) + 1e-300, np.nextafter(high, -np.inf))
    return inside, weight[:, None] + np.where(weight @ (inside != x) > 1e-3, np.nan, 0)


@cache
def _legendre() -> tuple[Floats, Floats]:
    t, w = np.polynomial.legendre.leggauss(32)
    return (t + 1) / 2, w / 2


def _cells(law: Family) -> tuple[Floats, Floats]:
    """Counts and their chances, in cells that widen if there are many, each summed by a three-point rule."""
    low, high = law.quantile(np.array([[1e-14], [1 - 1e-14]]))
    low, high = np.maximum(low - 2, law.support[0]), high + 2
    cells = int(min(np.nanmax(high - low, initial=0) // 3 + 1, _MOST_CELLS))
    ramp = np.arange(cells)[:, None] ** 4 / cells**5
    width = 3 + 2 * np.round(2.7 * np.maximum(high - low + 1 - 3 * cells, 0) * ramp)
    # The whole numbers nearest to Gauss's nodes, weighted so that the sum of any cubic is exact.
    middle, reach = low + width.cumsum(0) - (width + 1) / 2, np.round(np.sqrt(0.15) * width)
    side = width * (width**2 - 1) / (24 * reach**2)
    x = np.vstack([middle - reach, middle, middle + reach])
    return x, np.vstack([side, width - 2 * side, side]) * law.pdf(x)
