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

_LONGEST_PRODUCT = 150


def _by_factors(tails: Sample, a: Floats) -> list[Numbers]:
    """Σ log Π(1 + jα) over j < x, and two derivatives in α. `tails` counts the values above each j."""
    step = tails.x * a
    slope = tails.x / (1 + step)
    return [tails.sum(np.log1p(step)), tails.sum(slope), -tails.sum(slope, slope)]


def _by_stirling(block: Sample, a: Floats) -> list[Numbers]:
    """The same for large counts, as log Γ(x + r) − log Γ(r) − x log r with r = 1/α."""
    x, r = block.x, 1 / a
    logs, v = np.log1p(x * a), x / (x + r)
    d0, d1, d2 = (delta[1:] - delta[0] for delta in stirling(np.vstack([0 * x[:1], x]) + r))
    return [
        block.sum((x + r - 0.5) * logs + d0 - x),
        r * block.sum(x - v / 2 - r * (logs + d1)),
        r * r * block.sum(r * (2 * (logs + d1) - v + r * d2) + v * v / 2 - x),
    ]


def _tails(sample: Sample) -> Sample:
    rows = int(sample.x.max()) + 1
    table = sample.count_by(sample.x.astype(np.intp), rows)
    return Sample(np.arange(float(rows))[:, None], sample.n - table.cumsum(0))


class NegativeBinomialLikelihood(Likelihood):
    def prepare(self, sample: Sample) -> None:
        sample = sample.tabulated()
        self.mean, self.variance = sample.sum(sample.x) / self.n, sample.moments()[1]
        self.short = bool(sample.x.min() >= 0 and sample.x.max() <= _LONGEST_PRODUCT)
        self.terms = _tails(sample) if self.short else sample

    def starts(self) -> list[Floats]:
        """There is a finite size just when the variance exceeds the mean."""
        mean = self.known.get("mean", self.mean)
        excess = self.variance + (self.mean - mean) ** 2 - self.mean
        return [self.at(np.where((excess > 0) & (self.mean > 0), mean**2 / excess, np.inf), mean)]

    def jet(self, eta: Floats) -> Jet:
        n, total, mean = self.n, self.n * self.mean, np.exp(eta[1])
        a = np.maximum(np.expm1(-eta[0]), 1e-5 / (1 + self.mean))
        r, w, lift = 1 / a, 1 / (1 + a * mean), np.log1p(a * mean)
        g0, g1, g2 = self.terms.total(_by_factors if self.short else _by_stirling, a)
        weight = (total + n * r) * mean * w
        value = g0 + total * eta[1] - (total + n * r) * lift
        by_alpha = g1 + r * r * n * lift - weight
        bend = g2 + 2 * r * r * n * (mean * w - r * lift) + weight * mean * w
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
