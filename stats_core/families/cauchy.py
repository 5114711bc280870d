"""The Cauchy family."""

import math

import numpy as np

from stats_core.arrays import Bools, Floats, Numbers
from stats_core.families.heavy_tails import COLLAPSE, middle, peaks, rivals_at_small_scale
from stats_core.families.location_scale import (
    LocationScale,
    LocationScaleLikelihood,
)
from stats_core.families.sample import Sample
from stats_core.generators.source import Size


class CauchyLikelihood(LocationScaleLikelihood):
    """It has one mode if the scale is free (Copas, 1975), and often several if it is held."""

    def prepare(self, sample: Sample) -> None:
        self.sample = sample
        self.lower, self.upper, self.spread = middle(sample)
        self.at_least(1, COLLAPSE * self.spread, standing_for=0)

    def starts(self) -> list[Floats]:
        median = (self.lower + self.upper) / 2
        start = self.at(median, np.hypot(self.spread, median - self.known.get("location", median)))
        return peaks(self, self.sample, start) if "scale" in self.known else [start]

    def hopeless(self) -> Bools:
        """With half the sample on one value, the likelihood never falls as the scale shrinks onto it."""
        if "scale" in self.known:
            return super().hopeless()
        suspects = [np.array([self.known["location"]])] if self.known else [self.lower, self.upper]
        ties = self.sample.total(lambda block, *at: [block.sum((block.x == v) * 1.0) for v in at], *suspects)
        return np.asarray((2 * ties >= self.n).any(0))

    def rivals(self, summit: Floats, limit: Floats, j: int) -> list[Floats]:
        return rivals_at_small_scale(self, self.sample, summit, limit) if j == 1 else []

    def sums(self, block: Sample, z: Floats) -> list[Numbers]:
        n, w = block.n, z * z
        w += 1
        g = -block.sum_logs(w) - n * math.log(math.pi)
        np.divide(1, w, out=w)
        z *= w
        w1, w2, u, uw = block.sum(w), block.sum(w, w), block.sum(z), block.sum(z, w)
        return [g, 2 * u, 2 * (n - w1), 4 * w2 - 2 * w1, 4 * uw - 2 * u, 6 * w1 - 4 * w2 - 2 * n]


class Cauchy(LocationScale):
    title = "Cauchy"
    formula = r"\frac{1}{\pi\sigma\,(1+z^2)},\quad z=\frac{x-\mu}{\sigma}"
    kernel = CauchyLikelihood

    @property
    def expectation(self) -> Numbers:
        return np.nan * self.location

    @property
    def variance(self) -> Numbers:
        return np.nan * self.scale

    def _logpdf(self, x: Floats) -> Numbers:
        return -np.log1p(self._z(x) ** 2) - np.log(np.pi * self.scale)

    def _cdf(self, x: Floats) -> Numbers:
        return np.arctan2(1, -self._z(x)) / np.pi

    def _logsf(self, x: Floats) -> Numbers:
        return np.log(np.arctan2(1, self._z(x)) / np.pi)

    def _quantile(self, u: Floats) -> Numbers:
        return self.location + self.scale * np.sign(u - 0.5) / np.tan(np.pi * np.minimum(u, 1 - u))

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return self.location + self.scale * np.tan(np.pi * (rng.random(size) - 0.5))
