"""Gamma laws built from logarithms and squares, and their moment generating function."""

import math

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.special import ndtri

from stats_core.arrays import Floats, Numbers, finite_column, proper_fraction, whole_number
from stats_core.errors import StatsError
from stats_core.families import Exponential, Gamma
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.sampling.plane import normals
from stats_core.sampling.uniforms import in_blocks, open_uniforms

MGF = pl.Schema(dict.fromkeys(["t", "exact", "estimate", "mcse", "low", "high"], pl.Float64))
MOST_TERMS = 1000


def exponentials(n: int, rate: float = 1, *, mirrored: bool = False, rng: Rng = None) -> Floats:
    """−log(1 − U)/rate, which is F⁻¹(U), or if `mirrored` −log(U)/rate, which is F⁻¹(1 − U)."""
    law, source = Exponential(rate), as_source(rng)

    def draw(count: int) -> Numbers:
        return np.log(open_uniforms(source, count)) if mirrored else np.log1p(-source.random(count))

    return in_blocks(n, lambda count: draw(count) / -law.rate)


def gammas(n: int, shape: float, rate: float = 1, *, rng: Rng = None) -> Floats:
    """Sums of ⌊shape⌋ exponentials and a remainder: Z²/2 for a half, and otherwise a gamma draw."""
    law, source = Gamma(shape, rate), as_source(rng)
    if shape > MOST_TERMS:
        raise StatsError(f"Sums are for a shape of up to {MOST_TERMS:,}. Use Gamma.sample for more.")
    whole, rest = math.floor(shape), shape % 1

    def draw(count: int) -> Numbers:
        total = -np.log(open_uniforms(source, (count, whole))).sum(axis=1)
        if rest == 0.5:
            total += normals(count, rng=source) ** 2 / 2
        elif rest:
            total += Gamma(rest, 1).sample(count, source)
        return total / law.rate

    return in_blocks(n, draw, cost=whole + 1)


def chi_squares(n: int, df: int, *, rng: Rng = None) -> Floats:
    """Sums of `df` squared normals, whose law is Gamma(df/2, 1/2)."""
    df, source = whole_number(df, "The degrees of freedom df", most=MOST_TERMS), as_source(rng)
    return in_blocks(n, lambda count: (normals(count * df, rng=source).reshape(-1, df) ** 2).sum(1), cost=df)


def moment_generating(law: Gamma, draws: ArrayLike, *, level: float = 0.95) -> pl.DataFrame:
    """The mean of exp(tX) beside (1 − t/λ)^−α, for t from −λ/2 to 0.9λ (MGF).

    The error and band are null where exp(tX) is too skewed for them: unless n > 25·skewness².
    """
    x, s = finite_column(draws, "draws"), np.arange(-10, 19) / 20
    with np.errstate(all="ignore"):
        m1, m2, m3 = ((1 - k * s).clip(0) ** -law.shape for k in (1, 2, 3))
        skewness = np.where(s == 0, 0, (m3 - 3 * m1 * m2 + 2 * m1**3) / (m2 - m1**2) ** 1.5)
        terms = (np.exp(t * x) for t in s * law.rate)
        mean, sd = np.array([(term.mean(), term.std()) for term in terms]).T
        mcse = np.where(len(x) > 25 * skewness**2, sd / np.sqrt(len(x) - 1), np.nan)
    margin = ndtri((1 + proper_fraction(level)) / 2) * mcse
    return frame(
        MGF, t=s * law.rate, exact=m1, estimate=mean, mcse=mcse, low=mean - margin, high=mean + margin
    )
