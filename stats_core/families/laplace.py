"""The Laplace family."""

import math
from collections.abc import Sequence

import numpy as np

from stats_core.arrays import Floats, Numbers
from stats_core.families.jet import Jet
from stats_core.families.location_scale import (
    LocationScale,
    LocationScaleLikelihood,
    location_scale_terms,
)
from stats_core.families.sample import Sample


class LaplaceLikelihood(LocationScaleLikelihood):
    """It has a corner at each event, so the information for the location is the expected one."""

    handles_censoring = True
    corners = (0,)

    def prepare(self, sample: Sample) -> None:
        self.sample, self.events = sample, sample.events.n
        (self.lower,), (self.upper,) = sample.quantiles(0.5)
        self.first_censored = np.full(1, np.inf) if sample.censored is None else sample.survivors.least()

    def starts(self) -> list[Floats]:
        median = self.at((self.lower + self.upper) / 2, 1)[0]
        return [self.at(median, self.sample.sum(np.abs(self.sample.x - median)) / self.n)]

    def sums(self, block: Sample, z: Floats) -> list[Numbers]:
        if block.censored is None:
            size = block.sum(np.abs(z))
            return [-size - block.n * math.log(2), block.sum(np.sign(z)), size, block.n, 0, 0]
        e = np.exp(np.minimum(z, 0))
        left = block.censored & (z < 0)
        g = np.where(left, np.log1p(-e / 2), -np.abs(z) - math.log(2))
        psi = np.where(block.censored, e / (2 - e), np.sign(z))
        bend = left * psi * (1 + psi)
        return [block.sum(a) for a in (g, psi, psi * z, bend + ~left, bend * z, bend * z * z)]

    def jet(self, eta: Floats) -> Jet:
        sums = self.total(eta)
        sums[4] -= sums[1]  # Σψ has expectation 0, and would otherwise jump about at ties.
        return Jet.of(eta, *location_scale_terms(sums, self.events, eta[1]))

    def settle(self, eta: Floats, free: Sequence[int]) -> Floats:
        """The median, unless a censored value lies below it. Then the score's sign change is bisected for."""
        if 0 not in free:
            return eta
        eta = np.array([np.broadcast_to((self.lower + self.upper) / 2, eta[0].shape), eta[1]])
        if (hard := np.flatnonzero(np.broadcast_to(self.first_censored <= self.upper, eta[0].shape))).size:
            some, point = self.take(hard), eta[:, hard]
            low, high = some.lower, some.sample.greatest() + np.exp(point[1]) * np.log(2 * some.n)
            for _ in range(44):
                point[0] = (low + high) / 2
                rising = some.total(point)[1] > 0
                low, high = np.where(rising, point[0], low), np.where(rising, high, point[0])
            eta[:, hard] = point
        return eta

    def plateau(self) -> tuple[Floats, Floats] | None:
        return self.lower, np.where(self.first_censored <= self.upper, self.lower, self.upper)


class Laplace(LocationScale):
    title = "Laplace"
    formula = r"\frac{1}{2\sigma}\, e^{-|x-\mu|/\sigma}"
    kernel = LaplaceLikelihood

    @property
    def expectation(self) -> Numbers:
        return self.location

    @property
    def variance(self) -> Numbers:
        return 2 * self.scale**2

    def _logpdf(self, x: Floats) -> Numbers:
        return -np.abs(self._z(x)) - np.log(2 * self.scale)

    def _cdf(self, x: Floats) -> Numbers:
        z = self._z(x)
        return np.where(z < 0, np.exp(z) / 2, 1 - np.exp(-z) / 2)

    def _logsf(self, x: Floats) -> Numbers:
        z = self._z(x)
        return np.where(z < 0, np.log1p(-np.exp(z) / 2), -z - math.log(2))

    def _quantile(self, u: Floats) -> Numbers:
        return self.location - self.scale * np.sign(u - 0.5) * np.log(2 * np.minimum(u, 1 - u))
