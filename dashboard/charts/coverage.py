"""Intervals that cover or miss, and how often. Each frame has a `method` column of titles."""

import altair as alt
import polars as pl

from dashboard.charts.asymptotics_curves import decades
from dashboard.charts.draw import Chart, draw, row
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, INTERVAL_COLOURS, MISS, TRUTH

_LIMITS = [
    alt.Tooltip("low:Q", title="From", format=",.4~g"),
    alt.Tooltip("high:Q", title="To", format=",.4~g"),
]
_OUTCOME = alt.Color("outcome:N", title=None).scale(domain=["covers", "misses"], range=[ESTIMATE, MISS])


def draw_intervals(runs: pl.DataFrame, samples: pl.DataFrame, *, y_title: str, height: int = HEIGHT) -> None:
    """One method's rows of a study, with `covers`. A click on an interval shows its SAMPLES."""
    misses = runs.filter(~pl.col("covers"))["rep"]
    first = pl.lit(misses[0] if len(misses) else 1)
    draw(
        intervals,
        alt_text=f"{runs.height} intervals for {y_title}, of which {len(misses)} miss the true value.",
        runs=_framed(runs).with_columns(first=first),
        samples=samples.with_columns(first=first),
        truth=row(value=runs["truth"][0]),
        y_title=y_title,
        height=height,
    )


def _framed(runs: pl.DataFrame) -> pl.DataFrame:
    """Limits cut to a window, so that one vast or endless interval cannot flatten the rest."""
    truth, low, high = pl.col("truth"), pl.col("low"), pl.col("high")
    reach = pl.max_horizontal(truth - low, high - truth)
    usual = reach.filter(reach.is_finite() & (reach > 0)).median().fill_null(truth.abs() + 1)
    return runs.select(
        pl.selectors.by_name("rep", "centile", "low", "high", require_all=False),
        bottom=low.clip(truth - 4 * usual, truth + 4 * usual),
        top=high.clip(truth - 4 * usual, truth + 4 * usual),
        outcome=pl.when(pl.col("covers")).then(pl.lit("covers")).otherwise(pl.lit("misses")),
    )


def intervals(runs: alt.Chart, samples: alt.Chart, truth: alt.Chart, y_title: str, height: int) -> Chart:
    picked = alt.selection_point(name="picked", fields=["rep"], toggle=False)
    shown = "datum.rep == (picked.rep ? picked.rep[0] : datum.first)"
    x = alt.X("rep:Q", title="Sample (click an interval)").scale(domainMin=0, nice=False).axis(grid=False)
    y = alt.Y("bottom:Q", title=y_title).scale(zero=False, range=[alt.ExprRef("height"), 36])
    y = y.axis(format=",.9~g", tickCount=6)
    lines = runs.transform_filter("isValid(datum.low)")
    top = alt.layer(
        runs.transform_filter(shown)
        .mark_rule(strokeWidth=9, color=DATA, opacity=0.3, y=30)
        .encode(x, y2=alt.value("height")),
        lines.mark_rule(strokeWidth=2.5, strokeCap="round").encode(x, y, _OUTCOME, y2="top:Q"),
        truth.mark_rule(color=TRUTH, strokeWidth=2).encode(y="value:Q"),
        truth.mark_text(color=TRUTH, align="left", dx=4, fontWeight="bold", text="true").encode(
            x=alt.value("width"), y="value:Q"
        ),
        runs.mark_rule(strokeWidth=6, opacity=0.001, cursor="pointer")
        .encode(x, tooltip=[alt.Tooltip("rep:Q", title="Sample"), *_LIMITS])
        .add_params(picked),
    )
    value = alt.X("value:Q", title="The values in the shaded sample").scale(zero=False)
    strip = (
        samples.transform_filter(shown)
        .mark_point(color=DATA, size=60, strokeWidth=2, y=12)
        .encode(
            value.axis(format=",.9~g", tickCount=6, orient="top", grid=False, domain=True),
            alt.Shape("censored:N", legend=None).scale(
                domain=[False, True], range=["circle", "triangle-right"]
            ),
            tooltip=[
                alt.Tooltip("value:Q", title="Value", format=",.4~g"),
                alt.Tooltip("censored:N", title="Censored"),
            ],
        )
    )
    return alt.layer(top, strip, resolve={"scale": {"x": "independent"}}).properties(height=height)


def draw_running(running: pl.DataFrame, level: float) -> None:
    """One parameter's RUNNING_COVERAGE: a line and a band for each method."""
    draw(
        running_lines,
        alt_text=f"Each method's coverage as intervals accumulate, beside the promised {level:.0%}.",
        running=running.select("method", "intervals", "coverage", "low", "high"),
        promise=row(coverage=level, method="promised"),
        methods=tuple(running["method"].unique(maintain_order=True)),
    )


def running_lines(running: alt.Chart, promise: alt.Chart, methods: tuple[str, ...]) -> Chart:
    x = alt.X("intervals:Q", title="Intervals so far", axis=decades(",d")).scale(type="log", nice=False)
    y = alt.Y("coverage:Q", title="Coverage").scale(zero=False, nice=False).axis(format="~%", tickCount=6)
    legend = alt.Legend(
        symbolOpacity=1,
        symbolType="stroke",
        symbolStrokeWidth=4,
        columns=2 if len(max(methods, key=len)) > 8 else 3,
    )
    colours = {method: INTERVAL_COLOURS[method] for method in methods} | {"promised": TRUTH}
    colour = alt.Color("method:N", title=None, legend=legend).scale(
        domain=list(colours), range=list(colours.values())
    )
    tooltip = [
        alt.Tooltip("method:N", title="Interval"),
        alt.Tooltip("intervals:Q", title="Intervals so far", format=",d"),
        alt.Tooltip("coverage:Q", title="Coverage", format=".1%"),
    ]
    return alt.layer(
        running.mark_area(opacity=0.15).encode(x, colour, y="low:Q", y2="high:Q"),
        promise.mark_rule(strokeWidth=2).encode(y, colour),
        running.mark_line(strokeWidth=2.5).encode(x, y, colour),
        running.mark_circle(opacity=0, size=150).encode(x, y, tooltip=tooltip),
    ).properties(height=HEIGHT)


def draw_zip(zipped: pl.DataFrame, level: float, *, title: str, x_title: str, height: int = HEIGHT) -> None:
    """One method's rows of ZIPPED."""
    draw(
        zip_plot,
        alt_text=f"{title} intervals for {x_title}, from the surest cover up to the worst miss.",
        zipped=_framed(zipped),
        marks=row(truth=zipped["truth"][0], promise=100 * level),
        titles=(title, x_title),
        height=height,
    )


def zip_plot(zipped: alt.Chart, marks: alt.Chart, titles: tuple[str, str], height: int) -> Chart:
    x = alt.X("bottom:Q", title=titles[1]).scale(zero=False).axis(format=",.9~g", tickCount=4, grid=False)
    y = alt.Y("centile:Q", title="Rank of the error (%)").scale(domain=[0, 100]).axis(grid=False)
    return alt.layer(
        zipped.mark_rule(strokeWidth=1.6).encode(x, y, _OUTCOME, x2="top:Q", tooltip=_LIMITS),
        marks.mark_rule(color=TRUTH, strokeWidth=2).encode(x="truth:Q"),
        marks.mark_rule(color=TRUTH, strokeDash=[5, 4]).encode(y="promise:Q"),
    ).properties(height=height, title=titles[0])
