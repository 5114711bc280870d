"""Reading a typed answer, and judging it."""

import math
import re
from dataclasses import dataclass
from typing import Literal

from stats_core.errors import StatsError
from stats_core.exercises.problem import Question
from stats_core.formula import constant

_GROUPED = r"[-−+]?[1-9]\d{0,2}([,\s']\d{3})+(\.\d*)?"


@dataclass(frozen=True)
class Mark:
    verdict: Literal["right", "slip", "rough", "wrong", "unreadable"]
    message: str
    """It never gives the answer away."""

    @property
    def right(self) -> bool:
        return self.verdict == "right"


@dataclass(frozen=True)
class _Reading:
    value: float
    half_unit: float
    """Of the last decimal typed. It is 0 for a fraction or a formula."""

    def is_rounding_of(self, exact: float) -> bool:
        return self.value != 0 and abs(self.value - exact) <= self.half_unit * (1 + 1e-9)


def mark(question: Question, answer: str | float) -> Mark:
    """Judge a number, or text such as 0.047, 0,047, 4.7%, 3/64 or 1/sqrt(452.3)."""
    if not (readings := _readings(str(answer).strip())):
        return Mark("unreadable", "That is not a number. Type one such as 0.25, 0,25, 1/4 or 25%.")

    def near(exact: float) -> bool:
        return any(abs(reading.value - exact) <= question.tolerance(exact) for reading in readings)

    def rounded(exact: float) -> bool:
        return any(reading.is_rounding_of(exact) for reading in readings)

    for matches, verdict in (
        (near, Mark("right", "Right.")),
        (rounded, Mark("rough", "Close, but rounded too far. Give more figures.")),
    ):
        if matches(question.answer):
            return verdict
        for hint, value in question.slips.items():
            if matches(value):
                return Mark("slip", hint)
    return Mark("wrong", "Not yet. Check your working, and round only at the end.")


def _readings(text: str) -> list[_Reading]:
    """1,234 is read both ways, since a decimal comma and a thousands mark are a thousandfold apart."""
    scale = 0.01 if text.endswith("%") else 1
    text = text.removesuffix("%").strip()
    spellings = [re.sub(r",(?=\d)", ".", text)]
    if re.fullmatch(_GROUPED, text):
        spellings.append(re.sub(r"[,\s']", "", text))
    readings = []
    for spelling in spellings:
        try:
            value = constant(spelling)
        except StatsError:
            continue
        numeral = re.fullmatch(r"[-−+]?\d*\.?(\d*)", spelling)
        if math.isfinite(value):
            readings.append(_Reading(scale * value, scale / 2 / 10 ** len(numeral[1]) if numeral else 0))
    return readings
