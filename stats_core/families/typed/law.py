"""A typed density or mass function as a family like any other."""

from abc import ABCMeta
from collections.abc import Callable
from typing import ClassVar, cast

import numpy as np
from numpy.typing import ArrayLike

from stats_core.arrays import Floats, Ints, Numbers
from stats_core.errors import StatsError
from stats_core.families.family import Family
from stats_core.families.typed.likelihood import TypedLikelihood
from stats_core.families.typed.model import Model
from stats_core.families.typed.quadrature import Areas
from stats_core.families.typed.sums import Sums

MOST_LAWS = 5000
"""In one call for probabilities, quantiles or moments: each needs its own integral."""
TOLERANCE = 1e-5
"""How far from 1 the total may be."""


class Rebuilt(ABCMeta):
    """A class made at run time cannot be pickled by name, so it is pickled as what was typed."""


class Typed(Family, metaclass=Rebuilt):
    """The base of the families that `typed_family` makes."""

    model: ClassVar[Model]
    log_constant: ClassVar[float] = 0.0
    """Of the area that the formula is divided by."""
    corners: ClassVar[tuple[int, ...]] = ()
    title = "Your model"
    kernel = TypedLikelihood

    def __init_subclass__(cls) -> None:
        """Not a dataclass, since a parameter may be called lambda."""

    def __init__(self, *values: ArrayLike, **named: ArrayLike) -> None:
        given = dict(zip(self.parameters, values, strict=False)) | named
        if given.keys() != self.parameters.keys() or len(values) + len(named) != len(given):
            raise StatsError(f"Give one value for each parameter: {', '.join(self.parameters) or 'none'}.")
        vars(self).update({name: self.checked(name, value) for name, value in given.items()})
        if not any(np.ndim(value) for value in given.values()):
            self.require_total(1)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Typed) and (self.model, self.values) == (other.model, other.values)

    def __hash__(self) -> int:
        return hash((self.model, *self.values.values()))

    def __getstate__(self) -> dict[str, Numbers]:
        return self.values

    @property
    def constant(self) -> float:
        """The area under the formula as it was typed."""
        with np.errstate(over="ignore"):
            return float(np.exp(self.log_constant))

    @property
    def total(self) -> Numbers:
        """The integral or sum of the density, as computed."""
        with np.errstate(over="ignore"):
            return self._shaped(np.exp(self._table.log_total - self.log_constant))

    @property
    def support(self) -> tuple[Numbers, Numbers]:
        low, high = (
            end(**{name: getattr(self, name) for name in end.used})[()]
            for end in (self.model.low, self.model.high)
        )
        return (np.ceil(low), np.floor(high)) if self.discrete else (low, high)

    @property
    def expectation(self) -> Numbers:
        centre = np.ravel(self.median)
        below, above = self._moments_about(centre, 1)
        with np.errstate(invalid="ignore"):
            return self._shaped(centre + above - below)

    @property
    def variance(self) -> Numbers:
        mean = np.ravel(self.expectation)
        spread = sum(self._moments_about(np.where(np.isfinite(mean), mean, np.ravel(self.median)), 2))
        return self._shaped(np.where(np.isnan(mean), np.nan, spread))

    def log_formula(self, x: Floats) -> Floats:
        """The log density with no regard to the support. NaN where the formula is negative."""
        logs = self.model.density.log(x=x, **self.values)
        return logs - self.log_constant if self.log_constant else logs

    def _logpdf(self, x: Floats) -> Numbers:
        logs = np.fmax(self.log_formula(x), -np.inf)
        logs = np.where(np.floor(x) == x, logs, -np.inf) if self.discrete else logs
        return np.where(np.isnan(x + sum(self.values.values())), np.nan, logs)

    def _cdf(self, x: Floats) -> Numbers:
        return self._each(self._table.cdf, x)

    def _quantile(self, u: Floats) -> Numbers:
        x, (low, high) = self._each(self._table.quantile, u), self.support
        if self.discrete:
            return x
        # A draw must not round onto an end, where the density may be 0 or infinite.
        return np.where((u > 0) & (u < 1), x.clip(np.nextafter(low, high), np.nextafter(high, low)), x)

    def _each(self, function: Callable[[Floats, Ints], Numbers], points: Floats) -> Numbers:
        totals = self._table.log_total
        points, owner = np.broadcast_arrays(points, self._shaped(np.arange(len(totals))))
        result = function(points.ravel(), owner.ravel()).reshape(points.shape)
        return np.where(np.isfinite(totals)[owner] & ~np.isnan(points), result, np.nan)

    def _shaped(self, flat: Numbers) -> Numbers:
        return flat.reshape(np.broadcast(0, *self.values.values()).shape)[()]

    def _flat(self) -> tuple[Callable[[Floats, Ints], Floats], Floats, Floats]:
        """The batch in a row: its log formulas and its ends."""
        low, high, *values = (np.ravel(a) for a in np.broadcast_arrays(*self.support, *self.values.values()))
        if len(low) > MOST_LAWS:
            raise StatsError(
                f"A typed model is integrated at up to {MOST_LAWS:,} points at once. Ask for fewer."
            )
        named = dict(zip(self.parameters, values, strict=True))
        return lambda x, i: self.model.density.log(x=x, **{k: v[i] for k, v in named.items()}), low, high

    @property
    def _table(self) -> Areas | Sums:
        if "_kept" not in vars(self):
            # A formula that is divided by its own sum has no check on that sum, so every term is taken.
            vars(self)["_kept"] = (
                Sums.under(*self._flat(), 128 if self.parameters else Sums.MOST_TERMS)
                if self.discrete
                else Areas.under(*self._flat(), self.model.density.landmarks("x"))
            )
        return cast(Areas | Sums, vars(self)["_kept"])

    @np.errstate(all="ignore")
    def _moments_about(self, centre: Floats, power: int) -> list[Numbers]:
        """E|X − centre|^power, split into the parts below and above the centre."""
        (curves, low, high), table = self._flat(), self._table
        if isinstance(table, Sums):
            away = low + np.arange(len(table.masses))[:, None] - centre
            return [(table.masses * np.maximum(side * away, 0) ** power).sum(0) for side in (-1, 1)]

        def weighted(x: Floats, owner: Ints) -> Numbers:
            return curves(x, owner) + power * np.log(np.abs(x - centre[owner]))

        sides, marks = ((low, centre), (centre, high)), self.model.density.landmarks("x")
        return [np.exp(Areas.under(weighted, *ends, marks).log_total - table.log_total) for ends in sides]

    def require_total(self, wanted: float | None) -> None:
        """Refuse the first law of the batch whose total is not finite and positive, or not the one wanted."""
        table, (_, low, high), total = self._table, self._flat(), np.ravel(self.total)
        sound = np.isfinite(table.log_total) if wanted is None else np.abs(total - wanted) <= TOLERANCE
        if (sound := sound & (low < high + self.discrete) & (low >= self.data.low)).all():
            return
        i, verb = sound.argmin(), "sum" if self.discrete else "integrate"
        if not low[i] < high[i] + self.discrete:
            fault = f"has no support, from {low[i]:g} to {high[i]:g}. The lower end must be below the upper"
        elif low[i] < self.data.low:
            fault = f"starts at {low[i]:g}. A mass function must start at 0 or above"
        elif not np.isnan(table.negative_at[i]):
            fault = f"is negative or undefined at x = {table.negative_at[i]:.4g}. Check it and its support"
        elif np.isnan(table.log_total[i]):
            slow = f"has not died out after {Sums.MOST_TERMS:,} terms"
            fault = f"{slow if self.discrete else 'has a pole or oscillates too fast'}. Narrow its support"
        elif np.isinf(table.log_total[i]):
            amount = "infinity" if table.log_total[i] > 0 else "0"
            fault = f"{verb}s to {amount}. Correct it, or narrow its support to where the probability lies"
        else:
            fault = f"{verb}s to {total[i]:.6g}, not 1. Check its constant factor and its support"
        at = " and ".join(f"{name} = {np.ravel(value)[i]:g}" for name, value in self.values.items())
        hint = ". A parameter's range may also be too wide" * bool(at)
        raise StatsError(f"At {at} the formula {fault}{hint}." if at else f"The formula {fault}.")
