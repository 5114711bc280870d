"""Sobol points under Owen's nested scrambling, with every random bit taken from a source."""

from functools import lru_cache

import numpy as np

from stats_core.arrays import Floats, Ints
from stats_core.generators import Source


def scrambled_sobol(dimension: int, n: int, scrambles: int, source: Source) -> Floats:
    """Independent scrambles of the first n = 2^m points, laid out (coordinate, scramble, point).

    Each halving of an axis swaps its two halves on the toss of a coin, and each point is then
    placed uniformly within its cell. Every point is uniform on the cube, and the set stays evenly spread.
    """
    moved = np.zeros((dimension, scrambles, 1), np.int64)
    while moved.shape[-1] < n:
        first = 2 * moved + (source.random(moved.shape) < 0.5)
        moved = np.stack([first, first ^ 1], axis=-1).reshape(dimension, scrambles, -1)
    cells = np.take_along_axis(moved, _cells(dimension, n)[:, None], axis=-1)
    return (cells + source.random(cells.shape)) / n


@lru_cache(maxsize=2)
def _cells(dimension: int, n: int) -> Ints:
    if dimension == 1:  # One point in each cell, which spares the import.
        return np.arange(n)[None]
    from scipy.stats.qmc import Sobol

    return (Sobol(dimension, scramble=False).random(n).T * n).astype(np.int64)
