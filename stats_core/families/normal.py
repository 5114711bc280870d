"""The normal family."""

import numpy as np
from scipy.special import log_ndtr, ndtr, ndtri

from stats_core.arrays import Floats, Numbers
from stats_core.families.family import Family
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.location_scale import Location, Scale, location_scale_terms, location_scale_unit
from stats_core.families.sample import Sample
from stats_core.families.special import HALF_LOG_2PI
from stats_core.generators.source import Size


class NormalLikelihood(Likelihood):
    sufficient = True

    def prepare(self, sample: Sample) -> None:
        self.mean, self.variance = sample.moments()

    def starts(self) -> list[Floats]:
        centre = self.at(self.mean, 1)[0]
        return [self.at(centre, np.sqrt(self.variance + (self.mean - centre) ** 2))]

    def jet(self, eta: Floats) -> Jet:
        n, sd = self.n, np.exp(eta[1])
        z = n * (self.mean - eta[0]) / sd
        zz = n * self.variance / sd**2 + z * z / n
        return Jet.of(eta, *location_scale_terms([-zz / 2 - n * HALF_LOG_2PI, z, zz, n, z, zz], n, eta[1]))

    def unit(self, eta: Floats) -> Floats:
        return location_scale_unit(eta)


class Normal(Family):
    mean: Location
    sd: Scale

    title = "Normal"
    formula = r"\frac{1}{\sigma\sqrt{2\pi}}\, e^{-(x-\mu)^2/2\sigma^2}"
    kernel = NormalLikelihood

    @property
    def expectation(self) -> Numbers:
        return self.mean

    @property
    def variance(self) -> Numbers:
        return self.sd**2

    def _logpdf(self, x: Floats) -> Numbers:
        return -(((x - self.mean) / self.sd) ** 2) / 2 - np.log(self.sd) - HALF_LOG_2PI

    def _cdf(self, x: Floats) -> Numbers:
        return ndtr((x - self.mean) / self.sd)

    def _logsf(self, x: Floats) -> Numbers:
        return log_ndtr((self.mean - x) / self.sd)

    def _quantile(self, u: Floats) -> Numbers:
        return self.mean + self.sd * ndtri(u)

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return rng.normal(self.mean, self.sd, size)
