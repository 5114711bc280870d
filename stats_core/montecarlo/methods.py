"""Ways to spend n evaluations of an integrand. Each yields independent terms whose mean is the estimate."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial, reduce
from typing import ClassVar

import numpy as np

from stats_core.arrays import Floats, whole_number
from stats_core.errors import StatsError
from stats_core.generators import Source
from stats_core.montecarlo.guide import Guide
from stats_core.montecarlo.integral import Integral
from stats_core.montecarlo.rules import PANELS, panel_integrals, reference
from stats_core.montecarlo.sobol import scrambled_sobol

MOST_STRATA = 100_000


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

    def moment(self, integral: Integral, group: int, power: int) -> float:
        """One term's second or third central moment, in one dimension. It is inf if quadrature diverges."""
        return _central(integral.on_line, integral, power)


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

    def moment(self, integral: Integral, group: int, power: int) -> float:
        return _central(lambda u: integral.values(integral.place(u[None])), integral, power)


@dataclass(frozen=True)
class Antithetic(Method):
    """(h(U) + h(1 − U))/2."""

    name = "Antithetic"

    def group(self, n: int) -> int:
        return 2

    def points(self, integral: Integral, terms: int, group: int, source: Source) -> Floats:
        u = super().points(integral, terms, 1, source)
        return np.concatenate([u, 1 - u], axis=-1)

    def moment(self, integral: Integral, group: int, power: int) -> float:
        return _central(lambda u: (integral.on_line(u) + integral.on_line(1 - u)) / 2, integral, power)


@dataclass(frozen=True)
class ControlVariate(Method):
    """h(U) − b (c(U) − E c), for a formula `control` whose integral is known, with b by least squares."""

    control: str
    name = "Control variate"

    def values(self, integral: Integral, u: Floats) -> Floats:
        h, c = integral.checked(u), integral.checked(u, replace(integral, f=self.control))
        centred = c - c.mean()
        slope = (centred * h).sum() / (centred**2).sum() if np.ptp(c) > 1e-12 * np.abs(c).max() else 0.0
        return h - slope * (c - _known_mean(replace(integral, f=self.control)))

    def moment(self, integral: Integral, group: int, power: int) -> float:
        control = partial(integral.on_line, other=replace(integral, f=self.control))
        mean, spread = _mean(control, integral), _central(control, integral, 2)
        if np.isinf(spread):
            raise StatsError("The control's variance seems infinite. Choose a control with no pole.")
        covariance = _mean(lambda u: integral.on_line(u) * (control(u) - mean), integral)
        slope = covariance / spread if spread > (1e-9 * mean) ** 2 else 0.0
        if np.isinf(slope):
            return np.inf
        return _central(lambda u: integral.on_line(u) - slope * (control(u) - mean), integral, power)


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

    def moment(self, integral: Integral, group: int, power: int) -> float:
        guide, mean = _density(self.guide, integral), _whole(integral)

        def miss(u: Floats) -> Floats:
            h, q = integral.on_line(u), guide.pdf(u)
            return q * _power(h / np.maximum(q, 1e-100) - mean, power)

        return _mean(lambda u: miss(u) + (1e-12 * mean) ** power, integral)


@dataclass(frozen=True)
class Stratified(Method):
    """The mean of one point from each of `strata` equal slices of the first coordinate."""

    strata: int = 8
    name = "Stratified"

    def group(self, n: int) -> int:
        return whole_number(self.strata, "strata", 1, MOST_STRATA)

    def points(self, integral: Integral, terms: int, group: int, source: Source) -> Floats:
        u = super().points(integral, terms, group, source)
        return np.concatenate([(u[:1] + np.arange(group)) / group, u[1:]])

    def moment(self, integral: Integral, group: int, power: int) -> float:
        return _over_strata(integral, group, power)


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

    def moment(self, integral: Integral, group: int, power: int) -> float:
        return _over_strata(integral, group, power)


def _mean(h: Callable[[Floats], Floats], integral: Integral) -> float:
    found = panel_integrals(h, integral)
    return float(found[0].sum()) if found else np.inf


@lru_cache(maxsize=64)
def _whole(integral: Integral) -> float:
    return _mean(integral.on_line, integral)


def _central(h: Callable[[Floats], Floats], integral: Integral, power: int) -> float:
    """The floor stops the quadrature from chasing rounding errors when h is constant."""
    mean = np.float64(_mean(h, integral))
    return _mean(lambda u: _power(h(u) - mean, power) + (1e-12 * mean) ** power, integral)


def _over_strata(integral: Integral, strata: int, power: int) -> float:
    """For the mean of one point from each stratum. Second and third central moments add."""
    if strata > MOST_STRATA:  # Beyond that, the differences below are mostly rounding error.
        raise StatsError(f"The exact error is found for up to {MOST_STRATA:,} points in a group. Lower n.")
    m1, m2, m3 = (_stratum_means(integral, strata, min(k, power)) for k in (1, 2, 3))
    if m1 is None or m2 is None or m3 is None:
        return np.inf
    within = np.maximum(m2 - m1**2, 0) if power == 2 else m3 - 3 * m1 * m2 + 2 * m1**3
    return float(within.sum() / strata**power)


@lru_cache(maxsize=8)
def _stratum_means(integral: Integral, strata: int, power: int) -> Floats | None:
    """Of that power of h, less its overall mean."""
    mean, panels = _whole(integral), strata * -(-PANELS // strata)
    found = panel_integrals(lambda u: _power(integral.on_line(u) - mean, power), integral, panels)
    return None if found is None else strata * found[0].reshape(strata, -1).sum(axis=1)


def _power(x: Floats, power: int) -> Floats:
    """NumPy's own power is slow for a negative base."""
    return reduce(np.multiply, [x] * power)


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
    if integral.dimension > 1 and (integral.moved or shape.moved):
        raise StatsError("One guide cannot serve axes on which f lies far from 0. Shift them towards 0.")
    density = Guide.like(shape, integral if integral.dimension == 1 else shape)
    u = np.arange(0.5, 4096) * np.sqrt(np.arange(integral.dimension) + 2.1)[:, None] % 1  # An even scatter.
    size, unvisited = np.abs(integral.checked(u)), (density.pdf(u) == 0).any(axis=0)
    if size[unvisited].sum() > 1e-9 * size.sum():
        raise StatsError("The guide is zero where the function is not, so that part would never be drawn.")
    return density
