"""Numbers to try Benford's law on: printed tables, sequences, random products and a made-up ledger."""

import math
from itertools import accumulate, repeat
from operator import mul
from typing import Literal, TypeAlias

import numpy as np
import polars as pl
from scipy.special import gammaincc, ndtri

from stats_core.arrays import Floats, whole_number
from stats_core.digits.benford import DIGIT_LAW
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.generators.source import Rng, as_source

Tabulated: TypeAlias = Literal["logs", "antilogs", "sines"]

PRINTED_TABLE = pl.Schema({"argument": pl.Float64, "entry": pl.Float64})
MOST_TERMS = 10_000
MOST_FACTORS = 100


def printed_table(function: Tabulated, *, figures: int = 3, decimals: int = 4) -> pl.DataFrame:
    """A table whose arguments have that many `figures`, its entries rounded to `decimals` (PRINTED_TABLE).

    With 3 figures: log₁₀ of 1.00 to 9.99, 10 to the power .000 to .999, or the sine of 0.0° to 89.9°.
    """
    steps = 10 ** (whole_number(figures, "figures", 1, 6) - 1)
    match function:
        case "logs":
            entry = np.log10(argument := np.arange(steps, 10 * steps) / steps)
        case "antilogs":
            entry = 10 ** (argument := np.arange(10 * steps) / (10 * steps))
        case "sines":
            entry = np.sin(np.radians(argument := 10 * np.arange(9 * steps) / steps))
        case _:
            raise StatsError(f"The table must be 'logs', 'antilogs' or 'sines', not {function!r}.")
    return frame(
        PRINTED_TABLE, argument=argument, entry=entry.round(whole_number(decimals, "decimals", 0, 10))
    )


def powers(n: int, of: int = 2) -> list[int]:
    """a, a², …, aⁿ, where a is `of`."""
    return list(accumulate(repeat(whole_number(of, "The number raised to powers", 2, 1000), _terms(n)), mul))


def fibonacci(n: int) -> list[int]:
    """1, 1, 2, 3, 5, … to n terms."""
    terms = [1, 1]
    for _ in range(_terms(n) - 2):
        terms.append(terms[-1] + terms[-2])
    return terms[: _terms(n)]


def factorials(n: int) -> list[int]:
    """1!, 2!, …, n!."""
    return list(accumulate(range(1, _terms(n) + 1), mul))


def squares(n: int) -> list[int]:
    """1, 4, …, n²."""
    return [k * k for k in range(1, _terms(n) + 1)]


def primes(n: int) -> list[int]:
    """The first n primes, by the sieve of Eratosthenes."""
    n = _terms(n)
    prime = np.arange(12 * n) > 1  # The nth prime is under 12n as far as MOST_TERMS.
    for k in range(2, math.isqrt(len(prime)) + 1):
        prime[k * k :: k] = False
    return [int(p) for p in np.flatnonzero(prime)[:n]]


def random_products(n: int, factors: int, *, scale: float = 1, rng: Rng = None) -> Floats:
    """n values of scale × U₁U₂…, each a product of that many uniform `factors`."""
    source, products = as_source(rng), np.full(whole_number(n, "n", 1, 10**7), _scale(scale))
    for _ in range(whole_number(factors, "factors", 1, MOST_FACTORS)):
        products *= 1 - source.random(len(products))  # 1 − U is never 0.
    return products


def product_law(factors: int, *, scale: float = 1) -> pl.DataFrame:
    """The exact law of the first digit of `random_products` (DIGIT_LAW).

    −ln(U₁…Uₖ) is gamma with shape k, and digit d takes the intervals [d, d + 1) × 10ʲ.
    """
    k, decade = whole_number(factors, "factors", 1, MOST_FACTORS), math.log10(_scale(scale)) % 1
    edges = np.log10(np.arange(1, 11)) - np.arange(k + 20)[:, None] - decade
    cdf = gammaincc(k, np.maximum(-edges * math.log(10), 0))
    return frame(DIGIT_LAW, digit=range(1, 10), law=np.diff(cdf).sum(axis=0))


def made_up_ledger(n: int = 5000, *, split: float = 0.02, rng: Rng = None) -> Floats:
    """n lognormal amounts in whole pence, of which about the share `split` sit just under a limit of 5,000.

    About 3% are credits, 1% are zero and 0.5% are one standing charge of 129.99.
    """
    if not 0 <= split <= 0.9:
        raise StatsError(f"split is a share of the rows, so must be from 0 to 0.9, not {split!r}.")
    kind, u = as_source(rng).random((2, whole_number(n, "n", 1, 10**7)))
    amounts = np.exp(5.5 + 1.6 * ndtri(u))
    cases = [kind < 0.03, kind < 0.04, kind < 0.045, kind < 0.045 + split]
    return np.select(cases, [-amounts, 0, 129.99, 4900 + 99 * u], amounts).round(2)


def _terms(n: int) -> int:
    return whole_number(n, "The number of terms", 1, MOST_TERMS)


def _scale(scale: float) -> float:
    if not 1e-100 <= scale <= 1e100:
        raise StatsError(f"scale must be a positive number from 1e-100 to 1e100, not {scale!r}.")
    return float(scale)
