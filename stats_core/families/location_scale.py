"""What families of the form X = location + scale × Z share."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, TypeAlias

import numpy as np

from stats_core.arrays import Floats, Numbers, Real
from stats_core.families.family import Family
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.parameters import POSITIVE, REAL, Parameter
from stats_core.families.sample import Sample

Location: TypeAlias = Annotated[Real, Parameter("μ", REAL, (-5, 5), 0)]
Scale: TypeAlias = Annotated[Real, Parameter("σ", POSITIVE, (0.1, 5), 1)]


class LocationScale(Family):
    location: Location
    scale: Scale

    def _z(self, x: Floats) -> Numbers:
        return (x - self.location) / self.scale


def location_scale_terms(
    sums: Sequence[Numbers] | Floats, n: Numbers, log_scale: Floats
) -> tuple[Numbers, list[Numbers], list[Numbers]]:
    """Value, gradient and information in (location, log scale).

    With g the log-density of Z and ψ = −g′, the sums are Σg, Σψ, Σψz, Σψ′, Σψ′z and Σψ′z².
    """
    g, psi, psi_z, bend, bend_z, bend_zz = sums
    per_scale = np.exp(-log_scale)
    return (
        g - n * log_scale,
        [psi * per_scale, psi_z - n],
        [bend * per_scale**2, (psi + bend_z) * per_scale, psi_z + bend_zz],
    )


def location_scale_unit(eta: Floats) -> Floats:
    """Location, the last parameter but one, moves in units of the scale."""
    unit = np.ones_like(eta)
    unit[-2] = np.exp(eta[-1])
    return unit


class LocationScaleLikelihood(Likelihood):
    def prepare(self, sample: Sample) -> None:
        self.sample = sample

    @abstractmethod
    def sums(self, block: Sample, z: Floats) -> list[Numbers]:
        """The six sums of `location_scale_terms`, over one block."""

    def total(self, eta: Floats) -> Floats:
        def sums(block: Sample, location: Floats, per_scale: Floats) -> list[Numbers]:
            z = block.x - location
            z *= per_scale
            return self.sums(block, z)

        return self.sample.total(sums, eta[0], np.exp(-eta[1]))

    def jet(self, eta: Floats) -> Jet:
        return Jet.of(eta, *location_scale_terms(self.total(eta), self.n, eta[1]))

    def unit(self, eta: Floats) -> Floats:
        return location_scale_unit(eta)

    def moments(self) -> tuple[Numbers, Numbers]:
        """The mean, and the root mean square about it or about the known location."""
        mean, variance = self.sample.moments()
        return mean, np.sqrt(variance + (mean - self.known.get("location", mean)) ** 2)
