"""Every kind of exercise."""

from collections.abc import Mapping

from stats_core.exercises import (
    counted,
    edges,
    estimators,
    experiments,
    limits,
    measured,
    moments,
    sampling,
    uniforms,
)
from stats_core.exercises.kind import Kind

KINDS: Mapping[str, Kind] = {
    kind.name: kind
    for module in (counted, measured, edges, moments, estimators, limits, uniforms, sampling, experiments)
    for kind in vars(module).values()
    if isinstance(kind, Kind)
}
