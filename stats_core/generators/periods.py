"""Where a congruential sequence goes and when it repeats, by number theory."""

import math
from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from stats_core.frames import frame
from stats_core.generators.modular import prime_factors

HULL_DOBELL = pl.Schema({"condition": pl.String, "holds": pl.Boolean, "reason": pl.String})


@dataclass(frozen=True)
class Cycle:
    """The states x₀, x₁, … enter their cycle at step `tail`, and then repeat every `period` steps."""

    tail: int
    period: int


def leap(a: int, c: int, m: int, k: int) -> tuple[int, int]:
    """The multiplier and increment of k steps at once: aᵏ and c·(aᵏ − 1)/(a − 1), modulo m."""
    if a == 1:
        return 1 % m, c * k % m
    power = pow(a, k, abs(a - 1) * m)  # This modulus keeps the division exact.
    return power % m, c * ((power - 1) // (a - 1)) % m


@lru_cache(maxsize=256)
def cycle_of(a: int, c: int, m: int, seed: int) -> Cycle:
    """The tail and the period.

    No tail is longer than log₂ m. The period divides m·φ(m), the number of invertible maps x → ax + c,
    so it is what remains when every prime factor that is not needed has been divided out.
    """

    def repeats(step: int, period: int) -> bool:
        (a1, c1), (a2, c2) = leap(a, c, m, step), leap(a, c, m, period)
        x = (a1 * seed + c1) % m
        return (a2 * x + c2) % m == x

    primes = prime_factors(m)
    period = m * m // math.prod(primes) * math.prod(p - 1 for p in primes)
    for q in set(primes).union(*(prime_factors(p - 1) for p in primes)):
        while period % q == 0 and repeats(m.bit_length(), period // q):
            period //= q
    return Cycle(next(step for step in range(m.bit_length() + 1) if repeats(step, period)), period)


def hull_dobell(a: int, c: int, m: int) -> pl.DataFrame:
    """Each condition for the full period, and the reason where it fails (HULL_DOBELL)."""
    shared = math.gcd(c, m)
    missing = [p for p in prime_factors(m) if (a - 1) % p]
    failures = {
        "c and m share no factor": shared > 1 and ("c is 0" if c == 0 else f"both are multiples of {shared}"),
        "every prime factor of m divides a − 1": missing and f"{missing[0]} does not divide {a - 1}",
        "4 divides a − 1 if it divides m": m % 4 == 0 and (a - 1) % 4 and f"4 does not divide {a - 1}",
    }
    reasons = [failure or None for failure in failures.values()]
    return frame(HULL_DOBELL, condition=list(failures), holds=[r is None for r in reasons], reason=reasons)
