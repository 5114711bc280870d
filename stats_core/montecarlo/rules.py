"""Integrals without random numbers, to set beside those with them."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, reduce

import numpy as np
from numpy.polynomial.legendre import Legendre, leggauss

from stats_core.arrays import Bools, Floats
from stats_core.montecarlo.integral import Integral

PANELS = 1024
_GRID_POINTS = 50_000
_MOST_CUTS = 4096
_NARROWEST = 1e-60
_PRIMES = np.array([p for p in range(2, 72) if all(p % k for k in range(2, p))])


@dataclass(frozen=True)
class Reference:
    """An integral's value by 'closed form' or by 'quadrature', with an estimate of its error."""

    value: float
    error: float
    method: str


_CLOSED_FORMS: dict[tuple[object, float, float], Callable[[int], float]] = {
    ("r<1", -1, 1): lambda d: math.pi ** (d / 2) / math.gamma(d / 2 + 1),
    ("exp(-r^2)", -math.inf, math.inf): lambda d: math.pi ** (d / 2),
    ("exp(-r^2/2)", -math.inf, math.inf): lambda d: (2 * math.pi) ** (d / 2),
    ("exp(-r^2)", 0, 1): lambda d: (math.sqrt(math.pi) * math.erf(1) / 2) ** d,
    ("exp(s)", 0, 1): lambda d: (math.e - 1) ** d,
    ("cos(s)", 0, 1): lambda d: math.cos(d / 2) * (2 * math.sin(0.5)) ** d,
}


def reference(integral: Integral) -> Reference | None:
    """The closed form of a few standard integrals, and otherwise `quadrature`."""
    text = "".join(integral.f.split()).replace("<=", "<") if isinstance(integral.f, str) else None
    if closed_form := _CLOSED_FORMS.get((text, integral.low, integral.high)):
        return Reference(closed_form(integral.dimension), 0.0, "closed form")
    return quadrature(integral)


@lru_cache(maxsize=256)
def quadrature(integral: Integral) -> Reference | None:
    """None if the rule does not settle: the integral diverges, or is too rough or too peaked."""
    core = replace(integral, dimension=integral.active)
    idle_volume = float(integral.high - integral.low) ** (integral.dimension - core.dimension)
    found = _cubature(core) if core.dimension > 1 else _adaptive_rule(core) or _folded_tails(core)
    if found is None or math.isinf(idle_volume):
        return None
    return Reference(idle_volume * found[0], idle_volume * found[1], "quadrature")


def _adaptive_rule(integral: Integral) -> tuple[float, float] | None:
    found = panel_integrals(integral.on_line, integral)
    if found is None or found[1] > 0.01 * np.abs(found[0]).sum():  # 1/(x log x) diverges with a gap of 2%.
        return None
    return float(found[0].sum()), found[1]


def _folded_tails(integral: Integral) -> tuple[float, float] | None:
    """Each infinite end is brought to v = 0, where doubles are dense enough to follow a slow tail."""
    ends = [(integral.high, integral.low, 1), (integral.low, integral.high, -1)]

    def tail(start: float, side: int) -> tuple[float, float] | None:
        return _adaptive_rule(Integral(lambda v: integral.values(start + side * (1 / v[None] - 1)) / v / v))

    tails = [tail(0 if math.isinf(other) else other, side) for end, other, side in ends if math.isinf(end)]
    found = np.array(list(filter(None, tails)))
    return tuple(found.sum(axis=0).tolist()) if 0 < len(found) == len(tails) else None


def _cubature(integral: Integral) -> tuple[float, float] | None:
    """The product rule where it is precise, and otherwise the better of it and the lattice rule."""
    grid = _product_rule(integral)
    if grid and grid[1] < 1e-6 * abs(grid[0]):
        return grid
    return min(filter(None, [grid, _lattice_rule(integral)]), key=lambda found: found[1], default=None)


