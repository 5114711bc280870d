"""Where a formula may change quickly. A grid can step over a narrow peak, but not over its parts' roots."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from stats_core.arrays import Floats
from stats_core.formula.evaluate import log_size
from stats_core.formula.tree import Apply, Compare, Tree, free_names

_SIZES = np.geomspace(1e-15, 1e15, 700)
_LINE = np.r_[-_SIZES[::-1], _SIZES]
_ZOOM, _ZOOMS = np.linspace(0, 1, 129), 7
_MOST_TURNS = 8
"""A part that turns more often is oscillating, which any grid can see."""


@lru_cache(maxsize=256)
@np.errstate(all="ignore")
def landmarks(tree: Tree, name: str) -> tuple[float, ...]:
    """0, and the roots, poles and turning points of the parts that depend on this variable alone."""
    found = [
        x for part in set(turning_parts(tree)) if free_names(part) == (name,) for x in _turns(part, name)
    ]
    return tuple(sorted({0.0, *(float(f"{x:.12g}") for x in found if abs(x) > _SIZES[0])}))


def ladders(centres: Floats, ratio: float = 4) -> Floats:
    """Increasing points that close in geometrically on each centre, to within 1e-10 of its size."""
    steps = np.outer(np.maximum(np.abs(centres), 0.01), ratio ** -np.arange(23 / np.log(ratio)))
    # Uneven sides, so that the halves of an odd pole cannot cancel.
    return np.unique([centres[:, None] - steps, centres[:, None] + 1.3 * steps])


def turning_parts(tree: Tree) -> Iterator[Apply]:
    """The parts that can have a turn which their arguments lack."""
    if not isinstance(tree, Apply | Compare):
        return
    if isinstance(tree, Compare) or tree.operation in ("min", "max"):
        yield from (Apply("-", sides) for sides in pairwise(tree.arguments))
    elif tree.operation in ("*", "/", "^"):
        yield from [tree] * all(map(free_names, tree.arguments))
    elif tree.operation not in ("negative", "abs", "sqrt", "exp"):
        yield tree
    for argument in tree.arguments:
        yield from turning_parts(argument)


def _turns(part: Tree, name: str) -> Floats:
    """The local extremes of log|part|, each found by zooming in."""
    size = np.broadcast_to(log_size(part, {name: _LINE}), _LINE.shape)
    rise = np.diff(size)
    moving = np.flatnonzero(np.abs(np.nan_to_num(rise)) > 1e-9)
    turn = np.flatnonzero(np.diff(np.sign(rise[moving])))
    if not 0 < len(turn) <= _MOST_TURNS:
        return np.empty(0)
    left, right = _LINE[moving[turn]], _LINE[moving[turn + 1] + 1]
    upwards, rows = np.sign(rise[moving[turn], None]), np.arange(len(turn))
    for _ in range(_ZOOMS):
        x = left[:, None] + np.outer(right - left, _ZOOM)
        best = np.fmax(upwards * log_size(part, {name: x}), -np.inf).argmax(axis=1).clip(1, len(_ZOOM) - 2)
        left, right = x[rows, best - 1], x[rows, best + 1]
    return np.asarray((left + right) / 2)
