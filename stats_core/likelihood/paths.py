"""A likelihood followed along one parameter: its height, slope and curvature, and three tests."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.special import chdtrc, chdtri, erf

from stats_core.arrays import Floats, Numbers, finite_column, proper_fraction
from stats_core.errors import StatsError
from stats_core.families import Family
from stats_core.frames import frame
from stats_core.inference.curves import place_of, ridge_at
from stats_core.inference.fit import Fit
from stats_core.inference.fits import lazy
from stats_core.inference.information import Observed, expected_information, observed, why_no_information
from stats_core.inference.newton import solve
from stats_core.inference.profile import limits

LIKELIHOOD_CURVE = pl.Schema(dict.fromkeys(("value", "loglik", "score", "observed"), pl.Float64))
INFORMATION_CURVE = pl.Schema(LIKELIHOOD_CURVE | {"expected": pl.Float64})
_TESTS = ("wald", "score_test", "likelihood_ratio")
TESTS_CURVE = pl.Schema(
    INFORMATION_CURVE | {name + suffix: pl.Float64 for suffix in ("", "_p") for name in _TESTS}
)


@dataclass(frozen=True)
class Path:
    """The distributions met as one parameter of a fit runs through `values`."""

    fit: Fit
    parameter: str
    laws: Family
    refitted: bool
    """The other parameters are at their best for each value, and not held at their estimates."""

    @classmethod
    def along(cls, fit: Fit, parameter: str, values: ArrayLike | None = None, *, refit: bool = True) -> Self:
        """The profile, or without `refit` the slice. The values default to a round grid over `span_of`."""
        place_of(fit, parameter)
        if values is None:
            values = round_grid(*span_of(fit, parameter), fit.family, parameter)
        values, refit = finite_column(values), refit and len(fit.fits.free) > 1
        theta = (_refitted(fit, parameter, values) if refit else fit.estimate.values) | {parameter: values}
        return cls(fit, parameter, fit.family.unchecked(np.broadcast_arrays(*theta.values())), refit)

    @property
    def values(self) -> Floats:
        return self.laws.values[self.parameter]

    @lazy
    def observed(self) -> Observed:
        return observed(self.fit, **{name: self.laws.values[name] for name in self.fit.fits.free})

    @lazy
    def score(self) -> Numbers:
        return self.observed.score[self.observed.names.index(self.parameter)]

    @lazy
    def curvature(self) -> Numbers:
        """The observed information J: minus the curve's second derivative."""
        return self._net(self.observed.information, self.observed.names)

    @lazy
    def expected(self) -> Numbers:
        """The whole sample's expected information I. Other parameters that bound the support are held."""
        family = self.fit.family
        edges = [name for name, p in family.parameters.items() if p.endpoint and name != self.parameter]
        if reason := why_no_information(family, known := [*self.fit.known, *edges]):
            raise StatsError(reason)
        if self.fit.n_censored:
            raise StatsError("Expected information depends on how data are censored. Use the observed one.")
        names = tuple(name for name in family.parameters if name not in known)
        return self.fit.n * self._net(expected_information(self.laws, known), names)

    def curve(self) -> pl.DataFrame:
        """LIKELIHOOD_CURVE. All but the value is null where the likelihood is 0."""
        return self._frame(LIKELIHOOD_CURVE)

    def information(self) -> pl.DataFrame:
        """INFORMATION_CURVE: the curve, with the expected information."""
        return self._frame(INFORMATION_CURVE, expected=self.expected)

    @np.errstate(all="ignore")
    def tests(self) -> pl.DataFrame:
        """TESTS_CURVE: with each value as the null hypothesis, three χ² statistics and their p-values."""
        estimate, se = self.fit.estimate.values[self.parameter], self.fit.se[self.parameter]
        statistics = {
            "wald": ((self.values - estimate) / (se or np.nan)) ** 2,
            "score_test": self.score**2 / self.expected,
            "likelihood_ratio": 2 * np.maximum(self.fit.loglik - self.observed.loglik, 0),
        }
        p_values = {f"{name}_p": chdtrc(1, statistic) for name, statistic in statistics.items()}
        return self._frame(TESTS_CURVE, expected=self.expected, **statistics, **p_values)

    def _frame(self, schema: pl.Schema, **more: Numbers) -> pl.DataFrame:
        columns = {"loglik": self.observed.loglik, "score": self.score, "observed": self.curvature} | more
        finite = {name: np.where(np.isfinite(column), column, np.nan) for name, column in columns.items()}
        return frame(schema, value=self.values, **finite)

    def _net(self, information: Floats, names: tuple[str, ...]) -> Numbers:
        """The information on this parameter, less what is spent on refitting the others."""
        j, parameters = names.index(self.parameter), self.fit.family.parameters
        others = [i for i, name in enumerate(names) if i != j and not parameters[name].endpoint]
        if not (self.refitted and others):
            return information[j, j]
        slopes = np.array([parameters[name].domain.slope(self.laws.values[name]) for name in names])
        held = (slopes == 0) | np.isinf(slopes)
        held[j] = False
        usable = np.where(held | held[:, None], 0, information)
        return usable[j, j] - (usable[j] * solve(usable, usable[j][:, None], others, held)[0][:, 0]).sum(0)


