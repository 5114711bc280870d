"""The Wald interval."""

from collections.abc import Collection

import numpy as np
from scipy.special import ndtri

from stats_core.families import Family
from stats_core.inference.fits import Fits
from stats_core.inference.methods import Answer, only_endpoints, unless


def _needs_a_standard_error(family: type[Family], known: Collection[str], censored: bool) -> str | None:
    if not only_endpoints(family, known):
        return None
    return "The estimate of an endpoint has no standard error, so no Wald interval. Use the profile interval."


@unless(_needs_a_standard_error)
def wald(fits: Fits, level: float) -> dict[str, Answer]:
    """Estimate ± z × standard error, in the named parameters and unclipped. On a boundary it is a point."""
    z, answers = ndtri((1 + level) / 2), {}
    for name, j in fits.free.items():
        estimate = fits.estimates[name]
        boundary = fits.maximum.held[j] & np.isfinite(estimate) & (not fits.family.parameters[name].endpoint)
        margin = np.where(boundary, 0, z * fits.se[name])
        answers[name] = Answer(estimate, estimate - margin, estimate + margin)
    return answers
