"""The Student t family, which is the normal when df is infinite."""

from typing import Annotated

import numpy as np
from scipy.special import stdtr, stdtrit

from stats_core.arrays import Floats, Numbers, Real
from stats_core.families.family import Family
from stats_core.families.heavy_tails import COLLAPSE, middle, peaks, rivals_at_small_scale
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.families.location_scale import Location, Scale, location_scale_terms, location_scale_unit
from stats_core.families.parameters import UP_TO_INFINITY, Parameter
from stats_core.families.sample import Sample
from stats_core.families.special import HALF_LOG_2PI, log_excess, stirling
from stats_core.generators.source import Size


def _log_constant(alpha: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """log Γ((ν + 1)/2) − log Γ(ν/2) − ½ log νπ, and its first two derivatives in α = 1/ν."""
    h = 1 / (2 * alpha)
    d0, d1, d2 = (above - below for above, below in zip(stirling(h + 0.5), stirling(h), strict=True))
    lag = (log_excess(alpha) / alpha**2 - 1 / (1 + alpha)) / 2
    return (
        h * np.log1p(alpha) - 0.5 + d0 - HALF_LOG_2PI,
        lag - 2 * h * h * d1,
        -h / (1 + alpha) ** 2 - 4 * h * lag + 4 * h**3 * (h * d2 + 2 * d1),
    )


def _sums(block: Sample, alpha: Floats, location: Floats, per_scale: Floats) -> list[Numbers]:
    z = block.x - location
    z *= per_scale
    w = z * z
    w *= alpha
    logs = block.sum(np.log1p(w))
    w += 1
    np.divide(1, w, out=w)
    u = z * w
    z *= u
    return [logs, block.sum(u), block.sum(z), block.sum(u, z), block.sum(z, z)]


class StudentTLikelihood(Likelihood):
    """Unbounded as df and the scale shrink onto one value: the highest mode clear of that is sought."""

    def prepare(self, sample: Sample) -> None:
        self.sample = sample
        self.lower, self.upper, self.spread = middle(sample)
        self.at_least(0, np.array([0.01]), standing_for=0)
        self.at_least(2, COLLAPSE * self.spread, standing_for=0)

    def starts(self) -> list[Floats]:
        """The bulk of the data with heavy tails, all of it with light ones, and the tighter half alone."""
        mean, variance = self.sample.moments()
        bulk = self.at(4, (self.lower + self.upper) / 2, 1.35 * self.spread)
        if "scale" in self.known and "location" not in self.known:
            return [self.at(np.inf, mean, 1), *peaks(self, self.sample, bulk)]
        low, quarter, half, three_quarters, high = self.sample.quantiles(0.1, 0.25, 0.5, 0.75, 0.9)[0]
        width = np.minimum(half - low, high - half)
        lopsided = np.where(
            width < self.spread, np.where(half - low < high - half, quarter, three_quarters), np.nan
        )
        return [bulk, self.at(np.inf, mean, np.sqrt(variance)), self.at(0.7, lopsided, width / 2)]

    def rivals(self, summit: Floats, limit: Floats, j: int) -> list[Floats]:
        return rivals_at_small_scale(self, self.sample, summit, limit) if j == 2 else []

    def jet(self, eta: Floats) -> Jet:
        n, a, per_scale = self.n, np.maximum(np.expm1(-eta[0]), 1e-5), np.exp(-eta[2])
        # With w = 1/(1 + αz²), u = zw and v = z²w, so that w = 1 − αv.
        logs, u, v, uv, vv = self.sample.total(_sums, a, eta[1], per_scale)
        (c0, c1, c2), b = _log_constant(a), 1 + a
        bends = n - 3 * a * v + 2 * a * a * vv, u - 2 * a * uv, v - 2 * a * vv
        sums = [n * c0 - b / (2 * a) * logs, b * u, b * v, *(b * bend for bend in bends)]
        value, gradient, information = location_scale_terms(sums, n, eta[2])
        by_alpha = n * c1 + (logs / a - b * v) / (2 * a)
        with_alpha = [(logs / a - v) / a**2 - b * vv / (2 * a) - n * c2, (b * uv - u) * per_scale, b * vv - v]
        point = np.array([a, eta[1], eta[2]])
        return Jet.of(point, value, [by_alpha, *gradient], [*with_alpha, *information]).from_reciprocal(eta)

    def unit(self, eta: Floats) -> Floats:
        unit = location_scale_unit(eta)
        unit[0] = np.minimum(0.25 - eta[0], 1)
        return unit


class StudentT(Family):
    df: Annotated[Real, Parameter("ν", UP_TO_INFINITY, (1, 30), 4, limit="the normal limit")]
    location: Location
    scale: Scale

    title = "Student t"
    formula = (
        r"\frac{\Gamma(\frac{\nu+1}{2})}{\sigma\sqrt{\nu\pi}\,\Gamma(\frac{\nu}{2})}"
        r"\Big(1+\frac{z^2}{\nu}\Big)^{-(\nu+1)/2},\quad z=\frac{x-\mu}{\sigma}"
    )
    kernel = StudentTLikelihood

    @property
    def expectation(self) -> Numbers:
        return np.where(self.df > 1, self.location, np.nan)[()]

    @property
    def variance(self) -> Numbers:
        with np.errstate(divide="ignore"):
            return np.where(self.df > 1, self.scale**2 / np.maximum(1 - 2 / self.df, 0), np.nan)[()]

    def _logpdf(self, x: Floats) -> Numbers:
        alpha, z = np.maximum(1 / self.df, 1e-30), (x - self.location) / self.scale
        return (
            _log_constant(alpha)[0] - (1 + alpha) / (2 * alpha) * np.log1p(alpha * z * z) - np.log(self.scale)
        )

    def _cdf(self, x: Floats) -> Numbers:
        return stdtr(self.df, (x - self.location) / self.scale)

    def _logsf(self, x: Floats) -> Numbers:
        return np.log(stdtr(self.df, (self.location - x) / self.scale))

    def _quantile(self, u: Floats) -> Numbers:
        return self.location + self.scale * np.sign(u - 0.5) * np.abs(stdtrit(self.df, np.minimum(u, 1 - u)))

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return self.location + self.scale * rng.standard_t(np.minimum(self.df, 1e30), size)
