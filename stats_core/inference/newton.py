"""The one solver: Newton's method on every column of a batch at once."""

from collections.abc import Sequence

import numpy as np

from stats_core.arrays import Bools, Floats
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood

LONGEST_STEP = 2.0
"""In the likelihood's natural units."""
_MOST_STEPS = 150


def solve(information: Floats, sides: Floats, among: Sequence[int], held: Bools) -> tuple[Floats, Bools]:
    """x with information · x = side, for each side (k, sides, m), and whether it is positive definite.

    Only the parameters `among` that are not held take part, and x is 0 for the rest. Pivots are made
    positive, so that a gradient always gives a direction that climbs.
    """
    a = {(i, j): information[i, j] for i in among for j in among}
    b, x = {i: sides[i] for i in among}, np.zeros((*sides.shape[:2], information.shape[-1]))
    definite, per_pivot = np.True_, {}
    for place, p in enumerate(among):
        definite = definite & ((a[p, p] > 0) | held[p])
        per_pivot[p] = ~held[p] / (np.abs(a[p, p]) + 1e-300)
        for i in among[place + 1 :]:
            factor = a[i, p] * per_pivot[p]
            b[i] = b[i] - factor * b[p]
            a |= {(i, j): a[i, j] - factor * a[p, j] for j in among[place + 1 :]}
    for place, p in reversed(list(enumerate(among))):
        for j in among[place + 1 :]:
            b[p] = b[p] - a[p, j] * x[j]
        x[p] = b[p] * per_pivot[p]
    return x, np.asarray(definite)


def smooth(likelihood: Likelihood, parameters: Sequence[int]) -> list[int]:
    return [j for j in parameters if j not in likelihood.corners]


def climb(likelihood: Likelihood, start: Floats, free: Sequence[int]) -> tuple[Jet, Bools]:
    """The local maximum over the `free` parameters above each start, and whether it was reached.

    Where it was not, the jet is that of the highest point found. Finished columns drop out as it goes.
    """
    top, reached = Jet.blank(*start.shape), np.zeros(start.shape[1], dtype=bool)
    live = np.flatnonzero(np.isfinite(start).all(0))
    if not live.size:
        return top, reached
    if live.size < reached.size:
        likelihood, start = likelihood.take(live), start.take(live, axis=1)
    jet, among = likelihood.jet(likelihood.settle(start, free)), smooth(likelihood, free)
    stretch, last_gain = np.ones(live.size), np.full(live.size, np.inf)
    for remaining in reversed(range(_MOST_STEPS)):
        steps, definite = solve(jet.information, jet.gradient[:, None], among, likelihood.held(jet))
        step = steps[:, 0]
        gain, size = (step * jet.gradient).sum(0), (np.abs(step) / likelihood.unit(jet.eta)).max(0)
        # Close to the top, rounding in the value says less than the derivatives do.
        close = definite & (size < 0.05) & (gain < 1e-3)
        done = close & (size < 1e-3) & ((gain < 1e-12 * likelihood.n) | (gain >= 0.98 * last_gain))
        done &= np.isfinite(jet.value)
        if (over := done | ~np.isfinite(jet.value + gain) | (stretch < 1e-9) | (not remaining)).any():
            polished = likelihood.clip(jet.eta + step)
            np.copyto(jet.value, jet.value + gain / 2, where=done)
            np.copyto(jet.eta, polished, where=done)
            if live.size == reached.size:
                top.packed[:], reached[:] = jet.packed, done
            else:
                top.packed[:, live], reached[live] = jet.packed, done
            if not (kept := np.flatnonzero(~over)).size:
                break
            live, likelihood, jet, step = (
                live[kept],
                likelihood.take(kept),
                jet.take(kept),
                step.take(kept, 1),
            )
            stretch, gain, size, close = stretch[kept], gain[kept], size[kept], close[kept]
        step = step * (stretch * np.minimum(1, LONGEST_STEP / size))
        trial = likelihood.jet(likelihood.settle(likelihood.clip(jet.eta + step), free))
        better = np.isfinite(trial.packed.sum(0)) & ((trial.value >= jet.value) | close)
        # Still rising steeply, as on the way down an exponential: go further next time.
        steep = ~close & ((step * trial.gradient).sum(0) > 0.3 * (step * jet.gradient).sum(0))
        stretch = np.where(better, np.where(steep, 2 * stretch, np.minimum(4 * stretch, 1)), stretch / 4)
        jet = trial if better.all() else Jet(jet.k, np.where(better, trial.packed, jet.packed))
        last_gain = np.where(close & better, gain, np.inf)
    return top, reached


def climb_all(
    likelihood: Likelihood, starts: list[Floats], free: Sequence[int]
) -> tuple[list[Jet], list[Bools]]:
    """`climb` from each start. Several are climbed as one batch, most of which is usually NaN and skipped."""
    if len(starts) == 1:
        top, reached = climb(likelihood, starts[0], free)
        return [top], [reached]
    every = np.hstack(starts)
    tops, reached = Jet.blank(*every.shape), np.zeros(every.shape[1], dtype=bool)
    if (used := np.flatnonzero(np.isfinite(every).all(0))).size:
        top, reached[used] = climb(likelihood.take(used % starts[0].shape[1]), every[:, used], free)
        tops.packed[:, used] = top.packed
    return [Jet(tops.k, part) for part in np.hsplit(tops.packed, len(starts))], np.split(reached, len(starts))


def highest(modes: list[Jet]) -> Jet:
    """For each column the highest mode, the earliest if they tie."""
    best = modes[0]
    for mode in modes[1:]:
        higher = (mode.value > best.value + 1e-9) | np.isnan(best.value)
        best = Jet(best.k, np.where(higher, mode.packed, best.packed))
    return best
