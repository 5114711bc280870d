"""Conjugate priors: a posterior in the prior's own family, for one unknown parameter."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from stats_core.arrays import Floats, Numbers, proper_fraction
from stats_core.errors import StatsError
from stats_core.families import (
    Beta,
    Binomial,
    Exponential,
    Family,
    Gamma,
    Geometric,
    Lognormal,
    Normal,
    Pareto,
    Poisson,
    Uniform,
)
from stats_core.frames import frame
from stats_core.inference.exact import exact
from stats_core.inference.fit import Fit
from stats_core.inference.fits import Fits
from stats_core.inference.information import free_names, observed
from stats_core.inference.methods import Answer, Method, objection, require
from stats_core.inference.profile import profile

BELIEFS = pl.Schema({"curve": pl.String, "value": pl.Float64, "density": pl.Float64})


class Conjugate(NamedTuple):
    parameter: str
    prior: type[Family]
    update: Callable[[Any, Any, Fits], tuple[Numbers, Numbers]]
    """From the prior's two parameters and the data to the posterior's."""


def _sum(fits: Fits, of: Callable[[Floats], Numbers] = np.positive) -> Numbers:
    return fits.sample.sum(of(fits.sample.x))


def _normal(mean: float, sd: float, total: Numbers, n: Floats, sigma: float) -> tuple[Numbers, Numbers]:
    """The prior counts for (σ/sd)² observations at its mean."""
    worth = (sigma / sd) ** 2
    return (worth * mean + total) / (worth + n), sigma / np.sqrt(worth + n)


def _uniform(shape: float, minimum: float, fits: Fits) -> tuple[Numbers, Numbers]:
    if fits.known["low"] != 0:
        raise StatsError("A Pareto prior is conjugate for a uniform that starts at 0. Make low 0.")
    return shape + fits.sample.n, np.maximum(minimum, fits.sample.greatest())


CONJUGATES: Mapping[type[Family], Conjugate] = {
    Binomial: Conjugate(
        "p", Beta, lambda a, b, f: (a + _sum(f), b + f.sample.n * f.known["trials"] - _sum(f))
    ),
    Geometric: Conjugate("p", Beta, lambda a, b, f: (a + f.sample.n, b + _sum(f))),
    Poisson: Conjugate("rate", Gamma, lambda a, b, f: (a + _sum(f), b + f.sample.n)),
    Exponential: Conjugate("rate", Gamma, lambda a, b, f: (a + f.sample.n, b + _sum(f))),
    Gamma: Conjugate("rate", Gamma, lambda a, b, f: (a + f.sample.n * f.known["shape"], b + _sum(f))),
    Normal: Conjugate("mean", Normal, lambda m, s, f: _normal(m, s, _sum(f), f.sample.n, f.known["sd"])),
    Lognormal: Conjugate(
        "meanlog", Normal, lambda m, s, f: _normal(m, s, _sum(f, np.log), f.sample.n, f.known["sdlog"])
    ),
    Pareto: Conjugate(
        "shape",
        Gamma,
        lambda a, b, f: (a + f.sample.n, b + _sum(f, lambda x: np.log(x / f.known["minimum"]))),
    ),
    Uniform: Conjugate("high", Pareto, _uniform),
}


@dataclass(frozen=True)
class Credible:
    """A method: the posterior mean, and the interval that leaves equal tails of the posterior outside."""

    prior: Family
    __name__ = "credible"

    def objection(self, family: type[Family], known: Collection[str], censored: bool) -> str | None:
        if family not in CONJUGATES:
            return (
                f"{family.title} has no conjugate prior here. Use {', '.join(f.title for f in CONJUGATES)}."
            )
        name, prior, _ = CONJUGATES[family]
        if free_names(family, known) != (name,):
            return f"The conjugate prior is for {name} alone. Make every other parameter known."
        if type(self.prior) is not prior or any(map(np.ndim, self.prior.values.values())):
            return f"The conjugate prior for {name} is one {prior.__name__} law, not {self.prior!r}."
        return "These conjugate updates need data that are not censored." if censored else None

    def updated(self, fits: Fits) -> Family:
        """The posterior after each sample."""
        first, second = self.prior.values.values()
        return self.prior.unchecked(np.broadcast_arrays(*CONJUGATES[fits.family].update(first, second, fits)))

    def __call__(self, fits: Fits, level: float) -> dict[str, Answer]:
        law = self.updated(fits)
        # Quantiles are dear, and counts repeat a few posteriors. A pair is one complex number.
        first, second = law.values.values()
        pairs, places = np.unique(first + 1j * second, return_inverse=True)
        limits = law.unchecked([pairs.real, pairs.imag]).quantile([[(1 - level) / 2], [(1 + level) / 2]])
        return {CONJUGATES[fits.family].parameter: Answer(law.expectation, *limits[:, places])}


def confidence_for(family: type[Family], known: Collection[str]) -> Method:
    """The confidence interval that stands beside a credible one: exact if there is one, or else profile."""
    return profile if objection(exact, family, known) else exact


@dataclass(frozen=True)
class Posterior:
    law: Family
    mode: float
    intervals: pl.DataFrame
    """INTERVALS: the credible interval, then the confidence interval."""
    curves: pl.DataFrame
    """BELIEFS: the prior, the posterior, and the likelihood scaled to enclose an area of 1 in view."""


@np.errstate(all="ignore")
def posterior(fit: Fit, prior: Family, level: float = 0.95) -> Posterior:
    """Bayes' rule for a fit with one free parameter, and a prior from its conjugate family."""
    credible, level = Credible(prior), proper_fraction(level)
    require(credible, fit.family, fit.known, censored=fit.n_censored > 0)
    law = type(prior)(*(value.item() for value in credible.updated(fit.fits).values.values()))
    bayesian = fit.interval(credible, level).with_columns(se=pl.lit(law.variance**0.5, pl.Float64))
    confident = fit.interval(confidence_for(fit.family, fit.known), level)
    name, estimate, low, high = confident.select("parameter", "estimate", "low", "high").row(0)

    domain = fit.family.parameters[name].domain
    near = np.array(
        [law.quantile([0.001, 0.995]), [low - (estimate - low) / 2, high + (high - estimate) / 2]]
    )
    room = 2 * np.ptp(near)
    wide = prior.quantile([0.01, 0.995]).clip(near.min() - room, near.max() + room)
    whole = min(near.min(), wide[0]) - room / 30, max(near.max(), wide[1])
    steps = np.outer([estimate, law.support[0], prior.support[0]], [1 - 1e-9, 1 + 1e-9]).ravel()
    grid = np.unique([*np.ravel([np.linspace(a, b, 90) for a, b in (*near, whole)]), *steps])
    grid = grid[(grid >= whole[0]) & (grid <= whole[1]) & (grid > domain.low) & (grid < domain.high)]
    grid = grid[np.minimum(grid - domain.low, domain.high - grid) > 1e-6 * room]
    logs = observed(fit, **{name: grid}).loglik
    likelihood = np.exp(logs - logs.max())
    heights = [prior.pdf(grid), likelihood / np.trapezoid(likelihood, grid), law.pdf(grid)]
    curves = frame(
        BELIEFS,
        curve=np.repeat(["prior", "likelihood", "posterior"], len(grid)),
        value=np.tile(grid, 3),
        density=np.concatenate(heights),
    )
    return Posterior(law, _mode(law), pl.concat([bayesian, confident]), curves)


def _mode(law: Family) -> float:
    match law:
        case Beta(a, b):
            return float((a - 1) / (a + b - 2) if a > 1 and b > 1 else a > b)
        case Gamma(shape, rate):
            return float(max(shape - 1, 0) / rate)
    return float(law.minimum if isinstance(law, Pareto) else law.expectation)
