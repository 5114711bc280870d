"""Drawing from a law by inversion, transforms and rejection, and from a population by design."""

from stats_core.sampling.comparison import Comparison, Gap, compare
from stats_core.sampling.designs import (
    Design,
    Plan,
    clusters,
    first_units,
    stratified,
    systematic,
    with_replacement,
    without_replacement,
)
from stats_core.sampling.inversion import cdf_outline, follow, invert
from stats_core.sampling.plane import box_muller, normal_pairs, normals
from stats_core.sampling.population import Population, estimated_error, seed_sack
from stats_core.sampling.rejection import Envelope, Trial
from stats_core.sampling.surveys import Surveys, survey
from stats_core.sampling.table import Law, ProbabilityTable
from stats_core.sampling.transforms import chi_squares, exponentials, gammas, moment_generating
from stats_core.sampling.uniforms import open_uniforms

__all__ = [
    "Comparison",
    "Design",
    "Envelope",
    "Gap",
    "Law",
    "Plan",
    "Population",
    "ProbabilityTable",
    "Surveys",
    "Trial",
    "box_muller",
    "cdf_outline",
    "chi_squares",
    "clusters",
    "compare",
    "estimated_error",
    "exponentials",
    "first_units",
    "follow",
    "gammas",
    "invert",
    "moment_generating",
    "normal_pairs",
    "normals",
    "open_uniforms",
    "seed_sack",
    "stratified",
    "survey",
    "systematic",
    "with_replacement",
    "without_replacement",
]
