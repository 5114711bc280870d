"""What was typed: a formula, the ends of its support and the ranges of its parameters."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stats_core.arrays import Floats, Numbers
from stats_core.errors import StatsError
from stats_core.families.parameters import COUNT, NONNEGATIVE, POSITIVE, REAL, Domain, Parameter
from stats_core.formula import Formula
from stats_core.formula.evaluate import value
from stats_core.formula.landmarks import turning_parts
from stats_core.formula.tree import Apply, Compare, Tree, free_names, parse
from stats_core.formula.vocabulary import GREEK

_SYMBOLS = {name: letter for letter, name in reversed(GREEK.items())}
_SIGN_BIT = np.int64(-(2**63))


@dataclass(frozen=True)
class Model:
    density: Formula
    low: Formula
    high: Formula
    ranges: tuple[tuple[str, float, float], ...]
    discrete: bool

    @property
    def latex(self) -> str:
        if self.discrete:
            return rf"{self.density.latex},\quad x={self.low.latex},\ldots,{self.high.latex}"
        return rf"{self.density.latex},\quad {self.low.latex}<x<{self.high.latex}"

    @property
    def data(self) -> Domain:
        """The values that the fixed ends allow."""
        low = -math.inf if self.low.used else float(self.low())
        high = math.inf if self.high.used else float(self.high())
        if not self.discrete:
            return _between(low, high, "a finite number", closed=(self._reaches(low), self._reaches(high)))
        span = _between(max(low, 0), high, "")
        return Domain(
            f"a whole number, {span.description}",
            span.low,
            high,
            lambda x: COUNT.contains(x) * span.contains(x),
        )

    def _reaches(self, end: float) -> bool:
        """Whether the density at a fixed end is finite and positive, so that a value there can be fitted."""
        names = [name for name, _, _ in self.ranges]
        grid = dict(zip(names, np.meshgrid(*map(self.trials, names)), strict=True))
        return bool(np.isfinite(self.density.log(x=end, **grid)).all())

    def parameter(self, name: str) -> Parameter:
        _, low, high = next(declared for declared in self.ranges if declared[0] == name)
        domain, endpoint = _between(low, high, REAL.description), name in self.low.used + self.high.used
        if (low, high) == (0, math.inf):
            domain = NONNEGATIVE if self.discrete and not endpoint else POSITIVE
        if math.isfinite(high - low):
            first, usual, last = (low + (high - low) * share for share in (0.02, 0.7, 0.98))
        elif math.isfinite(low):
            first, usual, last = low + 0.1, low + 2, low + 10
        elif math.isfinite(high):
            first, usual, last = high - 10, high - 2, high - 0.1
        else:
            first, usual, last = -5, 1, 5
        if (name in self.high.used or self._is_second(name)) and name not in self.low.used:
            # Clear of the other parameter, which may be the lower end or a mixture's other mean.
            usual += usual + 1 < last
        if self.discrete and endpoint:
            first, usual, last = math.ceil(first), math.ceil(usual), math.floor(last)
        return Parameter(_SYMBOLS.get(name, name), domain, (first, last), usual, endpoint)

    @cached_property
    def shifts(self) -> frozenset[str]:
        """The parameters that are added to x or taken from it. A likelihood can have many modes in these."""
        parts = turning_parts(parse(self.density.text))
        pairs = (set(free_names(part)) for part in parts if part.operation in ("+", "-"))
        return frozenset(name for names in pairs if "x" in names and len(names) == 2 for name in names)

    def trials(self, name: str) -> Floats:
        """Values across a parameter's range, at which the formula is checked."""
        parameter = self.parameter(name)
        (first, last), usual = parameter.typical, parameter.usual
        values = np.array([usual, first, first + 0.27 * (usual - first), last])
        values -= self._is_second(name) * (values - usual) / 1000  # A formula may be 0/0 where the two agree.
        return values.round() if self.discrete and parameter.endpoint else values

    def _is_second(self, name: str) -> bool:
        return name != self.ranges[0][0]

    def direction(self, end: Formula) -> int:
        """1 if a moving end rises with its parameter, and -1 if it falls."""
        if len(end.used) > 1:
            raise StatsError(
                f"The end {end.text} uses two parameters, and each end may use one. "
                "Make the ends themselves the parameters, as in 1/(b - a) from a to b."
            )
        (name,) = end.used
        rises = np.diff(end(**{name: np.linspace(*self.parameter(name).typical, 50)}))
        if not ((rises > 0).all() or (rises < 0).all()):
            raise StatsError(f"The end {end.text} must rise or fall steadily with {name}. Narrow its range.")
        return 1 if rises[0] > 0 else -1

    def bound(self, end: Formula, extreme: Floats, outwards: int) -> tuple[Floats, int]:
        """The parameter that puts a moving end on the data's extreme, and the side of it that is allowed."""
        (name,), side = end.used, outwards * self.direction(end)
        if parse(end.text) == name:
            return extreme, side
        domain = self.parameter(name).domain
        ends = _reflected(np.array([domain.low, domain.high], dtype=np.float64).view(np.int64))
        barred, allowed = (np.full(extreme.shape, rank) for rank in ends[::side])
        for _ in range(64):  # Bisection over the doubles in their order ends on neighbours.
            middle = (barred >> 1) + (allowed >> 1) + (barred & allowed & 1)
            covers = outwards * (end(**{name: _reflected(middle).view(np.float64)}) - extreme) >= 0
            barred, allowed = np.where(covers, barred, middle), np.where(covers, middle, allowed)
        return _reflected(allowed).view(np.float64), side

    @np.errstate(all="ignore")
    def has_corners(self, name: str, at: dict[str, Numbers], x: Floats) -> bool:
        """Whether the parameter carries a kink of the formula across the points x. A jump is refused."""
        if name not in self.density.used:
            return True
        path = np.linspace(*self.parameter(name).typical, 2001)[:, None]
        scope = at | {name: path, "x": x}
        for switch in _switches(parse(self.density.text)):
            crossed = np.diff(value(switch, scope) + 0 * (path + x), axis=0) != 0
            if crossed.any():
                steps = np.abs(np.diff(self.density(**scope), axis=0))
                nearby = np.maximum(np.roll(steps, 1, 0), np.roll(steps, -1, 0))
                if (steps > 5 * nearby + 1e-9)[crossed].mean() > 0.5:
                    raise StatsError(
                        f"The formula jumps at a place that moves with {name}, so the likelihood jumps too. "
                        "If that place is an end of the support, give it as the end and not in the formula."
                    )
                return True
        return False


def _switches(tree: Tree) -> Iterator[Tree]:
    """Parts that are constant between the kinks of a formula."""
    match tree:
        case Compare() | Apply("sign" | "floor" | "ceil"):
            yield tree
        case Apply("abs", inner):
            yield Apply("sign", inner)
        case Apply("min" | "max", choices):
            yield from (Compare(("==",), (tree, choice)) for choice in choices)
    if isinstance(tree, Apply | Compare):
        for part in tree.arguments:
            yield from _switches(part)


def _reflected(bits: Numbers) -> Numbers:
    """Between the bits of doubles and their ranks, either way."""
    return np.where(bits < 0, _SIGN_BIT - bits, bits)


def _between(low: float, high: float, unlimited: str, closed: tuple[bool, bool] = (True, True)) -> Domain:
    sides = ("at least" if closed[0] else "above", low), ("at most" if closed[1] else "below", high)
    words = " and ".join(f"{word} {end:g}" for word, end in sides if math.isfinite(end))

    def contains(x: Floats) -> Numbers:
        return (x > low) & (x < high) | np.isfinite(x) & ((x == low) & closed[0] | (x == high) & closed[1])

    return Domain(words or unlimited, low, high, contains, floor=low, ceiling=high)
