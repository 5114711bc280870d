"""How often, and how far, the moments estimate of a binomial's number of trials goes wrong."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import logsumexp

from stats_core.arrays import Floats, whole_number
from stats_core.errors import StatsError
from stats_core.families import Binomial
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.inference.draws import chunks_of, draw_samples
from stats_core.simulated import Simulated

ESTIMATES = pl.Schema({"left": pl.Float64, "right": pl.Float64, "outcome": pl.String, "share": pl.Float64})
MOST_CELLS = 2**23


@dataclass(frozen=True)
class TrialsStudy:
    failed: Simulated
    """The share of samples whose variance is not below their mean."""
    impossible: Simulated
    """The share whose estimate is below their largest count."""
    within_a_quarter: Simulated
    """The share whose estimate is within 25% of the truth."""
    estimates: pl.DataFrame
    """ESTIMATES: shares in bins of equal ratio, from k/16 to 16k. The end bins take what lies beyond."""


def study_trials(truth: Binomial, *, n: int, reps: int, rng: Rng = None) -> TrialsStudy:
    """Estimate k by moments from each of `reps` samples of n counts."""
    n, reps, source, parts = whole_number(n, "n"), whole_number(reps, "reps"), as_source(rng), []
    for chunk in chunks_of(n, reps):
        sample = draw_samples(truth, n, chunk.stop - chunk.start, source)
        total, squares = sample.sum(sample.x), sample.sum(sample.x, sample.x)
        shortfall = n * (total - squares) + total**2
        parts.append([total**2 / np.where(shortfall > 0, shortfall, np.nan), sample.greatest()])
    k, largest = np.hstack(parts)
    edges = truth.trials * 2.0 ** np.linspace(-4.0625, 4.0625, 66)
    kinds = {"possible": k >= largest, "below a count that was seen": k < largest}
    shares = [np.histogram(k[kind].clip(edges[0], edges[-1]), edges)[0] / reps for kind in kinds.values()]
    estimates = frame(
        ESTIMATES,
        left=np.tile(edges[:-1], 2),
        right=np.tile(edges[1:], 2),
        outcome=np.repeat(list(kinds), len(edges) - 1),
        share=np.concatenate(shares),
    )
    events = np.isnan(k), k < largest, np.abs(k / truth.trials - 1) <= 0.25
    failed, impossible, close = (Simulated.share(int(event.sum()), reps) for event in events)
    return TrialsStudy(failed, impossible, close, estimates)


def chance_of_no_estimate(truth: Binomial, n: int) -> float:
    """P(S² ≥ x̄) to about 1e-10, from the joint law of Σy and Σy(y − 1)/2, where y is x less a centre."""
    n, centre = whole_number(n, "n"), round(float(truth.expectation))
    first, last = truth.quantile([1e-15, 1 - 1e-15])
    too_large = StatsError("The exact chance needs too large a table. Take fewer trials or counts.")
    if (last - first) ** 2 > MOST_CELLS:
        raise too_large
    x = np.arange(first, last + 1)
    y, logs = x - centre, truth.logpdf(x)
    pairs = y * (y - 1) / 2
    least = -_bound(-y, logs, n)
    shape = _bound(y, logs, n) - least + 1, _bound(pairs, logs, n) + 1
    if shape[0] * shape[1] > MOST_CELLS:
        raise too_large
    from scipy import fft

    shape = fft.next_fast_len(shape[0]), fft.next_fast_len(shape[1], real=True)
    one = np.zeros(shape)
    np.add.at(one, (y.astype(int) % shape[0], pairs.astype(int) % shape[1]), np.exp(logs))
    joint = np.roll(fft.irfft2(fft.rfft2(one) ** n, shape), -least, axis=0)
    sums, paired = least + np.arange(shape[0])[:, None], np.arange(shape[1])
    fails = n * (2 * paired + 2 * centre * sums + n * centre * (centre - 1)) >= (sums + n * centre) ** 2
    return float(np.clip(joint[fails].sum(), 0, 1))


def _bound(values: Floats, logs: Floats, n: int) -> int:
    """Chernoff's: a sum of n of these values passes it with a chance below 1e-11."""
    t = np.geomspace(1e-5, 30, 60)
    return int(
        min(n * values.max(), ((n * logsumexp(logs + t[:, None] * values, axis=1) + 26) / t).min() + 1)
    )
