"""Whether a sample's largest values leave its error bar worth believing."""

import math

import numpy as np

from stats_core.arrays import Floats

_FEW = 30


def tail_index(terms: Floats, largest: int) -> float:
    """Hill's estimate of ξ in P(|Y| > y) ~ y^(-1/ξ), from that many of the largest values.

    The variance is finite for ξ < 1/2, and the mean for ξ < 1.
    """
    top = np.partition(np.abs(terms), -largest - 1)[-largest - 1 :]
    return float(np.mean(np.log(top[1:]) - np.log(top[0]))) if top[0] > 0 else math.inf


def _kurtosis(terms: Floats) -> float:
    squares = np.square((terms - terms.mean()) / np.ptp(terms))
    return float(np.mean(squares**2) / squares.mean() ** 2)


def doubt_about(terms: Floats) -> str | None:
    """Why the mean of these independent terms cannot be given the usual error bar, if it cannot."""
    if terms.min() == terms.max():
        return "Every draw gave the same value, so the error is unknown unless the function is constant."
    if len(terms) < 3 * _FEW:
        return None
    spread = terms - np.median(terms[:1001])
    # A narrow but bounded peak has a long tail too, until one looks at the very largest values.
    long = tail_index(spread, _FEW) > 0.25 and tail_index(spread, int(2 * math.sqrt(len(terms)))) > 0.45
    if long and _kurtosis(terms) > 10:  # In a small sample, the 30 largest values are hardly a tail.
        return (
            "A few draws dominate the sum. The variance seems infinite, or too large for this many draws, "
            "so the error bar cannot be believed."
        )
    return None
