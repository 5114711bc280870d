"""Coverage without simulation: for counts, a sum over every total that a sample can have."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from stats_core.arrays import Floats, Ints, Numbers, proper_fraction
from stats_core.errors import StatsError
from stats_core.families import Family, Sample
from stats_core.families.parameters import TRIALS
from stats_core.frames import frame
from stats_core.inference.fits import Fits
from stats_core.inference.methods import Method, name_of, require
from stats_core.studies.sums import SUMS

COVERAGE = pl.Schema(
    {"n": pl.Int64, "truth": pl.Float64, "method": pl.String}
    | dict.fromkeys(["coverage", "too_low", "too_high", "width"], pl.Float64)
)
OUTCOMES = pl.Schema(
    {"method": pl.String, "total": pl.Int64}
    | dict.fromkeys(["chance", "estimate", "low", "high"], pl.Float64)
    | {"covers": pl.Boolean}
)
ENUMERABLE = tuple(f for f in SUMS if f.discrete and sum(p.estimable for p in f.parameters.values()) == 1)
"""The families of counts with one parameter to estimate, for which the total is sufficient."""
MOST_TERMS = 10**7
_NEGLIGIBLE = 1e-13


def exact_coverage(truth: Family, method: Method, *, n: ArrayLike = 1, level: float = 0.95) -> Numbers:
    """The chance that the method's interval covers the truth. Array parameters, or n, give an array.

    The method must depend on the sample only through its total.
    """
    terms = _Terms.of(truth, [method], n, level)
    return terms.measures(0)["coverage"].reshape(terms.shape)[()]


def coverage_table(
    truth: Family, methods: Sequence[Method], *, n: ArrayLike = 1, level: float = 0.95
) -> pl.DataFrame:
    """Exact coverage, misses on each side and expected width, for each method and setting (COVERAGE)."""
    terms = _Terms.of(truth, methods, n, level)
    return pl.concat(
        frame(COVERAGE, n=terms.n.astype(int), truth=terms.truth, method=name_of(method), **terms.measures(i))
        for i, method in enumerate(methods)
    )


def outcomes(truth: Family, methods: Sequence[Method], *, n: int = 1, level: float = 0.95) -> pl.DataFrame:
    """The terms of the sum at one setting: each total, its chance and its interval (OUTCOMES)."""
    terms = _Terms.of(truth, methods, n, level)
    if terms.shape:
        raise StatsError("Give one distribution and one n. For arrays of them, use coverage_table.")
    return pl.concat(
        frame(
            OUTCOMES,
            method=name_of(method),
            total=terms.total.astype(int),
            chance=terms.chance,
            estimate=estimate,
            low=low,
            high=high,
            covers=(low <= terms.truth) & (terms.truth <= high),
        )
        for method, (estimate, low, high) in zip(methods, terms.answers[..., terms.sample], strict=True)
    )


@dataclass(frozen=True)
class _Terms:
    """Settings (n, truth), the terms (total, chance) of each one after another, and the distinct samples."""

    shape: tuple[int, ...]
    n: Floats
    truth: Floats
    setting: Ints
    total: Floats
    chance: Floats
    sample: Ints
    answers: Floats
    """Estimate, low and high: (methods, 3, samples)."""

    @classmethod
    def of(cls, truth: Family, methods: Sequence[Method], n: ArrayLike, level: float) -> "_Terms":
        _check(truth, methods, np.asarray(n))
        try:
            family, grids = (
                type(truth),
                np.broadcast_arrays(np.asarray(n, np.float64), *truth.values.values()),
            )
        except ValueError as error:
            raise StatsError("n and the parameters must have shapes that broadcast together.") from error
        sizes, *known, theta = (grid.ravel() for grid in grids)
        sums = SUMS[family](family.unchecked([*known, theta]), sizes)
        first, last = sums.quantile([[_NEGLIGIBLE], [1 - _NEGLIGIBLE]])
        if (last - first + 1).sum() > MOST_TERMS or last.max() >= 2**53:
            raise StatsError(f"Exact sums are limited to {MOST_TERMS:,} terms. Ask for less, or simulate.")
        setting, total = _ranges(first, last)
        chance = sums.unchecked(value[setting] for value in sums.values.values()).pdf(total)

        # Settings that differ only in the estimated parameter share their samples, and so their intervals.
        designs, design = np.unique([sizes, *known], axis=1, return_inverse=True)
        totals, rank = np.unique(total, return_inverse=True)
        keys, sample = np.unique(design.ravel()[setting] * len(totals) + rank, return_inverse=True)
        distinct = np.vstack([totals[keys % len(totals)], designs[:, keys // len(totals)]])
        answers = _answers(family, methods, distinct, proper_fraction(level))
        return cls(grids[0].shape, sizes, theta, setting, total, chance, sample, answers)

    def measures(self, method: int) -> dict[str, Numbers]:
        (low, high), truth = self.answers[method, 1:].take(self.sample, axis=1), self.truth[self.setting]
        each = {
            "coverage": (low <= truth) & (truth <= high),
            "too_low": high < truth,
            "too_high": low > truth,
            "width": np.where(self.chance > 0, high - low, 0),
        }
        whole = np.bincount(self.setting, self.chance)
        return {name: np.bincount(self.setting, self.chance * term) / whole for name, term in each.items()}


def _check(truth: Family, methods: Sequence[Method], n: Numbers) -> None:
    if type(truth) not in ENUMERABLE:
        names = ", ".join(family.__name__ for family in ENUMERABLE)
        raise StatsError(f"Exact coverage needs a distribution from one of {names}. Otherwise use simulate.")
    if n.dtype.kind not in "iuf" or not n.size or not np.all(TRIALS.contains(n)):
        raise StatsError(f"n must be {TRIALS.description}, not {n.tolist()!r}.")
    if not methods:
        raise StatsError("Give at least one method.")
    for method in methods:
        require(method, type(truth), list(truth.parameters)[:-1], censored=False)
        if getattr(method, "resamples", 0):
            raise StatsError("A method that resamples gives a random interval. Use simulate for it.")


def _ranges(first: Floats, last: Floats) -> tuple[Ints, Floats]:
    """The whole numbers from each `first` to its `last`, one range after another, and the range of each."""
    lengths = (last - first + 1).astype(np.int64)
    owner = np.repeat(np.arange(len(first)), lengths)
    return owner, np.arange(len(owner)) + (first - (lengths.cumsum() - lengths))[owner]


@np.errstate(all="ignore")
def _answers(family: type[Family], methods: Sequence[Method], samples: Floats, level: float) -> Floats:
    """The rows of `samples` are the total, n and any known parameter. Each total is spread evenly over n."""
    found, (*names, target) = np.empty((len(methods), 3, samples.shape[1])), family.parameters
    values = samples[2] if names else np.zeros(samples.shape[1])
    order = np.argsort(values, kind="stable")
    for columns in np.split(order, np.flatnonzero(np.diff(values[order])) + 1):
        total, n = samples[:2, columns]
        each, over = np.divmod(total, n)
        spread = Sample(np.array([each, each + (over > 0)]), np.array([n - over, over]))
        known = dict.fromkeys(names, values[columns[0]])
        fits = Fits(family, spread if n.max() > 1 else Sample(total[None]), known)
        for i, method in enumerate(methods):
            answer = method(fits, level).get(target)
            if answer is None or answer.low is None or answer.high is None:
                raise StatsError(f"{name_of(method)} gives no interval for {target}. Pass one such as wald.")
            found[i][:, columns] = answer.estimate, answer.low, answer.high
    return found
