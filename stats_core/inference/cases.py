"""The ways in which a likelihood can have, or lack, a maximum."""

from enum import IntEnum

import numpy as np

from stats_core.arrays import Bools, Ints
from stats_core.families import Family, Sample
from stats_core.families.likelihood import Known


class Case(IntEnum):
    """Up to `LIMIT` there is a fit. From there on there is none."""

    ORDINARY = 0
    PLATEAU = 1
    BOUNDARY = 2
    LIMIT = 3
    OUTSIDE_SUPPORT = 4
    NO_EVENTS = 5
    NO_SPREAD = 6
    UNBOUNDED = 7
    NOT_FOUND = 8

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


_MEANINGS = (
    "an ordinary maximum",
    "the maxima fill an interval",
    "the maximum is on the boundary",
    "no finite maximum: the likelihood rises to a limit",
    "a value is outside the support",
    "every value is censored",
    "the sample has no spread",
    "no maximum: the likelihood never falls as the spread shrinks onto one value",
    "no maximum was found",
)


def outside_support(family: type[Family], sample: Sample, known: Known) -> Bools:
    """The values that no member of the family, with these known parameters, can be fitted to."""
    low, high = family.unchecked(known.get(name, np.nan) for name in family.parameters).support
    outside: Bools = np.logical_not(family.data.contains(sample.x))
    if low > family.data.low:
        outside |= (sample.x < low) & (True if sample.censored is None else ~sample.censored)
    if high < family.data.high:
        outside |= (sample.x > high) | (sample.x == high) & (
            False if sample.censored is None else sample.censored
        )
    return outside if sample.counts is None else outside & (sample.counts > 0)


def why_no_maximum(family: type[Family], sample: Sample, known: Known, collapsed: Bools) -> Ints:
    """The case of each of these samples, on which the solver found nothing."""
    reasons = {
        Case.OUTSIDE_SUPPORT: outside_support(family, sample, known).any(0),
        Case.NO_EVENTS: sample.events.n == 0,
        Case.NO_SPREAD: sample.events.least() == sample.greatest(),
        Case.UNBOUNDED: collapsed,
    }
    return np.select(list(reasons.values()), list(reasons), Case.NOT_FOUND)
