"""The class is the family, and an instance is a distribution whose parameters may be arrays."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from typing import ClassVar, Self, dataclass_transform

import numpy as np
from numpy.typing import ArrayLike

from stats_core.arrays import Floats, Numbers
from stats_core.errors import StatsError
from stats_core.families.likelihood import Known, Likelihood
from stats_core.families.numerical import Censored, FromDensity
from stats_core.families.parameters import REAL, Domain, Parameter
from stats_core.families.sample import Sample
from stats_core.generators.source import Rng, Size, as_source


@dataclass_transform(frozen_default=True)
class Family(ABC):
    """A subclass declares its parameters as `Annotated[Real, Parameter(...)]` and is then a frozen dataclass.

    Its formulas, the methods that start with an underscore, need only be right inside the support.
    """

    title: ClassVar[str]
    formula: ClassVar[str]
    """The density, in LaTeX."""
    parameters: ClassVar[dict[str, Parameter]]
    data: ClassVar[Domain] = REAL
    """The values that can be fitted."""
    discrete: ClassVar[bool] = False
    kernel: ClassVar[type[Likelihood]] = FromDensity

    def __init_subclass__(cls) -> None:
        declared = fields(dataclass(frozen=True, repr=False)(cls))  # type: ignore[arg-type]
        cls.parameters = {field.name: field.type.__metadata__[0] for field in declared}  # type: ignore[union-attr]

    def __post_init__(self) -> None:
        for name, value in self.values.items():
            object.__setattr__(self, name, self.checked(name, value))

    @classmethod
    def checked(cls, name: str, value: ArrayLike) -> Numbers:
        """`value` as doubles, if it is in the domain of the parameter `name`."""
        if name not in cls.parameters:
            raise StatsError(f"{cls.__name__} has no parameter {name!r}. It has {', '.join(cls.parameters)}.")
        domain, array = cls.parameters[name].domain, np.asarray(value)
        if array.dtype.kind not in "iuf" or not np.all(domain.contains(array)):
            raise StatsError(f"The {name} of {cls.__name__} must be {domain.description}, not {value!r}.")
        return array.astype(np.float64) if array.ndim else float(array)

    @classmethod
    def unchecked(cls, values: Iterable[Numbers]) -> Self:
        """For a batch of estimates, some of which may be missing."""
        law = object.__new__(cls)
        vars(law).update(zip(cls.parameters, values, strict=True))
        return law

    @classmethod
    def example(cls) -> Self:
        return cls(*(parameter.usual for parameter in cls.parameters.values()))

    @classmethod
    def guess(cls, sample: Sample) -> Sequence[Numbers]:
        """Rough estimates for each column, for a family without a kernel of its own."""
        return ()

    @classmethod
    def likelihood(cls, sample: Sample, known: Known) -> Likelihood:
        plain = sample.censored is None or cls.kernel.handles_censoring
        return (cls.kernel if plain else Censored)(cls, sample, known)

    @property
    def values(self) -> dict[str, Numbers]:
        return {name: getattr(self, name) for name in self.parameters}

    @property
    def support(self) -> tuple[Numbers, Numbers]:
        return self.data.low, self.data.high

    @property
    @abstractmethod
    def expectation(self) -> Numbers:
        """Infinite if the mean diverges, and NaN if it is undefined."""

    @property
    @abstractmethod
    def variance(self) -> Numbers: ...

    @property
    def median(self) -> Numbers:
        return self.quantile(0.5)

    def logpdf(self, x: ArrayLike) -> Numbers:
        """The logarithm of the density, or of the probability mass."""
        return self._within(self._logpdf, x, -math.inf, -math.inf)

    def pdf(self, x: ArrayLike) -> Numbers:
        return np.exp(self.logpdf(x))

    def cdf(self, x: ArrayLike) -> Numbers:
        """P(X ≤ x)."""
        return self._within(self._cdf, x, 0, 1)

    def logsf(self, x: ArrayLike) -> Numbers:
        """log P(X > x)."""
        return self._within(self._logsf, x, 0, -math.inf)

    def sf(self, x: ArrayLike) -> Numbers:
        return np.exp(self.logsf(x))

    def quantile(self, u: ArrayLike) -> Numbers:
        """The least x with P(X ≤ x) ≥ u."""
        with np.errstate(all="ignore"):
            return np.asarray(self._quantile(np.asarray(u, dtype=np.float64)))[()]

    def sample(self, size: Size, rng: Rng = None) -> Numbers:
        """By inversion, or by NumPy's own sampler where that is faster and the source is NumPy's."""
        source = as_source(rng)
        with np.errstate(all="ignore"):
            if isinstance(source, np.random.Generator):
                return np.asarray(self._draw(source, size), dtype=np.float64)
            return self.quantile(source.random(size))

    @abstractmethod
    def _logpdf(self, x: Floats) -> Numbers: ...

    @abstractmethod
    def _cdf(self, x: Floats) -> Numbers: ...

    @abstractmethod
    def _quantile(self, u: Floats) -> Numbers: ...

    def _logsf(self, x: Floats) -> Numbers:
        return np.log1p(-self._cdf(x))

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return self._quantile(rng.random(size))

    def _within(
        self, formula: Callable[[Floats], Numbers], x: ArrayLike, below: float, above: float
    ) -> Numbers:
        x, (low, high) = np.asarray(x, dtype=np.float64), self.support
        with np.errstate(all="ignore"):
            result = np.asarray(formula(x))
        under, over = (x < low) | (x == -math.inf), (x > high) | (x == math.inf)
        return (
            np.where(under, below, np.where(over, above, result)) if under.any() or over.any() else result
        )[()]

    def __repr__(self) -> str:
        shown = (f"{name}={_brief(value)}" for name, value in self.values.items())
        return f"{type(self).__name__}({', '.join(shown)})"


def _brief(value: Numbers) -> str:
    if np.ndim(value):
        return np.array2string(value, precision=4, threshold=6, separator=", ")
    return f"{value:.0f}" if 1e4 <= abs(value) < 1e9 else f"{value:.4g}"
