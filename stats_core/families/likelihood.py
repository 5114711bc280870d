"""What the solver needs to know of a family's likelihood on a batch of samples."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Self, TypeAlias

import numpy as np

from stats_core.arrays import Bools, Floats, Ints, Numbers
from stats_core.families.jet import Jet
from stats_core.families.sample import Sample, columns_of

if TYPE_CHECKING:
    from stats_core.families.family import Family

Known: TypeAlias = Mapping[str, float]


class Likelihood(ABC):
    """A function of `eta`, the parameters (rows) on their working scales for each sample (columns).

    A subclass reduces the sample in `prepare`, and gives `starts` and `jet`. Every array that it keeps has
    the samples on its last axis. For counts, the value may omit terms that are free of the parameters.
    """

    handles_censoring: ClassVar[bool] = False
    sufficient: ClassVar[bool] = False
    """`jet` makes no pass over the events."""
    corners: ClassVar[tuple[int, ...]] = ()
    """Parameters in which the likelihood is not smooth. `settle` maximises over them."""

    def __init__(self, family: "type[Family]", sample: Sample, known: Known) -> None:
        self.family, self.known, self.n, self.width = family, known, sample.n, sample.width
        self.domains = [parameter.domain for parameter in family.parameters.values()]
        self.free = [j for j, name in enumerate(family.parameters) if name not in known]
        ends = np.array([(d.floor, d.ceiling, d.low, d.high) for d in self.domains]).T[..., None]
        self.floor, self.ceiling, self.lowest, self.highest = ends
        self.prepare(sample)

    @abstractmethod
    def prepare(self, sample: Sample) -> None: ...

    @abstractmethod
    def starts(self) -> list[Floats]:
        """Points to climb from: one, unless there can be several modes. NaN where there is none."""

    @abstractmethod
    def jet(self, eta: Floats) -> Jet: ...

    def value(self, eta: Floats) -> Numbers:
        return self.jet(eta).value

    def unit(self, eta: Floats) -> Floats:
        """For each parameter, a step that changes the distribution appreciably."""
        return np.ones((len(eta), 1))

    def axes(self, eta: Floats) -> Floats:
        """Directions for finite differences, along which the parameters are not strongly confounded."""
        return np.eye(len(eta))[..., None] * self.unit(eta)

    def settle(self, eta: Floats, free: Sequence[int]) -> Floats:
        """`eta` with any free corner parameter at its best."""
        return eta

    def plateau(self) -> tuple[Floats, Floats] | None:
        """The ends of the interval that the corner parameter's maxima fill."""
        return None

    def hopeless(self) -> Bools:
        """Samples known beforehand to have no maximum."""
        return np.zeros(1, dtype=bool)

    def runs_off(self, top: Jet) -> Bools:
        """Samples whose climb stalled on a ridge that rises for ever, towards a law outside the family."""
        return np.zeros(top.value.shape, dtype=bool)

    def rivals(self, summit: Floats, limit: Floats, j: int) -> list[Floats]:
        """Other places to climb from with parameter j held at a profile limit. NaN where there is no need."""
        return []

    def covariance(self, eta: Floats) -> Floats | None:
        """The inverse information at the maximum, where inverting it numerically would lose digits."""
        return None

    def at(self, *theta: Numbers) -> Floats:
        """The working point for these parameter values. Known parameters keep their own."""
        eta = np.empty((len(theta), self.width))
        for j, (name, value) in enumerate(zip(self.family.parameters, theta, strict=True)):
            eta[j] = self.domains[j].link(np.asarray(self.known.get(name, value), dtype=np.float64))
        return self.clip(eta)

    def natural(self, j: int, eta: Floats) -> Floats:
        """Parameter j on its own scale. At a bound it is that bound exactly."""
        inside = np.where(eta <= self.floor[j], self.lowest[j], self.domains[j].inverse(eta))
        return np.where(eta >= self.ceiling[j], self.highest[j], inside)

    def distribution(self, eta: Floats) -> "Family":
        names = enumerate(self.family.parameters)
        return self.family.unchecked([self.known.get(name, self.natural(j, eta[j])) for j, name in names])

    def clip(self, eta: Floats) -> Numbers:
        return np.minimum(np.maximum(eta, self.floor), self.ceiling)

    def held(self, jet: Jet) -> Bools:
        """Parameters that rest on a bound, and would rise by crossing it."""
        low: Bools = (jet.eta <= self.floor) & (jet.gradient <= 0)
        high: Bools = (jet.eta >= self.ceiling) & (jet.gradient >= 0)
        return low | high

    def at_least(self, j: int, theta: Numbers, standing_for: float | None = None) -> None:
        """Bound free parameter j below: by the data, or at a value that stands for the end of its domain."""
        if j in self.free:
            self.floor = _with_row(self.floor, j, np.fmax(self.floor[j], self.domains[j].link(theta)))
            self.lowest = _with_row(self.lowest, j, theta if standing_for is None else standing_for)

    def at_most(self, j: int, theta: Numbers) -> None:
        if j in self.free:
            self.ceiling = _with_row(self.ceiling, j, self.domains[j].link(theta))
            self.highest = _with_row(self.highest, j, theta)

    def take(self, columns: Ints) -> Self:
        """The likelihood of those samples."""
        chosen = copy.copy(self)
        chosen.width = len(columns)
        for name, kept in vars(self).items():
            if isinstance(kept, np.ndarray):
                setattr(chosen, name, columns_of(kept, columns))
            elif isinstance(kept, Sample | Likelihood):
                setattr(chosen, name, kept.take(columns))
        return chosen


def _with_row(array: Floats, j: int, row: Numbers) -> Floats:
    return np.array(np.broadcast_arrays(*array[:j], row, *array[j + 1 :]))
