"""Likelihoods differentiated numerically: from a density alone, and the censored part of any other."""

from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from stats_core.arrays import Floats, Numbers
from stats_core.families.jet import STEP, Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.sample import Sample

if TYPE_CHECKING:
    from stats_core.families.family import Family


def log_terms(law: "Family", sample: Sample) -> Numbers:
    """Σ log f(x) over the events and Σ log S(x) over the censored values, for each column."""

    def terms(law: "Family", block: Sample) -> Numbers:
        density = law.logpdf(block.x)
        return density if block.censored is None else np.where(block.censored, law.logsf(block.x), density)

    return _total(law, sample, terms)


def _total(law: "Family", sample: Sample, terms: Callable[["Family", Sample], Numbers]) -> Numbers:
    def sums(block: Sample, *theta: Floats) -> list[Numbers]:
        each = terms(law.unchecked(theta), block)
        return [block.sum(each if block.counts is None else np.where(block.counts > 0, each, 0))]

    return sample.total(sums, *(np.atleast_1d(theta) for theta in law.values.values()))[0]


def _differenced(likelihood: Likelihood, value: Callable[[Floats], Floats], eta: Floats) -> Jet:
    """Differences are taken clear of the bounds, and carried back to `eta`."""
    axes = likelihood.axes(eta)
    margin = 2 * STEP * np.abs(axes).sum(0)
    inside = np.minimum(np.maximum(eta, likelihood.floor + margin), likelihood.ceiling - margin)
    jet = Jet.by_differences(value, inside, axes).moved(eta - inside)
    jet.eta[:] = eta
    return jet


class FromDensity(Likelihood):
    """Serves any family, from `logpdf` and `logsf`. It starts from the family's `guess`, or a grid."""

    handles_censoring = True

    def prepare(self, sample: Sample) -> None:
        self.sample = sample

    def starts(self) -> list[Floats]:
        if guess := self.family.guess(self.sample):
            return [self.at(*guess)]
        parameters = self.family.parameters.items()
        ranges = (np.linspace(*p.typical, 1 if name in self.known else 5) for name, p in parameters)
        grid = np.array([self.at(*theta) for theta in product(*ranges)])
        heights = np.nan_to_num([self.value(eta) for eta in grid], nan=-np.inf)
        return [np.take_along_axis(grid, heights.argmax(0)[None, None], 0)[0]]

    def value(self, eta: Floats) -> Numbers:
        return log_terms(self.distribution(eta), self.sample)

    def jet(self, eta: Floats) -> Jet:
        return _differenced(self, self.value, eta)

    def unit(self, eta: Floats) -> Floats:
        """A parameter with no link is taken to be in the data's units."""
        quartiles = self.distribution(eta).quantile(np.array([[0.25], [0.75]]))
        spread = np.maximum(quartiles[1] - quartiles[0], float(self.family.discrete))
        return np.where([[domain.link is np.positive] for domain in self.domains], spread, 1.0)


class Censored(Likelihood):
    """The family's own kernel for the events, plus Σ log S(x) for the rest."""

    handles_censoring = True

    def prepare(self, sample: Sample) -> None:
        self.events = self.family.kernel(self.family, sample.events, self.known)
        self.survivors = sample.survivors
        self.uncensored = whole = self.family.kernel(self.family, Sample(sample.x, sample.counts), self.known)
        self.floor, self.lowest = whole.floor, whole.lowest

    def starts(self) -> list[Floats]:
        return self.uncensored.starts()

    def value(self, eta: Floats) -> Numbers:
        return self.events.value(eta) + self._survival(eta)

    def jet(self, eta: Floats) -> Jet:
        jet = _differenced(self, self._survival, eta)
        jet.packed[:] += self.events.jet(eta).packed
        jet.eta[:] = eta
        return jet

    def unit(self, eta: Floats) -> Floats:
        return self.events.unit(eta)

    def axes(self, eta: Floats) -> Floats:
        return self.events.axes(eta)

    def rivals(self, summit: Floats, limit: Floats, j: int) -> list[Floats]:
        return self.uncensored.rivals(summit, limit, j)

    def _survival(self, eta: Floats) -> Numbers:
        return _total(self.distribution(eta), self.survivors, lambda law, block: law.logsf(block.x))
