"""The score interval: the values that the score test accepts."""

from collections.abc import Collection
from functools import cache

import numpy as np
from scipy.special import ndtri

from stats_core.arrays import Floats, Ints, Numbers
from stats_core.families import Family, Sample
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.inference.closed_forms import INVARIANT, NATURAL, SCORE, answers_from
from stats_core.inference.crossing import crossing
from stats_core.inference.fits import Fits
from stats_core.inference.information import expected_information, why_no_information
from stats_core.inference.methods import Answer, unless
from stats_core.inference.newton import climb, solve

_FAR, _FAR_ON_A_LINK = 1e6, 30
"""In natural units. A test that still accepts so far out is taken to accept all the way."""


def _needs_information(family: type[Family], known: Collection[str], censored: bool) -> str | None:
    if censored:
        return "The score interval needs data that are not censored. Use the profile interval."
    if reason := why_no_information(family, known):
        return reason
    if family in SCORE or family in INVARIANT | NATURAL:
        return None
    return (
        f"The score interval needs the expected information in closed form, which the {family.title} family "
        "lacks. Use the profile interval."
    )


@unless(_needs_information)
def score(fits: Fits, level: float) -> dict[str, Answer]:
    """The stretch around the estimate where Uᵀ I⁻¹ U ≤ z². For a proportion it is Wilson's interval.

    The score U and the expected information I are taken with the other parameters at their best.
    """
    if fits.family in SCORE:
        return answers_from(SCORE[fits.family], fits, level)
    z = -ndtri((1 - level) / 2)
    return {
        name: Answer(fits.estimates[name], _limit(fits, j, -1, z), _limit(fits, j, 1, z))
        for name, j in fits.free.items()
    }


@np.errstate(all="ignore")
def _limit(fits: Fits, j: int, side: int, z: float) -> Floats:
    """Walk out from each maximum, by the secant method on the signed statistic."""
    limit = np.full(fits.sample.width, np.nan)
    if not (fitted := np.flatnonzero(np.isfinite(fits.maximum.jet.value))).size:
        return limit
    likelihood, top = fits.likelihood.take(fitted), fits.maximum.jet.take(fitted)
    others, unit = [i for i in likelihood.free if i != j], likelihood.unit(top.eta)[j]
    covariance = _covariance_with(likelihood, top, j)
    step, along = np.fmin(z * np.sqrt(covariance[j]), 2 * unit), np.nan_to_num(covariance / covariance[j])
    bound = (likelihood.floor if side < 0 else likelihood.ceiling)[j]
    far = _FAR if likelihood.domains[j].link is np.positive else _FAR_ON_A_LINK
    room = np.minimum(side * (bound - top.eta[j]), far * unit)
    point, last_t, last_statistic = top.eta.copy(), np.zeros(len(fitted)), np.zeros(len(fitted))
    lost = np.zeros(len(fitted), dtype=bool)

    def fall(t: Floats, live: Ints) -> tuple[Numbers, Numbers]:
        some, move = likelihood.take(live), t - last_t[live]
        start = point[:, live] + side * along[:, live] * move * (np.abs(move) <= step[live])
        start[j] = top.eta[j, live] + side * t
        jet, reached = climb(some, some.clip(start), others) if others else (some.jet(start), True)
        statistic = np.maximum(-side * jet.gradient[j], 0) * np.sqrt(_covariance_with(some, jet, j)[j])
        statistic = np.where(reached, statistic, np.nan)
        slope, sound = (statistic - last_statistic[live]) / move, np.isfinite(statistic)
        point[:, live[sound]], last_t[live[sound]] = jet.eta[:, sound], t[sound]
        last_statistic[live[sound]] = statistic[sound]
        lost[live[~sound]], lost[live[statistic > z - 1e-5]] = True, False
        return statistic**2 / 2, statistic * slope

    t = crossing(fall, np.full(len(fitted), z * z / 2), step, room)
    limit[fitted] = likelihood.natural(j, np.where(t >= room, bound, top.eta[j] + side * t))
    limit[fitted[lost]] = np.nan
    return limit


def _covariance_with(likelihood: Likelihood, jet: Jet, j: int) -> Numbers:
    """Column j of the inverse expected information, on the working scale."""
    unit, identity = likelihood.unit(jet.eta), np.eye(jet.k)[..., None]
    if likelihood.family in NATURAL:
        scaled = (jet.information + identity * jet.gradient) * unit * unit[:, None]
    else:
        scaled = likelihood.n * _in_natural_units(likelihood.family) + np.zeros_like(jet.information)
    none_held = np.zeros((jet.k, 1), dtype=bool)
    return solve(scaled, identity[:, j : j + 1], likelihood.free, none_held)[0][:, 0] * unit * unit[j]


@cache
def _in_natural_units(family: type[Family]) -> Floats:
    """One observation's information, (k, k, 1), with 0 for an endpoint."""
    law, ends = family.example(), [name for name, p in family.parameters.items() if p.endpoint]
    likelihood = family.likelihood(Sample(law.quantile([[0.25], [0.75]])), {})
    per = likelihood.unit(likelihood.at(*law.values.values()))[:, 0]
    per = per * [p.domain.slope(law.values[name]) for name, p in law.parameters.items()]
    inner, information = [name not in ends for name in law.parameters], np.zeros((len(per), len(per)))
    information[np.ix_(inner, inner)] = expected_information(law, ends)
    return (information * np.outer(per, per))[..., None]
