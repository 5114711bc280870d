"""Chances as a person types them: 0.5 or 1/6, with spaces between."""

import re

from stats_core.errors import StatsError


def read_chances(text: str) -> list[float]:
    """The numbers and fractions in `text`. A comma counts only before a space, since 0,5 may mean a half."""
    return [_number(word) for word in re.split(r",?\s+", text.strip()) if word]


def read_matrix(text: str) -> tuple[list[list[float]], list[str]]:
    """The rows and their names, from a line a row: 'name: 1/2 0 1/2'. A row with no name takes its number."""
    lines = [line.rpartition(":") for line in text.splitlines() if line.strip()]
    names = [name.strip() or str(row) for row, (name, _, _) in enumerate(lines, 1)]
    return [read_chances(chances) for _, _, chances in lines], names


def _number(word: str) -> float:
    top, slash, bottom = word.partition("/")
    try:
        return float(top) / float(bottom) if slash else float(top)
    except (ValueError, ZeroDivisionError) as error:
        raise StatsError(
            f"'{word[:20]}' is not a number. Write numbers like 0.5 or 1/6, with spaces between them."
        ) from error
