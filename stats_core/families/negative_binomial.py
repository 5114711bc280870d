"""The negative binomial family, which is the Poisson when its size is infinite."""

from typing import Annotated

import numpy as np
from scipy.special import betainc, betaincc

from stats_core.arrays import Floats, Numbers, Real
from stats_core.families.discrete import Discrete
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.parameters import NONNEGATIVE, UP_TO_INFINITY, Parameter
from stats_core.families.sample import Sample
from stats_core.families.special import log_excess, log_poisson, stirling
from stats_core.generators.source import Size


def _rising_sums(block: Sample, size: Floats) -> list[Numbers]:
    """What log Γ(x + size) and its derivatives need, in Stirling's form."""
    x = block.x
    logs, v = np.log1p(x / size), x / (x + size)
    return [
        block.sum(logs),
        block.sum(x, logs),
        block.sum(v),
        block.sum(v, v),
        *(block.sum(delta[1:] - delta[0]) for delta in stirling(np.vstack([0 * x[:1], x]) + size)),
    ]


class NegativeBinomialLikelihood(Likelihood):
    def prepare(self, sample: Sample) -> None:
        self.sample = sample.tabulated()
        self.mean, self.variance = self.sample.moments()
        self.mean = self.sample.sum(self.sample.x) / self.n

    def starts(self) -> list[Floats]:
        """There is a finite size just when the variance exceeds the mean."""
        mean = self.known.get("mean", self.mean)
        excess = self.variance + (self.mean - mean) ** 2 - self.mean
        return [self.at(np.where((excess > 0) & (self.mean > 0), mean**2 / excess, np.inf), mean)]

    def jet(self, eta: Floats) -> Jet:
        n, total, mean = self.n, self.n * self.mean, np.exp(eta[1])
        a = np.maximum(np.expm1(-eta[0]), 1e-5 / (1 + self.mean))
        r, w, lift = 1 / a, 1 / (1 + a * mean), np.log1p(a * mean)
        logs, x_logs, v, vv, d0, d1, d2 = self.sample.total(_rising_sums, r)
        weight, slack = (total + n * r) * mean * w, logs + d1 - n * lift
        value = x_logs + (r - 0.5) * logs + d0 + total * eta[1] - (total + n * r) * lift
        by_alpha = r * (total - v / 2 - r * slack) - weight
        bend = r * r * (r * (2 * slack - v + r * d2) + vv / 2 - total + 2 * n * mean * w) + weight * mean * w
        pull = (total - n * mean) * w
        information = [-bend, pull * mean * w, mean * (n + a * total) * w * w]
        jet = Jet.of(np.array([a, eta[1]]), value, [by_alpha, pull], information).from_reciprocal(eta)
        jet.gradient[0] = np.where((total == 0) & (eta[1] <= self.floor[1]), 0, jet.gradient[0])
        return jet

    def unit(self, eta: Floats) -> Floats:
        unit = np.ones_like(eta)
        unit[0] = np.minimum(1 / (1 + self.mean) - eta[0], 1)
        return unit


class NegativeBinomial(Discrete):
    size: Annotated[Real, Parameter("r", UP_TO_INFINITY, (0.3, 20), 2, limit="the Poisson limit")]
    mean: Annotated[Real, Parameter("μ", NONNEGATIVE, (0.5, 20), 4)]

    title = "Negative binomial"
    formula = r"\binom{x+r-1}{x}\frac{r^r\mu^x}{(r+\mu)^{r+x}},\quad x=0,1,2,\ldots"
    kernel = NegativeBinomialLikelihood

    @property
    def _size(self) -> Numbers:
        """So large a size is the Poisson to the last digit, and keeps the formulas finite."""
        return np.minimum(self.size, 1e17 * (1 + self.mean))

    @property
    def expectation(self) -> Numbers:
        return self.mean

    @property
    def variance(self) -> Numbers:
        return self.mean + self.mean**2 / self.size

    def _logpdf(self, x: Floats) -> Numbers:
        r = self._size
        share = (x + r) / (self.mean + r)
        rest = stirling(x + r)[0] - stirling(r)[0] - np.log1p(x / r) / 2
        return log_poisson(x, self.mean * share) - r * log_excess((x - self.mean) / (self.mean + r)) + rest

    def _cdf(self, x: Floats) -> Numbers:
        return betaincc(x + 1, self._size, self.mean / (self.mean + self._size))

    def _logsf(self, x: Floats) -> Numbers:
        return np.log(betainc(x + 1, self._size, self.mean / (self.mean + self._size)))

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return rng.poisson(rng.gamma(self._size, self.mean / self._size, size))
