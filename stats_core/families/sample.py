"""A batch of samples, one to a column, and sums over it that stay in the processor's cache."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from stats_core.arrays import BLOCK, Bools, Floats, Ints, Numbers, blocks
from stats_core.parallel import map_chunks

Array = TypeVar("Array", bound=NDArray[Any])
_GROUP = 16
_BLOCK = 4 * BLOCK
"""Longer than most, because each block costs many short calls, during which threads take turns."""
_ROWS_PER_THREAD = 4 * _BLOCK


def columns_of(array: Array, columns: Ints | slice) -> Array:
    """Those columns of the last axis. A single column is shared by the whole batch, and stays as it is."""
    if array.ndim == 0 or array.shape[-1] == 1:
        return array
    chosen: Array = array[..., columns] if isinstance(columns, slice) else array.take(columns, axis=-1)  # type: ignore[assignment]
    return chosen


@dataclass(frozen=True)
class Sample:
    """Values laid out (rows, replications), with how often each occurs and whether it is right-censored."""

    x: Floats
    counts: Floats | None = None
    censored: Bools | None = None

    @property
    def width(self) -> int:
        return int(self.x.shape[1] if self.counts is None else max(self.x.shape[1], self.counts.shape[1]))

    @property
    def n(self) -> Floats:
        """Observations in each column."""
        return np.array([float(len(self.x))]) if self.counts is None else self.counts.sum(0)

    @property
    def events(self) -> Self:
        """The observations that are not censored."""
        return self if self.censored is None else self._only(~self.censored)

    @property
    def survivors(self) -> Self:
        """The censored observations, moved to the top rows so that the others cost nothing."""
        assert self.censored is not None
        order = np.argsort(~self.censored, axis=0, kind="stable")[: max(1, self.censored.sum(0).max())]
        return self._only(self.censored)._each(lambda a: np.take_along_axis(a, order, 0))

    def of(self, x: Floats) -> Self:
        """The same observations on another scale."""
        return replace(self, x=x)

    def take(self, columns: Ints | slice) -> Self:
        return self._each(lambda a: columns_of(a, columns))

    def rows(self, rows: slice) -> Self:
        return self._each(lambda a: a[rows])

    def thinned(self, most: int) -> Self:
        """At most that many rows, evenly spaced."""
        stride = -(-len(self.x) // most)
        return self if stride == 1 else self._each(lambda a: a[::stride].copy())

    def sorted(self) -> Self:
        """Each column in ascending order. An event comes before a censored value that it ties with."""
        if self.counts is None and self.censored is None:
            return self.of(np.sort(self.x, axis=0))
        keys = (self.x,) if self.censored is None else (self.censored, self.x)
        order = np.lexsort(keys, axis=0)
        return self._each(lambda a: np.take_along_axis(a, order, 0))

    def tabulated(self) -> Self:
        """Whole numbers as a frequency table, where that is shorter."""
        low, high = self.x.min(), self.x.max()
        if self.counts is not None or not high - low < len(self.x):
            return self
        m, size = self.width, int(high - low + 1) * self.width

        def tally(rows: slice) -> Ints:
            cells = self.x[rows].astype(np.intp)
            if low or m > 1:
                cells = (cells - int(low)) * m + np.arange(m)
            return np.bincount(cells.ravel(), minlength=size)

        table = reduce(np.add, map(tally, blocks(len(self.x), max(BLOCK, size)))).reshape(-1, m)
        seen = np.flatnonzero(table.any(1))
        return type(self)(low + seen[:, None], table[seen].astype(np.float64))

    def count_by(self, cells: Ints, rows: int) -> Numbers:
        """The observations in each of `rows` cells, for each column. `cells` gives each value's cell."""
        m, weights = self.width, None if self.counts is None else self.counts.ravel()
        return np.bincount((cells * m + np.arange(m)).ravel(), weights, rows * m).reshape(rows, m)

    def total(self, sums: Callable[..., Sequence[Numbers]], *parameters: Floats) -> Numbers:
        """The rows of `sums(block, *parameters)` over all blocks. Each parameter has a value per column."""
        n, m = len(self.x), max([self.width, *(parameter.shape[-1] for parameter in parameters)])
        if n * m <= _BLOCK:
            return np.array(np.broadcast_arrays(*sums(self, *parameters)))
        if n <= _BLOCK // 32 or m > 1:
            # Narrow blocks make NumPy's inner loops short, so long columns go one at a time.
            parts = blocks(m, _BLOCK // n if n <= _BLOCK // 32 else 1)
            return np.hstack(
                [self.take(c).total(sums, *(columns_of(p, c) for p in parameters)) for c in parts]
            )

        def stretch(rows: slice) -> Numbers:
            part = self.rows(rows)
            with np.errstate(all="ignore"):
                return np.add.reduce(
                    [part.rows(r).total(sums, *parameters) for r in blocks(len(part.x), _BLOCK)]
                )

        # Sums with no parameters are too quick to repay the starting of threads.
        stretches = list(blocks(n, _ROWS_PER_THREAD if parameters else n))
        return np.add.reduce(list(map_chunks(stretch, stretches, len(stretches))))

    def sum(self, *factors: Numbers) -> Numbers:
        """Σ count × the product of the factors, down each column."""
        factors = factors if self.counts is None else (self.counts, *factors)
        return np.einsum(",".join(["ij"] * len(factors)) + "->j", *factors)

    def sum_logs(self, positive: Floats) -> Numbers:
        """Σ count × log. Logarithms are dear, so groups are multiplied first unless that overflows."""
        if self.counts is not None:
            return self.sum(np.log(positive))
        grouped = len(positive) - len(positive) % _GROUP
        try:
            with np.errstate(over="raise", under="raise"):
                products = positive[:grouped].reshape(_GROUP, -1, positive.shape[1]).prod(0)
                return np.log(products).sum(0) + np.log(positive[grouped:].prod(0))
        except FloatingPointError:
            return np.log(positive).sum(0)

    def moments(self) -> tuple[Floats, Floats]:
        """Mean and variance (divisor n). Equal values have a variance of exactly 0."""

        def about(block: Sample, centre: Floats) -> list[Numbers]:
            d = block.x - centre
            return [block.sum(d), block.sum(d, d)]

        centre = self.commonest()
        shift, square = self.total(about, centre) / self.n
        if np.any(
            shift * shift > 0.999 * square
        ):  # The centre was an outlier, and the difference would cancel.
            centre = centre + shift
            shift, square = self.total(about, centre) / self.n
        return centre + shift, np.maximum(square - shift * shift, 0)

    def commonest(self) -> Numbers:
        """The value in the row with the largest count."""
        return (
            self.x[0]
            if self.counts is None
            else np.take_along_axis(self.x, self.counts.argmax(0)[None], 0)[0]
        )

    def least(self) -> Numbers:
        return (self.x if self.counts is None else np.where(self.counts > 0, self.x, np.inf)).min(0)

    def greatest(self) -> Numbers:
        return (self.x if self.counts is None else np.where(self.counts > 0, self.x, -np.inf)).max(0)

    def quantiles(self, *shares: float) -> tuple[Floats, Floats]:
        """For each share (rows), the least and the greatest value that is such a quantile."""
        ordered, ranks = Sample(self.x, self.counts).sorted(), np.multiply.outer(shares, self.n)
        if ordered.counts is None:
            return ordered.x[np.ceil(ranks[:, 0]).astype(int) - 1], ordered.x[ranks[:, 0].astype(int)]
        reached, last = ordered.counts.cumsum(0), len(self.x) - 1
        lower = np.array([(reached < rank).sum(0) for rank in ranks])
        upper = np.array([(reached <= rank).sum(0) for rank in ranks]).clip(max=last)
        return np.take_along_axis(ordered.x, lower, 0), np.take_along_axis(ordered.x, upper, 0)

    def _only(self, kept: Bools) -> Self:
        return type(self)(self.x, np.where(kept, 1.0 if self.counts is None else self.counts, 0.0))

    def _each(self, change: Callable[[Any], Any]) -> Self:
        counts, censored = (None if a is None else change(a) for a in (self.counts, self.censored))
        return type(self)(change(self.x), counts, censored)
