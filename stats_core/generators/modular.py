"""Exact arithmetic modulo any m up to 2⁶⁴, on 64-bit arrays."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Words: TypeAlias = NDArray[np.uint64]
Affine: TypeAlias = Callable[[int, int, Words], None]


def prime_factors(n: int) -> list[int]:
    """The distinct primes that divide n, in order."""
    from flint import fmpz

    return sorted(int(p) for p, _ in fmpz(n).factor())


def affine_maps(x: Words, m: int) -> Affine:
    """A function of (a, c, out) that writes (a·x + c) mod m to `out`, for a, c and x below m."""

    def masked(a: int, c: int, out: Words) -> None:
        np.multiply(x, a, out=out)
        out += c
        out &= m - 1

    def divided(a: int, c: int, out: Words) -> None:
        np.multiply(x, a, out=out)
        out += c
        out -= out // m * m  # NumPy divides by a constant far faster than it takes a remainder.

    return masked if m.bit_count() == 1 else divided if m < 2**32 else _wide_maps(x, m)


def _wide_maps(x: Words, m: int) -> Affine:
    """For products that overflow: a·x ≡ b·high + a·low, where x = 2³²·high + low and b = 2³²·a mod m.

    The quotient by m is then below 2³³, so doubles find it to 10⁻⁵, and the remainder is exact modulo 2⁶⁴.
    """
    high, low = x >> 32, x & (2**32 - 1)
    terms = np.array([high, low, np.ones_like(x)], dtype=np.float64)

    def wide(a: int, c: int, out: Words) -> None:
        b = (a << 32) % m
        ratio = np.dot([b / m, a / m, c / m - 1e-4], terms)  # Biased down, so at most one m is left over.
        quotient = ratio.astype(np.int64)
        np.multiply(high, b, out=out)
        out += low * a
        out += c
        out -= quotient.view(np.uint64) * m
        if m < 2**63:
            np.minimum(out, out - m, out=out)
        else:  # The remainder may itself have wrapped, but only where the ratio fell just short of a whole.
            out[(ratio - quotient > 0.75) & ((out - m).view(np.int64) >= 0)] -= m

    return wide
