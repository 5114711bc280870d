"""Uniforms that are safe to take the logarithm of, and long runs of draws made a block at a time."""

from collections.abc import Callable

import numpy as np

from stats_core.arrays import BLOCK, Floats, blocks, whole_number
from stats_core.generators.source import Size, Source

MOST_DRAWS = 10**8
SMALLEST = 2.0**-65
BATCH = BLOCK // 4
"""Uniforms in one pass. The allocator reuses temporaries this small, and maps larger ones afresh."""


def open_uniforms(source: Source, size: Size) -> Floats:
    """Uniforms in (0, 1). An exact 0 becomes 2⁻⁶⁵, the least that a 64-bit LCG's stream yields."""
    return np.maximum(source.random(size), SMALLEST)


def in_blocks(n: int, draw: Callable[[int], Floats], cost: int = 1) -> Floats:
    """n values of `draw(count)`, each of which takes about `cost` uniforms."""
    draws = np.empty(whole_number(n, "The number of draws n", most=MOST_DRAWS // cost))
    for part in blocks(len(draws), BATCH // cost):
        draws[part] = draw(part.stop - part.start)
    return draws
