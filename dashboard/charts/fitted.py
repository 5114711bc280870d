"""Fitted laws over their data: by density, by distribution function and by quantile."""

import altair as alt
import polars as pl

from dashboard.charts.draw import Chart, draw
from dashboard.charts.palette import DATA, ESTIMATE, RIVALS
from stats_core.families import Family


def _family(families: tuple[str, ...], symbol: str = "stroke") -> alt.Color:
    legend = alt.Legend(symbolOpacity=1, symbolType=symbol, symbolStrokeWidth=4, columns=2)
    return alt.Color("family:N", title=None, legend=legend).scale(domain=families, range=RIVALS)


def _x(field: str, title: str, discrete: bool) -> alt.X:
    axis = alt.Axis(format=",d", tickMinStep=1) if discrete else alt.Axis(format=",.9~g", tickCount=5)
    return alt.X(f"{field}:Q", title=title, axis=axis).scale(zero=False, nice=False)


def _tip(field: str, title: str) -> alt.Tooltip:
    return alt.Tooltip(f"{field}:Q", title=title, format=",.5~g")


def draw_fitted(bars: pl.DataFrame, law: pl.DataFrame, family: type[Family], label: str, height: int) -> None:
    draw(
        densities,
        alt_text=f"The fitted {family.title} law over a histogram of the data.",
        bars=bars,
        laws=law,
        families=(family.title,),
        label=label,
        discrete=family.discrete,
        height=height,
    )


def densities(
    bars: alt.Chart, laws: alt.Chart, families: tuple[str, ...], label: str, discrete: bool, height: int
) -> Chart:
    """A HISTOGRAM under LAWS. A spike of a law is cut off, so that the bars stay legible."""
    bar, law = "extent(pluck(data('bars'), 'density'))[1]", "extent(pluck(data('laws'), 'y'))[1]"
    ceiling = alt.ExprRef(f"min(2 * {bar}, 1.05 * max({bar}, {law}))")
    y_title = "Probability" if discrete else "Density"
    y = (
        alt.Y("density:Q", title=y_title)
        .scale(domainMax=ceiling, nice=False)
        .axis(format=".9~g", tickCount=5)
    )
    return alt.layer(
        bars.mark_rect(color=DATA, opacity=0.45).encode(
            _x("left", label, discrete),
            y,
            x2="right:Q",
            y2=alt.datum(0),
            tooltip=[_tip("left", "From"), _tip("right", "To"), _tip("count", "Count")],
        ),
        laws.mark_line(strokeWidth=2.5, point=discrete, clip=True).encode(
            _family(families), x="x:Q", y="y:Q"
        ),
    ).properties(height=height)


def cdfs(
    empirical: alt.Chart, laws: alt.Chart, families: tuple[str, ...], label: str, discrete: bool, height: int
) -> Chart:
    x, y = _x("x", label, discrete), alt.Y("cdf:Q", title="Share at or below").axis(format="%", tickCount=5)
    return alt.layer(
        empirical.mark_area(color=DATA, opacity=0.2, interpolate="step-after").encode(
            x, y="low:Q", y2="high:Q"
        ),
        empirical.mark_line(color=DATA, strokeWidth=2, interpolate="step-after").encode(x, y),
        laws.mark_line(strokeWidth=2.5, interpolate="step-after" if discrete else "linear").encode(
            x, _family(families), y="y:Q"
        ),
        empirical.mark_circle(opacity=0, size=120).encode(
            x, y, tooltip=[_tip("x", "Value"), alt.Tooltip("cdf:Q", title="Share", format=".1%")]
        ),
    ).properties(height=height)


def quantiles(points: alt.Chart, families: tuple[str, ...], label: str, discrete: bool, height: int) -> Chart:
    """QUANTILES. A law fits where its band holds the diagonal."""
    bounded = (
        points.transform_joinaggregate(least="min(observed)", most="max(observed)")
        .transform_calculate(room="(datum.most - datum.least) / 3")
        .transform_calculate(
            **{
                part: f"clamp(datum.{part}, datum.least - datum.room, datum.most + datum.room)"
                for part in ("low", "high")
            },
            shown="clamp(datum.fitted, datum.least - datum.room, datum.most + datum.room)",
        )
    )
    x, colour = _x("observed", label, discrete), _family(families, "circle")
    y = (
        alt.Y("shown:Q", title="Fitted quantile")
        .scale(zero=False, nice=False)
        .axis(format=",.9~g", tickCount=5)
    )
    tooltip = [
        alt.Tooltip("family:N", title="Family"),
        _tip("observed", "Observed"),
        _tip("fitted", "Fitted"),
    ]
    return alt.layer(
        bounded.mark_area(opacity=0.15).encode(x, colour, y="low:Q", y2="high:Q"),
        points.mark_line(color=DATA, strokeDash=[5, 4]).encode(x, y="observed:Q"),
        bounded.mark_circle(size=45, opacity=0.9).encode(x, y, colour, tooltip=tooltip),
    ).properties(height=height)


def predictions(
    empirical: alt.Chart,
    laws: alt.Chart,
    answers: alt.Chart,
    families: tuple[str, ...],
    label: str,
    discrete: bool,
    height: int,
) -> Chart:
    """The distribution functions, with each interval as a bar from (x, y) to (x2, y2)."""
    bars = answers.mark_rule(color=RIVALS[1], strokeWidth=6).encode(x="x:Q", x2="x2:Q", y="y:Q", y2="y2:Q")
    return alt.layer(cdfs(empirical, laws, families, label, discrete, height), bars)


def resampled(bars: alt.Chart, intervals: alt.Chart, x_title: str, height: int) -> Chart:
    """A HISTOGRAM of bootstrap estimates, under rows of INTERVALS."""
    counts = bars.mark_rect(color=ESTIMATE, opacity=0.5).encode(
        _x("left", x_title, discrete=False),
        alt.Y("count:Q", title="Resamples").scale(range=[alt.ExprRef("height"), 100]).axis(tickCount=4),
        x2="right:Q",
        y2=alt.datum(0),
        tooltip=[_tip("left", "From"), _tip("right", "To"), _tip("count", "Resamples")],
    )
    rows = intervals.transform_filter("isFinite(datum.high - datum.low) && isValid(datum.low)").encode(
        alt.Y("method:N", axis=None).scale(type="point", range=[15, 85], padding=0),
        tooltip=[_tip("low", "From"), _tip("high", "To")],
    )
    limits = alt.layer(
        rows.mark_rule(color=ESTIMATE, strokeWidth=5).encode(x="low:Q", x2="high:Q"),
        rows.mark_point(color=DATA, filled=True, size=110, opacity=1).encode(x="estimate:Q"),
        rows.mark_text(align="left", dx=10, dy=-12).encode(x="estimate:Q", text="method:N"),
    )
    return alt.layer(counts, limits, resolve={"scale": {"y": "independent"}}).properties(height=height)
