"""Simulation and likelihood: uniforms in, typed polars frames out."""

from stats_core.errors import StatsError
from stats_core.inference.bootstrap import Bootstrap
from stats_core.inference.cases import Case
from stats_core.inference.censoring import Censoring
from stats_core.inference.comparison import Comparison, compare
from stats_core.inference.curves import profile_curve
from stats_core.inference.diagnostics import Diagnostics, diagnostics
from stats_core.inference.exact import exact, jeffreys
from stats_core.inference.fit import Fit
from stats_core.inference.fits import Fits
from stats_core.inference.fitting import fit
from stats_core.inference.methods import Answer, Method, objection
from stats_core.inference.moments import moments
from stats_core.inference.profile import profile
from stats_core.inference.score import score
from stats_core.inference.wald import wald
from stats_core.simulated import Simulated
from stats_core.studies.coverage import exact_coverage
from stats_core.studies.intervals import running_coverage, zipped
from stats_core.studies.study import simulate, simulate_summary, study_samples
from stats_core.studies.summary import summarise

__all__ = [
    "Answer",
    "Bootstrap",
    "Case",
    "Censoring",
    "Comparison",
    "Diagnostics",
    "Fit",
    "Fits",
    "Method",
    "Simulated",
    "StatsError",
    "compare",
    "diagnostics",
    "exact",
    "exact_coverage",
    "fit",
    "jeffreys",
    "moments",
    "objection",
    "profile",
    "profile_curve",
    "running_coverage",
    "score",
    "simulate",
    "simulate_summary",
    "study_samples",
    "summarise",
    "wald",
    "zipped",
]
