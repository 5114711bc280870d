"""A prior, a likelihood and a posterior; and the coverage of a credible interval."""

import altair as alt

from dashboard.charts.draw import Chart
from dashboard.charts.palette import DATA, HEIGHT, RIVALS, TRUTH

_POSTERIOR, _LIKELIHOOD, _PRIOR = RIVALS[:3]


def beliefs(curves: alt.Chart, bars: alt.Chart, truth: alt.Chart, x_title: str) -> Chart:
    """BELIEFS over the two intervals. Each bar has the `curve` that it comes from, a `label` and a `y`."""
    ceiling, floor = (alt.ExprRef(f"{share} * data('bars')[0].top") for share in (1, -0.2))
    x = (
        alt.X("value:Q", title=x_title)
        .scale(zero=False, nice=False)
        .axis(format=",.12~g", tickCount=8, grid=False)
    )
    y = alt.Y("density:Q", title="Density").scale(domainMax=ceiling, domainMin=floor, nice=False)
    y = y.axis(labelExpr="datum.value < 0 ? '' : format(datum.value, ',.9~g')", tickCount=5, grid=False)
    colour = alt.Color("curve:N", title=None).scale(
        domain=["prior", "likelihood", "posterior"], range=[_PRIOR, _LIKELIHOOD, _POSTERIOR]
    )
    colour = colour.legend(symbolType="stroke", symbolStrokeWidth=4, symbolOpacity=1)
    limits = [alt.Tooltip(f"{end}:Q", title=end.capitalize(), format=",.5~g") for end in ("low", "high")]
    tooltip = [
        alt.Tooltip("curve:N", title="Curve"),
        alt.Tooltip("value:Q", title=x_title, format=",.5~g"),
        alt.Tooltip("density:Q", title="Density", format=".3~g"),
    ]
    inside = "datum.value >= data('bars')[0].low && datum.value <= data('bars')[0].high"
    return alt.layer(
        curves.transform_filter(f"datum.curve == 'posterior' && {inside}")
        .mark_area(opacity=0.18, clip=True, color=_POSTERIOR)
        .encode(x, y, y2=alt.datum(0)),
        bars.mark_rule(color=DATA, opacity=0.4).encode(y=alt.datum(0)),
        curves.mark_line(strokeWidth=2.5, clip=True).encode(x, y, colour),
        truth.mark_rule(color=TRUTH, strokeWidth=2).encode(x),
        truth.mark_text(color=TRUTH, align="left", dx=5, y=6, fontWeight="bold", text="true").encode(x),
        bars.mark_rule(strokeWidth=7).encode(colour, x="low:Q", x2="high:Q", y="y:Q", tooltip=limits),
        bars.mark_text(align="left", dx=6, fontWeight="bold").encode(
            colour, x="high:Q", y="y:Q", text="method:N"
        ),
        curves.mark_circle(opacity=0, size=80, clip=True).encode(x, y, tooltip=tooltip),
    ).properties(height=HEIGHT - 20)


def coverage_by_truth(covered: alt.Chart, promise: alt.Chart, x_title: str) -> Chart:
    """COVERED, with a band of two standard errors."""
    x = (
        alt.X("truth:Q", title=x_title)
        .scale(zero=False, nice=False)
        .axis(format=",.12~g", tickCount=8, grid=False)
    )
    y = alt.Y("coverage:Q", title="Coverage").scale(zero=False).axis(format="~%", tickCount=6)
    colour = alt.Color("method:N", title=None).scale(domain=["credible", "confidence"], range=RIVALS[:2])
    colour = colour.legend(symbolOpacity=1)
    tooltip = [
        alt.Tooltip("method:N", title="Interval"),
        alt.Tooltip("truth:Q", title=x_title, format=",.3~g"),
        alt.Tooltip("coverage:Q", title="Coverage", format=".1%"),
        alt.Tooltip("mcse:Q", title="Monte Carlo error", format=".1%"),
    ]
    band = covered.transform_calculate(
        low="max(datum.coverage - 2 * datum.mcse, 0)", high="min(datum.coverage + 2 * datum.mcse, 1)"
    )
    return alt.layer(
        band.mark_area(opacity=0.15).encode(x, colour, y="low:Q", y2="high:Q"),
        promise.mark_rule(color=TRUTH, strokeWidth=2).encode(y="level:Q"),
        promise.mark_text(color=TRUTH, align="left", x="width", dx=5, fontWeight="bold").encode(
            y="level:Q", text=alt.Text("level:Q", format="~%")
        ),
        covered.mark_line(strokeWidth=2.5).encode(x, y, colour),
        covered.mark_circle(size=50, opacity=1).encode(x, y, colour, tooltip=tooltip),
    ).properties(height=HEIGHT - 20)