def _lattice_rule(integral: Integral) -> tuple[float, float] | None:
    """The points k√p mod 1, with a prime p for each axis, folded so that the integrand becomes periodic.

    The error is four standard errors of the means of eight shifted copies.
    """
    roots = np.sqrt(_PRIMES[: integral.dimension, None])
    points = roots * np.arange(1, _GRID_POINTS // 8)
    shifted = (points + shift * roots ** (2 / 3) for shift in range(8))
    terms = np.array([integral.on_cube(np.abs(2 * (u - np.floor(u)) - 1)) for u in shifted])
    with np.errstate(all="ignore"):
        error = float(4 * terms.mean(axis=1).std(ddof=1) / math.sqrt(8))
        return (float(terms.mean()), error) if error < 0.01 * np.abs(terms).mean() else None


def _product_rule(integral: Integral) -> tuple[float, float] | None:
    """Gauss-Legendre on a grid, trusted only if two coarser grids agree with it."""
    finest = min(int(_GRID_POINTS ** (1 / integral.dimension)), 100)
    if finest < 4:
        return None
    best, *coarser = (_grid_terms(integral, m) for m in (finest, finest * 3 // 4, finest // 2))
    with np.errstate(all="ignore"):
        error = float(np.max([abs(terms.sum() - best.sum()) for terms in coarser]))
        size = np.abs(best).sum()
        exists = abs(np.abs(coarser[0]).sum() - size) < 0.2 * size  # An odd f sums to 0 even if |f| diverges.
        return (float(best.sum()), error) if exists and error < 0.005 * size else None


def _grid_terms(integral: Integral, m: int) -> Floats:
    nodes, weights = _gauss(m)
    grid = np.stack(np.meshgrid(*[nodes] * integral.dimension, copy=False))
    terms: Floats = integral.on_cube(grid) * reduce(np.multiply.outer, [weights] * integral.dimension)
    return terms


@lru_cache
def _gauss(m: int) -> tuple[Floats, Floats]:
    nodes, weights = leggauss(m)
    return (nodes + 1) / 2, weights / 2


@lru_cache
def _lobatto(m: int) -> tuple[Floats, Floats]:
    legendre = Legendre.basis(m - 1)
    nodes = np.r_[-1, legendre.deriv().roots(), 1]
    return (nodes + 1) / 2, 1 / (m * (m - 1) * legendre(nodes) ** 2)


def panel_integrals(
    h: Callable[[Floats], Floats], integral: Integral, panels: int = PANELS
) -> tuple[Floats, float] | None:
    """The integrals of h over equal panels of (0, 1), and their total error. None if they seem to diverge.

    The panels are first cut near the integrand's landmarks. A piece is then cut in eight until Gauss's rule
    agrees with Lobatto's, or until doubles can no longer tell its points apart once they are placed.
    """
    span = integral.high - integral.low
    coarse = integral.moved or math.isinf(integral.low)
    offset = 1.0 if coarse else abs(integral.low) / (span if math.isfinite(span) else 1)
    starts, cuts = np.arange(panels) / panels, np.sort(np.r_[integral.cuts, 1 - integral.cuts])
    left = np.union1d(starts, cuts[np.minimum(np.diff(cuts, prepend=0), 1 - cuts) > 1e-13])
    panel, width = starts.searchsorted(left, side="right") - 1, np.diff(left, append=1)
    totals, size, error, allowance = np.zeros(panels), 0.0, 0.0, _MOST_CUTS
    while len(left):
        divisible = (width > 4e-13 * (left + width + offset)) & (width > _NARROWEST)
        with np.errstate(all="ignore"):
            areas, gaps = _two_rules(h, left, width, close=~divisible | (width < 1e-12))
        if not np.isfinite(areas).all():
            return None
        rough = gaps > 1e-12 * (size + np.abs(areas).sum())
        cut = rough & divisible
        if cut.sum() > allowance // 2:  # The roughest come first.
            cut &= gaps > np.sort(gaps[cut])[-1 - allowance // 2]
        allowance -= cut.sum()
        np.add.at(totals, panel[~cut], areas[~cut])
        size += np.abs(areas[~cut]).sum()
        error += gaps[~rough].sum() + 10 * gaps[rough & ~cut].sum()  # A pole hides several times the gap.
        width, panel = (width[cut] / 8).repeat(8), panel[cut].repeat(8)
        left = left[cut].repeat(8) + width * (np.arange(len(width)) % 8)
    return (totals, float(error)) if error <= 0.02 * size else None


def _two_rules(
    h: Callable[[Floats], Floats], left: Floats, width: Floats, close: Bools
) -> tuple[Floats, Floats]:
    """Gauss's areas, and their gaps from Lobatto's, whose nodes at the ends see what Gauss's miss there.

    An end that still towers over its piece from `close` by is a pole, and is left out.
    """
    (inner, gauss), (closed, lobatto) = _gauss(6), _lobatto(7)
    values = h(left + width * np.concatenate([inner, closed])[:, None])
    inside, checks = values[:6], values[6:]
    pole = ~np.isfinite(checks) | (close & (np.abs(checks) > 1e3 * np.abs(inside).max(axis=0)))
    areas = width * np.einsum("i,ij->j", gauss, inside)
    return areas, np.abs(areas - width * np.einsum("i,ij->j", lobatto, np.where(pole, 0, checks)))
