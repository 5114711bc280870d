"""Ways to spend n evaluations of an integrand. Each yields independent terms whose mean is the estimate."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

import numpy as np

from stats_core.arrays import Floats, whole_number
from stats_core.errors import StatsError
from stats_core.generators import Source
from stats_core.montecarlo.guide import Guide
from stats_core.montecarlo.integral import Integral
from stats_core.montecarlo.rules import PANELS, panel_integrals, reference
from stats_core.montecarlo.sobol import scrambled_sobol

_MOST_STRATA = 100_000


class Method:
    """Independent uniform points, each one term. A method overrides what it does differently."""

    name: ClassVar[str]

    def group(self, n: int) -> int:
        """How many of n evaluations make one term."""
        return 1

    def points(self, integral: Integral, terms: int, group: int, source: Source) -> Floats:
        """Points of the unit cube, laid out (coordinate, term, member of its group)."""
        return np.moveaxis(source.random((terms, group, integral.dimension)), -1, 0)

    def values(self, integral: Integral, u: Floats) -> Floats:
        """What each of the points, laid out (coordinate, point), adds to its term."""
        return integral.checked(u)

    def variance(self, integral: Integral, group: int) -> float:
        """One term's variance by quadrature, in one dimension. It is inf if the quadrature diverges."""
        return _moments(integral)[1]


@dataclass(frozen=True)
class Plain(Method):
    """h(U), where h = f/g is the integrand on the unit cube."""

    name = "Plain"


@dataclass(frozen=True)
class Unweighted(Method):
    """f(X) without the factor 1/g(X). A common slip: it is right only where the volume is 1."""

    name = "Unweighted"

    def values(self, integral: Integral, u: Floats) -> Floats:
        return integral.checked(u) / integral.weight(integral.place(u))

    def variance(self, integral: Integral, group: int) -> float:
        return _variance(lambda u: integral.values(integral.place(u[None])), integral)


@dataclass(frozen=True)
class Antithetic(Method):
    """(h(U) + h(1 − U))/2."""

    name = "Antithetic"

    def group(self, n: int) -> int:
        return 2

    def points(self, integral: Integral, terms: int, group: int, source: Source) -> Floats:
        u = super().points(integral, terms, 1, source)
        return np.concatenate([u, 1 - u], axis=-1)

    def variance(self, integral: Integral, group: int) -> float:
        return _variance(lambda u: (integral.on_line(u) + integral.on_line(1 - u)) / 2, integral)


@dataclass(frozen=True)
class ControlVariate(Method):
    """h(U) − b (c(U) − E c), for a formula `control` whose integral is known, with b by least squares."""

    control: str
    name = "Control variate"

    def values(self, integral: Integral, u: Floats) -> Floats:
        control = replace(integral, f=self.control)
        h, c = integral.checked(u), control.checked(u)
        centred = c - c.mean()
        slope = (centred * h).sum() / (centred**2).sum() if np.ptp(c) > 1e-12 * np.abs(c).max() else 0.0
        return h - slope * (c - _known_mean(control))

    def variance(self, integral: Integral, group: int) -> float:
        control = replace(integral, f=self.control)
        mean, spread = _moments(control)
        if np.isinf(spread):
            raise StatsError("The control's variance seems infinite. Choose a control with no pole.")
        covariance = _mean(lambda u: integral.on_line(u) * (control.on_line(u) - mean), integral)
        slope = covariance / spread if spread > (1e-9 * mean) ** 2 else 0.0
        if np.isinf(slope):
            return np.inf
        return _variance(lambda u: integral.on_line(u) - slope * (control.on_line(u) - mean), integral)


