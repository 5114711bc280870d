"""Reducing a study's rows to measures of performance, each with its Monte Carlo error."""

import numpy as np
import polars as pl

from stats_core.arrays import Numbers
from stats_core.frames import frame

SUMMARY = pl.Schema(
    {
        "n": pl.Int64,
        "method": pl.String,
        "parameter": pl.String,
        "measure": pl.String,
        "value": pl.Float64,
        "mcse": pl.Float64,
        "used": pl.Int64,
        "failed": pl.Int64,
    }
)
_KEYS = ["n", "method", "parameter"]
_COUNTS = ["reps", "intervals", "too_low", "too_high"]


def summarise(runs: pl.DataFrame, *, sides: bool = False) -> pl.DataFrame:
    """Bias, variance, mse, coverage and width for each n, method and parameter (SUMMARY).

    `used` counts the replications that have an estimate, an interval, or for the width a finite interval.
    With `sides`, 'too_low' and 'too_high' give the shares of intervals that miss on each side.
    """
    return measures(tally(runs), sides=sides)


def tally(runs: pl.DataFrame) -> pl.DataFrame:
    """Counts, and the central moments of the errors and the widths: all that the measures need."""
    low, high, truth = pl.col("low"), pl.col("high"), pl.col("truth")
    answered = low.is_not_null() & high.is_not_null()
    series = {"error": pl.col("estimate") - truth, "width": high - low}
    groups = (
        runs.lazy()
        .with_columns(pl.col("estimate", "low", "high").cast(pl.Float64).fill_nan(None))
        .with_columns(**{name: pl.when(value.is_finite()).then(value) for name, value in series.items()})
        .group_by(_KEYS, maintain_order=True)
    )
    error, width = pl.col("error"), pl.col("width")
    return (
        groups.agg(
            reps=pl.len(),
            intervals=answered.sum(),
            too_low=(answered & (high < truth)).sum(),
            too_high=(answered & (low > truth)).sum(),
            error0=error.count(),
            error1=error.mean(),
            error2=error.var(0),
            error3=error.skew(),
            error4=error.kurtosis(fisher=False),
            width0=width.count(),
            width1=width.mean(),
            width2=width.var(0),
        )
        .with_columns(
            pl.col(*_COUNTS, "error0", "width0").cast(pl.Int64),
            error3=(pl.col("error3") * pl.col("error2") ** 1.5).fill_nan(0),
            error4=(pl.col("error4") * pl.col("error2") ** 2).fill_nan(0),
        )
        .collect(engine="in-memory")
    )


def merge(first: pl.DataFrame, second: pl.DataFrame) -> pl.DataFrame:
    """Two tallies as one. Each moment is moved to the common mean, and averaged."""

    def pooled(name: str, order: int) -> pl.Expr:
        count, mean, m2, m3, m4 = (pl.col(f"{name}{i}") for i in range(5))
        d = mean - (count * mean).sum() / count.sum()
        moved = [mean, m2 + d**2, m3 + 3 * d * m2 + d**3, m4 + 4 * d * m3 + 6 * d**2 * m2 + d**4][order - 1]
        return ((count * moved).sum() / count.sum()).fill_nan(None).alias(f"{name}{order}")

    moments = [pooled(name, i) for name, most in (("error", 4), ("width", 2)) for i in range(1, most + 1)]
    groups = pl.concat([first, second]).group_by(_KEYS, maintain_order=True)
    return groups.agg(pl.col(*_COUNTS, "error0", "width0").sum(), *moments).select(first.columns)


@np.errstate(all="ignore")
def measures(tallied: pl.DataFrame, *, sides: bool = False) -> pl.DataFrame:
    t = {name: tallied[name].to_numpy() for name in tallied.columns if name not in _KEYS}
    used, bias, m2, m3, m4 = (t[f"error{i}"] for i in range(5))
    variance = m2 * used / (used - 1)

    def mean(value: Numbers, spread: Numbers, count: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        return value, np.sqrt(np.maximum(spread, 0) / (count - 1)), count

    def share(hits: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        p = hits / t["intervals"]
        return p, np.sqrt(p * (1 - p) / t["intervals"]), t["intervals"]

    found = {
        "bias": mean(bias, m2, used),
        "variance": (
            variance,
            np.sqrt((m4 - m2**2 * (used - 3) / (used - 1)) / used) * used / (used - 1),
            used,
        ),
        "mse": mean(m2 + bias**2, m4 - m2**2 + 4 * bias * (m3 + bias * m2), used),
        "coverage": share(t["intervals"] - t["too_low"] - t["too_high"]),
        "width": mean(t["width1"], t["width2"], t["width0"]),
    } | {side: share(t[side]) for side in ("too_low", "too_high") if sides}
    value, mcse, count = (np.array(column).T.ravel() for column in zip(*found.values(), strict=True))
    group = np.repeat(np.arange(tallied.height), len(found))
    return frame(
        SUMMARY,
        **{key: tallied[key].gather(group) for key in _KEYS},
        measure=list(found) * tallied.height,
        value=value,
        mcse=mcse,
        used=count,
        failed=t["reps"][group] - count,
    )
