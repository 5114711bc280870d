"""Counts of outcomes beside their exact chances.

The limits are Clopper and Pearson's, which still hold for an outcome that was seen rarely or never.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.special import betaincinv

from stats_core.arrays import Bools, Floats, Ints
from stats_core.frames import frame
from stats_core.tallies import RUNNING_MEAN, checkpoints

TALLY = pl.Schema(
    {"outcome": pl.String, "count": pl.Int64}
    | dict.fromkeys(("share", "mcse", "low", "high", "exact"), pl.Float64)
)


def tally(outcomes: Sequence[object], count: Ints, exact: Floats) -> pl.DataFrame:
    """Each outcome's share of the count, with 95% limits, beside its chance (TALLY)."""
    names, reps = [str(outcome) for outcome in outcomes], count.sum()
    return frame(TALLY, outcome=names, count=count, share=count / reps, **_errors(count, reps), exact=exact)


def running_share(hits: Bools) -> pl.DataFrame:
    """The share of hits among the first n, with 95% limits, from n = 50 on (RUNNING_MEAN)."""
    n = checkpoints(len(hits), first=50)
    count = hits.cumsum()[n - 1]
    return frame(RUNNING_MEAN, n=n, estimate=count / n, **_errors(count, n))


def _errors(count: Ints, n: Ints) -> dict[str, Floats]:
    return {
        "mcse": np.sqrt(count / n * (1 - count / n) / n),
        "low": np.where(count > 0, betaincinv(count, n - count + 1, 0.025), 0),
        "high": np.where(count < n, betaincinv(count + 1, n - count, 0.975), 1),
    }
