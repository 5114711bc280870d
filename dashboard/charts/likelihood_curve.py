"""A profile log-likelihood, its quadratic approximation, and the interval that each gives."""

import altair as alt
import polars as pl

from dashboard.charts.draw import Chart, draw
from dashboard.charts.palette import DATA, HEIGHT, RIVALS

_SERIES = {"loglik": "log-likelihood, profile interval", "quadratic": "quadratic, Wald interval"}


def draw_likelihood_curve(
    curve: pl.DataFrame, intervals: pl.DataFrame, *, x_title: str, height: int = HEIGHT
) -> None:
    """A PROFILE_CURVE, with one parameter's profile and Wald rows of INTERVALS."""
    draw(
        likelihood_curve,
        alt_text=f"The log-likelihood of {x_title}, its quadratic approximation and both intervals.",
        key=None,
        **likelihood_frames(curve, intervals),
        x_title=x_title,
        height=height,
    )


def likelihood_frames(curve: pl.DataFrame, intervals: pl.DataFrame) -> dict[str, pl.DataFrame]:
    cut, ends = curve["cut"][0], (curve["value"][0], curve["value"][-1])
    lines = curve.rename(_SERIES).unpivot(list(_SERIES.values()), index="value", value_name="y")
    wald = pl.col("method") == "wald"
    bars = intervals.filter(pl.col("method").is_in(["wald", "profile"])).select(
        "low",
        "high",
        left=pl.col("low").clip(*ends),
        right=pl.col("high").clip(*ends),
        variable=pl.when(wald).then(pl.lit(_SERIES["quadratic"])).otherwise(pl.lit(_SERIES["loglik"])),
        y=pl.when(wald).then(1.72 * cut).otherwise(1.52 * cut),
        cut=pl.lit(cut),
        floor=pl.lit(1.9 * cut),
    )
    return {"lines": lines.filter(pl.col("y") > 4 * cut), "bars": bars.drop_nulls()}


def likelihood_curve(lines: alt.Chart, bars: alt.Chart, x_title: str, height: int) -> Chart:
    floor = alt.ExprRef("length(data('bars')) ? data('bars')[0].floor : -4")
    x = (
        alt.X("value:Q", title=x_title)
        .scale(zero=False, nice=False)
        .axis(tickCount=5, grid=False, format=",.9~g")
    )
    y = alt.Y("y:Q", title="Log-likelihood, less its maximum").scale(
        domainMin=floor, domainMax=0.1, nice=False
    )
    colour = (
        alt.Color("variable:N", title=None)
        .scale(domain=list(_SERIES.values()), range=RIVALS[:2])
        .legend(direction="vertical", symbolType="stroke", symbolStrokeWidth=4)
    )
    limits = [
        alt.Tooltip("low:Q", title="From", format=",.5~g"),
        alt.Tooltip("high:Q", title="To", format=",.5~g"),
    ]
    guides = bars.transform_fold(["left", "right"], as_=["end", "value"])
    return alt.layer(
        bars.mark_rule(color=DATA, strokeDash=[5, 4]).encode(y="cut:Q"),
        guides.mark_rule(strokeDash=[2, 2]).encode(x, y, colour, y2="cut:Q"),
        lines.mark_line(strokeWidth=2.5, clip=True, interpolate="monotone").encode(x, y, colour),
        bars.mark_rule(strokeWidth=7).encode(y, colour, x="left:Q", x2="right:Q", tooltip=limits),
        lines.mark_circle(opacity=0, size=120, clip=True).encode(
            x,
            y,
            tooltip=[
                alt.Tooltip("value:Q", title=x_title, format=",.5~g"),
                alt.Tooltip("y:Q", title="Below the maximum", format=".2f"),
            ],
        ),
    ).properties(height=height)
