"""The likelihood pˢ(1 − p)ᶠ of s successes and f failures, which the binomial and geometric share."""

from abc import abstractmethod

import numpy as np
from scipy.special import log_expit

from stats_core.arrays import Floats, Numbers
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.sample import Sample


class BernoulliLikelihood(Likelihood):
    """The chance p is the family's last parameter, and any other is known."""

    sufficient = True

    @abstractmethod
    def outcomes(self, total: Floats) -> tuple[Numbers, Numbers]:
        """Successes and failures, from the sum of the sample."""

    def prepare(self, sample: Sample) -> None:
        self.successes, self.failures = self.outcomes(sample.sum(sample.x))

    def starts(self) -> list[Floats]:
        return [self.at(*self.known.values(), self.successes / (self.successes + self.failures))]

    def jet(self, eta: Floats) -> Jet:
        s, f, log_p, log_q = self.successes, self.failures, log_expit(eta[-1]), log_expit(-eta[-1])
        p, q, others = np.exp(log_p), np.exp(log_q), len(eta) - 1
        return Jet.of(
            eta, s * log_p + f * log_q, [0] * others + [s * q - f * p], [0, 0] * others + [(s + f) * p * q]
        )
