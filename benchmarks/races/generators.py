"""Congruential generators against a Python loop, and the spectral test against fpylll."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.harness import Race
from stats_core.generators import PRESETS, Lcg

STATES = 10**7
MODULI = {
    "2^32": (PRESETS["Numerical Recipes"], 60),
    "2^48": (PRESETS["drand48"], 60),
    "2^64": (PRESETS["MMIX"], 60),
    "2^31 - 1": (PRESETS["MINSTD 1993"], 40),
    "2^63 - 25": (Lcg(a=2307085864, c=12345, m=2**63 - 25), 25),
}


def python_loop(a: int, c: int, m: int, n: int) -> object:
    x = 1
    return np.array([x := (a * x + c) % m for _ in range(n)], dtype=np.uint64)


def fpylll_shortest(a: int, m: int, t: int) -> int:
    from fpylll import GSO, LLL, Enumeration, IntegerMatrix

    dual = IntegerMatrix.identity(t)
    dual[0, 0] = m
    for i in range(1, t):
        dual[i, 0] = -pow(a, i, m)
    LLL.reduction(dual)
    gram_schmidt = GSO.Mat(dual)
    gram_schmidt.update_gso()
    [(_, weights)] = Enumeration(gram_schmidt).enumerate(0, t, 1.001 * gram_schmidt.get_r(0, 0), 0)
    return sum(h * h for h in dual.multiply_left([round(w) for w in weights]))


def races() -> Iterator[Race]:
    for modulus, (lcg, target) in MODULI.items():
        loop = partial(python_loop, lcg.a, lcg.c, lcg.m, STATES // 10)
        ours = partial(lcg.states, 1, STATES)
        yield Race(f"10^7 LCG states, m = {modulus}", ours, "Python loop", loop, target, scale=10)
    mmix = PRESETS["MMIX"]
    yield Race(
        "Spectral test, t = 2..8, m = 2^64",
        lambda: [mmix.spectral(t).nu_squared for t in range(2, 9)],
        "fpylll",
        lambda: [fpylll_shortest(mmix.a, mmix.m, t) for t in range(2, 9)],
        target=0.1,
    )
