"""The inverse transform: X = min{x : F(x) ≥ U} has the cdf F, whatever F is."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from stats_core.arrays import Floats, finite_column
from stats_core.errors import StatsError
from stats_core.families import law_range
from stats_core.families.pictures import grid_over
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.sampling.comparison import chance_below, require_resolved
from stats_core.sampling.table import Law, ProbabilityTable
from stats_core.sampling.uniforms import in_blocks, open_uniforms
from stats_core.tallies import CURVE

PATHS = pl.Schema({"u": pl.Float64, "x": pl.Float64, "below": pl.Float64, "reached": pl.Float64})


def invert(law: Law, n: int, *, rng: Rng = None) -> Floats:
    """n draws from the law, one uniform each."""
    source = as_source(rng)
    return in_blocks(n, lambda count: law.quantile(open_uniforms(source, count)))


def follow(law: Law, uniforms: ArrayLike) -> pl.DataFrame:
    """Each u with its value x, P(X < x) and P(X ≤ x), which differ where F jumps (PATHS)."""
    u = finite_column(uniforms, "uniforms")
    if u.min() <= 0 or u.max() >= 1:
        raise StatsError("The inverse may be infinite at 0 and 1. Give uniforms strictly between them.")
    x = law.quantile(u)
    return frame(PATHS, u=u, x=x, below=chance_below(law, x), reached=law.cdf(x))


def cdf_outline(law: Law) -> pl.DataFrame:
    """The graph of F from left to right, with both ends of each jump (CURVE)."""
    if isinstance(law, ProbabilityTable):
        x = np.array(law.values)
    else:
        require_resolved(law)
        x = grid_over(*law_range(law), discrete=law.discrete)
        x = x if law.discrete else np.union1d(x, law.quantile(np.arange(1, 100) / 100))
    if not law.discrete:
        return frame(CURVE, x=x, y=law.cdf(x))
    margin = np.ptp(x) / 15 or 1
    x = np.r_[x[0] - margin, x, x[-1] + margin]
    return frame(CURVE, x=x.repeat(2), y=np.c_[chance_below(law, x), law.cdf(x)].ravel())
