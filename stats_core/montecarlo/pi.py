"""π from needles and from darts."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import ndtri

from stats_core.arrays import Floats, blocks, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.montecarlo.estimates import MOST_EVALUATIONS
from stats_core.montecarlo.integral import MOST_DIMENSIONS
from stats_core.simulated import Simulated
from stats_core.tallies import RUNNING_MEAN, running_mean

NEEDLES = pl.Schema(dict.fromkeys(("x", "y", "x2", "y2"), pl.Float64) | {"crossings": pl.Int64})
DARTS = pl.Schema({"x": pl.Float64, "y": pl.Float64, "hit": pl.Boolean})
BOARDS = 6
"""The needles' centres fall on a square floor of this many boards."""


@dataclass(frozen=True, eq=False)
class Needles:
    first: pl.DataFrame
    """The ends of the first 300 needles, in board widths (NEEDLES)."""
    p_cross: Simulated
    crossings: Simulated
    """Lines crossed per needle."""
    pi: Simulated | None
    """None until the needles differ in their numbers of crossings."""
    running: pl.DataFrame
    """RUNNING_MEAN for π."""
    slip: pl.DataFrame
    """The same from the share that cross, which is wrong for a long needle."""
    slip_pi: Simulated | None


@dataclass(frozen=True, eq=False)
class Darts:
    first: pl.DataFrame
    """The first two coordinates of the first 1,500 darts (DARTS)."""
    p_hit: Simulated
    pi: Simulated | None
    """None until there are both hits and misses."""
    running: pl.DataFrame


def crossing_probability(length: float, spacing: float = 1) -> float:
    """2t/π for t = length/spacing up to 1, and (2/π)(t − √(t² − 1) + arccos(1/t)) beyond."""
    t = _ratio(length, spacing)
    return 2 / math.pi * (t if t <= 1 else 1 / (t + math.sqrt(t * t - 1)) + math.acos(1 / t))


def expected_crossings(length: float, spacing: float = 1) -> float:
    """2 length/(π spacing), for a needle of any length."""
    return 2 * _ratio(length, spacing) / math.pi


def drop_needles(n: int, length: float, spacing: float = 1, *, rng: Rng = None) -> Needles:
    """n needles on ruled lines. π is estimated by 2 length/(spacing × mean crossings)."""
    t, source = _ratio(length, spacing), as_source(rng)
    crossings = np.empty(whole_number(n, "n", 1, MOST_EVALUATIONS))
    for block in blocks(len(crossings)):
        across, up, turn = source.random((block.stop - block.start, 3)).T
        y, rise = BOARDS * up, t / 2 * np.sin(np.pi * turn)
        crossings[block] = np.floor(y + rise) - np.floor(y - rise)
        if block.start == 0:
            x, run = BOARDS * across, t / 2 * np.cos(np.pi * turn)
            ends = {"x": x - run, "y": y - rise, "x2": x + run, "y2": y + rise, "crossings": crossings[block]}
            first = frame(NEEDLES, **{name: column[:300] for name, column in ends.items()})
    crossed = np.minimum(crossings, 1.0)
    running, slip = _running_power(crossings, 2 * t, -1), _running_power(crossed, 2 * t, -1)
    share = Simulated.share(int(crossed.sum()), len(crossed))
    return Needles(first, share, Simulated.mean(crossings), _last(running), running, slip, _last(slip))


def hit_probability(dimension: int = 2) -> float:
    """The unit ball's share of its cube: π^(d/2) / (2^d Γ(d/2 + 1))."""
    d = whole_number(dimension, "dimension", 1, MOST_DIMENSIONS)
    return math.sqrt(math.pi / 4) ** d / math.gamma(d / 2 + 1)


def throw_darts(n: int, dimension: int = 2, *, rng: Rng = None) -> Darts:
    """n darts in the cube [-1, 1]^d. π is estimated by 4 (Γ(d/2 + 1) × share in the ball)^(2/d)."""
    d, source = whole_number(dimension, "dimension", 2, MOST_DIMENSIONS), as_source(rng)
    hits = np.empty(whole_number(n, "n", 1, MOST_EVALUATIONS))
    for block in blocks(len(hits)):
        x = 2 * source.random((block.stop - block.start, d)) - 1
        hits[block] = np.einsum("ij,ij->i", x, x) <= 1
        if block.start == 0:
            first = frame(DARTS, x=x[:1500, 0], y=x[:1500, 1], hit=hits[block][:1500] > 0)
    running = _running_power(hits, 4 * math.gamma(d / 2 + 1) ** (2 / d), 2 / d)
    return Darts(first, Simulated.share(int(hits.sum()), len(hits)), _last(running), running)


def _ratio(length: float, spacing: float) -> float:
    if not (spacing > 0 and 0 < length / spacing <= 1e6):
        raise StatsError("The length and the spacing must be positive, and at most a million to one.")
    return length / spacing


def _running_power(counts: Floats, scale: float, power: float) -> pl.DataFrame:
    """scale × mean^power, once the counts have varied, with its error by the delta method.

    The band is symmetric on the log scale, so that it stays positive.
    """
    means = running_mean(counts).filter(pl.col("mcse") > 0)
    mean = means["estimate"].to_numpy()
    estimate, relative = scale * mean**power, abs(power) * means["mcse"].to_numpy() / mean
    reach = np.exp(ndtri(0.975) * relative)
    return frame(
        RUNNING_MEAN,
        n=means["n"],
        estimate=estimate,
        mcse=estimate * relative,
        low=estimate / reach,
        high=estimate * reach,
    )


def _last(running: pl.DataFrame) -> Simulated | None:
    return Simulated(running["estimate"][-1], running["mcse"][-1]) if running.height else None
