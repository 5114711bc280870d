"""The spectral test: the widest gaps in the lattice of a congruential generator's points."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from stats_core.generators.periods import leap

_HERMITE_POWERS = {2: 4 / 3, 3: 2, 4: 4, 5: 8, 6: 64 / 3, 7: 64, 8: 256}
"""γₜᵗ, where Hermite's constant γₜ bounds ν²/m^(2/t) over all lattices in t dimensions."""


@dataclass(frozen=True)
class Spectral:
    """The points (xₙ, …, xₙ₊ₜ₋₁)/m lie on `planes` parallel hyperplanes, at right angles to `vector`."""

    t: int
    m: int
    vector: tuple[int, ...]
    """A shortest non-zero h with h₁ + h₂a + … + hₜaᵗ⁻¹ ≡ 0 (mod m)."""
    planes: int
    """How many of the hyperplanes cut the unit cube."""

    @property
    def nu_squared(self) -> int:
        """ν² = |h|², exactly."""
        return sum(h * h for h in self.vector)

    @property
    def spacing(self) -> float:
        """1/ν, the distance between neighbouring hyperplanes."""
        return 1 / math.sqrt(self.nu_squared)

    @property
    def merit(self) -> float:
        """Knuth's μ: the volume of a ball of radius ν, over m."""
        return math.pow(math.pi * self.nu_squared, self.t / 2) / math.gamma(self.t / 2 + 1) / self.m

    @property
    def score(self) -> float:
        """ν as a share of the most that any lattice with this modulus can reach, √γₜ·m^(1/t)."""
        return math.sqrt(self.nu_squared / (_HERMITE_POWERS[self.t] * self.m**2) ** (1 / self.t))


def spectral_test(a: int, c: int, m: int, t: int) -> Spectral:
    """The shortest vector of the dual lattice: an LLL reduction, then a search of everything as short."""
    from flint import fmpz_mat

    rows = [[-pow(a, i, m) if i else m] + [int(i == j) for j in range(1, t)] for i in range(t)]
    basis = [[int(entry) for entry in row] for row in fmpz_mat(rows).lll().tolist()]
    vectors = (_combination(weights, basis) for weights in _short_weights(basis))
    # Of h and −h, and of any ties, the same one is chosen whatever basis the reduction found.
    vector = max((h for h in vectors if any(h)), key=lambda h: (-sum(x * x for x in h), h))
    return Spectral(t, m, vector, _count_planes(vector, a, c, m))


def _count_planes(vector: tuple[int, ...], a: int, c: int, m: int) -> int:
    """h·x is fixed modulo m. This counts its possible values for states x from 0 to m − 1."""
    offset = sum(h * leap(a, c, m, i)[1] for i, h in enumerate(vector))
    least, most = ((m - 1) * sum(side(h, 0) for h in vector) for side in (min, max))
    return (most - offset) // m - (least - 1 - offset) // m


def _combination(weights: tuple[int, ...], basis: list[list[int]]) -> tuple[int, ...]:
    return tuple(
        sum(w * x for w, x in zip(weights, column, strict=True)) for column in zip(*basis, strict=True)
    )


def _short_weights(basis: list[list[int]]) -> Iterator[tuple[int, ...]]:
    """The weights of every lattice vector that is no longer than the first of a reduced basis."""
    r: list[list[float]] = np.linalg.qr(np.array(basis, dtype=np.float64).T).R.tolist()

    def extend(later: tuple[int, ...], room: float) -> Iterator[tuple[int, ...]]:
        if (i := len(r) - len(later) - 1) < 0:
            yield later
            return
        centre = -sum(x * w for x, w in zip(r[i][i + 1 :], later, strict=True)) / r[i][i]
        reach = math.sqrt(max(room, 0)) / abs(r[i][i])
        for w in range(math.ceil(centre - reach), math.floor(centre + reach) + 1):
            yield from extend((w, *later), room - (r[i][i] * (w - centre)) ** 2)

    # A reduced basis is well conditioned, so this margin is far more than rounding can use up.
    return extend((), r[0][0] ** 2 * (1 + 1e-6))
