"""Coins and dice as cuts of the unit interval."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from stats_core.arrays import BLOCK, blocks, finite_column, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.games.tally import tally
from stats_core.generators import Rng, as_source
from stats_core.simulated import Simulated

CUTS = pl.Schema({"face": pl.Int64, "left": pl.Float64, "right": pl.Float64, "chance": pl.Float64})
THROWS = pl.Schema({"throw": pl.Int64, "u": pl.Float64, "face": pl.Int64})
MOST_FACES = 100
MOST_DICE = 100
MOST_ROLLS = 10**7


@dataclass(frozen=True)
class Rolls:
    cuts: pl.DataFrame
    """Each face's piece [left, right) of the unit interval (CUTS)."""
    first: pl.DataFrame
    """The first 100 uniforms, and the faces that they gave (THROWS)."""
    totals: pl.DataFrame
    """How often the dice summed to each total (TALLY)."""
    mean: Simulated
    exact_mean: float


def roll_dice(weights: ArrayLike, reps: int, *, dice: int = 1, lowest: int = 1, rng: Rng = None) -> Rolls:
    """`reps` totals of `dice` dice whose faces, from `lowest` up, have chances in proportion to `weights`.

    A uniform gives the face whose piece of [0, 1) it falls in: for a fair die, ⌊6U⌋ + 1.
    """
    weights = finite_column(weights, "weights")
    if weights.min() < 0 or not weights.any() or len(weights) > MOST_FACES:
        raise StatsError(f"Give up to {MOST_FACES} weights, with none negative and at least one above 0.")
    reps, dice = whole_number(reps, "reps", most=MOST_ROLLS), whole_number(dice, "dice", most=MOST_DICE)
    lowest, source = whole_number(lowest, "lowest", least=0, most=MOST_FACES), as_source(rng)
    weights = weights / weights.max()
    running = weights.cumsum()
    chance, right, face = weights / running[-1], running / running[-1], lowest + np.arange(len(weights))

    totals = np.empty(reps, np.int64)
    for part in blocks(reps, BLOCK // dice):
        u = source.random((part.stop - part.start, dice))
        shown = face[right.searchsorted(u, side="right")]
        totals[part] = shown.sum(axis=1)
        if part.start == 0:
            first = frame(THROWS, throw=range(1, u.size + 1)[:100], u=u.flat[:100], face=shown.flat[:100])

    exact = reduce(np.convolve, [chance] * dice)
    possible = range(dice * lowest, dice * lowest + len(exact))
    return Rolls(
        cuts=frame(CUTS, face=face, left=np.r_[0, right[:-1]], right=right, chance=chance),
        first=first,
        totals=tally(possible, np.bincount(totals - possible.start, minlength=len(exact)), exact),
        mean=Simulated.mean(totals),
        exact_mean=float(dice * face @ chance),
    )
