"""The Pareto family."""

import math
from typing import Annotated

import numpy as np

from stats_core.arrays import Floats, Numbers, Real
from stats_core.families.family import Family
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.parameters import (
    POSITIVE,
    Parameter,
)
from stats_core.families.sample import Sample


class ParetoLikelihood(Likelihood):
    handles_censoring = sufficient = True

    def prepare(self, sample: Sample) -> None:
        events, logs = sample.events, np.log(sample.x)
        self.events, self.log_events, self.least = events.n, events.sum(logs), events.least()
        self.survivors = None if sample.censored is None else sample.of(logs).survivors
        self.excess = events.sum(logs - np.log(self.least))
        self.at_most(1, self.least)

    def starts(self) -> list[Floats]:
        return [self.at(self.events / self._exposure(self.at(1, self.least)[1])[0], self.least)]

    def jet(self, eta: Floats) -> Jet:
        r, a, (exposure, above) = self.events, np.exp(eta[0]), self._exposure(eta[1])
        value = r * eta[0] - a * exposure - self.log_events
        return Jet.of(eta, value, [r - a * exposure, a * above], [a * exposure, -a * above, 0])

    def _exposure(self, log_minimum: Floats) -> tuple[Numbers, Numbers]:
        """Σ log(x/minimum) over the values above the minimum, and how many they are."""
        exposure = self.excess + self.events * (np.log(self.least) - log_minimum)
        if self.survivors is None:
            return exposure, self.events
        more, above = self.survivors.total(
            lambda block, at: [block.sum(np.maximum(block.x - at, 0)), block.sum(1.0 * (block.x >= at))],
            log_minimum,
        )
        return exposure + more, self.events + above


class Pareto(Family):
    shape: Annotated[Real, Parameter("α", POSITIVE, (0.5, 8), 3)]
    minimum: Annotated[Real, Parameter("m", POSITIVE, (0.1, 5), 1, endpoint=True)]

    title = "Pareto"
    formula = r"\frac{\alpha m^\alpha}{x^{\alpha+1}},\quad x\ge m"
    data = POSITIVE
    kernel = ParetoLikelihood

    @property
    def support(self) -> tuple[Numbers, Numbers]:
        return self.minimum, math.inf

    @property
    def expectation(self) -> Numbers:
        with np.errstate(divide="ignore"):
            return self.shape * self.minimum / np.maximum(self.shape - 1, 0)

    @property
    def variance(self) -> Numbers:
        with np.errstate(divide="ignore"):
            return self.expectation**2 / (self.shape * np.maximum(self.shape - 2, 0))

    def _logpdf(self, x: Floats) -> Numbers:
        return np.log(self.shape / x) + self._logsf(x)

    def _cdf(self, x: Floats) -> Numbers:
        return -np.expm1(self._logsf(x))

    def _logsf(self, x: Floats) -> Numbers:
        return self.shape * np.log(self.minimum / x)

    def _quantile(self, u: Floats) -> Numbers:
        return self.minimum * np.exp(-np.log1p(-u) / self.shape)
