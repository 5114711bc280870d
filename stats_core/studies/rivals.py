"""Which estimator is better: bias, variance and mean squared error, simulated and exact."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from stats_core.arrays import whole_number
from stats_core.errors import StatsError
from stats_core.families import Family, Normal
from stats_core.frames import frame
from stats_core.generators import Rng
from stats_core.inference.estimators import Estimator, statistics_for
from stats_core.inference.information import free_names
from stats_core.inference.methods import Method, name_of, objection
from stats_core.inference.moments import moments
from stats_core.parallel import Progress
from stats_core.simulated import Simulated
from stats_core.studies.exact_risk import MLE, cramer_rao, exact_moments
from stats_core.studies.study import simulate
from stats_core.studies.summary import summarise

_MEASURES = ("bias", "variance", "mse")
RISKS = pl.Schema(
    {"n": pl.Int64, "estimator": pl.String}
    | {f"{measure}{part}": pl.Float64 for measure in _MEASURES for part in ("", "_mcse", "_exact")}
    | {"bound": pl.Float64, "used": pl.Int64, "failed": pl.Int64}
)
_SHARES = {"p05": 0.05, "p25": 0.25, "p50": 0.5, "p75": 0.75, "p95": 0.95}
SPREADS = pl.Schema({"n": pl.Int64, "estimator": pl.String} | dict.fromkeys(_SHARES, pl.Float64))
TRADE_OFF = pl.Schema(dict.fromkeys(["factor", "squared_bias", "variance", "mse", "mse_exact"], pl.Float64))
SHOTS = pl.Schema({"target": pl.String, "x": pl.Float64, "y": pl.Float64})
SCORES = pl.Schema(
    {"target": pl.String}
    | dict.fromkeys(["squared_bias", "variance", "mse_exact", "mse", "mcse"], pl.Float64)
)


@dataclass(frozen=True)
class Rivalry:
    truth: float
    risks: pl.DataFrame
    spreads: pl.DataFrame
    """Quantiles of each estimator's sampling distribution."""


@dataclass(frozen=True)
class TradeOff:
    curves: pl.DataFrame
    best: Simulated
    """The factor with the least mean squared error."""
    best_exact: float | None
    unbiased: Simulated
    """The factor that removes the bias."""
    unbiased_exact: float | None
    saving: float
    """The share of the MLE's simulated mean squared error that the best factor saves."""
    failed: int


def targets_of(law: Family, known: Collection[str] = ()) -> list[str]:
    """What can be estimated: the mean, median and variance where they are finite, and the free parameters."""
    properties = ["expectation", *["median"] * (not law.discrete), "variance"]
    return [name for name in [*properties, *free_names(type(law), known)] if np.isfinite(getattr(law, name))]


def rivals_for(
    family: type[Family], target: str, known: Collection[str] = (), guess: float = 0.0
) -> dict[str, Method]:
    """By name, the estimators of this target. `guess` is what the shrunk mean is pulled towards."""
    rivals: dict[str, Method] = {MLE: Estimator(MLE, target)}
    rivals |= {name: Estimator(name, target, rule) for name, rule in statistics_for(target, guess).items()}
    told = {*known, *(name for name, parameter in family.parameters.items() if not parameter.estimable)}
    if target in family.parameters and not objection(moments, family, told):
        rivals["Moments"] = moments
    return rivals


def compare_estimators(
    law: Family,
    target: str,
    names: Sequence[str] | None = None,
    *,
    n: int | Sequence[int],
    reps: int,
    known: Sequence[str] = (),
    guess: float = 0.0,
    rng: Rng = None,
    progress: Progress | None = None,
) -> Rivalry:
    """The named rivals, or all of them, on the same samples. `bound` is Cramér and Rao's."""
    truth, offered = _truth(law, target, known), rivals_for(type(law), target, known, guess)
    if not (names := list(offered) if names is None else names) or set(names) - offered.keys():
        raise StatsError(f"Choose one or more estimators from {', '.join(offered)}.")
    runs = simulate(
        law, [offered[name] for name in names], n=n, reps=reps, known=known, rng=rng, progress=progress
    ).filter(parameter=target)
    summary, titles = summarise(runs), {name_of(offered[name]): name for name in names}
    rows = {measure: summary.filter(measure=measure) for measure in _MEASURES}
    sizes, estimators = rows["mse"]["n"], [titles[method] for method in rows["mse"]["method"]]
    mean, variance = np.transpose(
        [
            exact_moments(law, name, target, size, known, guess)
            for size, name in zip(sizes, estimators, strict=True)
        ]
    )
    with np.errstate(all="ignore"):
        mse = np.where(np.isinf(variance), np.inf, variance + (mean - truth) ** 2)
    exact = {"bias": mean - truth, "variance": variance, "mse": mse}
    bound = cramer_rao(law, target, n=sizes.to_numpy(), known=known)
    quantiles = runs.group_by("n", "method", maintain_order=True).agg(
        **{name: pl.col("estimate").quantile(share, "linear") for name, share in _SHARES.items()}
    )
    return Rivalry(
        truth,
        frame(
            RISKS,
            n=sizes,
            estimator=estimators,
            **{measure: rows[measure]["value"] for measure in _MEASURES},
            **{f"{measure}_mcse": rows[measure]["mcse"] for measure in _MEASURES},
            **{f"{measure}_exact": exact[measure] for measure in _MEASURES},
            bound=math.nan if bound is None else bound,
            used=rows["mse"]["used"],
            failed=rows["mse"]["failed"],
        ),
        frame(SPREADS, n=sizes, estimator=estimators, **{name: quantiles[name] for name in _SHARES}),
    )


