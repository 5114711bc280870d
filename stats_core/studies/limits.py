"""The large-sample law of the MLE: its rate, its limit, and the conditions that they rest on."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import ndtr

from stats_core.arrays import Numbers, whole_number
from stats_core.errors import StatsError
from stats_core.families import Exponential, Family, Laplace, Normal, law_curve
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.inference.estimators import Estimator, midrange
from stats_core.inference.information import free_names
from stats_core.likelihood import UnitUniformFit, fit_unit_uniform, unit_uniform
from stats_core.parallel import Progress
from stats_core.simulated import Simulated
from stats_core.studies.exact_risk import MLE, cramer_rao, exact_moments
from stats_core.studies.study import simulate, simulate_summary
from stats_core.tallies import checkpoints, histogram

CONDITIONS = pl.Schema({"condition": pl.String, "holds": pl.Boolean, "breach": pl.String})
RATES = pl.Schema(
    {"n": pl.Int64, "parameter": pl.String}
    | dict.fromkeys(["rmse", "mcse", "exact", "limit"], pl.Float64)
    | {"used": pl.Int64, "failed": pl.Int64}
)
SLOPES = pl.Schema({"parameter": pl.String, "slope": pl.Float64, "mcse": pl.Float64, "theory": pl.Float64})
HODGES = pl.Schema(dict.fromkeys(["theta", "exact", "simulated", "mcse"], pl.Float64))


@dataclass(frozen=True)
class Limit:
    """nᵖᵒʷᵉʳ × (estimate − truth) tends to `sign` × a draw from `law`."""

    power: float
    law: Family
    sign: int = 1

    @property
    def rms(self) -> float:
        return math.hypot(self.law.expectation, math.sqrt(self.law.variance))


@dataclass(frozen=True)
class ScaledErrors:
    limit: Limit
    bars: pl.DataFrame
    curve: pl.DataFrame
    inside: Simulated
    """The share of all samples whose error is in the limit's central 95%."""
    failed: int


@dataclass(frozen=True)
class MidrangeLimit:
    bars: pl.DataFrame
    curve: pl.DataFrame
    slip: pl.DataFrame
    """The Laplace law of scale 1, which belongs to twice the scaled error."""
    variance: Simulated
    variance_exact: float
    example: UnitUniformFit
    """One more sample, with the interval that its MLEs fill."""


def conditions(law: Family, known: Collection[str] = ()) -> pl.DataFrame:
    """The conditions for the normal limit at rate √n, and how this model breaks any (CONDITIONS)."""
    free = free_names(type(law), known)
    edges = [name for name in free if law.parameters[name].endpoint]
    domains = {name: law.parameters[name].domain for name in free}
    bounds = [name for name, domain in domains.items() if law.values[name] in (domain.low, domain.high)]
    corners = [name for j, name in enumerate(law.parameters) if j in law.kernel.corners and name in free]
    flat = [name for name in free if not (edges or bounds or cramer_rao(law, name, known=known))]
    found = {
        "The support does not depend on the parameters": ("the support moves with {}", edges),
        "The truth is inside the parameter space": ("the true {} is on the boundary", bounds),
        "The log-density is smooth in the parameters": ("the log-density has a corner in the {}", corners),
        "The information is finite and positive": ("the information about {} cannot be resolved", flat),
    }
    return frame(
        CONDITIONS,
        condition=list(found),
        holds=[not names for _, names in found.values()],
        breach=[words.format(" and ".join(names)) if names else None for words, names in found.values()],
    )


def limit_of(law: Family, parameter: str, known: Collection[str] = ()) -> Limit:
    """Normal with variance I⁻¹ at rate √n. For an endpoint, exponential at rate n, with the density there."""
    if parameter not in (free := free_names(type(law), known)):
        raise StatsError(f"{parameter!r} is not estimated in this model. Give one of {', '.join(free)}.")
    edges, truth = [name for name in free if law.parameters[name].endpoint], law.values[parameter]
    if parameter in edges and 0 < (density := law.pdf(truth)) < math.inf:
        return Limit(1, Exponential(density), 1 if truth == law.support[0] else -1)
    # Endpoints are learnt so much faster that the other parameters behave as if they were known.
    if parameter not in edges and (variance := cramer_rao(law, parameter, known=[*known, *edges])):
        return Limit(0.5, Normal(0, math.sqrt(variance)))
    breaches = " and ".join(conditions(law, known)["breach"].drop_nulls())
    raise StatsError(f"Neither standard limit applies, because {breaches}. Choose other parameter values.")


