"""The uniform family."""

from typing import Annotated

import numpy as np

from stats_core.arrays import Floats, Numbers, Real
from stats_core.errors import StatsError
from stats_core.families.family import Family
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.parameters import REAL, Parameter
from stats_core.families.sample import Sample


def _survivor_sums(block: Sample, low: Floats, high: Floats) -> list[Numbers]:
    """For censored x above `low`: their number, Σ log(high − x), Σ 1/(high − x) and Σ 1/(high − x)²."""
    above = block.x > low if block.counts is None else (block.x > low) & (block.counts > 0)
    room = np.where(above, high - block.x, 1)
    return [block.sum(term) for term in (1.0 * above, np.log(room), above / room, above / room**2)]


class UniformLikelihood(Likelihood):
    handles_censoring = sufficient = True

    def prepare(self, sample: Sample) -> None:
        self.events, self.least, self.greatest = sample.events.n, sample.events.least(), sample.greatest()
        self.survivors = None if sample.censored is None else sample.survivors
        self.at_most(0, self.least)
        self.at_least(1, self.greatest)

    def starts(self) -> list[Floats]:
        low = self.known.get("low", self.least)
        return [self.at(low, self.greatest + (self.greatest - low) * (1 - self.events / self.n))]

    def jet(self, eta: Floats) -> Jet:
        width = eta[1] - eta[0]
        above, logs, slope, bend = (
            np.zeros(4) if self.survivors is None else self.survivors.total(_survivor_sums, *eta)
        )
        r = self.events + above
        pull, curve = r / width, r / width**2
        return Jet.of(eta, logs - r * np.log(width), [pull, slope - pull], [-curve, curve, bend - curve])

    def unit(self, eta: Floats) -> Floats:
        return np.array([eta[1] - eta[0]] * 2)


class Uniform(Family):
    low: Annotated[Real, Parameter("a", REAL, (-5, 0), 0, endpoint=True)]
    high: Annotated[Real, Parameter("b", REAL, (0.5, 10), 1, endpoint=True)]

    title = "Uniform"
    formula = r"\frac{1}{b-a},\quad a\le x\le b"
    kernel = UniformLikelihood

    def __post_init__(self) -> None:
        super().__post_init__()
        if np.any(self.low >= self.high):
            raise StatsError(
                f"The low end of a uniform must be below its high end, which it is not in {self}."
            )

    @property
    def support(self) -> tuple[Numbers, Numbers]:
        return self.low, self.high

    @property
    def expectation(self) -> Numbers:
        return (self.low + self.high) / 2

    @property
    def variance(self) -> Numbers:
        return (self.high - self.low) ** 2 / 12

    def _logpdf(self, x: Floats) -> Numbers:
        return 0 * x - np.log(self.high - self.low)

    def _cdf(self, x: Floats) -> Numbers:
        return (x - self.low) / (self.high - self.low)

    def _quantile(self, u: Floats) -> Numbers:
        return self.low + (self.high - self.low) * u