def critical_value(level: float = 0.95) -> float:
    """A statistic of `Path.tests` above this rejects its value at significance 1 − level."""
    return float(chdtri(1, 1 - proper_fraction(level)))


@np.errstate(all="ignore")
def span_of(fit: Fit, parameter: str, reach: float = 4) -> tuple[float, float]:
    """Where the profile is within reach²/2 of its maximum: that many standard errors, for a parabola.

    A side that never falls so far, or only remotely, is cut short. An endpoint's cliff is kept in view.
    """
    j, estimate = place_of(fit, parameter), fit.estimate.values[parameter]
    if not 0 < reach <= 8:
        raise StatsError(f"The reach must be above 0 and at most 8 standard errors, not {reach!r}.")

    def ends(z: float) -> Floats:
        found = np.hstack(limits(fit.fits, parameter, erf(z / np.sqrt(2))))
        return fit.fits.likelihood.natural(j, found[j])

    wide = ends(reach)
    if np.isinf(estimate):
        return (wide[0] / 2, 20 * wide[0]) if wide[0] > 0 else (0.1, 100)
    sides = np.abs(wide - estimate)
    if not sides.max() < 3 * sides.min():
        near = np.abs(ends(reach / 2) - estimate)
        usual = min((side for side in (*sides, *near) if 0 < side < np.inf), default=abs(estimate) or 1)
        sides = np.fmin(sides, np.fmax(3 * usual, np.where(near < 30 * usual, 2.5 * near, 10 * usual)))
    if fit.family.parameters[parameter].endpoint:
        sides = np.maximum(sides, sides.max() / 3)
    domain = fit.family.parameters[parameter].domain
    return max(estimate - sides[0], domain.low), min(estimate + sides[1], domain.high)


def round_grid(
    low: float, high: float, family: type[Family] | None = None, parameter: str = "", *, most: int = 200
) -> Floats:
    """From a third of `most` to `most` multiples of a round step, within the parameter's domain if given."""
    if not 1e-12 * max(abs(low), abs(high), 1e-290) < high - low < np.inf:
        raise StatsError("The likelihood is too narrow or too wide to draw. Shift or rescale the data.")
    least = (high - low) / (most - 2)
    step = next(s for m in (1, 2, 5, 10) if (s := m * 10 ** np.floor(np.log10(least))) >= least)
    grid: Floats = step * np.arange(np.floor(low / step), np.ceil(high / step) + 1)
    return (
        grid if family is None else grid[np.flatnonzero(family.parameters[parameter].domain.contains(grid))]
    )


@np.errstate(all="ignore")
def _refitted(fit: Fit, parameter: str, values: Floats) -> dict[str, Numbers]:
    best = ridge_at(fit.fits, fit.fits.free[parameter], values).eta
    return fit.fits.likelihood.distribution(np.where(np.isnan(best), fit.fits.maximum.jet.eta, best)).values
