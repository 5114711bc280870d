"""The lognormal family: the normal, on logarithms."""

from typing import Annotated

import numpy as np

from stats_core.arrays import Floats, Numbers, Real
from stats_core.families.family import Family
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.location_scale import location_scale_unit
from stats_core.families.normal import Normal, NormalLikelihood
from stats_core.families.parameters import POSITIVE, REAL, Parameter
from stats_core.families.sample import Sample
from stats_core.generators.source import Size


class LognormalLikelihood(Likelihood):
    sufficient = True

    def prepare(self, sample: Sample) -> None:
        self.logs = NormalLikelihood(self.family, sample.of(np.log(sample.x)), self.known)

    def starts(self) -> list[Floats]:
        return self.logs.starts()

    def jet(self, eta: Floats) -> Jet:
        jet = self.logs.jet(eta)
        jet.value[:] -= self.n * self.logs.mean
        return jet

    def unit(self, eta: Floats) -> Floats:
        return location_scale_unit(eta)


class Lognormal(Family):
    meanlog: Annotated[Real, Parameter("μ", REAL, (-2, 3), 0)]
    sdlog: Annotated[Real, Parameter("σ", POSITIVE, (0.1, 2), 0.6)]

    title = "Lognormal"
    formula = r"\frac{1}{x\sigma\sqrt{2\pi}}\, e^{-(\log x-\mu)^2/2\sigma^2},\quad x>0"
    data = POSITIVE
    kernel = LognormalLikelihood

    @property
    def _logs(self) -> Normal:
        return Normal.unchecked([self.meanlog, self.sdlog])

    @property
    def expectation(self) -> Numbers:
        return np.exp(self.meanlog + self.sdlog**2 / 2)

    @property
    def variance(self) -> Numbers:
        return np.expm1(self.sdlog**2) * self.expectation**2

    def _logpdf(self, x: Floats) -> Numbers:
        return np.where(x > 0, self._logs.logpdf(np.log(x)) - np.log(x), -np.inf)

    def _cdf(self, x: Floats) -> Numbers:
        return self._logs.cdf(np.log(x))

    def _logsf(self, x: Floats) -> Numbers:
        return self._logs.logsf(np.log(x))

    def _quantile(self, u: Floats) -> Numbers:
        return np.exp(self._logs.quantile(u))

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return rng.lognormal(self.meanlog, self.sdlog, size)
