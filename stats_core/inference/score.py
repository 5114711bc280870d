"""The score interval."""

from collections.abc import Collection

from stats_core.families import Family
from stats_core.inference.closed_forms import SCORE, answers_from
from stats_core.inference.fits import Fits
from stats_core.inference.methods import Answer, unless


def _needs_information(family: type[Family], known: Collection[str], censored: bool) -> str | None:
    return None if family in SCORE else "The score interval is for counts. Use the profile interval."


@unless(_needs_information)
def score(fits: Fits, level: float) -> dict[str, Answer]:
    """The values that the score test accepts: Wilson's interval, for a proportion."""
    return answers_from(SCORE[fits.family], fits, level)