def scaled_errors(
    law: Family,
    parameter: str,
    *,
    n: int,
    reps: int,
    known: Sequence[str] = (),
    rng: Rng = None,
    progress: Progress | None = None,
) -> ScaledErrors:
    """The MLE's errors, scaled by their rate, under the density of their limit."""
    limit = limit_of(law, parameter, known)
    runs = simulate(law, [Estimator(MLE, parameter)], n=n, reps=reps, known=known, rng=rng, progress=progress)
    errors = n**limit.power * (runs["estimate"] - runs["truth"]).to_numpy()
    first, low, high, last = limit.law.quantile([0.025, 0, 1, 0.975])
    span = max(low, -4.5 * limit.rms), min(high, 4.5 * limit.rms)
    edges = np.sort(limit.sign * np.linspace(*span, 46))
    if law.discrete and 1 < len(seen := np.unique(errors[np.abs(errors) < span[1]])) < 150:
        # The estimates lie on a lattice, and bins that held unequal numbers of its points would be ragged.
        middles = (seen[1:] + seen[:-1]) / 2
        cuts = np.r_[2 * seen[0] - middles[0], middles, 2 * seen[-1] - middles[-1]]
        edges = cuts[:: -(-len(seen) // 45)]
    return ScaledErrors(
        limit,
        histogram(errors, edges),
        law_curve(limit.law, span).with_columns(pl.col("x") * limit.sign),
        Simulated.share(((first <= limit.sign * errors) & (limit.sign * errors <= last)).sum(), reps),
        runs["estimate"].null_count(),
    )


@np.errstate(all="ignore")
def error_rates(
    law: Family,
    *,
    n: int,
    reps: int,
    known: Sequence[str] = (),
    rng: Rng = None,
    progress: Progress | None = None,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each MLE's root mean squared error at sizes 20 to n (RATES), and its slope on log axes (SLOPES)."""
    sizes = checkpoints(whole_number(n, "n", least=40), 6, first=20)
    limits = {name: limit_of(law, name, known) for name in free_names(type(law), known)}
    methods = [Estimator(name, name) for name in limits]
    summary = simulate_summary(
        law, methods, n=sizes.tolist(), reps=reps, known=known, rng=rng, progress=progress
    )
    # Least squares of log error on log n. The sizes have independent samples.
    weights, rates, slopes = np.linalg.pinv(np.vander(np.log(sizes), 2))[0], [], []
    for name, limit in limits.items():
        rows = summary.filter(parameter=name, measure="mse")
        rmse = np.sqrt(rows["value"].to_numpy())
        mcse = rows["mcse"].to_numpy() / (2 * rmse)
        mean, variance = np.transpose([exact_moments(law, MLE, name, size, known) for size in sizes])
        exact = np.sqrt(variance + (mean - law.values[name]) ** 2)
        counts = {count: rows[count] for count in ("used", "failed")}
        line = limit.rms / sizes**limit.power
        rates.append(
            frame(RATES, n=sizes, parameter=name, rmse=rmse, mcse=mcse, exact=exact, limit=line, **counts)
        )
        slope = weights @ np.log(rmse) if rmse.all() else math.nan
        error = np.linalg.norm(weights * mcse / rmse)
        slopes.append(frame(SLOPES, parameter=name, slope=slope, mcse=error, theory=-limit.power))
    return pl.concat(rates), pl.concat(slopes)


def midrange_limit(*, n: int, reps: int, rng: Rng = None, progress: Progress | None = None) -> MidrangeLimit:
    """n(midrange − θ) for U[θ − ½, θ + ½] at θ = 0, whose limit is Laplace with scale ½."""
    law, source = unit_uniform(0), as_source(rng)
    method = Estimator("Midrange", "median", midrange)
    errors = n * simulate(law, [method], n=n, reps=reps, rng=source, progress=progress)["estimate"].to_numpy()
    return MidrangeLimit(
        histogram(errors, np.linspace(-3, 3, 50)),
        law_curve(Laplace(0, 0.5), (-3, 3)),
        law_curve(Laplace(0, 1), (-3, 3)),
        Simulated.mean(errors**2),
        n * n / (2 * (n + 1) * (n + 2)),
        fit_unit_uniform(law.sample(n, source)),
    )


def hodges_risk(theta: Numbers, n: int) -> Numbers:
    """n × MSE of Hodges' estimator: the mean of n draws from N(θ, 1), set to 0 when within n^(−¼) of 0."""
    shift, cut, phi = math.sqrt(whole_number(n, "n")) * np.abs(theta), n**0.25, Normal(0, 1).pdf
    a, b = -cut - shift, cut - shift
    return shift**2 * (ndtr(b) - ndtr(a)) + ndtr(a) - a * phi(a) + ndtr(-b) + b * phi(b)


def hodges(*, n: int, reps: int, rng: Rng = None) -> pl.DataFrame:
    """`hodges_risk` over θ from −1.5 to 1.5, more finely near 0, and simulated at a few values (HODGES)."""
    reach = min(whole_number(n, "n") ** -0.25 + 4 / math.sqrt(n), 1.5)
    theta = np.r_[-1.5, reach * np.arange(-100, 101) / 100, 1.5]
    errors = Normal(0, 1).sample((21, whole_number(reps, "reps", 2, 10**6)), rng) / math.sqrt(n)
    simulated, mcse = np.full((2, len(theta)), np.nan)
    for i, error in zip(range(1, 202, 10), errors, strict=True):
        loss = Simulated.mean(n * np.where(np.abs(theta[i] + error) < n**-0.25, theta[i], error) ** 2)
        simulated[i], mcse[i] = loss.value, loss.mcse
    return frame(HODGES, theta=theta, exact=hodges_risk(theta, n), simulated=simulated, mcse=mcse)
