"""The digit screen, and three further views of the same figures. None of them can show why digits depart."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
import polars as pl

from stats_core.arrays import whole_number
from stats_core.digits.benford import DigitCounts, digit_law, tally
from stats_core.digits.chance import Judgement, judge
from stats_core.digits.figures import Figures
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.generators.source import Rng
from stats_core.tallies import histogram

Verdict: TypeAlias = Literal["not applicable", "consistent", "detectable", "large"]

SUMS = pl.Schema(
    {
        "digit": pl.Int64,
        "count": pl.Int64,
        "share": pl.Float64,
        "significand_share": pl.Float64,
        "law": pl.Float64,
    }
)
SCREEN_STATISTICS = pl.Schema(
    {"statistic": pl.String} | dict.fromkeys(["observed", "by_chance", "p_value", "mcse"], pl.Float64)
)
REPEATS = pl.Schema({"value": pl.Float64, "count": pl.Int64, "share": pl.Float64})


@dataclass(frozen=True)
class Screen:
    figures: Figures
    counts: DigitCounts
    judgement: Judgement

    @property
    def enough(self) -> int:
        """The least n at which every expected count reaches 5."""
        return math.ceil(5 / float(self.counts.table["law"].to_numpy().min()))

    @property
    def statistics(self) -> pl.DataFrame:
        """Chi-square and the MAD, with their means by chance and simulated p-values (SCREEN_STATISTICS)."""
        counts, judged = self.counts, self.judgement
        return frame(
            SCREEN_STATISTICS,
            statistic=["chi-square", "MAD"],
            observed=[counts.chi_square, counts.mad],
            by_chance=[float(counts.df), judged.mad_by_chance],
            p_value=[judged.chi_square_p.value, judged.mad_p.value],
            mcse=[judged.chi_square_p.mcse, judged.mad_p.mcse],
        )

    @property
    def verdict(self) -> Verdict:
        if self.figures.narrow:
            return "not applicable"
        if not self.judgement.detectable:
            return "consistent"
        return "large" if self.judgement.size == "large" else "detectable"


@dataclass(frozen=True)
class Mantissas:
    """The fractional parts of log₁₀|x|, which are uniform exactly when Benford's law holds for all digits."""

    bars: pl.DataFrame
    n: int
    mean: float
    resultant: float
    """The length R of their mean as points on a circle: near 0 if they are uniform, 1 if they coincide."""

    @property
    def p_value(self) -> float:
        """Rayleigh's test of R, by Zar's approximation, which tends to exp(−nR²)."""
        n = self.n
        return math.exp(math.sqrt(1 + 4 * n + 4 * n**2 * (1 - self.resultant**2)) - 1 - 2 * n)


def screen(figures: Figures, *, alpha: float = 0.05, reps: int = 10_000, rng: Rng = None) -> Screen:
    """The figures' digits against their law, judged at their own n with false-alarm rate `alpha`."""
    counts = tally(figures.rows["digit"].fill_null(-1).to_numpy(), digit_law(figures.place))
    return Screen(figures, counts, judge(counts, figures.place, alpha=alpha, reps=reps, rng=rng))


def summation(figures: Figures) -> pl.DataFrame:
    """The share of the total size, and of the total of the significands, under each leading digit (SUMS).

    Benford's law makes the significands' shares equal. The sizes' shares are ruled by the largest values.
    """
    if not figures.place.startswith("first"):
        raise StatsError("Sums are taken by leading digits. Sort the figures by 'first' or 'first two'.")
    digits, sizes = digit_law(figures.place)["digit"], figures.sizes
    group = figures.used["digit"].to_numpy() - digits[0]
    # The exact digits settle the power of ten, which log₁₀ alone gets wrong just below one.
    power = np.rint(np.log10(sizes) - np.log10(group + digits[0] + 0.5))
    totals = np.bincount(group, sizes / sizes.max(), len(digits))
    significands = np.bincount(group, 10 ** (np.log10(sizes) - power), len(digits))
    return frame(
        SUMS,
        digit=digits,
        count=np.bincount(group, minlength=len(digits)),
        share=totals / totals.sum(),
        significand_share=significands / significands.sum(),
        law=1 / len(digits),
    )


def mantissas(figures: Figures, bins: int = 40) -> Mantissas:
    """The mantissas of the figures in use, as a HISTOGRAM of `bins` bars and as points on a circle."""
    m = np.log10(figures.sizes) % 1
    bars = histogram(m, np.linspace(0, 1, whole_number(bins, "bins", 1, 1000) + 1))
    return Mantissas(bars, len(m), float(m.mean()), min(float(abs(np.exp(2j * np.pi * m).mean())), 1.0))


def most_repeated(figures: Figures, most: int = 10) -> pl.DataFrame:
    """The `most` commonest values in use, the larger first among equals (REPEATS)."""
    values = figures.used["value"]
    common = values.value_counts().top_k(
        whole_number(most, "most"), by=["count", pl.col("value").abs(), "value"]
    )
    common = common.sort("count", pl.col("value").abs(), "value", descending=True)
    return frame(REPEATS, value=common["value"], count=common["count"], share=common["count"] / len(values))
