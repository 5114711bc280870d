"""Sources of uniform numbers, and the ways to judge them."""

from stats_core.generators.battery import Battery, run_battery
from stats_core.generators.lattice import JointFailure, joint_failure, spectral_table, triples
from stats_core.generators.lcg import Lcg, LcgStream
from stats_core.generators.periods import Cycle
from stats_core.generators.presets import PRESETS
from stats_core.generators.randomness import TESTS
from stats_core.generators.source import Rng, Source, as_source, split
from stats_core.generators.spectral import Spectral

__all__ = [
    "PRESETS",
    "TESTS",
    "Battery",
    "Cycle",
    "JointFailure",
    "Lcg",
    "LcgStream",
    "Rng",
    "Source",
    "Spectral",
    "as_source",
    "joint_failure",
    "run_battery",
    "spectral_table",
    "split",
    "triples",
]
