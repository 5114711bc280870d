"""A study's intervals, arranged to show how they come to cover or miss."""

import polars as pl
from scipy.special import ndtri

from stats_core.tallies import checkpoints

_SERIES = {"n": pl.Int64, "method": pl.String, "parameter": pl.String}
RUNNING_COVERAGE = pl.Schema(
    _SERIES | {"intervals": pl.Int64, "coverage": pl.Float64, "low": pl.Float64, "high": pl.Float64}
)
ZIPPED = pl.Schema(
    _SERIES
    | {"centile": pl.Float64, "truth": pl.Float64, "low": pl.Float64, "high": pl.Float64}
    | {"covers": pl.Boolean}
)
_low, _high, _truth = pl.col("low"), pl.col("high"), pl.col("truth")
COVERS = ((_low <= _truth) & (_truth <= _high)).alias("covers")
"""For a study's rows: whether the interval holds the truth."""


def running_coverage(runs: pl.DataFrame, level: float = 0.95) -> pl.DataFrame:
    """The share of the first so many intervals that cover, with Wilson's band (RUNNING_COVERAGE)."""
    m, p, z = pl.col("intervals"), pl.col("coverage"), float(ndtri((1 + level) / 2))
    centre, margin = p + z * z / (2 * m), z * (p * (1 - p) / m + (z / (2 * m)) ** 2).sqrt()
    stops = checkpoints(max(runs.select(pl.col("rep").max()).item() or 1, 1), points=60, first=20).tolist()
    return (
        runs.lazy()
        .drop_nulls(["low", "high"])
        .group_by(*_SERIES, maintain_order=True)
        .agg(hits=COVERS.cum_sum(), intervals=pl.int_range(1, pl.len() + 1), last=pl.len())
        .explode("hits", "intervals")
        .filter(m.is_in(stops) | (m == pl.col("last")))
        .with_columns(coverage=pl.col("hits") / m)
        .with_columns(low=(centre - margin) / (1 + z * z / m), high=(centre + margin) / (1 + z * z / m))
        .select(RUNNING_COVERAGE.names())
        .collect(engine="in-memory")
    )


def zipped(runs: pl.DataFrame, most: int = 200) -> pl.DataFrame:
    """Intervals ranked from the surest cover to the worst miss, thinned to `most` evenly (ZIPPED).

    The rank is by the error over the arm of the interval that points to the truth, which exceeds 1 in a miss.
    """
    estimate, place, count = pl.col("estimate"), pl.int_range(pl.len()), pl.len()
    reach = (_truth - estimate) / (pl.when(_truth > estimate).then(_high).otherwise(_low) - estimate)
    slot = (place * most + most // 2) // count
    return (
        runs.drop_nulls(["low", "high"])
        .with_row_index()
        .with_columns(COVERS, series=pl.col("index").min().over(*_SERIES))
        .sort("series", ~pl.col("covers"), reach.abs().fill_nan(0).fill_null(0), maintain_order=True)
        .with_columns(centile=(100 * (place + 0.5) / count).over("series"))
        .filter((slot != slot.shift(-1, fill_value=most)).over("series"))
        .select(ZIPPED.names())
    )
