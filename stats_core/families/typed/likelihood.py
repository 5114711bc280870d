"""The likelihood of a typed formula, about which nothing is known beforehand."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, Self

import numpy as np

from stats_core.arrays import Bools, Floats, Ints, Numbers
from stats_core.families.jet import Jet
from stats_core.families.numerical import FromDensity
from stats_core.families.parameters import POSITIVE
from stats_core.families.sample import Sample
from stats_core.families.typed.starts import SHARES, promising

if TYPE_CHECKING:
    from stats_core.families.typed.law import Typed

_ANGLES = (np.arange(400) + 0.5) * np.pi / 800
_WEIGHTS = np.sin(2 * _ANGLES) / np.sin(2 * _ANGLES).sum()
"""Of the quantiles at sin² of each angle, which crowd into the tails."""
_MOST_JETS = 400
_LEVEL = 1e-7
"""For each observation, a change in the log-likelihood that differences cannot tell from none."""
_GOLDEN = (3 - 5**0.5) / 2


class TypedLikelihood(FromDensity):
    """Bounds, starting points and the size of a step are all found from the formula and the data."""

    family: "type[Typed]"
    allowance: Iterator[int] | None = None

    def prepare(self, sample: Sample) -> None:
        self.sample = sample
        self.pilot = np.vstack([sample.least(), sample.quantiles(*SHARES)[0], sample.greatest()])
        self.corners = tuple(j for j in self.family.corners if j in self.free)  # type: ignore[misc]
        self._bound_by_data(sample.events.least(), self.pilot[-1])
        self.points = promising(self)
        self.steps = np.array([self._step(j) for j in range(len(self.domains))])
        self.walls = np.array([self._walls(bounds) for bounds in (self.floor, self.ceiling)])

    def starts(self) -> list[Floats]:
        return list(self.points)

    def hopeless(self) -> Bools:
        inside = np.asarray(self.family.data.contains(self.sample.x))
        if self.sample.counts is not None:
            inside = inside | (self.sample.counts == 0)
        return np.asarray(~inside.all(0) | (self.floor > self.ceiling).any(0))

    def value(self, eta: Floats) -> Numbers:
        """The formula is taken beyond a moving end too, so that differences may straddle it."""
        if self.sample.censored is not None:
            return super().value(eta)

        def sums(block: Sample, *at: Floats) -> list[Numbers]:
            each = self.terms(np.array(at), block.x)
            return [block.sum(each if block.counts is None else np.where(block.counts > 0, each, 0))]

        return self.sample.total(sums, *eta)[0]

    def jet(self, eta: Floats) -> Jet:
        if self.allowance and next(self.allowance, None) is None:
            return Jet.blank(*eta.shape)
        jet = super().jet(eta)
        for j in self.corners:
            jet.information[j] = jet.information[:, j] = 0
            jet.information[j, j] = self.n / (2 * self.steps[j]) ** 2
        # A parameter that has ceased to matter has only rounding error for derivatives, and is left alone.
        unit, tiny = self.unit(eta), _LEVEL * self.n
        for j in self._positive:
            level = np.abs(jet.gradient[j] * unit[j]) + np.abs(jet.information[j, j] * unit[j] ** 2) < tiny
            jet.gradient[j, level] = jet.information[j, :, level] = jet.information[:, j, level] = 0
            jet.information[j, j, level] = (tiny / unit[j] ** 2)[level]
        return jet

    def runs_off(self, top: Jet) -> Bools:
        """The likelihood is as high with positive parameters multiplied or divided by e."""
        moves = product(*((-1, 0, 1) if j in self._positive else (0,) for j in range(len(self.domains))))
        level = np.zeros(top.value.shape, dtype=bool)
        for move in filter(any, moves):
            level |= np.abs(self.value(top.eta + np.array(move)[:, None]) - top.value) < 10 * _LEVEL * self.n
        return level

    @property
    def _positive(self) -> list[int]:
        """The smooth parameters that can near 0 or infinity but never arrive."""
        declared = list(self.family.parameters.values())
        smooth = (j for j in self.free if j not in self.corners and not declared[j].endpoint)
        return [j for j in smooth if self.domains[j] is POSITIVE]

    def take(self, columns: Ints) -> Self:
        """Each search takes a part, with an allowance of steps: rounding can keep one from settling."""
        part = super().take(columns)
        part.allowance = self.allowance or iter(range(_MOST_JETS))
        return part

    def unit(self, eta: Floats) -> Floats:
        """Shorter near a bound at which the likelihood vanishes, since it bends ever more sharply there."""
        return np.asarray(np.fmin(self.steps, np.abs(eta - self.walls).min(0)))

    def settle(self, eta: Floats, free: Sequence[int]) -> Floats:
        """The best of the data and the present point, improved by golden sections."""
        for j in set(self.corners) & set(free):
            if ends := self.plateau():
                return self._with(eta, j, self.domains[j].link((ends[0] + ends[1]) / 2))
            data = self.sample.x if len(self.sample.x) <= 64 else self.pilot
            places = np.nan_to_num(self.domains[j].link(data), nan=-np.inf) + 0 * eta[j]
            reach = eta[j] + self.steps[j] * np.array([[-50], [0], [50]])
            places = np.sort(np.vstack([places, reach]).clip(self.floor[j], self.ceiling[j]), axis=0)
            heights = np.array([self.value(self._with(eta, j, place)) for place in places])
            best, height = np.take_along_axis(places, heights.argmax(0)[None], 0)[0], heights.max(0)
            low = np.where(places < best, places, places[0]).max(0)
            high = np.where(places > best, places, places[-1]).min(0)
            for _ in range(30):
                upwards = high - best > best - low
                trial = best + _GOLDEN * (np.where(upwards, high, low) - best)
                better = (tried := self.value(self._with(eta, j, trial))) > height + 1e-13 * np.abs(height)
                dropped = np.where(better, best, trial)
                low, high = (
                    np.where(upwards == better, dropped, low),
                    np.where(upwards == better, high, dropped),
                )
                best, height = np.where(better, trial, best), np.where(better, tried, height)
            eta = self._with(eta, j, best)
        return eta

    def plateau(self) -> tuple[Floats, Floats] | None:
        """A parameter that only moves the support is as likely anywhere between its bounds."""
        for j in self.corners:
            if list(self.family.parameters)[j] not in self.family.model.density.used:
                return self.lowest[j] + np.zeros(self.width), self.highest[j] + np.zeros(self.width)
        return None

    def covariance(self, eta: Floats) -> Floats | None:
        """At a corner there is no curvature, so the information is the variance of the score."""
        if not self.corners:
            return None
        x = self.distribution(eta).quantile(np.sin(_ANGLES[:, None]) ** 2)
        steps = 1e-7 * self.axes(eta)
        scores = np.array(
            [(self.terms(eta + steps[j], x) - self.terms(eta - steps[j], x)) / steps[j, j] for j in self.free]
        )
        information = np.einsum("inm,jnm,n,m->mij", scores, scores, _WEIGHTS, self.n + 0 * eta[0]) / 4
        covariance = np.zeros((len(eta), *eta.shape))
        covariance[np.ix_(self.free, self.free)] = np.linalg.pinv(np.nan_to_num(information, posinf=0)).T
        return np.where(covariance == 0, np.nan, covariance) if self.plateau() else covariance

    def terms(self, eta: Floats, x: Floats) -> Floats:
        """The log formula at x. Unlike in `distribution`, a parameter may pass its bounds."""
        theta = (
            self.known.get(name, domain.inverse(row))
            for name, domain, row in zip(self.family.parameters, self.domains, eta, strict=True)
        )
        return np.asarray(np.fmax(self.family.unchecked(theta).log_formula(x), -np.inf))

    def shifts(self, j: int) -> bool:
        return j in self.free and list(self.family.parameters)[j] in self.family.model.shifts

    def _with(self, eta: Floats, j: int, row: Numbers) -> Floats:
        changed = eta.copy()
        changed[j] = row
        return changed

    def _bound_by_data(self, least: Floats, greatest: Floats) -> None:
        """Keep each moving end of the support outside the data."""
        model, names = self.family.model, list(self.family.parameters)
        for end, extreme, outwards in ((model.low, least, -1), (model.high, greatest, 1)):
            if end.used and (j := names.index(end.used[0])) in self.free:
                theta, side = model.bound(end, extreme, outwards)
                if side > 0:
                    self.at_least(j, np.fmax(theta, self.lowest[j]))
                else:
                    self.at_most(j, np.fmin(theta, self.highest[j]))

    def _step(self, j: int) -> Floats:
        """By bisection of its logarithm, the step that changes the log density by about a half.

        Moving a mixture's lesser part may never change it so much, and half of what it can do then serves.
        """
        start, linked = self.points[0], self.domains[j].link is not np.positive
        here = self.terms(start, self.pilot)

        def change(step: Floats) -> Numbers:
            up, down = (self.terms(self._with(start, j, start[j] + s), self.pilot) for s in (step, -step))
            return np.fmin(np.abs(up - here).mean(0), np.abs(down - here).mean(0))

        longest = 1 if linked else 1e3 * (1 + np.abs(start[j]) + np.abs(self.pilot).max(0))
        step = np.fmin(longest, self.domains[j].ceiling - self.domains[j].floor) + np.zeros(self.width)
        if j in self.free:
            enough = np.fmin(0.7, change(step) / 2) if self.shifts(j) else 0.7
            for power in (32, 16, 8, 4, 2, 1):
                shorter = step / 2.0 ** (power - 1)
                step = np.where(change(shorter) > enough, shorter / 2, step)
        return np.asarray(step)

    def _walls(self, bounds: Floats) -> Floats:
        """Those bounds at which the likelihood vanishes, with inf for the others."""
        walls = np.full(self.points[0].shape, np.inf)
        for j in self.free:
            height = self.distribution(self._with(self.points[0], j, bounds[j])).logpdf(self.pilot).sum(0)
            walls[j] = np.where(height > -np.inf, np.inf, bounds[j])
        return walls
