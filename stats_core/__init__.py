"""Simulation and likelihood: uniforms in, typed polars frames out."""

from stats_core.errors import StatsError
from stats_core.simulated import Simulated

__all__ = ["Simulated", "StatsError"]
