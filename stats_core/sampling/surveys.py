"""Many surveys of one population, to set each design's errors beside the exact ones."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import stdtrit

from stats_core.arrays import BLOCK, Floats, blocks, proper_fraction, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.sampling.designs import Design, Plan
from stats_core.sampling.population import Population, is_within
from stats_core.simulated import Simulated

SURVEYS = pl.Schema(
    {"design": pl.String, "rep": pl.Int64}
    | dict.fromkeys(["estimate", "se", "low", "high"], pl.Float64)
    | {"covers": pl.Boolean}
)
PERFORMANCE = pl.Schema(
    {"design": pl.String, "measure": pl.String, "value": pl.Float64, "mcse": pl.Float64, "exact": pl.Float64}
)
MOST_SURVEYS = 10**6
MOST_SAMPLED = 10**9


@dataclass(frozen=True)
class Surveys:
    runs: pl.DataFrame
    """A row for each survey (SURVEYS)."""
    performance: pl.DataFrame
    """Each design's bias, se, estimated se and coverage (PERFORMANCE)."""
    truth: float

    def within(self, design: str, margin: float) -> Simulated:
        """The share of that design's estimates that lie within `margin` of the truth."""
        errors = self.runs.filter(design=design)["estimate"].to_numpy() - self.truth
        if not len(errors):
            raise StatsError(f"No design here is called {design!r}. Use a name that was given to survey.")
        return Simulated.share(int(is_within(errors, margin).sum()), len(errors))


def survey(
    population: Population,
    designs: Mapping[str, Design],
    n: int,
    reps: int,
    *,
    level: float = 0.95,
    rng: Rng = None,
) -> Surveys:
    """`reps` surveys of n units by each design, with the interval estimate ± t·(estimated error)."""
    n = whole_number(n, "The sample size n", least=2, most=population.size)
    reps = whole_number(reps, "reps", least=2, most=min(MOST_SURVEYS, MOST_SAMPLED // n))
    level, source, truth = proper_fraction(level), as_source(rng), population.mean
    if not designs:
        raise StatsError("There is no design to survey by. Give at least one.")
    rounding = 1e-14 * (abs(truth) + math.sqrt(population.variance))  # So that a census covers.
    runs, performance = [], []
    for name, design in designs.items():
        plan = design(population, n)
        parts = [plan.draw(part.stop - part.start, source) for part in blocks(reps, max(4 * BLOCK // n, 1))]
        estimate, se = np.concatenate(parts, axis=1)
        error = np.where(np.abs(estimate - truth) > rounding, estimate - truth, 0)
        margin = stdtrit(plan.df, (1 + level) / 2) * se
        covers = np.abs(error) <= margin
        limits = {"low": estimate - margin, "high": estimate + margin}
        runs.append(
            frame(
                SURVEYS, design=name, rep=np.arange(reps), estimate=estimate, se=se, **limits, covers=covers
            )
        )
        measures = _measures(plan, error, se) | {"coverage": (Simulated.share(covers.sum(), reps), None)}
        performance += [(name, measure, s.value, s.mcse, exact) for measure, (s, exact) in measures.items()]
    return Surveys(pl.concat(runs), pl.DataFrame(performance, PERFORMANCE, orient="row"), truth)


def _measures(plan: Plan, error: Floats, se: Floats) -> dict[str, tuple[Simulated, float | None]]:
    return {
        "bias": (_mean(error), plan.bias),
        "se": (_root_mean_square(error - plan.bias if plan.se else 0 * error), plan.se),
        "estimated se": (_root_mean_square(se), None),
    }


def _mean(x: Floats) -> Simulated:
    return Simulated.mean(x) if np.ptp(x) else Simulated(float(x[0]), 0.0)


def _root_mean_square(x: Floats) -> Simulated:
    """Its error is by the delta method."""
    square = _mean(x * x)
    root = math.sqrt(square.value)
    return Simulated(root, square.mcse / (2 * root) if root else 0.0)
