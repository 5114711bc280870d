"""Simulated share prices: paths through the tree, where they end, and what an option then pays."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import bdtr, ndtr, ndtri

from stats_core.arrays import Floats, whole_number
from stats_core.frames import frame
from stats_core.games.options import Option
from stats_core.games.tree import binomial_tree
from stats_core.generators import Rng, as_source
from stats_core.simulated import Simulated
from stats_core.tallies import CURVE, Spread, histogram

PATHS = pl.Schema({"path": pl.Int64, "years": pl.Float64, "price": pl.Float64})
MOST_REPS = 10**7


@dataclass(frozen=True)
class EndPrices:
    bars: pl.DataFrame
    """The simulated end prices, with a bar for each node that is not far out (HISTOGRAM)."""
    tree: pl.DataFrame
    """The outline that the bars would have with no Monte Carlo error (CURVE)."""
    lognormal: pl.DataFrame
    """The density that the tree tends to (CURVE)."""
    distance: float
    """The greatest gap between the tree's cdf and the lognormal's."""
    mean: Simulated
    exact_mean: float


def discounted_payoffs(option: Option, reps: int, *, rng: Rng = None) -> Floats:
    """exp(−rT) × the payoff at `reps` lognormal end prices. Their mean estimates the Black-Scholes price."""
    return _payoff_at(option, ndtri(as_source(rng).random(whole_number(reps, "reps", most=MOST_REPS))))


def payoff_spread(option: Option) -> Spread:
    """The standard deviation and skewness of one discounted payoff, by quadrature."""
    z = np.linspace(-9, 9 + 3 * option.spread, 4001)  # The cube of a call's payoff peaks at z = 3σ√T.
    weights, payoff = np.exp(-(z**2) / 2), _payoff_at(option, z)
    deviation = payoff - np.average(payoff, weights=weights)
    if not (size := abs(deviation).max()):
        return Spread()
    second, third = (float(np.average((deviation / size) ** k, weights=weights)) for k in (2, 3))
    return Spread(float(size) * math.sqrt(second), third / second / math.sqrt(second))


def _payoff_at(option: Option, z: Floats) -> Floats:
    return option.discount * option.payoff(option.spot * np.exp(option.drift + option.spread * z))


def tree_paths(option: Option, steps: int, reps: int, *, rng: Rng = None) -> pl.DataFrame:
    """`reps` paths through the tree, each step up with chance q (PATHS)."""
    tree = binomial_tree(option, steps)
    reps = whole_number(reps, "reps", most=MOST_REPS // tree.steps)
    moves = np.where(as_source(rng).random((reps, tree.steps)) < tree.q, 1, -1)
    price = tree.price_at(np.pad(moves.cumsum(axis=1), ((0, 0), (1, 0))))
    path, step = np.indices(price.shape).reshape(2, -1)
    return frame(PATHS, path=path + 1, years=step * option.years / tree.steps, price=price.ravel())


def end_prices(option: Option, steps: int, reps: int, *, rng: Rng = None) -> EndPrices:
    """Where `reps` paths through the tree end, beside the tree's binomial law and its lognormal limit."""
    tree = binomial_tree(option, steps)
    n, u = tree.steps, as_source(rng).random(whole_number(reps, "reps", most=MOST_REPS))
    cdf = bdtr(np.arange(n + 1), n, tree.q)
    below = np.r_[0, cdf[:-1]]
    prices = tree.price_at(2 * cdf.searchsorted(u, side="right") - n)

    def z(log_return: Floats) -> Floats:
        return (log_return - option.drift) / option.spread

    limit = ndtr(z(tree.jump * np.linspace(-n, n, n + 1)))
    tail = 1e-3 if option.spread < 0.75 else 0.05  # A wild share's tail would squeeze the rest into one line.
    shown = np.flatnonzero((cdf > 1e-4) & (below < 1 - tail))
    edges = tree.price_at(2 * np.r_[shown, shown[-1] + 1] - n - 1)
    x = np.geomspace(edges[0], edges[-1], 200)
    density = np.exp(-(z(np.log(x / option.spot)) ** 2) / 2) / (x * option.spread * math.sqrt(2 * math.pi))
    mean = Simulated.mean(prices)
    return EndPrices(
        bars=histogram(prices, edges),
        tree=frame(CURVE, x=edges.repeat(2)[1:-1], y=((cdf - below)[shown] / np.diff(edges)).repeat(2)),
        lognormal=frame(CURVE, x=x, y=density),
        distance=float(np.maximum(cdf - limit, limit - below).max()),
        mean=Simulated(mean.value, max(mean.mcse, float(tree.end_spread.least_mcse(len(u))))),
        exact_mean=option.spot / option.discount,
    )
