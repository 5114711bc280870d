"""Straight lines as maximum likelihood: least squares for normal errors, least absolute for Laplace."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from stats_core.arrays import Floats, Numbers, blocks, finite_column, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame

_LINE = {"method": pl.String, "intercept": pl.Float64, "slope": pl.Float64}
LINES = pl.Schema(
    _LINE | {"loss": pl.Float64, "scale": pl.Float64, "loglik": pl.Float64, "unique": pl.Boolean}
)
MOVED_LINES = pl.Schema({"shift": pl.Float64} | _LINE)
METHODS = "least squares", "least absolute deviations"


def fit_lines(x: ArrayLike, y: ArrayLike, *, level_only: bool = False) -> pl.DataFrame:
    """A row for each method (LINES). With `level_only` the slope is 0, so they are the mean and the median.

    `scale` and `loglik` are those of its law of errors. There is no `loglik` if the line meets every point.
    """
    x, y = _checked(x, y, level_only)
    intercept, slope = both_lines(x, y[:, None], level_only)[..., 0]
    first, second = y - intercept[:, None] - slope[:, None] * x
    n, loss, rounding = len(x), [first @ first, np.abs(second).sum()], 1e-13 * np.abs(y).max()
    scale = np.array([np.sqrt(loss[0] / n), loss[1] / n])
    logs = np.log(np.where(scale > rounding, scale, np.nan))
    unique = np.ptp(np.partition(second, middle := [(n - 1) // 2, n // 2])[middle]) <= 100 * rounding
    if not level_only:  # Is the loss level on either side of the best slope?
        d = x - x.mean()
        tilts = 1e-7 * (scale[1] or 1) / np.abs(d).max() * np.array([-1, 1])
        unique &= np.abs(d @ _sides(second[:, None] - d[:, None] * tilts)).min() > 1e-11 * np.abs(d).sum()
    return frame(
        LINES,
        method=METHODS,
        intercept=intercept,
        slope=slope,
        loss=loss,
        scale=scale,
        loglik=-n * (logs + (1 + np.log([2 * np.pi, 2])) * [0.5, 1]),
        unique=[True, bool(unique)],
    )


def moved_lines(
    x: ArrayLike, y: ArrayLike, point: int, shifts: ArrayLike, *, level_only: bool = False
) -> pl.DataFrame:
    """Both lines when y[point] alone is moved by each shift (MOVED_LINES)."""
    (x, y), shifts = _checked(x, y, level_only), finite_column(shifts, "shifts")
    moved = np.arange(len(y)) == whole_number(point, "point", 0, len(y) - 1)

    def lines_at(some: Floats) -> Floats:
        return both_lines(x, y[:, None] + np.outer(moved, some), level_only)

    ends = np.array([shifts.min(), shifts.max()])
    outer, lines = lines_at(ends), np.empty((2, 2, len(shifts)))
    lines[:, 0] = [np.interp(shifts, ends, pair) for pair in outer[:, 0]]  # Least squares is linear in y.
    # The absolute loss feels only the point's side of a line, so an end's line serves until it crosses.
    unsolved = np.ones(len(shifts), dtype=bool)
    for end, (a, b) in zip(ends, outer[:, 1].T, strict=True):
        gap = y[point] - a - b * x[point]
        same = ((gap + shifts) * (gap + end) > 0) & (abs(gap + end) > 1e-9 * np.ptp(y + end * moved))
        lines[:, 1, same] = [[a], [b]]
        unsolved &= ~same | level_only
    for part in blocks(int(unsolved.sum()), 1 + 2**20 // len(y)):
        chosen = np.flatnonzero(unsolved)[part]
        lines[:, 1, chosen] = lines_at(shifts[chosen])[:, 1]
    intercept, slope = lines.reshape(2, -1)
    method = np.repeat(METHODS, len(shifts))
    return frame(MOVED_LINES, shift=np.tile(shifts, 2), method=method, intercept=intercept, slope=slope)


def both_lines(x: Floats, y: Floats, level_only: bool = False) -> Floats:
    """Intercepts and slopes by each method for each column of y, shaped (2, methods, columns)."""
    d, mean = x - x.mean(), y.mean(0)
    squares, absolute = np.zeros((2, len(mean)))
    if not level_only:
        squares, absolute = d @ (y - mean) / (d @ d), _least_absolute_slope(d, y - np.median(y, axis=0))
    median = np.median(y - d[:, None] * absolute, axis=0)
    return np.array([[mean - squares * x.mean(), median - absolute * x.mean()], [squares, absolute]])


def _least_absolute_slope(x: Floats, y: Floats) -> Floats:
    """By cutting planes, which end on the exact minimum.

    The loss at slope b is the upper half of y − bx less the lower half. Any split into halves gives a line
    in b beneath that convex loss. Two such lines, one falling and one rising, cross at the next b to try.
    """
    signs = _sides(x[:, None])[:, 0]
    height, fall = np.outer([1, -1], signs @ y), np.outer([1, -1], np.full(y.shape[1], signs @ x))
    slope, live = np.zeros(y.shape[1]), np.indices(y.shape[1:])[0]
    rounding = 1e-13 * (signs @ x)
    for _ in range(200):
        b = slope[live] = (height[0] - height[1]) / (fall[0] - fall[1])
        sides = _sides(y - x[:, None] * b)
        new_height, new_fall = np.einsum("ij,ij->j", sides, y), x @ sides
        # A line that is neither flatter nor higher than the one that it would replace adds nothing.
        flatter = (new_fall < fall[0] - rounding) & (new_fall > fall[1] + rounding)
        higher = new_height - height[0] - b * (new_fall - fall[0]) > 1e-13 * np.abs(y).sum(0)
        going = (flatter | higher) & (np.abs(new_fall) > rounding)
        replaced = np.array([new_fall > 0, new_fall < 0])
        height, fall = np.where(replaced, new_height, height), np.where(replaced, new_fall, fall)
        if not going.any():
            break
        live, y, height, fall = live[going], y[:, going], height[:, going], fall[:, going]
    return slope


def _sides(residuals: Floats) -> Numbers:
    """1 for the upper half of each column, −1 for the lower, and 0 for an odd one in the middle."""
    n, sides = len(residuals), np.empty_like(residuals)
    ranked = np.sign(np.arange(n) - (n - 1) / 2)[:, None]
    np.put_along_axis(sides, np.argpartition(residuals, n // 2, axis=0), ranked, axis=0)
    return sides


def _checked(x: ArrayLike, y: ArrayLike, level_only: bool) -> tuple[Floats, Floats]:
    x, y = finite_column(x, "x values"), finite_column(y, "y values")
    if len(x) != len(y):
        raise StatsError(f"There are {len(x):,} x values but {len(y):,} y values. Give one y for each x.")
    if max(np.abs(x).max(), np.abs(y).max()) > 1e100:
        raise StatsError("Values beyond 1e100 cannot be squared and added. Change the units.")
    if not (level_only or np.ptp(x) > 1e-100):
        raise StatsError(
            "Every x is the same, so no slope can be fitted. Give at least two different x values."
        )
    return x, y
