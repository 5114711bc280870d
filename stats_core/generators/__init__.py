"""Sources of uniform numbers, and the ways to judge them."""

from stats_core.generators.source import Rng, Source, as_source, split

__all__ = ["Rng", "Source", "as_source", "split"]
