"""The Gumbel family of maxima."""

import numpy as np

from stats_core.arrays import Floats, Numbers
from stats_core.families.extremes import exponential_sums, extreme_start
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.location_scale import LocationScale, location_scale_terms, location_scale_unit
from stats_core.families.sample import Sample
from stats_core.generators.source import Size


class GumbelLikelihood(Likelihood):
    def prepare(self, sample: Sample) -> None:
        self.negated = sample.of(-sample.x)
        self.mean = sample.moments()[0]

    def starts(self) -> list[Floats]:
        centre = -self.known["location"] if "location" in self.known else None
        slope = 1 / self.known["scale"] if "scale" in self.known else None
        start = extreme_start(self.negated, centre, slope)
        return [self.at(-start[0], 1 / start[1])]

    def jet(self, eta: Floats) -> Jet:
        n, per_scale = self.n, np.exp(-eta[1])
        e, minus_ez, ezz = self.negated.total(exponential_sums, -eta[0], per_scale)
        z = n * (self.mean - eta[0]) * per_scale
        return Jet.of(eta, *location_scale_terms([-z - e, n - e, z + minus_ez, e, -minus_ez, ezz], n, eta[1]))

    def unit(self, eta: Floats) -> Floats:
        return location_scale_unit(eta)


class Gumbel(LocationScale):
    title = "Gumbel"
    formula = r"\frac{1}{\sigma}\, e^{-z-e^{-z}},\quad z=\frac{x-\mu}{\sigma}"
    kernel = GumbelLikelihood

    @property
    def expectation(self) -> Numbers:
        return self.location + np.euler_gamma * self.scale

    @property
    def variance(self) -> Numbers:
        return (np.pi * self.scale) ** 2 / 6

    def _logpdf(self, x: Floats) -> Numbers:
        return -self._z(x) - np.exp(-self._z(x)) - np.log(self.scale)

    def _cdf(self, x: Floats) -> Numbers:
        return np.exp(-np.exp(-self._z(x)))

    def _logsf(self, x: Floats) -> Numbers:
        return np.log(-np.expm1(-np.exp(-self._z(x))))

    def _quantile(self, u: Floats) -> Numbers:
        return self.location - self.scale * np.log(-np.log(u))

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return self.location - self.scale * np.log(rng.standard_exponential(size))
