"""Where a formula can hide a narrow feature, read from the formula and not from its heights.

A spike or a window needs some difference to vanish: x − 100 in exp(−(x − 100)²), or in 100 < x < 101.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from stats_core.arrays import Floats
from stats_core.formula.evaluate import value
from stats_core.formula.tree import Apply, Compare, Tree, free_names, parse

_SIZES = np.geomspace(1e-12, 1e15, 1000)
_GRID = np.r_[-_SIZES[::-1], 0, _SIZES]
_MOST_EACH = 8


@lru_cache(maxsize=128)
@np.errstate(all="ignore")
def landmarks(text: str) -> Floats:
    """The x at which a sum, difference or comparison that has no parameter comes nearest to 0."""
    gaps = {gap for gap in gaps_in(parse(text)) if free_names(gap) == ("x",)}
    return np.unique(np.concatenate([[], *map(_dips, gaps)]))


def gaps_in(tree: Tree) -> Iterator[Tree]:
    """Every sum and difference, and the difference behind each comparison."""
    match tree:
        case Apply("+" | "-"):
            yield tree
        case Compare() | Apply("min" | "max"):
            yield from (Apply("-", pair) for pair in pairwise(tree.arguments))
    if isinstance(tree, Apply | Compare):
        for part in tree.arguments:
            yield from gaps_in(part)


def _dips(gap: Tree) -> Floats:
    """The lowest local minima of |gap| on a grid, each closed in upon."""

    def size(x: Floats) -> Floats:
        return np.fmin(np.abs(value(gap, {"x": x})), np.inf)

    sizes = size(_GRID)
    dips = 1 + np.flatnonzero((sizes[1:-1] < sizes[:-2]) & (sizes[1:-1] <= sizes[2:]))
    dips = dips[np.argsort(sizes[dips])[:_MOST_EACH]]
    best, reach = _GRID[dips], _GRID[dips + 1] - _GRID[dips - 1]
    for narrowing in 64.0 ** np.arange(8):
        x = best + reach / narrowing * np.linspace(-1, 1, 129)[:, None]
        best = x[size(x).argmin(0), np.arange(len(dips))]
    return best
