"""Counts of outcomes beside their exact chances."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.special import betaincinv

from stats_core.arrays import Floats, Ints
from stats_core.frames import frame

TALLY = pl.Schema(
    {"outcome": pl.String, "count": pl.Int64}
    | dict.fromkeys(("share", "mcse", "low", "high", "exact"), pl.Float64)
)


def tally(outcomes: Sequence[object], count: Ints, exact: Floats) -> pl.DataFrame:
    """Each outcome's share of the count, with 95% limits, beside its chance (TALLY).

    The limits are Clopper and Pearson's, which still hold for an outcome that was seen rarely or never.
    """
    reps = count.sum()
    share = count / reps
    return frame(
        TALLY,
        outcome=[str(outcome) for outcome in outcomes],
        count=count,
        share=share,
        mcse=np.sqrt(share * (1 - share) / reps),
        low=np.where(count > 0, betaincinv(count, reps - count + 1, 0.025), 0),
        high=np.where(count < reps, betaincinv(count + 1, reps - count, 0.975), 1),
        exact=exact,
    )
