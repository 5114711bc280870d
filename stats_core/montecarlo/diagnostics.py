"""How much correlated draws are worth, and whether chains agree. Draws are laid out (step, chain)."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.special import ndtri, stdtrit

from stats_core.arrays import Bools, Floats, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.montecarlo.chains import Chains
from stats_core.simulated import Simulated

AUTOCORRELATION = pl.Schema({"lag": pl.Int64, "correlation": pl.Float64})
TRACE = pl.Schema({"chain": pl.Int64, "step": pl.Int64, "x": pl.Float64, "y": pl.Float64})


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """One coordinate of some chains, after their warm-up."""

    draws: Floats
    mean: Simulated
    """Its error allows for the autocorrelation."""
    naive_mean: Simulated
    """With s/√n, a common slip."""
    acceptance: Simulated
    """Its error allows for the slow drift of the chains too."""
    ess: float
    r_hat: float
    autocorrelation: pl.DataFrame
    trace: pl.DataFrame
    """The first two coordinates, warm-up included, thinned to about 2,000 rows (TRACE)."""

    @property
    def doubt(self) -> str | None:
        if self.r_hat > 1.05:
            return "R-hat is above 1.05: the chains, or their halves, disagree. Do not believe the error bar."
        if self.ess < 100:
            return "The effective sample size is under 100, too few to estimate the error bar well."
        return None


def diagnose(chains: Chains, *, coordinate: int = 0, warm_up: int | None = None) -> Diagnosis:
    """The first `warm_up` steps, a tenth by default, are left out of everything but the trace."""
    steps, dimension, count = chains.jumps.shape
    path = chains.path[:, whole_number(coordinate, "coordinate", 0, dimension - 1)]
    warm_up = steps // 10 if warm_up is None else whole_number(warm_up, "warm_up", 0, steps)
    draws, shown = path[warm_up + 1 :], np.arange(0, steps + 1, -(-(steps + 1) * count // 2004))
    rho, ess = autocorrelation(draws), effective_size(draws)
    lags = min(len(rho), 200, max(30, 2 * int(np.argmax(np.r_[rho, 0] < 0.05))))
    return Diagnosis(
        draws=draws,
        mean=chain_mean(draws),
        naive_mean=Simulated.mean(draws),
        acceptance=_acceptance(chains.accepted[warm_up:], ess),
        ess=ess,
        r_hat=r_hat(draws),
        autocorrelation=frame(AUTOCORRELATION, lag=np.arange(lags), correlation=rho[:lags]),
        trace=frame(
            TRACE,
            chain=np.tile(np.arange(1, count + 1), len(shown)),
            step=shown.repeat(count),
            x=chains.path[shown, 0].ravel(),
            y=chains.path[shown, 1].ravel() if dimension > 1 else None,
        ),
    )


def _acceptance(accepted: Bools, ess: float) -> Simulated:
    """With the larger of `chain_mean`'s error and that from batches of 10 effective draws.

    The chance of a move drifts as slowly as the chain does, too faintly for its own autocorrelation to show.
    Student's factor allows for there being few batches.
    """
    steps, count = accepted.shape
    each = int(np.clip(ess / count / 10, 1 if count > 1 else 2, 30))
    means = accepted[steps % each :].reshape(each, -1, count).mean(axis=1)
    batched = Simulated.mean(means).mcse * stdtrit(means.size - 1, 0.975) / ndtri(0.975)
    share = chain_mean(accepted)
    return Simulated(share.value, max(share.mcse, float(batched)))


def autocorrelation(draws: ArrayLike) -> Floats:
    """By lag, about the mean of all the half-chains, so that it stays high if they sit apart."""
    halves = _halves(draws)
    n, between = len(halves), halves.mean(axis=0).var(ddof=1)
    if halves.min() == halves.max():
        return np.ones(n)
    spectrum = np.fft.rfft(halves - halves.mean(axis=0), 2 ** (2 * n).bit_length(), axis=0)
    covariance = np.fft.irfft((np.abs(spectrum) ** 2).mean(axis=1))[:n] / n
    rho: Floats = (covariance + between) / (covariance[0] + between)
    return rho


def effective_size(draws: ArrayLike) -> float:
    """N/τ, where τ = 1 + 2Σρ is summed by Geyer's initial monotone sequence."""
    rho, total = autocorrelation(draws), np.size(draws)
    pairs = np.minimum.accumulate(rho[: len(rho) // 2 * 2].reshape(-1, 2).sum(axis=1))
    return float(total / max(2 * pairs[pairs > 0].sum() - 1, 1 / math.log10(total)))


def chain_mean(draws: ArrayLike) -> Simulated:
    """The mean, with error s/√ESS."""
    x = np.asarray(draws, dtype=np.float64)
    ess = effective_size(x)
    return Simulated(float(x.mean()), float(x.std(ddof=1)) / math.sqrt(ess))


def r_hat(draws: ArrayLike) -> float:
    """Rank-normalised split R-hat: the larger of those for the draws and for their distances from the median.

    Each is √(total variance / variance within half-chains). It is inf if the chains never move.
    """
    halves = _halves(draws)
    if not np.ptp(halves, axis=0).any():
        return math.inf
    folded = np.abs(halves - np.median(halves))
    return math.sqrt(max(_variance_ratio(_normal_scores(x)) for x in (halves, folded)))


def _variance_ratio(z: Floats) -> float:
    within, between = float(z.var(axis=0, ddof=1).mean()), float(z.mean(axis=0).var(ddof=1))
    return 1 - 1 / len(z) + between / within if within else 1.0


def _normal_scores(x: Floats) -> Floats:
    _, which, ties = np.unique(x.ravel(), return_inverse=True, return_counts=True)
    ranks = ties.cumsum() - (ties - 1) / 2
    scores: Floats = ndtri((ranks - 3 / 8) / (x.size + 1 / 4))
    return scores[which].reshape(x.shape)


def _halves(draws: ArrayLike) -> Floats:
    x = np.asarray(draws, dtype=np.float64)
    if x.ndim not in (1, 2) or len(x) < 8 or not x.size or not np.isfinite(x).all():
        raise StatsError("Chains need at least 8 finite draws each, after the warm-up. Run them for longer.")
    x, half = x.reshape(len(x), -1), len(x) // 2
    return np.hstack([x[:half], x[-half:]])
