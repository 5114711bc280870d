"""Finding labs and worked examples by topic."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import TypeAlias, TypeVar

from dashboard.course.solution import usual_steps
from dashboard.shell.catalog import PAGES, Page
from dashboard.shell.lab import Lab
from stats_core.exercises import KINDS, Kind

T = TypeVar("T")
Fields: TypeAlias = tuple[tuple[int, str], ...]
"""Texts as `_words` writes them, each with the weight of a match there."""


def find_labs(query: str) -> list[tuple[Page, Lab]]:
    """The labs that mention every word, the best first and otherwise in teaching order."""
    return _ranked(query, _labs())


def find_exercises(query: str) -> list[Kind]:
    return _ranked(query, _exercises())


def _ranked(query: str, entries: Iterable[tuple[T, Fields]]) -> list[T]:
    phrase = _words(query)
    # A word matches the start of another, and a plural its singular. Short words must match whole.
    stems = [
        f" {w.removesuffix('s')}" if len(w) > 3 else f" {w} " if len(w) < 3 else f" {w}"
        for w in phrase.split()
    ]
    scored = []
    for entry, fields in entries:
        weights = [max((weight for weight, text in fields if stem in text), default=0) for stem in stems]
        if weights and all(weights):
            scored.append((sum(weights) + sum(weight for weight, text in fields if phrase in text), entry))
    return [entry for _, entry in sorted(scored, key=lambda pair: -pair[0])]


def _words(text: str) -> str:
    """In lower case, without accents or punctuation, and with a space at each end."""
    bare = re.sub(r"[\u0300-\u036f]|['’]s\b", "", unicodedata.normalize("NFKD", text)).casefold()
    return " " + " ".join(re.findall(r"\w+", bare)) + " "


@cache
def _labs() -> list[tuple[tuple[Page, Lab], Fields]]:
    def fields(page: Page, lab: Lab) -> Fields:
        prose = re.sub(r"\$+[^$]*\$+", " ", lab.mathematics)
        texts = (4, lab.name), (4, " ".join(lab.topics)), (2, lab.question), (1, f"{page.title} {prose}")
        return tuple((weight, _words(text)) for weight, text in texts)

    return [((page, lab), fields(page, lab)) for page in PAGES for lab in page.labs]


@cache
def _exercises() -> list[tuple[Kind, Fields]]:
    def fields(kind: Kind) -> Fields:
        steps = usual_steps(kind.name)
        texts = (
            (4, " ".join([kind.title, *kind.cases])),
            (1, " ".join([kind.subject, *(step.title for step in steps)])),
        )
        return tuple((weight, _words(text)) for weight, text in texts)

    return [(kind, fields(kind)) for kind in KINDS.values()]
