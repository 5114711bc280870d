"""Monte Carlo integrals, variance reduction, π from needles and darts, and Metropolis chains."""

from stats_core.montecarlo.chains import Chains, metropolis, steps_of
from stats_core.montecarlo.diagnostics import (
    Diagnosis,
    autocorrelation,
    chain_mean,
    diagnose,
    effective_size,
    r_hat,
)
from stats_core.montecarlo.dimensions import GridRace, race_grid
from stats_core.montecarlo.estimates import Integration, compare_methods, exact_mcse, integrate
from stats_core.montecarlo.integral import COORDINATES, MOST_DIMENSIONS, Integral
from stats_core.montecarlo.methods import (
    Antithetic,
    ControlVariate,
    Importance,
    Method,
    Plain,
    Sobol,
    Stratified,
    Unweighted,
)
from stats_core.montecarlo.pi import (
    BOARDS,
    Darts,
    Needles,
    crossing_probability,
    drop_needles,
    expected_crossings,
    hit_probability,
    throw_darts,
)
from stats_core.montecarlo.pictures import integrand_curve, places
from stats_core.montecarlo.rules import Reference, quadrature, reference
from stats_core.montecarlo.target import Target

__all__ = [
    "BOARDS",
    "COORDINATES",
    "MOST_DIMENSIONS",
    "Antithetic",
    "Chains",
    "ControlVariate",
    "Darts",
    "Diagnosis",
    "GridRace",
    "Importance",
    "Integral",
    "Integration",
    "Method",
    "Needles",
    "Plain",
    "Reference",
    "Sobol",
    "Stratified",
    "Target",
    "Unweighted",
    "autocorrelation",
    "chain_mean",
    "compare_methods",
    "crossing_probability",
    "diagnose",
    "drop_needles",
    "effective_size",
    "exact_mcse",
    "expected_crossings",
    "hit_probability",
    "integrand_curve",
    "integrate",
    "metropolis",
    "places",
    "quadrature",
    "r_hat",
    "race_grid",
    "reference",
    "steps_of",
    "throw_darts",
]
