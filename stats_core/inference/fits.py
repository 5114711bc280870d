"""A batch of fits: what a method is given to work on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from stats_core.arrays import Floats, Numbers
from stats_core.errors import StatsError
from stats_core.families import Family, Sample
from stats_core.families.likelihood import Known, Likelihood
from stats_core.generators import Source
from stats_core.inference.censoring import Censoring
from stats_core.inference.maximum import Maximum, maximise
from stats_core.inference.newton import solve

T = TypeVar("T")


class lazy(Generic[T]):
    """`functools.cached_property` without its lock, which in Python 3.11 makes all threads take turns."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: Any, owner: type) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        with np.errstate(all="ignore"):
            value = vars(instance)[self.compute.__name__] = self.compute(instance)
        return value


def checked_known(family: type[Family], known: Known | None) -> dict[str, float]:
    """The known parameters, if they are in their domains and leave something that can be estimated."""
    if not (isinstance(family, type) and issubclass(family, Family)):
        raise StatsError(f"Give a family, such as Gamma, not {family!r}.")
    values = {name: family.checked(name, value) for name, value in (known or {}).items()}
    for name, parameter in family.parameters.items():
        if not parameter.estimable and name not in values:
            raise StatsError(f"The {name} of {family.__name__} must be known: pass known={{{name!r}: ...}}.")
        if np.ndim(values.get(name, 0)):
            raise StatsError(f"The known {name} must be one number.")
    if len(values) == len(family.parameters):
        raise StatsError(f"Every parameter of {family.__name__} is known. Leave one free to estimate.")
    return {name: float(value) for name, value in values.items()}


@dataclass(frozen=True, eq=False)
class Fits:
    """The family fitted to each column of the sample. Nothing is solved until it is asked for."""

    family: type[Family]
    sample: Sample
    known: Known
    censoring: Censoring | None = None
    """How samples like these are censored."""
    source: Source | None = None
    """For methods that resample."""

    @property
    def free(self) -> dict[str, int]:
        """The estimated parameters, with their places among the family's."""
        return {name: j for j, name in enumerate(self.family.parameters) if name not in self.known}

    @property
    def endpoints(self) -> list[str]:
        """The estimated parameters that bound the support."""
        return [name for name in self.free if self.family.parameters[name].endpoint]

    @lazy
    def likelihood(self) -> Likelihood:
        return self.family.likelihood(self.sample, self.known)

    @lazy
    def maximum(self) -> Maximum:
        return maximise(self.likelihood, self.sample)

    @lazy
    def law(self) -> Family:
        """The fitted distributions."""
        return self.likelihood.distribution(self.maximum.jet.eta)

    @property
    def estimates(self) -> dict[str, Floats]:
        """NaN where there is no fit."""
        return {name: getattr(self.law, name) for name in self.free}

    @lazy
    def covariance(self) -> Floats:
        """The inverse observed information on the working scale, (k, k, m). It is 0 for a held parameter."""
        jet = self.maximum.jet
        if (exact := self.likelihood.covariance(jet.eta)) is not None:
            return exact
        return solve(jet.information, np.eye(jet.k)[..., None], self.likelihood.free, self.maximum.held)[0]

    @lazy
    def se(self) -> dict[str, Numbers]:
        """Standard errors in the named parameters. NaN where there is none."""
        se = {}
        for name, j in self.free.items():
            slope = self.likelihood.domains[j].slope(self.estimates[name])
            se[name] = np.where(self.maximum.held[j], np.nan, np.sqrt(self.covariance[j, j]) * slope)
        return se
