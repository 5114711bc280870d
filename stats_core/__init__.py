"""Simulation and likelihood: uniforms in, typed polars frames out."""

from stats_core.errors import StatsError
from stats_core.inference.bootstrap import Bootstrap
from stats_core.inference.cases import Case
from stats_core.inference.censoring import Censoring
from stats_core.inference.fit import Fit
from stats_core.inference.fits import Fits
from stats_core.inference.fitting import fit
from stats_core.inference.methods import Answer, Method, objection
from stats_core.inference.profile import profile
from stats_core.inference.wald import wald
from stats_core.simulated import Simulated
from stats_core.studies.study import simulate, simulate_summary, study_samples
from stats_core.studies.summary import summarise

__all__ = [
    "Answer",
    "Bootstrap",
    "Case",
    "Censoring",
    "Fit",
    "Fits",
    "Method",
    "Simulated",
    "StatsError",
    "fit",
    "objection",
    "profile",
    "simulate",
    "simulate_summary",
    "study_samples",
    "summarise",
    "wald",
]
