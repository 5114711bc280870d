"""Rival estimates from one study: where they fall, and whose errors are the larger."""

import numpy as np
import polars as pl

from stats_core.tallies import HISTOGRAM, histogram

ESTIMATE_BARS = pl.Schema(
    {"method": pl.String, "parameter": pl.String, "truth": pl.Float64} | dict(HISTOGRAM)
)
RATIOS = pl.Schema(
    {"n": pl.Int64, "parameter": pl.String, "ratio": pl.Float64, "mcse": pl.Float64, "used": pl.Int64}
)


def estimate_histograms(runs: pl.DataFrame, bins: int = 40) -> pl.DataFrame:
    """A HISTOGRAM for each parameter and method, over the truth and all but the far tails (ESTIMATE_BARS)."""
    parts = [ESTIMATE_BARS.to_frame()]
    for rows in runs.drop_nulls("estimate").partition_by("parameter"):
        parameter, truth, each = rows["parameter"][0], rows["truth"][0], rows.partition_by("method")
        first, lower, upper, last = np.transpose(
            [np.quantile(own["estimate"].to_numpy(), [0.005, 0.25, 0.75, 0.995]) for own in each]
        )
        reach = np.minimum(3 * (upper - lower), 8 * (upper - lower).min())
        low, high = (
            min(np.maximum(first, lower - reach).min(), truth),
            max(np.minimum(last, upper + reach).max(), truth),
        )
        margin = (high - low) / 50 if high - low > 1e-9 * abs(truth) else abs(truth) / 10 or 0.1
        width = (high - low + 2 * margin) / (bins - 1)
        # The truth is on an edge, so that estimates which stay on one side of it are seen to.
        edges = truth + width * (np.floor((low - margin - truth) / width) + np.arange(bins + 1))
        for own in each:
            bars = histogram(own["estimate"], edges)
            labels = {
                "method": pl.lit(own["method"][0]),
                "parameter": pl.lit(parameter),
                "truth": pl.lit(truth),
            }
            parts.append(bars.with_columns(**labels).select(ESTIMATE_BARS.names()))
    return pl.concat(parts)


def mse_ratios(runs: pl.DataFrame, method: str, rival: str) -> pl.DataFrame:
    """One method's mean squared error over a rival's, on the samples where both answer (RATIOS).

    The Monte Carlo error is by the delta method, and allows for the pairing.
    """
    squares = runs.select(
        "n", "rep", "parameter", "method", square=(pl.col("estimate") - pl.col("truth")) ** 2
    )
    first, second = (squares.filter(method=name) for name in (method, rival))
    a, b = pl.col("square"), pl.col("rival")
    ratio = a.mean() / b.mean()
    return (
        first.with_columns(rival=second["square"])
        .drop_nulls()
        .group_by("n", "parameter", maintain_order=True)
        .agg(ratio=ratio, mcse=(a - ratio * b).std() / b.mean() / pl.len().sqrt(), used=pl.len())
        .with_columns(pl.when(pl.col(name).is_finite()).then(name) for name in ("ratio", "mcse"))
        .cast(RATIOS)
    )
