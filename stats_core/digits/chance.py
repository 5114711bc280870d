"""What chance alone does to the digits of n values that follow their law exactly."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
import polars as pl
from scipy.special import bdtr, bdtrc, bdtrik

from stats_core.arrays import Floats, blocks, proper_fraction, whole_number
from stats_core.digits.benford import DIGIT_COUNTS, DigitCounts, Place, chi_square, digit_law, mad
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.generators.source import Rng, as_source
from stats_core.simulated import Simulated
from stats_core.tallies import histogram

Size: TypeAlias = Literal["close", "acceptable", "marginal", "within chance", "large"]

MAD_CUTOFFS: dict[Place, tuple[float, float, float]] = {
    "first": (0.006, 0.012, 0.015),
    "second": (0.008, 0.010, 0.012),
    "first two": (0.0012, 0.0018, 0.0022),
    "last": (0.008, 0.010, 0.012),
    "last two": (0.0012, 0.0018, 0.0022),
}
"""The customary tops of close, acceptable and marginal. Last digits borrow those of a like-sized test."""

NULL_STATISTICS = pl.Schema({"chi_square": pl.Float64, "mad": pl.Float64})
JUDGED_DIGITS = pl.Schema(
    {
        **DIGIT_COUNTS,
        "low": pl.Float64(),
        "high": pl.Float64(),
        "z": pl.Float64(),
        "p_value": pl.Float64(),
        "p_adjusted": pl.Float64(),
        "unusual": pl.Boolean(),
    }
)


@dataclass(frozen=True)
class Judgement:
    """Whether a departure from the law can be detected and, apart from that, how large it is."""

    table: pl.DataFrame
    """JUDGED_DIGITS. Chance keeps all the shares from `low` to `high` at least 1 − alpha of the time."""
    chi_square_p: Simulated
    mad_p: Simulated
    mad_by_chance: float
    """The exact mean MAD of n values that follow the law."""
    p_value: float
    """Chi-square's: the large-sample one, or the simulated one if any expected count is under 5."""
    detectable: bool
    size: Size

    @property
    def largest_excess(self) -> int:
        """The digit that lies most standard deviations above its expected count."""
        return int(self.table["digit"][int(self.table["z"].to_numpy().argmax())])


@dataclass(frozen=True)
class FalseAlarms:
    """What the customary cut-off for the MAD does to samples that follow the law."""

    bars: pl.DataFrame
    """A HISTOGRAM of their MADs, with the cut-off on an edge."""
    cutoff: float
    flagged: Simulated
    mean: Simulated
    fair_cutoff: float
    """The MAD that 5% of them exceed."""


def null_statistics(n: int, place: Place = "first", *, reps: int = 10_000, rng: Rng = None) -> pl.DataFrame:
    """Chi-square and the MAD of `reps` samples of n decimal values that follow the law (NULL_STATISTICS)."""
    n, reps = whole_number(n, "n", 1, 10**9), whole_number(reps, "reps", 1, 10**6)
    p, source = digit_law(place)["law"].to_numpy(), as_source(rng)
    if not isinstance(source, np.random.Generator):
        # A poor generator's flaws must not pass for flaws in someone's figures, so it only gives the seed.
        source = np.random.default_rng((source.random(4) * 2**53).astype(np.uint64))
    statistics = np.empty((2, reps))
    for block in blocks(reps, 2000):
        counts = source.multinomial(n, p, block.stop - block.start)
        statistics[:, block] = chi_square(counts, n * p), mad(counts, n * p)
    return frame(NULL_STATISTICS, chi_square=statistics[0], mad=statistics[1])


def false_alarms(n: int, place: Place = "first", *, reps: int = 10_000, rng: Rng = None) -> FalseAlarms:
    """The MADs of `reps` true samples of n values, against the top of "marginal" in MAD_CUTOFFS."""
    mads, cutoff = null_statistics(n, place, reps=reps, rng=rng)["mad"].to_numpy(), MAD_CUTOFFS[place][-1]
    step = cutoff / np.ceil(60 * cutoff / max(mads.max(), cutoff / 100))
    bars = histogram(mads, step * np.arange(mads.max() // step + 2))
    flagged = Simulated.share(int((mads > cutoff).sum()), len(mads))
    return FalseAlarms(bars, cutoff, flagged, Simulated.mean(mads), float(np.quantile(mads, 0.95)))


def mean_mad(n: int, place: Place = "first") -> float:
    """The exact mean MAD of n values that follow the law.

    By de Moivre, a binomial count has E|X − np| = 2m(1 − p) P(X = m), where m = ⌊np⌋ + 1.
    """
    n, p = whole_number(n, "n", 1, 10**9), digit_law(place)["law"].to_numpy()
    m = np.floor(n * p) + 1
    return float(np.mean(2 * m * (1 - p) * (bdtrc(m - 1, n, p) - bdtrc(m, n, p))) / n)


def judge(
    counts: DigitCounts, place: Place = "first", *, alpha: float = 0.05, reps: int = 10_000, rng: Rng = None
) -> Judgement:
    """Decimal digit counts against what chance does at their own n, with false-alarm rate `alpha`."""
    alpha = proper_fraction(alpha, "alpha")
    if not counts.table.select("digit", "law").equals(digit_law(place)):
        raise StatsError(
            f"These are not counts of the {place} decimal digits. Name the place that was counted."
        )
    null = null_statistics(counts.n, place, reps=reps, rng=rng)
    chi_square_p, mad_p = _tail(null["chi_square"], counts.chi_square), _tail(null["mad"], counts.mad)
    p_value = chi_square_p.value if counts.sparse else counts.p_value
    size = _size(counts.mad, MAD_CUTOFFS[place], beyond_chance=mad_p.value <= alpha)
    table = _each_digit(counts, alpha)
    return Judgement(table, chi_square_p, mad_p, mean_mad(counts.n, place), p_value, p_value <= alpha, size)


def _tail(null: pl.Series, observed: float) -> Simulated:
    """The observed sample counts as one of the draws, so p is never 0. Ties count despite rounding."""
    return Simulated.share(int((null >= observed * (1 - 1e-12)).sum()) + 1, len(null) + 1)


def _size(deviation: float, cutoffs: tuple[float, float, float], beyond_chance: bool) -> Size:
    close, acceptable, marginal = cutoffs
    if deviation <= close:
        return "close"
    if not beyond_chance:
        return "within chance"
    return "acceptable" if deviation <= acceptable else "marginal" if deviation <= marginal else "large"


def _each_digit(counts: DigitCounts, alpha: float) -> pl.DataFrame:
    """An exact two-sided binomial test of each count, with Bonferroni's allowance for making them all."""
    n, k, p = counts.n, counts.table["count"].to_numpy(), counts.table["law"].to_numpy()
    p_value = np.minimum(2 * np.minimum(bdtr(k, n, p), bdtr(n - k, n, 1 - p)), 1)
    tail = alpha / (2 * len(p))
    return frame(
        JUDGED_DIGITS,
        **counts.table.to_dict(),
        low=_quantile(tail, n, p) / n,
        high=1 - _quantile(tail, n, 1 - p) / n,
        z=(k - n * p) / np.sqrt(n * p * (1 - p)),
        p_value=p_value,
        p_adjusted=np.minimum(len(p) * p_value, 1),
        unusual=len(p) * p_value <= alpha,
    )


def _quantile(q: float, n: int, p: Floats) -> Floats:
    return np.where(bdtr(0, n, p) >= q, 0, np.ceil(bdtrik(q, n, p)))
