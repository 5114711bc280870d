"""The beta family."""

from typing import Annotated

import numpy as np
from scipy.special import betainc, betaincinv, betaln

from stats_core.arrays import Floats, Numbers, Real
from stats_core.families.family import Family
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.parameters import POSITIVE, PROPORTION, Parameter
from stats_core.families.sample import Sample
from stats_core.families.special import HALF_LOG_2PI, stirling
from stats_core.generators.source import Size


class BetaLikelihood(Likelihood):
    sufficient = True

    def prepare(self, sample: Sample) -> None:
        self.log_x, self.log_rest = (
            sample.sum(np.log(sample.x)) / self.n,
            sample.sum(np.log1p(-sample.x)) / self.n,
        )
        self.mean, self.variance = sample.moments()

    def starts(self) -> list[Floats]:
        p, q = self.mean, 1 - self.mean
        size = np.maximum(p * q / self.variance - 1, 0.1)
        size = self.known["a"] / p if "a" in self.known else self.known["b"] / q if self.known else size
        return [self.at(p * size, q * size)]

    def jet(self, eta: Floats) -> Jet:
        a, b = np.exp(eta)
        log_p, log_q, p, q = -np.log1p(b / a), -np.log1p(a / b), a / (a + b), b / (a + b)
        (a0, a1, a2), (b0, b1, b2), (c0, c1, c2) = stirling(a), stirling(b), stirling(a + b)
        fit_a, fit_b = a * (self.log_x - log_p), b * (self.log_rest - log_q)
        value = (
            fit_a + fit_b - self.log_x - self.log_rest + (eta[0] + log_q) / 2 - HALF_LOG_2PI - a0 - b0 + c0
        )
        by_a, by_b = fit_a + q / 2 - a * (a1 - c1), fit_b + p / 2 - b * (b1 - c1)
        information = [
            a * q + (1 - p * p) / 2 + a * a * (a2 - c2) - by_a,
            -a * q - p * q / 2 - a * b * c2,
            b * p + (1 - q * q) / 2 + b * b * (b2 - c2) - by_b,
        ]
        n = self.n
        return Jet.of(eta, n * value, [n * by_a, n * by_b], [n * entry for entry in information])

    def axes(self, eta: Floats) -> Floats:
        """The concentration at a fixed mean, and the mean."""
        one = np.ones(eta.shape[1])
        return np.array([[one, one], [0 * one, 1 / np.sqrt(1 + np.exp(eta.min(0)))]])


class Beta(Family):
    a: Annotated[Real, Parameter("a", POSITIVE, (0.3, 10), 2)]
    b: Annotated[Real, Parameter("b", POSITIVE, (0.3, 10), 4)]

    title = "Beta"
    formula = r"\frac{x^{a-1}(1-x)^{b-1}}{B(a,b)},\quad 0<x<1"
    data = PROPORTION
    kernel = BetaLikelihood

    @property
    def expectation(self) -> Numbers:
        return self.a / (self.a + self.b)

    @property
    def variance(self) -> Numbers:
        return self.a * self.b / (self.a + self.b) ** 2 / (self.a + self.b + 1)

    def _logpdf(self, x: Floats) -> Numbers:
        # Several times quicker than xlogy. A zero power counts for nothing, even at an end.
        left = np.where(self.a == 1, 0, (self.a - 1) * np.log(x))
        right = np.where(self.b == 1, 0, (self.b - 1) * np.log1p(-x))
        return left + right - betaln(self.a, self.b)

    def _cdf(self, x: Floats) -> Numbers:
        return betainc(self.a, self.b, x)

    def _logsf(self, x: Floats) -> Numbers:
        return np.log(betainc(self.b, self.a, 1 - x))

    def _quantile(self, u: Floats) -> Numbers:
        return betaincinv(self.a, self.b, u)

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return rng.beta(self.a, self.b, size)
