"""The exact and Jeffreys intervals, for the families that have them in closed form."""

from collections.abc import Collection

from stats_core.families import Family
from stats_core.inference.closed_forms import EXACT, JEFFREYS, answers_from
from stats_core.inference.fits import Fits
from stats_core.inference.methods import Answer, Objection, unless


def _only_for(families: Collection[type[Family]], interval: str) -> Objection:
    def objection(family: type[Family], known: Collection[str], censored: bool) -> str | None:
        if family not in families:
            return f"The {family.title} family has no {interval} in closed form. Use the profile interval."
        if censored:
            return f"The {interval} needs data that are not censored. Use the profile interval."
        return None

    return objection


@unless(_only_for(EXACT, "exact interval"))
def exact(fits: Fits, level: float) -> dict[str, Answer]:
    """From a pivot, so it covers at exactly the level, or for counts from exact tails, so at least the level.

    The tails are equal, except that an endpoint gets the shortest interval, which starts at the data.
    """
    return answers_from(EXACT[fits.family], fits, level)


@unless(_only_for(JEFFREYS, "Jeffreys interval"))
def jeffreys(fits: Fits, level: float) -> dict[str, Answer]:
    """Equal tails of the posterior under the prior √I(θ), taken for each parameter on its own."""
    return answers_from(JEFFREYS[fits.family], fits, level)
