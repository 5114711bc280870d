"""The exponential family of waiting times."""

from typing import Annotated

import numpy as np

from stats_core.arrays import Floats, Numbers, Real
from stats_core.families.family import Family
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.parameters import NONNEGATIVE, POSITIVE, Parameter
from stats_core.families.sample import Sample
from stats_core.generators.source import Size


class ExponentialLikelihood(Likelihood):
    handles_censoring = sufficient = True

    def prepare(self, sample: Sample) -> None:
        self.events, self.exposure = sample.events.n, sample.sum(sample.x)

    def starts(self) -> list[Floats]:
        return [self.at(self.events / self.exposure)]

    def jet(self, eta: Floats) -> Jet:
        expected = np.exp(eta[0]) * self.exposure
        return Jet.of(eta, self.events * eta[0] - expected, [self.events - expected], [expected])


class Exponential(Family):
    rate: Annotated[Real, Parameter("λ", POSITIVE, (0.1, 5), 1)]

    title = "Exponential"
    formula = r"\lambda e^{-\lambda x},\quad x\ge 0"
    data = NONNEGATIVE
    kernel = ExponentialLikelihood

    @property
    def expectation(self) -> Numbers:
        return 1 / self.rate

    @property
    def variance(self) -> Numbers:
        return 1 / self.rate**2

    def _logpdf(self, x: Floats) -> Numbers:
        return np.log(self.rate) - self.rate * x

    def _cdf(self, x: Floats) -> Numbers:
        return -np.expm1(-self.rate * x)

    def _logsf(self, x: Floats) -> Numbers:
        return -self.rate * x

    def _quantile(self, u: Floats) -> Numbers:
        return -np.log1p(-u) / self.rate

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return rng.standard_exponential(size) / self.rate
