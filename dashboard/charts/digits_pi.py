"""Charts of the digits of π, and of the formulas that approach it."""

import altair as alt

from dashboard.charts.draw import Chart
from dashboard.charts.palette import ESTIMATE, HEIGHT, MISS, RIVALS, TRUTH

FORMULAS = ("Brouncker", "Wallis", "Simple fraction")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def block_shares(blocks: alt.Chart, title: str, x_title: str | None, ticks: tuple[str, ...]) -> Chart:
    """DIGIT_COUNTS of blocks, each spelt in `label`, under their equal share."""
    x = alt.X("label:O", title=x_title).axis(labelAngle=0, values=list(ticks), labelOverlap=True)
    y = alt.Y("share:Q", title="Share").axis(format="~%", tickCount=3, minExtent=42)
    tooltip = [
        alt.Tooltip("label:O", title="Digits"),
        alt.Tooltip("count:Q", title="Count", format=","),
        alt.Tooltip("expected:Q", title="Equal share", format=",.1f"),
    ]
    even = blocks.transform_aggregate(law="max(law)").encode(y="law:Q")
    bars = blocks.mark_bar(opacity=0.7, width=alt.ExprRef("max(bandwidth('x'), 2.5)"))
    return alt.layer(
        bars.encode(x, y, tooltip=tooltip), even.mark_rule(color=TRUTH, strokeWidth=2)
    ).properties(title=title, height=HEIGHT // 3 + 16 + (28 if x_title else 0))


def stretches(tests: alt.Chart, cut: alt.Chart) -> Chart:
    """STRETCH_TESTS p-values by position, over the `level` that fails them."""
    colour = alt.Color("outcome:N", title=None).scale(domain=["passes", "fails"], range=[ESTIMATE, MISS])
    level = cut.encode(y="level:Q")
    return alt.layer(
        tests.transform_calculate(outcome="datum.fails ? 'fails' : 'passes'")
        .mark_circle(size=55, opacity=0.85)
        .encode(
            alt.X("start:Q", title="Decimal place at which the stretch starts").axis(tickCount=6, grid=False),
            alt.Y("p_value:Q", title="p-value of the frequency test").scale(domain=[0, 1]),
            colour,
            tooltip=[
                alt.Tooltip("start:Q", title="Starts at", format=","),
                alt.Tooltip("chi_square:Q", title="Chi-square", format=".1f"),
                alt.Tooltip("p_value:Q", title="p-value", format=".2~g"),
            ],
        ),
        level.mark_rule(color=MISS, strokeWidth=1.5, strokeDash=[5, 4]),
    ).properties(height=HEIGHT)


def first_places(found: alt.Chart) -> Chart:
    """A PI_SEARCH frame: where each start of the digits first occurs, and where it would on average."""
    names = {"position": "first place in π", "expected": "mean place in random digits"}
    places = (
        found.transform_fold(list(names), as_=["kind", "place"])
        .transform_filter("isValid(datum.place)")
        .transform_calculate(series=f"{names}[datum.kind]")
        .encode(
            alt.X("digits:O", title="Digits looked for").axis(labelAngle=0, labelOverlap=True),
            alt.Y("place:Q", title="Decimal place").scale(type="log").axis(format="~s", tickCount=5),
            alt.Color("series:N", title=None).scale(domain=list(names.values()), range=[ESTIMATE, TRUTH]),
            tooltip=[
                alt.Tooltip("digits:O", title="Digits"),
                alt.Tooltip("series:N", title="Shown"),
                alt.Tooltip("place:Q", title="Place", format=","),
            ],
        )
    )
    return alt.layer(
        places.transform_filter("datum.kind == 'expected'").mark_line(strokeWidth=2),
        places.mark_circle(size=110, opacity=1),
    ).properties(height=HEIGHT - 100)


def approximations(values: alt.Chart, y_title: str, pi: float | None) -> Chart:
    """Each formula's `y` against n: values beside the line at `pi`, or else errors on log axes."""
    scale = alt.Scale(zero=False) if pi else alt.Scale(type="log")
    raised = "".join(f"'{str(-k).translate(_RAISED)}', " for k in range(20))
    powers = f"datum.value == 1 ? '1' : '10' + [{raised}][round(-log(datum.value) / LN10)]"
    decades = alt.Axis(values=[10.0**-k for k in range(0, 20, 2)], labelExpr=powers)
    axis = alt.Axis(format=",.9~g", tickCount=6) if pi else decades
    curves = values.encode(
        alt.X("n:Q", title="Levels or factors").scale(type="log", nice=False).axis(tickCount=4, grid=False),
        alt.Y("y:Q", title=y_title, scale=scale, axis=axis),
        alt.Color("formula:N", title=None).scale(domain=FORMULAS, range=RIVALS[:3]),
        tooltip=[
            alt.Tooltip("formula:N", title="Formula"),
            alt.Tooltip("n:Q", title="Levels or factors"),
            alt.Tooltip("value:Q", title="Value", format=".10~f"),
            alt.Tooltip("error:Q", title="Error", format=".2~g"),
        ],
    )
    few = alt.when(alt.datum.formula == FORMULAS[-1]).then(alt.value(1)).otherwise(alt.value(0))
    layers = [curves.mark_line(strokeWidth=2), curves.mark_circle(size=70).encode(opacity=few)]
    if pi:
        level = values.transform_aggregate(rows="count()").encode(y=alt.datum(pi))
        label = level.mark_text(color=TRUTH, text="π", align="right", dy=-14, fontSize=18)
        layers = [level.mark_rule(color=TRUTH, strokeWidth=2), *layers, label.encode(x=alt.value("width"))]
    return alt.layer(*layers).properties(height=HEIGHT)
