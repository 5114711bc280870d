"""Sources of uniform numbers, and the ways to judge them."""

from stats_core.generators.lcg import Lcg, LcgStream
from stats_core.generators.periods import Cycle
from stats_core.generators.presets import PRESETS
from stats_core.generators.source import Rng, Source, as_source, split
from stats_core.generators.spectral import Spectral

__all__ = ["PRESETS", "Cycle", "Lcg", "LcgStream", "Rng", "Source", "Spectral", "as_source", "split"]
