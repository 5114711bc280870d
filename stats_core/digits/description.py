"""Equally likely sequences of tosses, and how briefly a compressor can describe each."""

import math
import zlib

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.special import entr

from stats_core.arrays import whole_number
from stats_core.digits.normality import pi_expansion
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.generators.source import Rng, as_source

DESCRIPTIONS = pl.Schema({"sequence": pl.String, "start": pl.String, "ones": pl.Int64, "bits": pl.Int64})


def compressed_bits(tosses: ArrayLike) -> int:
    """The length in bits of a sequence of 0s and 1s, packed eight to a byte and compressed by DEFLATE."""
    x = np.asarray(tosses)
    if x.ndim != 1 or not np.isin(x, (0, 1)).all():
        raise StatsError("The tosses must be one column of 0s and 1s.")
    return 8 * len(zlib.compress(np.packbits(x == 1).tobytes(), level=9, wbits=-15))


def entropy_bits(n: int, p: float = 0.5) -> float:
    """The least mean length of any code for n tosses: −n(p log₂ p + (1 − p) log₂(1 − p))."""
    return float(whole_number(n, "n") * (entr(_chance(p)) + entr(1 - p)) / math.log(2))


def description_lengths(n: int = 1000, *, p: float = 0.5, rng: Rng = None) -> pl.DataFrame:
    """Compressed lengths of n tosses with chance p of a 1, and of three fixed sequences (DESCRIPTIONS)."""
    n = whole_number(n, "n", 1, 10**6)
    sequences = {
        "Coin tosses": as_source(rng).random(n) < _chance(p),
        "All ones": np.ones(n, bool),
        "Alternating": np.arange(n) % 2 == 0,
        "Binary digits of π": pi_expansion(n, base=2) == 1,
    }
    return frame(
        DESCRIPTIONS,
        sequence=list(sequences),
        start=["".join("01"[toss] for toss in x[:48].tolist()) for x in sequences.values()],
        ones=[int(x.sum()) for x in sequences.values()],
        bits=[compressed_bits(x) for x in sequences.values()],
    )


def _chance(p: float) -> float:
    if not 0 <= p <= 1:
        raise StatsError(f"p is a chance, so must be from 0 to 1, not {p!r}.")
    return p
