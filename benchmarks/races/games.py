"""Tennis against a Python loop, bridge against NumPy's shuffle, and the tree against QuantLib."""

from collections.abc import Iterator
from random import random

import numpy as np
import QuantLib as ql

from benchmarks.harness import Race
from stats_core.games import Option, deal_bridge, tennis_match, tree_price

P_A, P_B = 0.65, 0.62
A_WINS_POINT = (P_A, 1 - P_B)


def looped_game(p: float) -> bool:
    won = lost = 0
    while (won < 4 and lost < 4) or -2 < won - lost < 2:
        if random() < p:
            won += 1
        else:
            lost += 1
    return won > lost


def looped_tiebreak(opener: int) -> bool:
    won = lost = 0
    while (won < 7 and lost < 7) or -2 < won - lost < 2:
        if random() < A_WINS_POINT[(opener + (won + lost + 1) // 2) % 2]:
            won += 1
        else:
            lost += 1
    return won > lost


def looped_match() -> bool:
    sets, server = [0, 0], 0
    while max(sets) < 3:
        games = [0, 0]
        while max(games) < 7 and (max(games) < 6 or abs(games[0] - games[1]) < 2):
            games[looped_tiebreak(server) if games == [6, 6] else looped_game(A_WINS_POINT[server])] += 1
            server = 1 - server
        sets[games[1] > games[0]] += 1
    return sets[1] == 3


def shuffled_deals(reps: int) -> object:
    pack = np.arange(52, dtype=np.int8)
    hands = np.random.default_rng(1).permuted(np.tile(pack, (reps, 1)), axis=1).reshape(reps, 4, 13)
    suits = hands // 13
    return np.maximum(pack % 13 - 8, 0)[hands].sum(axis=2), [(suits == suit).sum(axis=2) for suit in range(4)]


def quantlib_put(put: Option, steps: int) -> float:
    today, year = ql.Date(1, 3, 2025), ql.Actual365Fixed()
    ql.Settings.instance().evaluationDate = today
    process = ql.BlackScholesProcess(
        ql.QuoteHandle(ql.SimpleQuote(put.spot)),
        ql.YieldTermStructureHandle(ql.FlatForward(today, put.rate, year)),
        ql.BlackVolTermStructureHandle(ql.BlackConstantVol(today, ql.NullCalendar(), put.volatility, year)),
    )
    exercise = ql.AmericanExercise(today, today + round(365 * put.years))
    option = ql.VanillaOption(ql.PlainVanillaPayoff(ql.Option.Put, put.strike), exercise)
    option.setPricingEngine(ql.BinomialVanillaEngine(process, "crr", steps))
    return float(option.NPV())


def races() -> Iterator[Race]:
    yield Race(
        "10^5 five-set matches, point by point",
        lambda: tennis_match(P_A, P_B, best_of=5).play(100_000, rng=1),
        "Python loop",
        lambda: [looped_match() for _ in range(5_000)],
        target=25,
        scale=20,
    )
    yield Race(
        "10^6 bridge deals with points and shapes",
        lambda: deal_bridge(10**6, rng=1),
        "NumPy permuted",
        lambda: shuffled_deals(250_000),
        target=10,
        scale=4,
    )
    put = Option("put", spot=100, strike=100, rate=0.05, volatility=0.2, years=1)
    yield Race(
        "American put, 10,000 steps",
        lambda: tree_price(put, 10_000, american=True),
        "QuantLib",
        lambda: quantlib_put(put, 10_000),
        target=12,
    )
