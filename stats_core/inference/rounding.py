"""Measurements recorded to a fixed step, such as whole minutes."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from stats_core.arrays import Floats, Numbers
from stats_core.families import Sample


@dataclass(frozen=True)
class Rounding:
    """The grid origin + k × step."""

    origin: float
    step: float

    @classmethod
    def seen_in(cls, sample: Sample) -> Self | None:
        """The grid of one sample's events, if some are tied and all lie on one."""
        events = sample.events
        values = np.unique(events.x if events.counts is None else events.x[events.counts > 0])
        if not 1 < len(values) < events.n[0]:
            return None
        with np.errstate(all="ignore"):
            span = values[-1] - values[0]
            grid = cls(values[0], span / np.round(span / np.diff(values).min()))
            return grid if np.abs(grid.nearest(values) - values).max() < 1e-4 * grid.step else None

    def nearest(self, x: Floats) -> Numbers:
        return self.origin + self.step * np.round((x - self.origin) / self.step)
