"""Brouncker's fraction, Wallis's product and the simple continued fraction, on their way to π."""

from fractions import Fraction

import numpy as np
import polars as pl

from stats_core.arrays import whole_number
from stats_core.digits.pi import pi_digits
from stats_core.frames import frame

PI_APPROXIMATIONS = pl.Schema({"formula": pl.String, "n": pl.Int64, "value": pl.Float64, "error": pl.Float64})
PI_CONVERGENTS = pl.Schema(
    {"n": pl.Int64, "term": pl.Int64, "fraction": pl.String, "value": pl.Float64, "error": pl.Float64}
)


def pi_approximations(n: int) -> pl.DataFrame:
    """Brouncker's fraction of 1 to n levels, and Wallis's product of 1 to n factors (PI_APPROXIMATIONS).

    Brouncker's 4/(1 + 1²/(2 + 3²/(2 + …))) at level k equals Leibniz's sum 4(1 − 1/3 + … ± 1/(2k + 1)).
    Wallis's is 2 ∏ 4k²/(4k² − 1).
    """
    k = np.arange(1, whole_number(n, "n", 1, 10**6) + 1)
    brouncker = 4 + np.cumsum(np.where(k % 2, -4, 4) / (2 * k + 1))
    wallis = 2 * np.exp(np.cumsum(np.log1p(1 / (4.0 * k**2 - 1))))
    return pl.concat(
        frame(PI_APPROXIMATIONS, formula=formula, n=k, value=value, error=value - np.pi)
        for formula, value in (("Brouncker", brouncker), ("Wallis", wallis))
    )


def pi_convergents(n: int) -> pl.DataFrame:
    """Levels 0 to n of the simple continued fraction [3; 7, 15, 1, 292, …], with errors (PI_CONVERGENTS)."""
    pi = rest = Fraction(f"3.{pi_digits(300)}")  # A level uses up about one decimal.
    (p, last_p), (q, last_q) = (1, 0), (0, 1)
    terms, fractions = [], []
    for _ in range(whole_number(n, "n", 0, 200) + 1):
        term, part = divmod(rest, 1)
        rest, p, last_p, q, last_q = 1 / part, term * p + last_p, p, term * q + last_q, q
        terms.append(term)
        fractions.append(Fraction(p, q))
    return frame(
        PI_CONVERGENTS,
        n=range(len(terms)),
        term=terms,
        fraction=[str(f) for f in fractions],
        value=[float(f) for f in fractions],
        error=[float(f - pi) for f in fractions],
    )
