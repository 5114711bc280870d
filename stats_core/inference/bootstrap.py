"""Bootstrap intervals."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import ndtr, ndtri

from stats_core.arrays import Floats, Ints, Numbers, whole_number
from stats_core.families import Family
from stats_core.families.sample import columns_of
from stats_core.inference.fits import Fits
from stats_core.inference.methods import Answer, only_endpoints
from stats_core.inference.refits import over_refits


@dataclass(frozen=True)
class Bootstrap:
    """A method: percentile or BCa intervals, from resampled data or from samples of the fitted law.

    BCa's acceleration is a sixth of the skewness, over the resamples, of the score in the least favourable
    direction. That is Efron's formula when parametric, and estimates the infinitesimal jackknife's otherwise.
    """

    resamples: int = 2000
    bca: bool = True
    parametric: bool = False

    def __post_init__(self) -> None:
        whole_number(self.resamples, "resamples", least=20)

    @property
    def __name__(self) -> str:
        return "parametric_" * self.parametric + ("bca" if self.bca else "percentile")

    @staticmethod
    def objection(family: type[Family], known: Collection[str], censored: bool) -> str | None:
        if not only_endpoints(family, known):
            return None
        return "No resample passes the data, so the bootstrap misses an endpoint. Use the profile interval."

    @np.errstate(all="ignore")
    def __call__(self, fits: Fits, level: float) -> dict[str, Answer]:
        def measure(refits: Fits, owners: Ints) -> list[Numbers]:
            if not self.bca:
                return list(refits.estimates.values())
            score = refits.likelihood.jet(fits.maximum.jet.eta.take(owners, axis=1)).gradient
            influence = (columns_of(fits.covariance, owners) * score).sum(1)
            return [*refits.estimates.values(), *influence[fits.likelihood.free]]

        drawn = over_refits(
            fits, measure, resamples=self.resamples, parametric=self.parametric, rng=fits.source
        )
        answers, z = {}, ndtri([[(1 - level) / 2], [(1 + level) / 2]])
        for i, (name, estimate) in enumerate(fits.estimates.items()):
            ordered = np.sort(drawn[i])
            used = (~np.isnan(ordered)).sum(1)
            shares = ndtr(
                _corrected(z, ordered, used, estimate, drawn[len(fits.free) + i]) if self.bca else z
            )
            ranks = np.clip(np.nan_to_num(np.round(shares * (used + 1))), 1, np.maximum(used, 1)).astype(int)
            valid = (
                ~np.isnan(estimate)
                & (2 * used > self.resamples)
                & (not fits.family.parameters[name].endpoint)
            )
            low, high = np.where(valid, np.take_along_axis(ordered.T, ranks - 1, 0), np.nan)
            lost = pl.Series("lost", np.where(np.isnan(estimate), 0, self.resamples - used)).to_frame()
            remark = pl.format(f"{{}} of {self.resamples} resamples had no estimate", "lost")
            answers[name] = Answer(
                estimate, low, high, lost.select(pl.when(pl.col("lost") > 0).then(remark))[:, 0]
            )
        return answers


def _corrected(z: Floats, drawn: Floats, used: Ints, estimate: Floats, influence: Floats) -> Numbers:
    """z₀ + (z₀ + z)/(1 − a(z₀ + z)), for bias z₀ and acceleration a. Ties with the estimate count a half."""
    tied = np.isclose(drawn, estimate[:, None], rtol=1e-11, atol=0)
    below = ((drawn < estimate[:, None]) & ~tied).sum(1) + tied.sum(1) / 2
    bias = ndtri((below + 0.5) / (used + 1))
    finite = np.isfinite(influence)
    d = np.where(
        finite, influence - influence.sum(1, where=finite, keepdims=True) / finite.sum(1)[:, None], 0
    )
    square = d * d
    acceleration = np.nan_to_num((square * d).sum(1) / square.sum(1) ** 1.5 * np.sqrt(finite.sum(1)) / 6)
    return bias + (bias + z) / np.maximum(1 - acceleration * (bias + z), 0)
