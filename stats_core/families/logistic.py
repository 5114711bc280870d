"""The logistic family."""

import math

import numpy as np
from scipy.special import (
    expit,
    log_expit,
    logit,
)

from stats_core.arrays import Floats, Numbers
from stats_core.families.location_scale import (
    LocationScale,
    LocationScaleLikelihood,
)
from stats_core.families.sample import Sample


class LogisticLikelihood(LocationScaleLikelihood):
    def starts(self) -> list[Floats]:
        mean, sd = self.moments()
        return [self.at(mean, sd * math.sqrt(3) / math.pi)]

    def sums(self, block: Sample, z: Floats) -> list[Numbers]:
        size = np.abs(z)
        q = 1 + np.exp(-size)
        psi = np.copysign(2 / q - 1, z)
        bend = (1 - psi * psi) / 2
        g = -block.sum(size) - 2 * block.sum_logs(q)
        return [
            g,
            block.sum(psi),
            block.sum(psi, z),
            block.sum(bend),
            block.sum(bend, z),
            block.sum(bend * z, z),
        ]


class Logistic(LocationScale):
    title = "Logistic"
    formula = r"\frac{e^{-z}}{\sigma\,(1+e^{-z})^2},\quad z=\frac{x-\mu}{\sigma}"
    kernel = LogisticLikelihood

    @property
    def expectation(self) -> Numbers:
        return self.location

    @property
    def variance(self) -> Numbers:
        return (np.pi * self.scale) ** 2 / 3

    def _logpdf(self, x: Floats) -> Numbers:
        return log_expit(self._z(x)) + log_expit(-self._z(x)) - np.log(self.scale)

    def _cdf(self, x: Floats) -> Numbers:
        return expit(self._z(x))

    def _logsf(self, x: Floats) -> Numbers:
        return log_expit(-self._z(x))

    def _quantile(self, u: Floats) -> Numbers:
        return self.location + self.scale * logit(u)
