"""The digit tests on a user's own figures."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.charts.digits import BENFORD, draw_digits, spelt
from dashboard.labs.generators import _figures
from dashboard.labs.generators._digits import p_is
from dashboard.shell.lab import Keys, Lab, Settings
from dashboard.shell.text import finding, number, table
from stats_core import Simulated
from stats_core.arrays import Floats
from stats_core.data import Column
from stats_core.digits import PLACES, Place, Screen, Signs, screen, sort_figures
from stats_core.generators import Source


class Result(NamedTuple):
    digits: pl.DataFrame
    statistics: pl.DataFrame
    screen: Screen


def controls(key: Keys) -> Settings:
    settings = _figures.choose_figures(key)
    place = st.selectbox("Digits to test", PLACES, **key("place"))
    percent = st.slider("False-alarm rate", 0.5, 10.0, 5.0, step=0.5, format="%g%%", **key("alpha"))
    decimals = None
    if place.startswith("last"):
        decimals = st.number_input("Decimal places", 0, 6, None, placeholder="As found", **key("decimals"))
    return (
        settings | {"place": place, "alpha": percent / 100, "decimals": decimals} | _figures.choose_rows(key)
    )


def run(
    values: Floats,
    place: Place,
    signs: Signs,
    minimum: float,
    decimals: int | None,
    alpha: float,
    rng: Source,
) -> Result:
    figures = sort_figures(values, place, signs=signs, minimum=minimum, decimals=decimals)
    result = screen(figures, alpha=alpha, reps=2000 if place.endswith("two") else 10_000, rng=rng)
    return Result(result.judgement.table, result.statistics, result)


def show(result: Result, column: Column, place: Place, key: Keys) -> None:
    screened, width = result.screen, 2 if place.endswith("two") else 1
    _say_what_to_expect(screened)
    finding(_verdict(screened, width))
    clicked = draw_digits(
        screened.counts.table if screened.figures.narrow else result.digits,
        x_title=f"{place.capitalize()} digit{'s' * (width - 1)}",
        law="equal shares" if place.startswith("last") else BENFORD,
        width=width,
        height=320,
        key=key.of(f"bars {place}"),
    )
    excess = {"The largest excess": screened.judgement.largest_excess}
    _figures.show_rows(screened.figures, column, clicked, excess, key)
    _figures.show_account(screened.figures, column)
    if not screened.figures.narrow:
        _show_statistics(screened)
    st.caption(
        "MAD is the mean absolute deviation of the bars from the line. Prices, thresholds and rounding all "
        "shape digits, so a departure shows where to look, not why."
    )


def _say_what_to_expect(screened: Screen) -> None:
    figures, n = screened.figures, screened.counts.n
    if figures.narrow:
        _figures.warn_if_narrow(figures)
    elif figures.place.startswith("last"):
        st.caption(
            f"Last digits at {figures.decimals} decimal places should be equally common, if unrounded."
        )
    elif "below the minimum" in figures.account["status"]:
        st.info("**Setting aside small sizes can itself bend the digits.** Compare with no minimum.")
    elif not screened.counts.sparse:
        st.caption(
            f"These {n:,} values span {figures.decades:.1f} powers of ten, so Benford's law can be expected, "
            "unless they are assigned numbers or have a floor or a cap."
        )
    if screened.counts.sparse:
        st.info(
            f"**Few values for this test:** {n:,}, where every expected count reaches 5 only at "
            f"{screened.enough:,}. The p-value is simulated, and only a gross departure can show."
        )


def _verdict(screened: Screen, width: int) -> str:
    judgement = screened.judgement
    unusual = [spelt(digit, width) for digit in judgement.table.filter("unusual")["digit"]]
    which = f"the bar{'s' * (len(unusual) > 1)} for {', '.join(unusual)}"
    which = which if 0 < len(unusual) <= 6 else f"{len(unusual)} bars" if unusual else "no bar"
    p, mad = p_is(judgement.p_value), f"MAD {screened.counts.mad:.4f} ({judgement.size})"
    bars = f"Beyond chance, allowing for {judgement.table.height} tests at once: **{which}**."
    why = (
        "Chance often gives such a MAD with this many rows."
        if judgement.size == "within chance"
        else "With many rows even a small gap gives a small p; the MAD measures the gap."
    )
    return {
        "not applicable": "**No verdict**, since the law is not expected here. "
        "A gap between the bars and the line is no anomaly.",
        "consistent": f"**Chi-square detects no departure** ({p}), with {mad}. {bars}",
        "detectable": f"**A departure is detectable ({p}), but not shown to be large:** {mad}. {why} {bars}",
        "large": f"**The departure is detectable ({p}) and large:** {mad}, where chance gives about "
        f"{judgement.mad_by_chance:.4f}. {bars}",
    }[screened.verdict]


def _show_statistics(screened: Screen) -> None:
    table(
        {
            "Statistic": name.replace("chi", "Chi"),
            "Observed": number(observed, 3),
            "Mean by chance": number(by_chance, 3),
            "Simulated p": _simulated(Simulated(p, mcse)),
        }
        for name, observed, by_chance, p, mcse in screened.statistics.rows()
    )


def _simulated(p: Simulated) -> str:
    """Far in the tail, a simulation gives only a bound."""
    return f"under {number(p.value + 3 * p.mcse, 1)}" if p.value < 2 * p.mcse else str(p)


LAB = Lab(
    position=70,
    title=_figures.TITLE,
    part="Digits",
    question="Do your figures have the digits expected?",
    topics=("Benford", "audit", "invoices", "upload", "chi-square", "MAD", "first two digits", "last digits"),
    controls=controls,
    run=run,
    show=show,
    seconds=_figures.seconds,
    mathematics=r"""
Leading digits $d$ are set against $p_d = \log_{10}(1 + 1/d)$, and last digits against equal shares. The law
is expected only of unconstrained figures that span 2 powers of ten, with their middle 90% spanning 1.5.
Equal shares are expected only if the last digits come round twice across that middle.

**Detectable?** $\chi^2 = \sum (O - E)^2 / E$ is compared with its distribution in true samples of this size.

**Large?** $\mathrm{MAD} = \frac1k \sum |\hat p_d - p_d|$ is graded on the customary scale: for first digits,
close up to 0.006, acceptable to 0.012 and marginal to 0.015. A MAD that true samples of this size often reach
is called *within chance* instead.

**Which bar?** Each count has an exact binomial test at level $\alpha / k$ (Bonferroni). Testing 90 pairs at
5% each would flag four or five by chance. All the tests take the rows to be independent.
""",
    things_to_try=(
        "The made-up ledger hides some invoices just under an approval limit. Find the limit.",
        "Why do the first two digits show it more clearly than the first digit?",
        "One unusual bar has an innocent cause. Open its rows.",
    ),
    presets={
        "Invoices under an approval limit": {"figures": _figures.LEDGER, "place": "first two"},
        "The pence of each amount": {"figures": _figures.LEDGER, "place": "last two"},
    },
)
