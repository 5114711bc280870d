"""The Poisson family."""

from typing import Annotated

import numpy as np
from scipy.special import gammainc, gammaincc, xlogy

from stats_core.arrays import Floats, Numbers, Real
from stats_core.families.discrete import Discrete
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.parameters import NONNEGATIVE, Parameter
from stats_core.families.sample import Sample
from stats_core.families.special import log_poisson
from stats_core.generators.source import Size


class PoissonLikelihood(Likelihood):
    sufficient = True

    def prepare(self, sample: Sample) -> None:
        self.total = sample.sum(sample.x)

    def starts(self) -> list[Floats]:
        return [self.at(self.total / self.n)]

    def jet(self, eta: Floats) -> Jet:
        expected = self.n * np.exp(eta[0])
        value = xlogy(self.total, expected / np.maximum(self.total, 1)) - (expected - self.total)
        return Jet.of(eta, value, [self.total - expected], [expected])


class Poisson(Discrete):
    rate: Annotated[Real, Parameter("λ", NONNEGATIVE, (0.1, 20), 2)]

    title = "Poisson"
    formula = r"\frac{\lambda^x e^{-\lambda}}{x!},\quad x=0,1,2,\ldots"
    kernel = PoissonLikelihood

    @property
    def expectation(self) -> Numbers:
        return self.rate

    @property
    def variance(self) -> Numbers:
        return self.rate

    def _logpdf(self, x: Floats) -> Numbers:
        return log_poisson(x, self.rate)

    def _cdf(self, x: Floats) -> Numbers:
        return gammaincc(x + 1, self.rate)

    def _logsf(self, x: Floats) -> Numbers:
        return np.log(gammainc(x + 1, self.rate))

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return rng.poisson(self.rate, size)
