"""The gamma family."""

import math
from typing import Annotated

import numpy as np
from scipy.special import (
    gammainc,
    gammaincc,
    gammaincinv,
    xlogy,
)

from stats_core.arrays import Floats, Numbers, Real
from stats_core.families.family import Family
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.parameters import (
    POSITIVE,
    Parameter,
)
from stats_core.families.sample import Sample
from stats_core.families.special import HALF_LOG_2PI, log_excess, log_poisson, stirling
from stats_core.generators.source import Size


class GammaLikelihood(Likelihood):
    """Written in Stirling's form, which stays accurate for tightly clustered data and so a huge shape."""

    sufficient = True

    def prepare(self, sample: Sample) -> None:
        mean, self.mean_log = (
            sample.total(lambda block: [block.sum(block.x), block.sum_logs(block.x)]) / self.n
        )
        self.log_mean = np.log(mean)
        self.gap = self.log_mean - self.mean_log
        if (tight := np.flatnonzero(self.gap < 1e-5 * (1 + np.abs(self.log_mean)))).size:
            close = sample.take(tight)
            d = (close.x - close.commonest()) / close.commonest()
            self.gap[tight] = close.sum(log_excess(d)) / close.n - log_excess(close.sum(d) / close.n)

    def starts(self) -> list[Floats]:
        s = self.gap
        shape = self.known.get("shape", (3 - s + np.sqrt((s - 3) ** 2 + 24 * s)) / (12 * s))
        if "rate" in self.known:
            digamma = self.mean_log + math.log(self.known["rate"])
            shape = np.where(digamma > -2, np.exp(digamma) + 0.5, -1 / (digamma + np.euler_gamma))
        return [self.at(shape, shape * np.exp(-self.log_mean))]

    def jet(self, eta: Floats) -> Jet:
        n, a, t = self.n, np.exp(eta[0]), eta[1] - eta[0] + self.log_mean
        d0, d1, d2 = stirling(a)
        e = np.expm1(t)  # The sample's mean over the model's, less 1.
        misfit, pull = a * (self.gap + (e - t)), a * e
        value = eta[0] / 2 - HALF_LOG_2PI - d0 - misfit - self.mean_log
        common = a * d1 + misfit - pull
        information = [n * (a + (a * a * d2 + common)), -n * a, n * (a + pull)]
        return Jet.of(eta, n * value, [n * (0.5 - common), -n * pull], information)

    def axes(self, eta: Floats) -> Floats:
        """The shape at a fixed mean, and the mean."""
        one = np.ones(eta.shape[1])
        return np.array([[one, one], [0 * one, 1 / np.sqrt(1 + np.exp(eta[0]))]])

    def covariance(self, eta: Floats) -> Floats | None:
        if self.known:
            return None
        a = np.exp(eta[0])
        v = 1 / (self.n * (0.5 + a * a * stirling(a)[2]))
        return np.array([[v, v], [v, v + 1 / (self.n * a)]])


class Gamma(Family):
    shape: Annotated[Real, Parameter("α", POSITIVE, (0.2, 10), 2.5)]
    rate: Annotated[Real, Parameter("λ", POSITIVE, (0.1, 5), 1.5)]

    title = "Gamma"
    formula = r"\frac{\lambda^\alpha x^{\alpha-1} e^{-\lambda x}}{\Gamma(\alpha)},\quad x>0"
    data = POSITIVE
    kernel = GammaLikelihood

    @property
    def expectation(self) -> Numbers:
        return self.shape / self.rate

    @property
    def variance(self) -> Numbers:
        return self.shape / self.rate**2

    def _logpdf(self, x: Floats) -> Numbers:
        at_zero = xlogy(self.shape - 1, 0) + np.log(self.rate)
        return np.where(
            x > 0, log_poisson(np.asarray(self.shape), self.rate * x) + np.log(self.shape / x), at_zero
        )

    def _cdf(self, x: Floats) -> Numbers:
        return gammainc(self.shape, self.rate * x)

    def _logsf(self, x: Floats) -> Numbers:
        return np.log(gammaincc(self.shape, self.rate * x))

    def _quantile(self, u: Floats) -> Numbers:
        return gammaincinv(self.shape, u) / self.rate

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return rng.gamma(self.shape, 1 / self.rate, size)
