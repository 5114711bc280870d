"""A problem with its numbers filled in: the statement, the steps of its solution, and what is asked."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from stats_core.inference.fit import Fit

MOST_LISTED = 20


@dataclass(frozen=True)
class Step:
    """One step, as text with mathematics between dollar signs: in general, and for these numbers."""

    title: str
    formula: str
    numbers: str


@dataclass(frozen=True)
class Question:
    prompt: str
    answer: float
    slips: Mapping[str, float] = field(default_factory=dict)
    """For each known slip, a hint that names it and the value that it leads to."""
    exact: bool = False
    """Whether the answer is a whole number or a short decimal, which needs no rounding."""

    def tolerance(self, value: float | None = None) -> float:
        """Room for three significant figures and a little drift, or for three decimals from 0.01 up."""
        size = abs(self.answer if value is None else value)
        if self.exact or not size:
            return 1e-12 * (1 + size)
        third_figure = 10.0 ** (math.floor(math.log10(size)) - 2)
        return max(min(0.005 * size, 2 * third_figure), 0.0005 * (size >= 0.01)) * (1 + 1e-9)

    @property
    def is_clear(self) -> bool:
        """Whether no rounding can make one of the answer and the slips pass for another."""
        values = [self.answer, *self.slips.values()]
        return all(map(math.isfinite, values)) and all(
            abs(a - b) > self.tolerance(a) + self.tolerance(b) for a, b in combinations(values, 2)
        )


@dataclass(frozen=True)
class Problem:
    statement: str
    steps: tuple[Step, ...]
    questions: tuple[Question, ...]
    """Empty where the numbers are a special case, such as a maximum on the boundary."""
    fit: Fit | None = None
    """The fit behind a problem in maximum likelihood."""


@dataclass(frozen=True)
class Span:
    """An interval, written to three figures of its width."""

    low: float
    high: float

    def __str__(self) -> str:
        width = self.high - self.low
        places = max(0, 2 - math.floor(math.log10(width))) if 0 < width < math.inf else 12
        return rf"({latex(round(self.low, places), 15)},\ {latex(round(self.high, places), 15)})"


def written(
    numbers: Mapping[str, Any],
    statement: str,
    steps: Sequence[Step],
    questions: Sequence[Question] = (),
    fit: Fit | None = None,
) -> Problem:
    """The problem in which each @name has given way to that number, list or span."""

    def fill(text: str) -> str:
        return re.sub(r"@([A-Za-z][A-Za-z0-9_]*)", lambda name: _shown(numbers[name[1]]), text)

    filled = tuple(Step(step.title, fill(step.formula), fill(step.numbers)) for step in steps)
    return Problem(fill(statement), filled, tuple(questions), fit)


def latex(value: float, figures: int = 4) -> str:
    """A short decimal in full, and any other number to `figures` or to its first decimal."""
    if not math.isfinite(value):
        return r"\text{undefined}" if math.isnan(value) else "-" * int(value < 0) + r"\infty"
    if value == round(value) and abs(value) < 1e15:
        return str(round(value))
    if float(f"{value:.7g}") == float(f"{value:.13g}"):
        figures = 7
    elif 100 <= abs(value) < 1e12:
        figures = max(figures, len(str(int(abs(value)))) + 1)
    return re.sub(r"e\+?(-?)0*(\d+)", r"\\times10^{\1\2}", f"{value:.{figures}g}")


def _shown(value: Any) -> str:
    if isinstance(value, Span):
        return str(value)
    if np.ndim(value) == 0:
        return latex(float(value))
    listed = ", ".join(f"{x:.12g}".replace("-", "−") for x in value[:MOST_LISTED])
    return listed + f" and {len(value) - MOST_LISTED:,} more" * (len(value) > MOST_LISTED)
