"""Every kind of exercise."""

from collections.abc import Mapping

from stats_core.exercises import edges, estimators, experiments, moments, regular, uniforms
from stats_core.exercises.kind import Kind

KINDS: Mapping[str, Kind] = {
    kind.name: kind
    for module in (regular, edges, moments, estimators, uniforms, experiments)
    for kind in vars(module).values()
    if isinstance(kind, Kind)
}