@np.errstate(all="ignore")
def trade_off(
    law: Family,
    target: str,
    *,
    n: int,
    reps: int,
    known: Sequence[str] = (),
    rng: Rng = None,
    progress: Progress | None = None,
) -> TradeOff:
    """The error of c × the MLE T, against c (TRADE_OFF). It is least at c = θE[T]/E[T²]."""
    if not (truth := _truth(law, target, known)):
        raise StatsError("The truth is 0, so the best factor is 0. Choose another value, or another target.")
    runs = simulate(law, [Estimator(MLE, target)], n=n, reps=reps, known=known, rng=rng, progress=progress)
    t = runs["estimate"].drop_nulls().to_numpy() / truth
    if len(t) < 2 or not 0 < t.var() < math.inf or not t.mean():
        raise StatsError(
            "The estimates fail, or never vary. Take a larger n, or another target or generator."
        )
    best, (mean, variance) = t.mean() / (t @ t / len(t)), exact_moments(law, MLE, target, n, known)
    reach = max(2 * abs(best - 1), 1.3 * t.std() * abs(best))
    c = np.linspace(max(best - reach, min(best, 0)), best + reach, 101)
    bias, spread = truth * (c * t.mean() - 1), (truth * c) ** 2 * t.var()
    exact = (c * mean - truth) ** 2 + c**2 * variance
    return TradeOff(
        frame(
            TRADE_OFF, factor=c, squared_bias=bias**2, variance=spread, mse=bias**2 + spread, mse_exact=exact
        ),
        Simulated(best, Simulated.mean(t - best * t * t).mcse / np.mean(t * t)),
        truth * mean / (variance + mean**2) if math.isfinite(variance) else None,
        Simulated(1 / t.mean(), Simulated.mean(t).mcse / t.mean() ** 2),
        truth / mean if math.isfinite(mean) else None,
        1 - np.mean((best * t - 1) ** 2) / np.mean((t - 1) ** 2),
        reps - len(t),
    )


def four_targets(
    bias: float, tight: float, loose: float, *, shots: int = 100, rng: Rng = None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Normal shots at the origin, biased or not and at two spreads (SHOTS), and their scores (SCORES).

    `bias` is a distance, and a spread is the root mean square distance from the shots' own centre.
    """
    if not (math.isfinite(bias) and 0 < tight < math.inf and 0 < loose < math.inf):
        raise StatsError("The bias must be a finite number, and both spreads must be above 0.")
    names = pl.Series(["Unbiased, tight", "Unbiased, loose", "Biased, tight", "Biased, loose"])
    offset, spread = np.array([0, 0, bias, bias]), np.array([tight, loose, tight, loose])
    z = Normal(0, 1).sample((4, whole_number(shots, "shots", 2, 10**6), 2), rng)
    x, y = np.moveaxis((offset[:, None, None] + spread[:, None, None] * z) / math.sqrt(2), -1, 0)
    scores = [Simulated.mean(misses) for misses in x * x + y * y]
    return frame(SHOTS, target=names.gather(np.arange(4).repeat(shots)), x=x.ravel(), y=y.ravel()), frame(
        SCORES,
        target=names,
        squared_bias=offset**2,
        variance=spread**2,
        mse_exact=offset**2 + spread**2,
        mse=[score.value for score in scores],
        mcse=[score.mcse for score in scores],
    )


def _truth(law: Family, target: str, known: Collection[str]) -> float:
    if target not in (targets := targets_of(law, known)):
        raise StatsError(
            f"{target!r} is known, or is not finite for {law}. Choose from {', '.join(targets)}."
        )
    return float(getattr(law, target))
