"""The Cox-Ross-Rubinstein binomial tree."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import betainc

from stats_core.arrays import Floats, Ints, Numbers, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.games.options import Option
from stats_core.tallies import Spread

NODES = pl.Schema(
    {"step": pl.Int64, "ups": pl.Int64}
    | dict.fromkeys(("years", "price", "value"), pl.Float64)
    | {"exercise": pl.Boolean}
)
PRICES = pl.Schema({"steps": pl.Int64, "european": pl.Float64, "american": pl.Float64})
MOST_STEPS = 100_000
_SPREAD = 8
"""Standard deviations of the tree that are kept. A path strays further with chance under 1e-13."""


@dataclass(frozen=True)
class Tree:
    """The log of the price moves by `jump` = σ√Δt a step, up with chance q = (exp(r Δt) − d)/(u − d)."""

    option: Option
    steps: int
    jump: float
    q: float

    @property
    def q_by_share(self) -> float:
        """The chance of a move up with the share as the unit of account: q u exp(−r Δt)."""
        return self.q * math.exp(self.jump - self.option.rate * self.option.years / self.steps)

    @property
    def end_spread(self) -> Spread:
        """The standard deviation and skewness of the end price."""
        # The price over its mean has k-th moment (q u^k + (1 − q) d^k)^n, with u and d over their mean.
        moves, chances = np.exp([self.jump, -self.jump]), np.array([self.q, 1 - self.q])
        e = moves / (moves @ chances) - 1
        second, third = np.expm1(self.steps * np.log1p([e**2 @ chances, (3 * e**2 + e**3) @ chances]))
        mean = self.option.spot / self.option.discount
        return Spread(mean * math.sqrt(second), float((third - 3 * second) / second**1.5))

    def price_at(self, level: Ints) -> Numbers:
        """The share's price after `level` more moves up than down."""
        return self.option.spot * np.exp(self.jump * level)

    def european(self) -> float:
        """The discrete formula: Black and Scholes's, with binomial tails in place of normal ones."""
        option, n = self.option, self.steps
        lowest_in_money = math.floor((n + math.log(option.strike / option.spot) / self.jump) / 2) + 1
        if not 0 < (k := lowest_in_money) <= n:
            certain = float((k <= 0) == (option.kind == "call"))
            return option.price(certain, certain)
        q = np.array([self.q_by_share, self.q])
        return option.price(
            *(betainc(k, n - k + 1, q) if option.kind == "call" else betainc(n - k + 1, k, 1 - q))
        )

    def levels(self) -> Ints:
        """The levels within reach of the mean path under either chance. The first and last are end levels."""
        n, reach = self.steps, _SPREAD * math.sqrt(self.steps)
        down, up = (
            min(n, math.ceil(n * max(lean, 0) + reach)) for lean in (1 - 2 * self.q, 2 * self.q_by_share - 1)
        )
        return np.arange(-down - (n - down) % 2, up + (n - up) % 2 + 1)

    def values(self, american: bool) -> Iterator[Floats]:
        """The option's value at every other one of `levels`, step by step from the end back to now."""
        payoff = self.option.payoff(self.price_at(self.levels()))
        even, odd = payoff[::2].copy(), payoff[1::2].copy()
        weights = self.option.discount ** (1 / self.steps) * np.array([1 - self.q, self.q])
        yield (value := even)
        for back in range(1, self.steps + 1):
            value = np.correlate(value, weights, "valid" if back % 2 else "full")
            yield np.maximum(value, odd if back % 2 else even, out=value) if american else value


def binomial_tree(option: Option, steps: int) -> Tree:
    """The tree of that many steps, unless it would allow arbitrage."""
    steps = whole_number(steps, "steps", most=MOST_STEPS)
    jump, growth = option.spread / math.sqrt(steps), option.rate * option.years / steps
    if steps < option.least_steps:
        better, worse = ("bank", "share") if growth > 0 else ("share", "bank")
        raise StatsError(
            f"With {steps:,} step{'s' * (steps > 1)} the tree allows arbitrage: the {better} never does "
            f"worse than the {worse}. Use at least {option.least_steps:,} steps, or a higher volatility."
        )
    return Tree(option, steps, jump, math.expm1(growth + jump) / math.expm1(2 * jump))


def tree_price(option: Option, steps: int, *, american: bool = False) -> float:
    """The option's value on a tree. An American option may be exercised at any node."""
    tree = binomial_tree(option, steps)
    if not american:
        return tree.european()
    now = deque(tree.values(american), maxlen=1)[0]
    return float(now[-tree.levels()[0] // 2])


def tree_prices(option: Option, steps: int) -> pl.DataFrame:
    """Both prices on every tree of up to `steps` steps that allows no arbitrage (PRICES)."""
    sizes = range(
        option.least_steps, binomial_tree(option, whole_number(steps, "steps", most=1000)).steps + 1
    )
    european, american = ([tree_price(option, n, american=early) for n in sizes] for early in (False, True))
    return frame(PRICES, steps=sizes, european=european, american=american)


def tree_nodes(option: Option, steps: int, *, american: bool = False) -> pl.DataFrame:
    """Each node of a tree of up to 64 steps, with the option's value and whether to exercise (NODES)."""
    tree = binomial_tree(option, whole_number(steps, "steps", most=_SPREAD**2))
    step, ups = np.tril_indices(tree.steps + 1)
    layers = list(tree.values(american))[::-1]
    value = np.concatenate([layer[(tree.steps - i) // 2 :][: i + 1] for i, layer in enumerate(layers)])
    price, early = tree.price_at(2 * ups - step), np.flatnonzero(step < tree.steps)
    down, up = value[early + step[early] + 1], value[early + step[early] + 2]
    waiting = np.zeros_like(value)
    waiting[early] = option.discount ** (1 / tree.steps) * (tree.q * up + (1 - tree.q) * down)
    # At a rate of 0 waiting can tie with exercise, and rounding must not break the tie.
    gains = option.payoff(price) - waiting > 1e-12 * (price + option.strike)
    exercise = gains & (american | (step == tree.steps))
    years = step * option.years / tree.steps
    return frame(NODES, step=step, ups=ups, years=years, price=price, value=value, exercise=exercise)
