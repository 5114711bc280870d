"""Shares of digits against their law."""

import altair as alt
import polars as pl

from dashboard.charts.draw import Chart, draw
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, MISS, TRUTH

BENFORD = "Benford's law"
SYMBOLS = "0123456789ABCDEF"
_UNUSUAL, _BAND = "beyond chance", "range of chance"


def spelt(digit: int, width: int = 1, base: int = 10) -> str:
    """A block of digits as it is written: 7 is 07 in a test of pairs."""
    return "".join(SYMBOLS[digit // base**place % base] for place in reversed(range(width)))


def draw_digits(
    table: pl.DataFrame,
    *,
    x_title: str,
    law: str = BENFORD,
    law_colour: str = TRUTH,
    bars: str = "observed",
    beside: tuple[str, pl.Series] | None = None,
    y_title: str = "Share of the values",
    width: int = 1,
    base: int = 10,
    height: int = HEIGHT,
    key: str | None = None,
) -> int | None:
    """A DIGIT_COUNTS frame as bars under its law, with the range of chance if it has been judged.

    `beside` names a second, dashed line. With a `key`, returns the digit whose bar was clicked.
    """
    judged = "unusual" in table.columns
    table = table.with_columns(
        label=pl.Series([spelt(digit, width, base) for digit in table["digit"]]),
        series=pl.when("unusual").then(pl.lit(_UNUSUAL)).otherwise(pl.lit(bars)) if judged else pl.lit(bars),
    )
    lines = [(law, table["law"]), *([beside] if beside else [])]
    series = [(bars, ESTIMATE), (law, law_colour)]
    series += [(beside[0], DATA)] if beside else []
    series += [(_BAND, DATA), (_UNUSUAL, MISS)] if judged else []
    chosen = draw(
        digit_bars,
        alt_text=f"{y_title} for each {x_title.lower()}, against {law}.",
        key=key,
        table=table,
        lines=pl.concat(table.select("label", share=shares, series=pl.lit(name)) for name, shares in lines),
        titles=(x_title, y_title),
        series=tuple(series),
        ticks=tuple(table["label"].gather_every(base if table.height > 20 else 1)),
        crowded=table.height > 20,
        clickable=key is not None,
        height=height,
    )
    return int(chosen["bar"][0]["digit"]) if key and chosen.get("bar") else None


def digit_bars(
    table: alt.Chart,
    lines: alt.Chart,
    titles: tuple[str, str],
    series: tuple[tuple[str, str], ...],
    ticks: tuple[str, ...],
    crowded: bool,
    clickable: bool,
    height: int,
) -> Chart:
    names, colours = zip(*series, strict=True)
    colour = alt.Color("series:N", title=None).scale(domain=names, range=colours)
    colour = colour.legend(symbolOpacity=1, columns=alt.ExprRef("width < 420 ? 2 : 4"))
    x = alt.X("label:O", title=titles[0]).axis(labelAngle=0, values=list(ticks)).scale(paddingInner=0.15)
    y = alt.Y("share:Q", title=titles[1]).axis(format="~%", tickCount=6)
    tooltip = [
        alt.Tooltip("label:O", title=titles[0]),
        alt.Tooltip("count:Q", title="Count", format=","),
        alt.Tooltip("share:Q", title=titles[1], format=".2%"),
        alt.Tooltip("law:Q", title=names[1].capitalize(), format=".2%"),
    ]
    layers = []
    if _BAND in names:
        layers.append(table.mark_bar(color=DATA, opacity=0.25).encode(x, y="low:Q", y2="high:Q"))
        tooltip.append(alt.Tooltip("p_adjusted:Q", title="p, allowing for all the bars", format=".2~g"))
    columns = table.mark_bar(opacity=0.7, width=alt.RelativeBandSize(0.8 if crowded else 0.7))
    dashes = alt.when(alt.datum.series == names[1]).then(alt.value([1, 0])).otherwise(alt.value([5, 4]))
    layers += [
        columns.encode(x, y, colour),
        lines.mark_line(strokeWidth=2.5).encode(x, y, colour, strokeDash=dashes),
        lines.mark_circle(size=0 if crowded else 70, opacity=1).encode(x, y, colour),
    ]
    # A column as tall as the chart takes the pointer, so that a short bar is as easy to hit as a tall one.
    targets = table.mark_bar(color=DATA, opacity=0).encode(x, tooltip=tooltip)
    if clickable:
        bar = alt.selection_point("bar", fields=["digit"], toggle=False, empty=False)
        shade = alt.when(bar).then(alt.value(0.3)).otherwise(alt.value(0))
        targets = targets.mark_bar(color=DATA, cursor="pointer").encode(opacity=shade).add_params(bar)
    return alt.layer(*layers, targets).properties(height=height)


def ranked_bars(table: alt.Chart, titles: tuple[str, str], height: int) -> Chart:
    """Horizontal bars of `size` for each `label`, in the frame's order."""
    x = alt.X("size:Q", title=titles[0]).axis(format=",d", tickMinStep=1, tickCount=6)
    y = alt.Y("label:N", title=titles[1], sort=None)
    tooltip = [alt.Tooltip("label:N", title=titles[1]), alt.Tooltip("size:Q", title=titles[0], format=",")]
    return alt.layer(
        table.mark_bar(opacity=0.7).encode(x, y, tooltip=tooltip),
        table.mark_text(align="left", dx=5).encode(x, y, text=alt.Text("size:Q", format=",")),
    ).properties(height=height)


def mad_histogram(bars: alt.Chart, rules: alt.Chart) -> Chart:
    """A HISTOGRAM of MADs, with those past the `flagged` cut-off marked, under labelled `rules`."""
    x = alt.X("left:Q", title="Mean absolute deviation (MAD)").axis(tickCount=8, grid=False)
    fill = alt.Color("flagged:N", title=None).scale(domain=["passed", "flagged"], range=[ESTIMATE, MISS])
    tooltip = [
        alt.Tooltip("left:Q", title="From", format=".3~g"),
        alt.Tooltip("right:Q", title="To", format=".3~g"),
        alt.Tooltip("count:Q", title="Samples", format=","),
    ]
    at = rules.encode(x="at:Q", color=alt.Color("colour:N", scale=None))
    y = alt.Y("count:Q", title="Samples").scale(range=[{"expr": "height"}, 56])  # Leaves room for the labels.
    drop = alt.Y("drop:Q", scale=None)
    crowded = "scale('x', datum.at) > width - 90"
    align, dx = alt.ExprRef(f"{crowded} ? 'right' : 'left'"), alt.ExprRef(f"{crowded} ? -6 : 6")
    chart: Chart = alt.layer(
        bars.mark_rect(opacity=0.55).encode(x, y, fill, x2="right:Q", y2=alt.datum(0), tooltip=tooltip),
        at.mark_rule(strokeWidth=2).encode(drop, y2=alt.value("height")),
        at.mark_text(align=align, baseline="top", dx=dx, fontWeight="bold").encode(drop, text="label:N"),
    ).resolve_scale(color="independent")
    return chart.properties(height=HEIGHT)
