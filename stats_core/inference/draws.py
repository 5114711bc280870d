"""Batches of samples: drawn from a law or resampled from data, and cut into chunks."""

import numpy as np

from stats_core.arrays import Floats, Ints, blocks
from stats_core.errors import StatsError
from stats_core.families import Family, Sample
from stats_core.families.sample import columns_of
from stats_core.generators import Source
from stats_core.inference.censoring import Censoring

MOST_ROWS = 10**7
_CHUNK_VALUES, _CHUNK_COLUMNS, _TABLE_FROM = 2**18, 5000, 1000


def chunk_width(rows: int, total: int) -> int:
    """Columns per chunk, for `total` samples of this length. The number of workers plays no part."""
    if rows > MOST_ROWS:
        raise StatsError(f"Simulated samples are limited to {MOST_ROWS:,} values each, not {rows:,}.")
    chunks = len(range(0, total, min(max(_CHUNK_VALUES // rows, 1), _CHUNK_COLUMNS)))
    return -(-total // chunks)


def chunks_of(rows: int, total: int) -> list[slice]:
    return list(blocks(total, chunk_width(rows, total)))


def rows_drawn(law: Family, n: int, source: Source) -> int:
    """The length of the samples that `draw_samples` gives."""
    return n if (cells := _cells(law, n, source)) is None else len(cells)


def draw_samples(
    law: Family, n: int, width: int, source: Source, censoring: Censoring | None = None
) -> Sample:
    """`width` samples of size n. A source that is not NumPy's gives each sample consecutive numbers."""
    if not isinstance(source, np.random.Generator):
        x = law.quantile(np.ascontiguousarray(source.random((width, n)).T))
    elif (cells := _cells(law, n, source)) is None:
        x = law.sample((n, width), source)
    else:
        chances = law.pdf(cells)
        return Sample(cells[:, None], source.multinomial(n, chances / chances.sum(), width).T.astype(float))
    if censoring is None:
        return Sample(x)
    stop = censoring.sample((n, width), source)
    return Sample(np.minimum(x, stop), censored=x > stop)


def resample(sample: Sample, owners: Ints, source: Source) -> Sample:
    """For each owner, a resample with replacement of that column."""
    if sample.counts is not None:
        assert isinstance(source, np.random.Generator), "expand the table first"
        shares, chosen = (sample.counts / sample.n).T[owners], sample.take(owners)
        return Sample(chosen.x, source.multinomial(int(sample.n[0]), shares).T.astype(float), chosen.censored)
    n, m = sample.x.shape
    if isinstance(source, np.random.Generator):
        rows = source.integers(n, size=(n, len(owners)))
    else:
        rows = (n * source.random((len(owners), n)).T).astype(np.int64, order="C")
    places = rows if m == 1 else rows * m + owners
    return Sample(
        sample.x.take(places), censored=None if sample.censored is None else sample.censored.take(places)
    )


def expanded(table: Sample) -> Sample:
    """One frequency table, with a row for each observation."""
    if table.counts is None:
        return table
    chunk_width(int(table.n[0]), 1)
    rows = np.repeat(np.arange(len(table.x)), table.counts[:, 0].astype(np.int64))
    return Sample(table.x[rows], censored=None if table.censored is None else table.censored[rows])


def laws_of(law: Family, owners: Ints) -> Family:
    """Those columns of a batch of laws. One that is missing is replaced, so that it can be drawn from."""
    values = (columns_of(np.atleast_1d(value), owners) for value in law.values.values())
    pairs = zip(values, law.parameters.values(), strict=True)
    return law.unchecked(np.where(np.isnan(value), p.usual, value).squeeze()[()] for value, p in pairs)


def _cells(law: Family, n: int, source: Source) -> Floats | None:
    """The values of a law of counts, if a large sample is quicker to draw as a frequency table of them."""
    single = not any(np.ndim(value) for value in law.values.values())
    if not (law.discrete and single and n > _TABLE_FROM and isinstance(source, np.random.Generator)):
        return None
    low, high = law.quantile([1e-15, 1 - 1e-15])
    return np.arange(low, high + 1) if high - low < min(n / 4, MOST_ROWS) else None
