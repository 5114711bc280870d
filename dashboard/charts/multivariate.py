"""A cloud of points in its ellipses, a matrix of correlations, and a variance that rounding destroys."""

import altair as alt

from dashboard.charts.draw import Chart
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, MISS, TRUTH


def cloud(points: alt.Chart, rings: alt.Chart, titles: tuple[str, str], laws: tuple[str, ...]) -> Chart:
    """Points x and y, and ELLIPSE rows with a `law`."""
    x = alt.X("x:Q", title=titles[0]).scale(zero=False).axis(format=",.12~g", tickCount=6)
    y = alt.Y("y:Q", title=titles[1]).scale(zero=False).axis(format=",.12~g", tickCount=6)
    colour = alt.Color("law:N", title="Ellipses holding 50% and 95%").scale(
        domain=laws, range=[ESTIMATE, TRUTH]
    )
    return alt.layer(
        points.mark_circle(color=DATA, size=35, opacity=0.65).encode(
            x, y, tooltip=[alt.Tooltip(f"{field}:Q", format=",.5~g") for field in "xy"]
        ),
        rings.mark_line(strokeWidth=2.5).encode(
            x, y, colour.legend(titleOrient="left", titleLimit=250), detail="share:N", order="step:Q"
        ),
    ).properties(height=HEIGHT - 20)


def correlations(entries: alt.Chart, labelled: bool) -> Chart:
    """ENTRIES, with the names of each `across` and `down`."""
    x = alt.X("column:O", title="Variable").axis(labelAngle=0, labelOverlap=True)
    y = alt.Y("row:O", title="Variable").axis(labelOverlap=True)
    shade = alt.Color("correlation:Q", title="Correlation").scale(
        domain=[-1, 1], scheme="purpleorange", reverse=True
    )
    cells = entries.mark_rect().encode(
        x,
        y,
        shade.legend(titleOrient="left", gradientLength=130, values=[-1, 0, 1], format="d"),
        tooltip=[
            alt.Tooltip("down:N", title="Row"),
            alt.Tooltip("across:N", title="Column"),
            alt.Tooltip("correlation:Q", title="Correlation", format=".3f"),
            alt.Tooltip("covariance:Q", title="Covariance", format=",.5~g"),
        ],
    )
    ink = alt.when("abs(datum.correlation) > 0.6").then(alt.value("white")).otherwise(alt.value("black"))
    figures = entries.mark_text().encode(x, y, color=ink, text=alt.Text("correlation:Q", format=".2f"))
    return alt.layer(cells, *[figures] * labelled).properties(height=HEIGHT - 20)


def shortcut(variances: alt.Chart, exact: alt.Chart) -> Chart:
    """SHORTCUT. A value far from the exact one is drawn at the edge."""
    names = ["about the mean", "the shortcut"]
    x = alt.X("power:Q", title="Power of 10 added to every value").scale(nice=False)
    x = x.axis(format="d", grid=False, tickMinStep=1)
    y = alt.Y("shown:Q", title="Computed variance (clipped)").axis(format=",.12~g")
    colour = alt.Color("formula:N", title=None).scale(domain=names, range=[ESTIMATE, MISS])
    both = (
        variances.transform_fold(["centred", "shortcut"], as_=["column", "variance"])
        .transform_calculate(
            power="log(datum.offset) / LN10",
            formula=f"datum.column == 'centred' ? '{names[0]}' : '{names[1]}'",
        )
        .transform_calculate(
            shown="clamp(datum.variance, -data('exact')[0].variance, 3 * data('exact')[0].variance)"
        )
    )
    tooltip = [
        alt.Tooltip("offset:Q", title="Added", format=".2~e"),
        alt.Tooltip("variance:Q", format=",.8~g"),
    ]
    return alt.layer(
        exact.mark_rule(color=TRUTH, strokeWidth=2).encode(y="variance:Q"),
        exact.mark_text(color=TRUTH, align="left", x=5, dy=-14, fontWeight="bold", text="exact").encode(
            y="variance:Q"
        ),
        both.mark_line(strokeWidth=1.5).encode(x, y, colour),
        both.mark_circle(size=45, opacity=0.9).encode(x, y, colour, tooltip=tooltip),
    ).properties(height=HEIGHT)
