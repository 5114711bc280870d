"""Shares of outcomes beside their exact chances, and the unit interval cut into faces."""

import altair as alt
import polars as pl

from dashboard.charts.draw import Chart, draw, row
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, MISS, TRUTH

# Pieces, nodes and cells have fills of their own, so one dark ink reads on them in both themes.
INK, PAPER, PALE_TRUTH = "#1C2430", "#F4F4F0", "#5CCBA9"
_SIMULATED, _EXACT, _FAIR = "simulated", "exact", "if fair"


def draw_tally(
    tally: pl.DataFrame,
    *,
    x_title: str,
    y_title: str = "Share, with 95% limits",
    fair: pl.DataFrame | None = None,
    top: float = 0.0,
    slanted: bool = False,
    height: int = HEIGHT,
) -> None:
    """A TALLY frame. Given the tally of a `fair` method, it is drawn as a slip. The axis reaches `top`."""
    right = tally.clear() if fair is None else fair
    draw(
        tally_chart,
        alt_text=f"{x_title}: simulated shares with their 95% limits, and the exact chances.",
        tally=tally.with_columns(series=pl.lit(_SIMULATED), law=pl.lit(_EXACT)),
        fair=right.select("outcome", "exact", law=pl.lit(_FAIR)),
        top=row(top=top),
        titles=(x_title, y_title),
        slip=fair is not None,
        slanted=slanted,
        height=height,
    )


def tally_chart(
    tally: alt.Chart,
    fair: alt.Chart,
    top: alt.Chart,
    titles: tuple[str, str],
    slip: bool,
    slanted: bool,
    height: int,
) -> Chart:
    colours = (
        {_SIMULATED: MISS, _EXACT: TRUTH, _FAIR: DATA} if slip else {_SIMULATED: ESTIMATE, _EXACT: TRUTH}
    )
    scale = alt.Scale(domain=list(colours), range=list(colours.values()))
    legend = alt.Legend(symbolOpacity=1)
    series, law = (
        alt.Color(f"{field}:N", title=None, scale=scale, legend=legend) for field in ("series", "law")
    )
    x = alt.X("outcome:N", title=titles[0], sort=None).axis(
        labelAngle=-45 if slanted else 0, labelOverlap=not slanted, labelSeparation=6
    )
    y = alt.Y("share:Q", title=titles[1]).axis(format="~%", tickCount=6)
    tooltip = [
        alt.Tooltip("outcome:N", title=titles[0]),
        alt.Tooltip("count:Q", title="Count", format=","),
        alt.Tooltip("share:Q", title="Share", format=".4~g"),
        alt.Tooltip("mcse:Q", title="Monte Carlo error", format=".2~g"),
        alt.Tooltip("exact:Q", title="Exact chance", format=".4~g"),
    ]
    return alt.layer(
        tally.mark_bar(opacity=0.5).encode(x, y, series, tooltip=tooltip),
        fair.mark_line(strokeWidth=2).encode(x, law, y="exact:Q"),
        tally.mark_circle(size=60, opacity=1).encode(x, law, y="exact:Q", tooltip=tooltip),
        tally.mark_rule(color=colours[_SIMULATED], strokeWidth=2).encode(x, y="low:Q", y2="high:Q"),
        top.mark_point(opacity=0, aria=False).encode(y="top:Q"),
    ).properties(height=height)


def draw_cuts(cuts: pl.DataFrame, throws: pl.DataFrame) -> None:
    """A CUTS frame with the uniforms of a THROWS frame above it. The last one is labelled."""
    draw(
        cut_interval,
        alt_text="The unit interval cut into a piece for each face, with uniform numbers landing on it.",
        cuts=cuts,
        throws=throws,
        last=throws.tail(1),
    )


def cut_interval(cuts: alt.Chart, throws: alt.Chart, last: alt.Chart) -> Chart:
    x = alt.X("left:Q", title="Uniform number U").scale(domain=[0, 1]).axis(grid=False, tickCount=10)
    piece = [
        alt.Tooltip("face:Q", title="Face"),
        alt.Tooltip("left:Q", title="From", format=".4~f"),
        alt.Tooltip("right:Q", title="Up to", format=".4~f"),
    ]
    throw = [alt.Tooltip("u:Q", title="U", format=".4f"), alt.Tooltip("face:Q", title="Face")]
    shade = alt.when("datum.face % 2").then(alt.value(PALE_TRUTH)).otherwise(alt.value(PAPER))
    pieces = cuts.transform_filter("datum.chance > 0")
    return alt.layer(
        pieces.mark_rect(stroke=TRUTH, y=38, y2=70).encode(x, x2="right:Q", fill=shade, tooltip=piece),
        pieces.transform_filter("datum.chance > 0.015")
        .transform_calculate(middle="(datum.left + datum.right) / 2")
        .mark_text(y=55, color=INK, fontSize=16, fontWeight="bold")
        .encode(x="middle:Q", text="face:Q"),
        throws.mark_circle(y=30, size=50, opacity=0.7).encode(x="u:Q", tooltip=throw),
        last.mark_point(y=28, shape="triangle-down", filled=True, size=260, opacity=1).encode(x="u:Q"),
        last.transform_calculate(label="format(datum.u, '.3f') + ' → ' + datum.face")
        .mark_text(y=8, color=ESTIMATE, fontWeight="bold")
        .encode(x="u:Q", text="label:N"),
    ).properties(height=130)
