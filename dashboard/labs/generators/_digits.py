"""Words that the digit labs share."""

from dashboard.shell.text import number
from stats_core.digits import DigitCounts


def p_is(p_value: float) -> str:
    """'p = 0.002', without the false precision of a far tail."""
    if p_value > 0.99:
        return "p > 0.99"
    return "p < 0.0001" if p_value < 1e-4 else f"p = {number(p_value, 1 if p_value < 0.01 else 2)}"


def share_of(counts: DigitCounts, row: int) -> str:
    return f"{counts.table['share'][row]:.1%}"


def mad_is(counts: DigitCounts) -> str:
    return f"mean absolute deviation {counts.mad:.4f}"
