"""Methods: batched functions from fits to estimates and interval limits."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

import numpy as np
import polars as pl

from stats_core.arrays import Floats, Numbers
from stats_core.errors import StatsError
from stats_core.families import Family
from stats_core.inference.cases import Case
from stats_core.inference.fits import Fits


@dataclass(frozen=True)
class Answer:
    """For one target, a value per sample. NaN marks a failure, and an estimator gives no limits."""

    estimate: Floats
    low: Floats | None = None
    high: Floats | None = None
    remarks: pl.Series | None = None
    """The method's own note on each sample, or null."""


Method: TypeAlias = Callable[[Fits, float], dict[str, Answer]]
"""From fits and a level to an answer for each target: a parameter, or a property such as 'expectation'."""
Objection: TypeAlias = Callable[[type[Family], Collection[str], bool], str | None]
"""From a family, its known parameters and whether there is censoring, to why a method cannot serve."""
M = TypeVar("M", bound=Method)


def unless(objection: Objection) -> Callable[[M], M]:
    """Declares when a method cannot serve."""

    def declare(method: M) -> M:
        vars(method)["objection"] = objection
        return method

    return declare


def name_of(method: Method) -> str:
    return str(getattr(method, "__name__", type(method).__name__))


def objection(
    method: Method, family: type[Family], known: Collection[str] = (), *, censored: bool = False
) -> str | None:
    """Why the method cannot serve this model, or None if it can. Menus and errors both use it."""
    declared: Objection | None = getattr(method, "objection", None)
    return declared(family, known, censored) if declared else None


def require(method: Method, family: type[Family], known: Collection[str], *, censored: bool) -> None:
    if not callable(method):
        raise StatsError(f"A method is a function, such as stats_core.profile, not {method!r}.")
    if reason := objection(method, family, known, censored=censored):
        raise StatsError(reason)


def only_endpoints(family: type[Family], known: Collection[str]) -> bool:
    return all(parameter.endpoint or name in known for name, parameter in family.parameters.items())


_REMARKS = pl.Series(
    [
        None,
        *(case.meaning for case in Case if case),
        "this method gives no estimate here",
        "this method gives no interval here",
        "an endpoint has no standard error: use the profile interval",
        "the interval has no width, so it cannot be believed",
        "the interval leaves the parameter space",
        "the data set no limit on one side",
    ]
)


def notes_on(answer: Answer, target: str, fits: Fits) -> pl.Series:
    """For each sample, why something is missing or needs care. Null if all is ordinary."""
    parameter, solved = fits.family.parameters.get(target), "maximum" in vars(fits)
    case = fits.maximum.case if solved else np.zeros(len(answer.estimate), dtype=np.int8)
    lost = ~np.isfinite(answer.estimate)
    checks: list[tuple[Numbers, Numbers]] = [(lost & (case >= Case.LIMIT), case), (lost, len(Case))]
    if (low := answer.low) is not None and (high := answer.high) is not None:
        ends = (parameter.domain.low, parameter.domain.high) if parameter else (-np.inf, np.inf)
        checks += [
            (np.isnan(low) | np.isnan(high), len(Case) + 1 + bool(parameter and parameter.endpoint)),
            (low == high, len(Case) + 3),
            ((low < ends[0]) | (high > ends[1]), len(Case) + 4),
            (case == Case.BOUNDARY, case),
            (np.isinf(high - low), len(Case) + 5),
        ]
    codes = np.zeros(len(lost), dtype=np.uint32)
    for applies, code in reversed(checks):
        np.copyto(codes, code, where=applies, casting="unsafe")
    notes = _REMARKS.gather(codes)
    return notes if answer.remarks is None else answer.remarks.fill_null(notes)
