"""The log-likelihood at a point, with its first two derivatives, for every column of a batch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement
from typing import Self

import numpy as np

from stats_core.arrays import Floats, Ints, Numbers

STEP = 2e-4
"""Of a central difference, in natural units: near the fourth root of the precision, as second ones want."""


@dataclass(frozen=True)
class Jet:
    """One array, so that the solver picks and merges columns in one call. Its views can be written to."""

    k: int
    packed: Floats

    @classmethod
    def blank(cls, k: int, m: int) -> Self:
        return cls(k, np.full((1 + 2 * k + k * k, m), np.nan))

    @classmethod
    def of(cls, eta: Floats, value: Numbers, gradient: Sequence[Numbers], upper: Sequence[Numbers]) -> Self:
        """`upper` lists the information's upper triangle, row by row."""
        k, m = eta.shape
        packed = np.empty((1 + 2 * k + k * k, m))
        packed[0], packed[1 : 1 + k] = value, eta
        for i, entry in enumerate(gradient):
            packed[1 + k + i] = entry
        for (i, j), entry in zip(combinations_with_replacement(range(k), 2), upper, strict=True):
            packed[1 + 2 * k + i * k + j] = packed[1 + 2 * k + j * k + i] = entry
        return cls(k, packed)

    @classmethod
    def by_differences(cls, value: Callable[[Floats], Floats], eta: Floats, axes: Floats) -> Self:
        """From central differences along `axes`: directions shaped like `eta`, one natural unit long."""
        k, m = eta.shape
        steps, here = STEP * axes, value(eta)
        up, down = (np.array([value(eta + sign * step) for step in steps]) for sign in (1, -1))
        bend = np.zeros((k, k, m))
        bend[range(k), range(k)] = 2 * here - up - down
        for a, b in combinations(range(k), 2):
            both = 2 * here - value(eta + steps[a] + steps[b]) - value(eta - steps[a] - steps[b])
            bend[a, b] = bend[b, a] = (both - bend[a, a] - bend[b, b]) / 2
        usable = np.where(np.isfinite(steps).all((0, 1)) & steps.any(1).all(0), steps, np.eye(k)[..., None])
        back = np.linalg.inv(usable.T).T
        information = np.einsum("iam,abm,jbm->ijm", back, bend, back)
        gradient = np.einsum("iam,am->im", back, (up - down) / 2)
        return cls.of(eta, here, gradient, information[np.triu_indices(k)])

    @property
    def value(self) -> Numbers:
        return self.packed[0]

    @property
    def eta(self) -> Floats:
        """The parameters on their working scales, (k, m)."""
        return self.packed[1 : 1 + self.k]

    @property
    def gradient(self) -> Floats:
        return self.packed[1 + self.k : 1 + 2 * self.k]

    @property
    def information(self) -> Floats:
        """Minus the Hessian, (k, k, m)."""
        return self.packed[1 + 2 * self.k :].reshape(self.k, self.k, -1)

    def take(self, columns: Ints) -> Self:
        return type(self)(self.k, self.packed.take(columns, axis=1))

    def moved(self, step: Floats) -> Self:
        """The quadratic approximation, `step` away."""
        jet, fall = type(self)(self.k, self.packed.copy()), np.einsum("ijm,jm->im", self.information, step)
        jet.value[:] += ((self.gradient - fall / 2) * step).sum(0)
        jet.eta[:] += step
        jet.gradient[:] -= fall
        return jet

    def from_reciprocal(self, eta: Floats) -> Self:
        """From a jet whose first coordinate is α = 1/θ, taken at or near the α of `eta`, to one at `eta`.

        Derivatives in α cancel as α → 0, so kernels evaluate a little way off and are carried in from there.
        """
        alpha, step = np.expm1(-eta[0]), np.zeros_like(eta)
        step[0] = alpha - self.eta[0]
        jet, slope = self.moved(step), -(1 + alpha)
        jet.eta[:] = eta
        jet.gradient[0] *= slope
        jet.information[0] *= slope
        jet.information[:, 0] *= slope
        jet.information[0, 0] += jet.gradient[0]
        return jet
