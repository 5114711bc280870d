"""What the labs that play a chain share."""

import math

import polars as pl

from dashboard.charts.histogram import draw_histogram
from dashboard.charts.palette import HEIGHT
from dashboard.shell.text import number
from stats_core import Simulated
from stats_core.games import Chain


def seen(share: Simulated) -> str:
    """A simulated share. At 0 or 1 its estimated error is 0, which would promise too much."""
    return str(share) if share.mcse else "all" if share.value else "none"


def chance(p: float) -> str:
    """Four decimals, or enough to tell a rare event from an impossible one, and a likely from a sure one."""
    if 0 < p < 0.001:
        return number(p, 2)
    return f"{p:.{1 - math.floor(math.log10(1 - p)) if 1e-10 < 1 - p < 0.001 else 4}f}"


def exactly(value: float, simulated: Simulated | None) -> str:
    """An exact value to four figures, or to as many as the simulated one beside it has."""
    known = (
        math.log10(abs(value) / simulated.mcse)
        if value and simulated and 0 < simulated.mcse < math.inf
        else 0
    )
    return number(value, min(max(4, int(known) + 3), 12))


def seconds_to_play(chain: Chain, reps: int) -> float:
    """The work of all the walks, then of the slowest few and the exact law of the lengths."""
    per_step = 5e-9 * chain.moves.shape[1] * reps + 4e-5 * chain.moves.shape[1] + 1e-8 * len(chain.names)
    return chain.expected_steps * per_step if chain.playable else 0.0


def draw_lengths(bars: pl.DataFrame, law: pl.DataFrame, x_title: str, height: int = HEIGHT) -> None:
    single = bars["right"][0] - bars["left"][0] == 1
    draw_histogram(bars, law, x_title=x_title, discrete=single, height=height)
