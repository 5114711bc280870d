"""The geometric family: failures before the first success."""

from typing import Annotated

import numpy as np
from scipy.special import xlog1py

from stats_core.arrays import Floats, Numbers, Real
from stats_core.families.bernoulli import BernoulliLikelihood
from stats_core.families.discrete import Discrete
from stats_core.families.parameters import CHANCE, Parameter
from stats_core.generators.source import Size


class GeometricLikelihood(BernoulliLikelihood):
    def outcomes(self, total: Floats) -> tuple[Numbers, Numbers]:
        return self.n, total


class Geometric(Discrete):
    p: Annotated[Real, Parameter("p", CHANCE, (0.05, 0.95), 0.3)]

    title = "Geometric"
    formula = r"p\,(1-p)^x,\quad x=0,1,2,\ldots"
    kernel = GeometricLikelihood

    @property
    def expectation(self) -> Numbers:
        return (1 - self.p) / self.p

    @property
    def variance(self) -> Numbers:
        return (1 - self.p) / self.p**2

    def _logpdf(self, x: Floats) -> Numbers:
        return np.log(self.p) + xlog1py(x, -self.p)

    def _cdf(self, x: Floats) -> Numbers:
        return -np.expm1(self._logsf(x))

    def _logsf(self, x: Floats) -> Numbers:
        return (x + 1) * np.log1p(-self.p)

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return rng.geometric(self.p, size) - 1
