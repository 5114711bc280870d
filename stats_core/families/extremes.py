"""What the Weibull and Gumbel likelihoods share: sums of exponentials."""

import numpy as np

from stats_core.arrays import Floats, Numbers
from stats_core.families.sample import Sample


def exponential_sums(block: Sample, centre: Floats, slope: Floats) -> list[Numbers]:
    """Σeᶻ, Σzeᶻ and Σz²eᶻ, for z = slope × (x − centre)."""
    z = block.x - centre
    z *= slope
    e = np.exp(z if block.counts is None else np.where(block.counts > 0, z, 0))
    first = block.sum(e)
    e *= z
    return [first, block.sum(e), block.sum(e, z)]


def extreme_start(sample: Sample, centre: float | None, slope: float | None) -> tuple[Numbers, Numbers]:
    """Rough centre and slope for z = slope × (x − centre) to have density exp(z − eᶻ), unless they are given.

    They match the moments, but keep the largest z small: Newton's method comes down an exponential slowly.
    """
    (mean, variance), top, most = sample.moments(), sample.greatest(), np.log(sample.n) + 2
    about = mean if centre is None else centre
    spread = np.maximum(np.sqrt(6 * (variance + (mean - about) ** 2)) / np.pi, (top - about) / most)
    rise = 1 / spread if slope is None else slope
    return np.maximum(mean + np.euler_gamma / rise, top - most / rise), rise
