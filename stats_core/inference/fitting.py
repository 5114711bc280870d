"""`fit`: from a user's data to a Fit, or to a refusal that names the case."""

import numpy as np
from numpy.typing import ArrayLike

from stats_core.arrays import Bools, blocks, finite_column, name_rows
from stats_core.errors import StatsError
from stats_core.families import Family, Sample
from stats_core.families.likelihood import Known
from stats_core.families.parameters import COUNT
from stats_core.inference.cases import Case, outside_support
from stats_core.inference.fit import Fit
from stats_core.inference.fits import Fits, checked_known

_REMEDIES = {
    Case.NO_EVENTS: "Check which code means 'still running'. At least one event is needed.",
    Case.NO_SPREAD: "The spread is zero, so it cannot be estimated. Give differing values, or make it known.",
    Case.UNBOUNDED: "Too much of the sample lies on one value. Give more data, or try another family.",
}


def fit(
    family: type[Family],
    values: ArrayLike,
    *,
    censored: ArrayLike | None = None,
    counts: ArrayLike | None = None,
    known: Known | None = None,
    rows: ArrayLike | None = None,
) -> Fit:
    """The maximum likelihood fit. No starting values are needed, and the answer is the same in any units.

    `censored` is true where a value is only a lower bound. `counts` says how often each value occurs.
    `known` holds parameters fixed. `rows` numbers the values as a refusal should name them.
    """
    known = checked_known(family, known)
    given = as_sample(values, censored, counts)
    if given.censored is not None and family.discrete:
        raise StatsError(f"{family.title} is a law of counts. Censored values need a continuous family.")
    sample = _occupied(given)
    if _may_be_outside(family, sample, known) and (outside := outside_support(family, given, known)).any():
        raise StatsError(_outside_message(family, known, given, outside[:, 0], rows))
    sample = sample.tabulated() if family.discrete else sample
    # A copy, so that the caller may go on to change their array.
    fits = Fits(family, sample.of(sample.x.copy()), known)
    if (case := Case(fits.maximum.case[0])) > Case.LIMIT:
        remedy = _REMEDIES.get(case, "Try another family, or make a parameter known.")
        raise StatsError(f"{family.title} cannot be fitted: {case.meaning}. {remedy}")
    return Fit(fits)


def as_sample(values: ArrayLike, censored: ArrayLike | None, counts: ArrayLike | None) -> Sample:
    """A batch of one, checked."""
    x = finite_column(values)
    flags = None if censored is None else finite_column(censored, "censoring flags")
    weights = None if counts is None else finite_column(counts, "counts")
    for name, column in (("censoring flags", flags), ("counts", weights)):
        if column is not None and len(column) != len(x):
            raise StatsError(f"There are {len(x):,} values but {len(column):,} {name}. Give one for each.")
    if flags is not None and (odd := (flags != 0) & (flags != 1)).any():
        raise StatsError(f"Censoring flags must be true or false (1 or 0), unlike those in {name_rows(odd)}.")
    if weights is not None and (odd := np.logical_not(COUNT.contains(weights))).any():
        raise StatsError(f"Each count must be {COUNT.description}, unlike those in {name_rows(odd)}.")
    if weights is not None and not weights.any():
        raise StatsError("Every count is 0, so there are no observations.")
    return Sample(
        x[:, None],
        None if weights is None else weights[:, None],
        flags[:, None] == 1 if flags is not None and flags.any() else None,
    )


def _occupied(sample: Sample) -> Sample:
    """Without the rows whose count is 0."""
    if sample.counts is None:
        return sample
    kept = sample.counts[:, 0] > 0
    censored = None if sample.censored is None or not sample.censored[kept].any() else sample.censored[kept]
    return Sample(sample.x[kept], sample.counts[kept], censored)


def _may_be_outside(family: type[Family], sample: Sample, known: Known) -> bool:
    """A support is an interval, or its whole numbers, so the extremes mostly decide."""
    if sample.censored is not None:
        return True
    if family.discrete and any((np.rint(x := sample.x[rows]) != x).any() for rows in blocks(len(sample.x))):
        return True
    return bool(outside_support(family, Sample(np.array([sample.least(), sample.greatest()])), known).any())


def _outside_message(
    family: type[Family], known: Known, sample: Sample, outside: Bools, rows: ArrayLike | None
) -> str:
    first = sample.x[outside.argmax(), 0]
    rule = family.data.description
    if family.data.contains(first):
        rule = "within the bounds set by " + " and ".join(
            f"{name} = {value:g}" for name, value in known.items()
        )
    return (
        f"{family.title} cannot be fitted: every value must be {rule}, which fails in "
        f"{name_rows(outside, rows=rows)} (the value {first:.10g}{' and others' * int(outside.sum() > 1)}). "
        "Correct or leave out such rows, or choose a family that allows them."
    )
