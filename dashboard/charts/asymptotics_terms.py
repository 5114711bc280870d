"""The terms of an exact coverage: each total's interval, and its chance."""

from typing import Any

import altair as alt
import polars as pl

from dashboard.charts.draw import Chart, draw, row
from dashboard.charts.palette import ESTIMATE, MISS, TRUTH

_BANDS: dict[str, Any] = {"type": "band", "paddingInner": 0.15, "paddingOuter": 0.1}
_ALIGNED: dict[str, Any] = {"minExtent": 55, "maxExtent": 55}


def draw_outcomes(outcomes: pl.DataFrame, truth: float, *, parameter: str, total: str) -> None:
    """An OUTCOMES frame of one method: each total's interval, above its chance."""
    likely = outcomes.filter(pl.col("chance") > 2e-4 * pl.col("chance").max())
    verdict = pl.when("covers").then(pl.lit("covers")).otherwise(pl.lit("misses"))
    terms = likely.gather_every(1 + likely.height // 600).with_columns(verdict=verdict)
    about = f"The interval for {parameter} from each total. Misses are orange."
    draw(intervals_chart, alt_text=about, terms=terms, truth=row(value=truth), parameter=parameter)
    draw(chances_chart, alt_text="The chance of each total.", terms=terms, total=total)


def _terms(terms: alt.Chart, legend: alt.Legend | None) -> alt.Chart:
    colours = alt.Scale(domain=["covers", "misses"], range=[ESTIMATE, MISS])
    return terms.encode(
        alt.Color("verdict:N", scale=colours, legend=legend),
        tooltip=[
            alt.Tooltip("total:Q", title="Total", format=","),
            alt.Tooltip("chance:Q", title="Chance", format=".3~%"),
            alt.Tooltip("low:Q", title="From", format=".4~g"),
            alt.Tooltip("high:Q", title="To", format=".4~g"),
        ],
    )


def intervals_chart(terms: alt.Chart, truth: alt.Chart, parameter: str) -> Chart:
    base = _terms(terms, alt.Legend(title=None)).encode(alt.X("total:O", axis=None).scale(**_BANDS))
    y = alt.Y("low:Q", title=f"Interval for {parameter}").scale(zero=False).axis(**_ALIGNED, format=",.6~g")
    level = truth.encode(y="value:Q")
    return alt.layer(
        base.mark_rule(strokeWidth=3).encode(y, y2="high:Q"),
        base.mark_circle(size=70, opacity=1).encode(y="estimate:Q"),
        level.mark_rule(color=TRUTH, strokeWidth=2),
        level.mark_text(color=TRUTH, text="truth", align="right", dy=11, fontWeight="bold").encode(
            x=alt.value("width")
        ),
    ).properties(height=270)


def chances_chart(terms: alt.Chart, total: str) -> Chart:
    x = alt.X("total:O", title=total).scale(**_BANDS).axis(labelAngle=0, labelOverlap=True, labelSeparation=8)
    y = alt.Y("chance:Q", title="Chance").axis(**_ALIGNED, format="~%", tickCount=3)
    return alt.layer(_terms(terms, None).mark_bar().encode(x, y)).properties(height=170)
