"""The Weibull family."""

import math
from typing import Annotated

import numpy as np
from scipy.special import (
    gamma,
    xlogy,
)

from stats_core.arrays import Floats, Numbers, Real
from stats_core.families.extremes import exponential_sums, extreme_start
from stats_core.families.family import Family
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.parameters import (
    POSITIVE,
    Parameter,
)
from stats_core.families.sample import Sample
from stats_core.generators.source import Size


class WeibullLikelihood(Likelihood):
    handles_censoring = True

    def prepare(self, sample: Sample) -> None:
        self.logs = Sample(np.log(sample.x), sample.counts)
        events = sample.events
        self.events = events.n
        self.mean_log = events.sum(self.logs.x) / events.n

    def starts(self) -> list[Floats]:
        centre = math.log(self.known["scale"]) if "scale" in self.known else None
        log_scale, shape = extreme_start(self.logs, centre, self.known.get("shape"))
        return [self.at(shape, np.exp(log_scale + np.log(self.n / self.events) / shape))]

    def jet(self, eta: Floats) -> Jet:
        r, k = self.events, np.exp(eta[0])
        e, ez, ezz = self.logs.total(exponential_sums, eta[1], k)
        z, pull = r * k * (self.mean_log - eta[1]), k * (e - r)
        value = r * (eta[0] - self.mean_log) + z - e
        return Jet.of(eta, value, [r + z - ez, pull], [ez + ezz - z, -pull - k * ez, k * k * e])

    def unit(self, eta: Floats) -> Floats:
        return np.array([np.ones(eta.shape[1]), np.exp(-eta[0])])


class Weibull(Family):
    shape: Annotated[Real, Parameter("k", POSITIVE, (0.3, 6), 1.5)]
    scale: Annotated[Real, Parameter("σ", POSITIVE, (0.1, 5), 2)]

    title = "Weibull"
    formula = r"\frac{k}{\sigma}\Big(\frac{x}{\sigma}\Big)^{k-1} e^{-(x/\sigma)^k},\quad x>0"
    data = POSITIVE
    kernel = WeibullLikelihood

    @property
    def expectation(self) -> Numbers:
        return self.scale * gamma(1 + 1 / self.shape)

    @property
    def variance(self) -> Numbers:
        return self.scale**2 * gamma(1 + 2 / self.shape) - self.expectation**2

    def _logpdf(self, x: Floats) -> Numbers:
        return np.log(self.shape / self.scale) + xlogy(self.shape - 1, x / self.scale) + self._logsf(x)

    def _cdf(self, x: Floats) -> Numbers:
        return -np.expm1(self._logsf(x))

    def _logsf(self, x: Floats) -> Numbers:
        return -np.exp(self.shape * np.log(x / self.scale))

    def _quantile(self, u: Floats) -> Numbers:
        return self.scale * (-np.log1p(-u)) ** (1 / self.shape)

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return self.scale * np.exp(np.log(rng.standard_exponential(size)) / self.shape)
