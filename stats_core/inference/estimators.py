"""Rival estimators: plain statistics of a batch of samples, as methods."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

import numpy as np

from stats_core.arrays import Numbers
from stats_core.errors import StatsError
from stats_core.families import Family, Sample
from stats_core.inference.fits import Fits
from stats_core.inference.methods import Answer

TRIMMED = 0.2
"""The share that the trimmed mean drops from each end."""
PRIOR_WEIGHT = 2
"""The number of imaginary observations at the guess, in the shrunk mean."""


@dataclass(frozen=True)
class Estimator:
    """A method that offers a statistic as its estimate of `target`: a parameter, or 'expectation', say."""

    name: str
    target: str
    statistic: Callable[[Sample], Numbers] | None = None
    """None stands for maximum likelihood: the target's value under the fitted law."""

    @property
    def __name__(self) -> str:
        return self.name

    def objection(self, family: type[Family], known: Collection[str], censored: bool) -> str | None:
        if self.target not in (*family.parameters, "expectation", "median", "variance"):
            return (
                f"The target must be 'expectation', 'median', 'variance' or a parameter, not {self.target!r}."
            )
        if censored and self.statistic:
            return f"{self.name} takes censored values for events. Use maximum likelihood."
        return None

    def __call__(self, fits: Fits, level: float) -> dict[str, Answer]:
        estimate = self.statistic(fits.sample) if self.statistic else getattr(fits.law, self.target)
        return {self.target: Answer(estimate + np.zeros(fits.sample.width))}


def mean(sample: Sample) -> Numbers:
    return sample.sum(sample.x) / sample.n


def median(sample: Sample) -> Numbers:
    return np.mean(sample.quantiles(0.5), axis=0)[0]


def trimmed_mean(sample: Sample) -> Numbers:
    """The mean without the ⌊n/5⌋ values at each end."""
    ordered, cut = sample.sorted(), np.floor(TRIMMED * sample.n)
    ranks = np.arange(1.0, len(sample.x) + 1)[:, None] if ordered.counts is None else ordered.counts.cumsum(0)
    kept = np.diff(np.clip(ranks, cut, sample.n - cut) - cut, axis=0, prepend=0)
    return (kept * ordered.x).sum(0) / (sample.n - 2 * cut)


def midrange(sample: Sample) -> Numbers:
    return (sample.least() + sample.greatest()) / 2


def first_value(sample: Sample) -> Numbers:
    if sample.counts is not None:
        raise StatsError(
            "Counts are kept as a frequency table here, which has no first value. Take a smaller n."
        )
    return sample.x[0]


def shrunk_mean(sample: Sample, guess: float) -> Numbers:
    """(Σx + 2 × guess)/(n + 2)."""
    return (sample.sum(sample.x) + PRIOR_WEIGHT * guess) / (sample.n + PRIOR_WEIGHT)


def squares_over(sample: Sample, extra: int) -> Numbers:
    """Σ(x − x̄)²/(n + extra)."""
    return sample.moments()[1] * sample.n / (sample.n + extra)


DIVISORS = {"Divisor n − 1": -1, "Divisor n": 0, "Divisor n + 1": 1}


def statistics_for(target: str, guess: float = 0.0) -> dict[str, Callable[[Sample], Numbers]]:
    """By name, the statistics that estimate a centre or the variance without a model."""
    if target == "variance":
        return {name: partial(squares_over, extra=extra) for name, extra in DIVISORS.items()}
    if target not in ("expectation", "median"):
        return {}
    return {
        "Mean": mean,
        "Median": median,
        "Trimmed mean": trimmed_mean,
        "Midrange": midrange,
        "First value": first_value,
        "Shrunk mean": partial(shrunk_mean, guess=guess),
    }