@dataclass(frozen=True)
class Importance(Method):
    """f(X)/q(X), with each coordinate drawn from a density q in proportion to |`guide`|, a formula in x."""

    guide: str
    name = "Importance"

    def points(self, integral: Integral, terms: int, group: int, source: Source) -> Floats:
        return _density(self.guide, integral).quantile(super().points(integral, terms, group, source))

    def values(self, integral: Integral, u: Floats) -> Floats:
        density: Floats = _density(self.guide, integral).pdf(u).prod(axis=0)
        return integral.checked(u) / density

    def variance(self, integral: Integral, group: int) -> float:
        guide, mean = _density(self.guide, integral), _moments(integral)[0]

        def squared_miss(u: Floats) -> Floats:
            h, q = integral.on_line(u), guide.pdf(u)
            return np.where(h == 0, mean**2 * q, (h - mean * q) ** 2 / np.maximum(q, 1e-300))

        return _mean(lambda u: squared_miss(u) + (1e-12 * mean) ** 2, integral)


@dataclass(frozen=True)
class Stratified(Method):
    """The mean of one point from each of `strata` equal slices of the first coordinate."""

    strata: int = 8
    name = "Stratified"

    def group(self, n: int) -> int:
        return whole_number(self.strata, "strata", 1, _MOST_STRATA)

    def points(self, integral: Integral, terms: int, group: int, source: Source) -> Floats:
        u = super().points(integral, terms, group, source)
        return np.concatenate([(u[:1] + np.arange(group)) / group, u[1:]])

    def variance(self, integral: Integral, group: int) -> float:
        return _within_strata(integral, group) / group


@dataclass(frozen=True)
class Sobol(Method):
    """The mean over one scramble of Sobol's points. The error comes from `scrambles` independent ones."""

    scrambles: int = 16
    name = "Scrambled Sobol"

    def group(self, n: int) -> int:
        each, over = divmod(n, whole_number(self.scrambles, "scrambles", 2))
        if over or each.bit_count() != 1:
            raise StatsError(f"Sobol points need n to be {self.scrambles} times a power of two, not {n:,}.")
        return each

    def points(self, integral: Integral, terms: int, group: int, source: Source) -> Floats:
        return scrambled_sobol(integral.dimension, group, terms, source)

    def variance(self, integral: Integral, group: int) -> float:
        return _within_strata(integral, group) / group


def _mean(h: Callable[[Floats], Floats], integral: Integral) -> float:
    found = panel_integrals(h, integral)
    return float(found[0].sum()) if found else np.inf


def _variance(h: Callable[[Floats], Floats], integral: Integral) -> float:
    """The floor under the square stops the quadrature from chasing rounding errors when h is constant."""
    mean = _mean(h, integral)
    return _mean(lambda u: (h(u) - mean) ** 2 + np.square(1e-12 * mean), integral)


@lru_cache(maxsize=64)
def _moments(integral: Integral) -> tuple[float, float]:
    return _mean(integral.on_line, integral), _variance(integral.on_line, integral)


def _within_strata(integral: Integral, strata: int) -> float:
    if strata > _MOST_STRATA:  # Beyond that, the difference below is mostly rounding error.
        raise StatsError(f"The exact error is found for up to {_MOST_STRATA:,} points in a group. Lower n.")
    found = panel_integrals(integral.on_line, integral, strata * -(-PANELS // strata))
    if found is None or np.isinf(total := _moments(integral)[1]):
        return np.inf
    return max(total - float(np.var(strata * found[0].reshape(strata, -1).sum(axis=1))), 0.0)


@lru_cache(maxsize=64)
def _known_mean(control: Integral) -> float:
    known = reference(control)
    if known is None or known.error > 1e-7 * max(abs(known.value), 1):
        raise StatsError("The control's own integral cannot be found precisely. Choose a simpler control.")
    return known.value


@lru_cache(maxsize=32)
def _density(guide: str, integral: Integral) -> Guide:
    """Refused if it is zero where f is not, since that part of the integral would be lost."""
    shape = Integral(guide, integral.low, integral.high)
    if reference(shape) is None:
        raise StatsError("The guide has no finite integral, so it is no density. Choose one that has.")
    density = Guide.like(shape)
    u = np.arange(0.5, 4096) * np.sqrt(np.arange(integral.dimension) + 2.1)[:, None] % 1  # An even scatter.
    size, unvisited = np.abs(integral.checked(u)), (density.pdf(u) == 0).any(axis=0)
    if size[unvisited].sum() > 1e-9 * size.sum():
        raise StatsError("The guide is zero where the function is not, so that part would never be drawn.")
    return density
