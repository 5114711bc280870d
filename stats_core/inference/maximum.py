"""The highest maximum of each likelihood in a batch, or the reason that it has none."""

from dataclasses import dataclass

import numpy as np

from stats_core.arrays import Bools, Floats, Ints
from stats_core.families import Sample
from stats_core.families.jet import Jet
from stats_core.families.likelihood import Likelihood
from stats_core.inference.cases import Case, why_no_maximum
from stats_core.inference.newton import climb_all, highest

_PILOT_ROWS = 20_000


@dataclass(frozen=True)
class Maximum:
    jet: Jet
    """NaN where there is no fit."""
    case: Ints
    held: Bools
    """Parameters that rest on a bound."""
    modes: list[Jet]
    """Every local maximum that was found, if there can be several."""


def maximise(likelihood: Likelihood, sample: Sample) -> Maximum:
    barred = likelihood.hopeless()
    if sample.censored is not None:
        barred = barred | (sample.events.n == 0)
    modes, collapsed = _modes(likelihood, _pilot_starts(likelihood, sample), barred)
    if not any(np.isfinite(mode.value).any() for mode in modes):
        modes, collapsed = _modes(likelihood, likelihood.starts(), barred)
    jet = highest(modes)
    jet.packed[:, likelihood.runs_off(jet)] = np.nan
    held = (jet.eta <= likelihood.floor) | (jet.eta >= likelihood.ceiling)

    case = np.full(likelihood.width, Case.ORDINARY, dtype=np.int8)
    if likelihood.corners and likelihood.corners[0] in likelihood.free and (ends := likelihood.plateau()):
        case[ends[0] < ends[1]] = Case.PLATEAU
    for j, parameter in enumerate(likelihood.family.parameters.values()):
        if j in likelihood.free and not parameter.endpoint and held[j].any():
            infinite = np.isinf(likelihood.natural(j, jet.eta[j]))
            case = np.where(
                held[j] & (case != Case.BOUNDARY), np.where(infinite, Case.LIMIT, Case.BOUNDARY), case
            )
    if (failed := np.flatnonzero(np.isnan(jet.value))).size:
        case[failed] = why_no_maximum(
            likelihood.family, sample.take(failed), likelihood.known, collapsed[failed]
        )
    return Maximum(jet, case, held, modes if len(modes) > 1 else [])


def _modes(likelihood: Likelihood, starts: list[Floats], barred: Bools) -> tuple[list[Jet], Bools]:
    """The maximum above each start (NaN if there is none), and the samples where a climb left the family."""
    modes, collapsed = [], np.broadcast_to(barred, likelihood.width)
    climbs = (
        climb_all(likelihood, [np.where(barred, np.nan, s) for s in starts], likelihood.free)
        if starts
        else ()
    )
    for jet, reached in zip(*climbs, strict=True):
        if (edge := (jet.eta <= likelihood.floor) | (jet.eta >= likelihood.ceiling)).any():
            for j in likelihood.free:
                left = edge[j] & np.logical_not(
                    likelihood.domains[j].contains(likelihood.natural(j, jet.eta[j]))
                )
                collapsed, reached = collapsed | left, reached & ~left
        jet.packed[:, ~reached] = np.nan
        modes.append(jet)
    return modes, collapsed


def _pilot_starts(likelihood: Likelihood, sample: Sample) -> list[Floats]:
    """For one long sample, the leading modes of a subsample: they save most of the passes over the whole."""
    if likelihood.sufficient or likelihood.corners or sample.width > 1 or len(sample.x) < 4 * _PILOT_ROWS:
        return []
    pilot = sample.thinned(_PILOT_ROWS)
    best = maximise(likelihood.family.likelihood(pilot, likelihood.known), pilot)
    gaps = {
        round(gap, 4): m for m in [*best.modes, best.jet] if (gap := (best.jet.value - m.value).item()) < 30
    }
    return [likelihood.clip(mode.eta) for mode in gaps.values()]
