"""Congruential generators with a history."""

from collections.abc import Mapping

from stats_core.generators.lcg import Lcg

PRESETS: Mapping[str, Lcg] = {
    "Lehmer": Lcg(a=23, c=0, m=10**8 + 1),
    "RANDU": Lcg(a=65539, c=0, m=2**31),
    "MINSTD 1988": Lcg(a=16807, c=0, m=2**31 - 1),
    "MINSTD 1993": Lcg(a=48271, c=0, m=2**31 - 1),
    "Numerical Recipes": Lcg(a=1664525, c=1013904223, m=2**32),
    "drand48": Lcg(a=25214903917, c=11, m=2**48),
    "MMIX": Lcg(a=6364136223846793005, c=1442695040888963407, m=2**64),
    "Toy": Lcg(a=137, c=187, m=256),
}
