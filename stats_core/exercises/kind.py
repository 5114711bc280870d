"""A kind of exercise: its inputs, how fresh ones are drawn, and the function that works it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import polars as pl

from stats_core.arrays import Floats, finite_column
from stats_core.errors import StatsError
from stats_core.exercises.problem import Problem
from stats_core.families import Family
from stats_core.generators import Rng, Source, as_source
from stats_core.sampling import invert

Given: TypeAlias = Mapping[str, Any]
"""A number, or a list of numbers, for each input."""
MOST_VALUES = 10_000
_MOST_TRIES = 200


@dataclass(frozen=True)
class Input:
    label: str
    low: float = -1e12
    high: float = 1e12
    whole: bool = False
    many: bool = False

    def checked(self, value: Any) -> float | Floats:
        values = finite_column(value if self.many else [value])
        if len(values) > MOST_VALUES:
            raise StatsError(f"{self.label}: there are {len(values):,} values. Give at most {MOST_VALUES:,}.")
        if (odd := (values < self.low) | (values > self.high) | (self.whole & (values % 1 != 0))).any():
            raise StatsError(
                f"{self.label}: {values[odd][0]:.12g} will not do. "
                f"Give {'whole ' * self.whole}numbers from {self.low:g} to {self.high:g}."
            )
        return values if self.many else int(values[0]) if self.whole else float(values[0])


@dataclass(frozen=True)
class Draw:
    """Tidy random numbers. All come by inversion, so a change in NumPy's samplers cannot alter them."""

    source: Source
    wide: bool = False
    """For homework: two more decimal places and larger counts, so that a class's numbers do not coincide."""

    def whole(self, low: int, high: int) -> int:
        return low + int(self.source.random(1)[0] * (high - low + 1))

    def decimal(self, low: float, high: float, places: int = 2) -> float:
        unit = int(10 ** (places + 2 * self.wide))
        return self.whole(round(low * unit), round(high * unit)) / unit

    def values(self, law: Family, n: int, places: int = 0) -> list[float]:
        return [round(float(x), places) for x in invert(law, n, rng=self.source)]


@dataclass(frozen=True)
class Exercise:
    given: Given
    problem: Problem

    @property
    def data(self) -> pl.DataFrame:
        """A column for each input. A single number is repeated beside a list."""
        columns = np.broadcast_arrays(*map(np.atleast_1d, self.given.values()))
        return pl.DataFrame(dict(zip(self.given, columns, strict=True)))


@dataclass(frozen=True)
class Kind:
    name: str
    """It seeds homework, so it must never change."""
    title: str
    subject: str
    inputs: Mapping[str, Input]
    cases: Mapping[str, Given]
    """Instructive numbers, by name."""
    draw: Callable[[Draw], Given]
    solve: Callable[..., Problem]

    def work(self, **given: Any) -> Problem:
        """The problem for these numbers, solved."""
        if given.keys() != self.inputs.keys():
            raise StatsError(f"{self.title} takes {', '.join(self.inputs)}. Give each by name.")
        with np.errstate(all="ignore"):
            return self.solve(**{name: self.inputs[name].checked(value) for name, value in given.items()})

    def fresh(self, rng: Rng = None, *, wide: bool = False) -> Exercise:
        """Random numbers, drawn again until every answer exists and stands clear of its slips."""
        draw = Draw(as_source(rng), wide)
        for _ in range(_MOST_TRIES):
            given = self.draw(draw)
            try:
                problem = self.work(**given)
            except StatsError:
                continue
            if problem.questions and all(question.is_clear for question in problem.questions):
                return Exercise(given, problem)
        raise StatsError(
            f"This source gave no usable numbers in {_MOST_TRIES} tries. Use a better generator."
        )


def kind(
    title: str,
    subject: str,
    inputs: Mapping[str, Input],
    cases: Mapping[str, Given],
    draw: Callable[[Draw], Given],
) -> Callable[[Callable[..., Problem]], Kind]:
    """Makes a kind of the function that solves it, under that function's name."""
    return lambda solve: Kind(solve.__name__, title, subject, inputs, cases, draw, solve)
