"""Sources of uniform numbers, which drive everything random in the library."""

from dataclasses import dataclass
from typing import Protocol, TypeAlias

import numpy as np

from stats_core.arrays import Floats, whole_number
from stats_core.errors import StatsError

Size: TypeAlias = int | tuple[int, ...]


class Source(Protocol):
    """Anything with `random(size)`: a NumPy Generator, an LCG's stream, or your own."""

    def random(self, size: Size, /) -> Floats:
        """The next uniforms in [0, 1), in an array of that shape."""


Rng: TypeAlias = int | Source | None
"""A seed for PCG64, a source, or None for fresh entropy."""


def as_source(rng: Rng) -> Source:
    """The source that `rng` stands for."""
    if rng is None or not hasattr(rng, "random"):
        return np.random.default_rng(None if rng is None else whole_number(rng, "The seed rng", least=0))
    return rng


def split(source: Source, draws: int) -> Source:
    """A source for the next `draws` numbers that can be used elsewhere, later, without overlap.

    A NumPy Generator spawns a child. A source with its own `split(draws)` jumps ahead. Any other is read now.
    """
    if isinstance(source, np.random.Generator):
        return source.spawn(1)[0]
    if hasattr(source, "split"):
        part: Source = source.split(draws)
        return part
    return _Recording(source.random(draws))


@dataclass
class _Recording:
    unread: Floats

    def random(self, size: Size, /) -> Floats:
        if (n := int(np.prod(size))) > len(self.unread):
            raise StatsError(f"This stream has {len(self.unread):,} numbers left, not {n:,}. Split off more.")
        taken, self.unread = np.split(self.unread, [n])
        return taken.reshape(size)
