"""Where a likelihood first falls to a cut along a path: Newton's method kept inside a bracket, in a batch."""

from collections.abc import Callable

import numpy as np

from stats_core.arrays import Floats, Ints, Numbers


def crossing(
    fall: Callable[[Floats, Ints], tuple[Numbers, Numbers]], drop: Floats, step: Floats, room: Floats
) -> Floats:
    """For each column, the distance t at which the log-likelihood has fallen by `drop`.

    `fall(t, columns)` is the fall and its slope. The search starts at `step`, and ends at `room` if the fall
    is never enough. It works on √fall, which is nearly linear.
    """
    found, live = np.full(len(step), np.nan), np.arange(len(step))
    inside, outside, stride = np.zeros(len(step)), np.full(len(step), np.inf), np.full(len(step), np.inf)
    t = np.minimum(step, room)
    for _ in range(200):
        fallen, slope = fall(t, live)
        root = np.sqrt(np.maximum(fallen, 0))
        excess = root - np.sqrt(drop[live])
        beyond = ~(excess <= 0)
        inside, outside = np.where(beyond, inside, t), np.where(beyond, t, outside)
        newton, bracketed = t - 2 * root * excess / slope, outside < np.inf
        usable = (root > 0) & (newton >= inside) & (newton <= np.where(bracketed, outside, 3 * t))
        solved = usable & (np.abs(excess) < 1e-6)
        done = (
            solved
            | (inside >= room[live])
            | (inside >= (1 - 1e-12) * outside)
            | (outside < 1e-14 * step[live])
        )
        found[live[done]] = np.where(solved, np.minimum(newton, room[live]), inside)[done]
        usable &= ~bracketed | (np.abs(newton - t) < stride / 2)
        following = np.where(usable, newton, np.where(bracketed, (inside + outside) / 2, 3 * t))
        stride, t = np.abs(following - t), np.minimum(following, room[live])
        if done.all():
            break
        live, inside, outside, stride, t = (a[~done] for a in (live, inside, outside, stride, t))
    return found
