"""Estimates of a binomial's number of trials."""

from typing import Any

import altair as alt

from dashboard.charts.draw import Chart
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, MISS, RIVALS, TRUTH

_ROUND = [first * 10**power for power in range(10) for first in (1, 2, 5)]


def _trials_axis(**more: Any) -> alt.Axis:
    return alt.Axis(format=",d", values=_ROUND, labelOverlap=True, **more)


def trials_profile(curve: alt.Chart, best: alt.Chart) -> Chart:
    """A TRIALS_CURVE, and its row at the maximum if there is one."""
    x = alt.X("trials:Q", title="Number of trials k", axis=_trials_axis(grid=False))
    x = x.scale(type="log", nice=False)
    y = alt.Y("loglik:Q", title="Log-likelihood, less its maximum").scale(domain=[-4, 0.3], nice=False)
    guide = curve.transform_aggregate(cut="min(cut)", poisson="min(poisson)")
    limit = guide.transform_filter("datum.poisson > -4")
    tooltip = [
        alt.Tooltip("trials:Q", title="k", format=",d"),
        alt.Tooltip("loglik:Q", title="Below the maximum", format=".3f"),
    ]
    label: dict[str, Any] = {"align": "right", "dy": 11, "x": "width"}
    return alt.layer(
        guide.mark_rule(strokeDash=[5, 4]).encode(y="cut:Q"),
        guide.mark_text(text="cut for the 95% interval", **label).encode(y="cut:Q"),
        limit.mark_rule(strokeDash=[2, 3]).encode(y="poisson:Q"),
        limit.mark_text(text="Poisson limit", **label).encode(y="poisson:Q"),
        curve.mark_line(strokeWidth=2.5, clip=True).encode(x, y),
        best.mark_circle(size=110, opacity=1).encode(x, y),
        curve.mark_circle(opacity=0, size=120, clip=True).encode(x, y, tooltip=tooltip),
    ).properties(height=HEIGHT - 20, title="How well each k explains the counts")


def trials_sensitivity(estimates: alt.Chart, now: alt.Chart) -> Chart:
    """SENSITIVITY, with the present largest count marked."""
    names = ["likelihood", "moments"]
    x = alt.X("largest:O", title="If the largest count were").axis(labelAngle=0, labelOverlap=True)
    y = alt.Y("k:Q", title="Estimate of k", axis=_trials_axis()).scale(type="log")
    colour = alt.Color("method:N", title=None).scale(domain=names, range=RIVALS[:2])
    found = estimates.transform_calculate(likelihood="datum.mle").transform_fold(
        [*names], as_=["method", "k"]
    )
    found = found.transform_filter("isValid(datum.k)")
    tooltip = [alt.Tooltip("method:N", title="Method"), alt.Tooltip("k:Q", format=",.1~f")]
    return alt.layer(
        now.mark_rule(color=DATA, opacity=0.2, strokeWidth=26).encode(x),
        found.mark_line(strokeWidth=2).encode(x, y, colour),
        found.mark_circle(size=70, opacity=1).encode(x, y, colour, tooltip=tooltip),
        estimates.transform_filter("!isValid(datum.mle)")
        .mark_text(text="∞", color=MISS, fontSize=22, y=10)
        .encode(x, tooltip=alt.value("No finite estimate")),
    ).properties(height=HEIGHT - 20)


def trials_estimates(bars: alt.Chart, truth: alt.Chart) -> Chart:
    """ESTIMATES, about the true k."""
    x = alt.X("left:Q", title="Estimate of k (end bars hold all beyond)", axis=_trials_axis(grid=False))
    outcomes = ["possible", "below a count that was seen"]
    return alt.layer(
        bars.transform_stack(stack="share", groupby=["left"], as_=["bottom", "top"])
        .mark_rect(opacity=0.8)
        .encode(
            x.scale(type="log", nice=False),
            alt.Y("top:Q", title="Share of samples").axis(format="~%", tickCount=5),
            alt.Color("outcome:N", title=None).scale(domain=outcomes, range=[ESTIMATE, MISS]),
            x2="right:Q",
            y2="bottom:Q",
            tooltip=[
                alt.Tooltip("left:Q", title="From", format=",.1f"),
                alt.Tooltip("right:Q", title="To", format=",.1f"),
                alt.Tooltip("share:Q", title="Share", format=".2%"),
            ],
        ),
        truth.mark_rule(color=TRUTH, strokeWidth=2).encode(x="k:Q"),
        truth.mark_text(color=TRUTH, align="left", dx=8, y=6, fontWeight="bold", text="true").encode(x="k:Q"),
    ).properties(height=HEIGHT - 20)
