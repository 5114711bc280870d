"""The binomial family, whose number of trials is known."""

from typing import Annotated

import numpy as np
from scipy.special import betainc

from stats_core.arrays import Floats, Numbers, Real
from stats_core.families.bernoulli import BernoulliLikelihood
from stats_core.families.discrete import Discrete
from stats_core.families.parameters import PROBABILITY, TRIALS, Parameter
from stats_core.families.special import log_poisson
from stats_core.generators.source import Size


class BinomialLikelihood(BernoulliLikelihood):
    def outcomes(self, total: Floats) -> tuple[Numbers, Numbers]:
        return total, self.n * self.known["trials"] - total


class Binomial(Discrete):
    trials: Annotated[Real, Parameter("k", TRIALS, (1, 100), 10)]
    p: Annotated[Real, Parameter("p", PROBABILITY, (0.01, 0.99), 0.3)]

    title = "Binomial"
    formula = r"\binom{k}{x} p^x (1-p)^{k-x},\quad x=0,1,\ldots,k"
    kernel = BinomialLikelihood

    @property
    def support(self) -> tuple[Numbers, Numbers]:
        return 0, self.trials

    @property
    def expectation(self) -> Numbers:
        return self.trials * self.p

    @property
    def variance(self) -> Numbers:
        return self.trials * self.p * (1 - self.p)

    def _logpdf(self, x: Floats) -> Numbers:
        k = np.asarray(self.trials)  # Two Poisson counts, given their sum: accurate for any number of trials.
        return log_poisson(x, k * self.p) + log_poisson(k - x, k * (1 - self.p)) - log_poisson(k, k)

    def _cdf(self, x: Floats) -> Numbers:
        return np.where(x < self.trials, betainc(self.trials - x, x + 1, 1 - self.p), 1)

    def _logsf(self, x: Floats) -> Numbers:
        return np.log(np.where(x < self.trials, betainc(x + 1, self.trials - x, self.p), 0))

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return rng.binomial(np.asarray(self.trials, dtype=np.int64), self.p, size)
