"""Right-censoring: the Kaplan-Meier estimate, and the law of the times at which observation stops."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from stats_core.arrays import Floats, Numbers
from stats_core.errors import StatsError
from stats_core.families import Sample
from stats_core.generators import Source
from stats_core.generators.source import Size

_MOST_TIMES = 500


def at_risk(ordered: Sample) -> tuple[Floats, Floats]:
    """For each row of a sorted sample, the events in it and the number still under observation."""
    counts = np.ones((len(ordered.x), 1)) if ordered.counts is None else ordered.counts
    return counts if ordered.censored is None else counts * ~ordered.censored, counts[::-1].cumsum(0)[::-1]


def kaplan_meier(ordered: Sample) -> Numbers:
    """The estimated cdf at each row of a sorted sample: 1 − Π(1 − events/at risk)."""
    events, risk = at_risk(ordered)
    return 1 - np.cumprod(1 - events / np.maximum(risk, 1), axis=0)


@dataclass(frozen=True)
class Censoring:
    """Each unit is watched until a time drawn from these, independently. Infinity means to the end."""

    times: tuple[float, ...]
    chances: tuple[float, ...] = (1.0,)

    def __post_init__(self) -> None:
        chances = np.asarray(self.chances)
        if len(self.times) != len(chances) or np.isnan(self.times).any():
            raise StatsError("Give one chance for each censoring time.")
        if not ((chances >= 0).all() and abs(chances.sum() - 1) < 1e-9):
            raise StatsError("The chances of the censoring times must be 0 or more, and add up to 1.")

    @classmethod
    def seen_in(cls, sample: Sample) -> Self:
        """The reverse Kaplan-Meier estimate from one sample, in which being censored is the event."""
        ordered = sample.sorted()
        assert ordered.censored is not None
        reached = np.append(kaplan_meier(Sample(ordered.x, ordered.counts, ~ordered.censored)), 1)
        if np.count_nonzero(ordered.censored) > _MOST_TIMES:
            reached = np.round(reached * _MOST_TIMES) / _MOST_TIMES
        times, first = np.unique(np.append(ordered.x, np.inf), return_index=True)
        chances = np.add.reduceat(np.diff(reached, prepend=0), first)
        return cls(tuple(times[chances > 0].tolist()), tuple(chances[chances > 0].tolist()))

    def sample(self, size: Size, source: Source) -> Floats:
        cuts = np.cumsum(self.chances)[:-1]
        return np.asarray(self.times, dtype=np.float64)[np.searchsorted(cuts, source.random(size), "right")]
