"""The terms of an exact coverage, running statistics, the four targets and rival estimators."""

from typing import Any

import altair as alt
import numpy as np
import polars as pl

from dashboard.charts.asymptotics_curves import decades, windowed
from dashboard.charts.draw import Chart, draw, row
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, MISS, TRUTH

_PARTS = {"variance": ESTIMATE, "squared bias": MISS}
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


def draw_paths(paths: pl.DataFrame, band: pl.DataFrame, limit: float | None, y_title: str) -> None:
    """A PATHS frame. The window holds all but the wildest early values."""
    settled = paths.filter(
        pl.col("n") >= pl.min_horizontal(10, pl.col("n").max()), pl.col("value").is_finite()
    )
    values = settled["value"].to_list() or [limit or 0]
    low, high = np.quantile(values, [0.05, 0.95] if limit is None else [0.01, 0.99])
    low, high = (low, high) if limit is None else (min(low, limit), max(high, limit))
    margin = 0.3 * (high - low) or 1.0
    draw(
        paths_chart,
        alt_text=f"{y_title} against the number of draws, along {paths['path'].n_unique()} paths.",
        paths=paths,
        band=band,
        window=row(low=low - margin, high=high + margin, limit=limit).cast(pl.Float64),
        y_title=y_title,
    )


def paths_chart(paths: alt.Chart, band: alt.Chart, window: alt.Chart, y_title: str) -> Chart:
    x = alt.X("n:Q", title="Number of draws n", axis=decades()).scale(type="log", nice=False)
    y = alt.Y("value:Q", title=y_title, scale=windowed()).axis(format=",.6~g")
    level = window.transform_filter("isValid(datum.limit)").encode(y="limit:Q")
    lines = paths.encode(x, y, detail="path:N")
    first = lines.transform_filter("datum.path == 1")
    return alt.layer(
        band.mark_area(color=TRUTH, opacity=0.15, clip=True).encode(x, y="low:Q", y2="high:Q"),
        lines.mark_line(color=ESTIMATE, strokeWidth=1, opacity=0.5, clip=True),
        level.mark_rule(color=TRUTH, strokeWidth=2),
        level.mark_text(color=TRUTH, text="limit", align="left", dx=6, fontWeight="bold").encode(
            x=alt.value("width")
        ),
        first.mark_line(color=ESTIMATE, strokeWidth=3, clip=True),
        first.mark_circle(size=150, opacity=0, clip=True).encode(
            tooltip=[alt.Tooltip("n:Q", format=","), alt.Tooltip("value:Q", title=y_title, format=".5~g")]
        ),
    ).properties(height=HEIGHT)


def draw_target(shots: pl.DataFrame, reach: float, name: str) -> None:
    """The SHOTS at one target, which shows `reach` on each side of the bull."""
    angle = np.linspace(0, 2 * np.pi, 61)
    radius = np.arange(1, 4).repeat(len(angle)) * reach / 3.05
    rings = {"x": radius * np.tile(np.cos(angle), 3), "y": radius * np.tile(np.sin(angle), 3), "ring": radius}
    draw(
        target_chart,
        alt_text=f"Shots at a target: {name.lower()}.",
        shots=shots,
        rings=pl.DataFrame(rings).with_row_index("step"),
        window=row(low=-reach, high=reach, x=0.0, y=0.0),
        name=name,
    )


def target_chart(shots: alt.Chart, rings: alt.Chart, window: alt.Chart, name: str) -> Chart:
    x, y = alt.X("x:Q", scale=windowed(), axis=None), alt.Y("y:Q", scale=windowed(), axis=None)
    tooltip = [alt.Tooltip(f"{axis}:Q", title=f"Error in {axis}", format=".2f") for axis in "xy"]
    side = alt.ExprRef("min(width, height)")
    square = {
        "x": x.scale(domain=windowed().domain, range=[0, side]),
        "y": y.scale(domain=windowed().domain, range=[side, 0]),
    }
    return alt.layer(
        rings.mark_line(color=DATA, strokeWidth=1).encode(**square, detail="ring:N", order="step:Q"),
        shots.mark_circle(color=ESTIMATE, size=28, opacity=0.6, clip=True).encode(**square, tooltip=tooltip),
        window.mark_point(color=TRUTH, shape="cross", filled=True, size=170, opacity=1).encode(**square),
    ).properties(height=240, title=name)


def draw_risks(risks: pl.DataFrame, *, bound: float | None = None, height: int = HEIGHT) -> None:
    """Bars of `variance` and `squared_bias` for each `name`, with a tick at `exact` and a `label` after."""
    best = risks.select((pl.col("variance") + pl.col("squared_bias")).alias("mse"))["mse"].drop_nulls().sort()
    reach = 1.5 * min(best[-1], 6 * best[len(best) // 2]) if len(best) else 0
    draw(
        risks_chart,
        alt_text="Mean squared error, split into variance and squared bias.",
        risks=risks.with_columns(
            reach=pl.lit(reach or 1.0),
            bound=pl.lit(min(bound or 0.0, 0.7 * reach)),
            exact=pl.when(pl.col("exact") < reach).then("exact"),
        ),
        window=row(low=0.0, high=reach or 1.0, bound=bound if bound and bound < reach else None).cast(
            pl.Float64
        ),
        bounded=bound is not None,
        height=height,
    )


def risks_chart(risks: alt.Chart, window: alt.Chart, bounded: bool, height: int) -> Chart:
    y = alt.Y("name:N", title=None, sort=None)
    x = alt.X("start:Q", title="Mean squared error", scale=windowed()).axis(format=",.6~g", tickCount=5)
    keys = _PARTS | {"exact": TRUTH} | ({"Cramér–Rao": DATA} if bounded else {})
    colour = alt.Color("part:N", title=None).scale(domain=list(keys), range=list(keys.values()))
    tooltip = [
        alt.Tooltip("name:N", title="Estimator"),
        *(
            alt.Tooltip(f"{f}:Q", title=f.replace("_", " "), format=".4~g")
            for f in ("variance", "squared_bias")
        ),
        alt.Tooltip("exact:Q", title="exact MSE", format=".4~g"),
    ]
    rows = risks.transform_calculate(mse="datum.variance + datum.squared_bias").encode(y, tooltip=tooltip)

    def bar(part: str, start: str, end: str) -> Any:
        ends = {name: f"min({value}, datum.reach)" for name, value in (("start", start), ("end", end))}
        marks = rows.transform_calculate(part=f"'{part}'", **ends).mark_bar(height={"band": 0.6})
        return marks.encode(x, colour, x2="end:Q")

    bound = window.transform_filter("isValid(datum.bound)").encode(x="bound:Q")
    labels = rows.transform_calculate(
        long="datum.mse > 0.7 * datum.reach",
        start="min(datum.long ? datum.mse : max(datum.mse, datum.exact, datum.bound), datum.reach)",
    ).encode(x, text="label:N")
    return alt.layer(
        bar("variance", "0", "datum.variance"),
        bar("squared bias", "datum.variance", "datum.mse"),
        bound.mark_rule(color=DATA, strokeWidth=2, strokeDash=[6, 4]),
        rows.transform_filter("isValid(datum.exact)")
        .mark_tick(color=TRUTH, thickness=3, opacity=1)
        .encode(x="exact:Q"),
        labels.transform_filter("!datum.long").mark_text(align="left", dx=8),
        labels.transform_filter("datum.long").mark_text(
            align="right", dx=-8, color="white", fontWeight="bold"
        ),
    ).properties(height=height)


def draw_spreads(spreads: pl.DataFrame, truth: float, x_title: str) -> None:
    """A SPREADS frame as boxes, in a window that one wild estimator cannot stretch."""
    reaches = spreads.select(pl.max_horizontal(truth - pl.col("p05"), pl.col("p95") - truth)).to_series()
    reaches = reaches.drop_nulls().sort()
    reach = 1.1 * min(reaches[-1], 4 * reaches[len(reaches) // 2]) if len(reaches) else 0
    draw(
        spreads_chart,
        alt_text=f"The middle 50% and 90% of each estimator's values, against the true {x_title}.",
        spreads=spreads,
        window=row(low=truth - (reach or 1), high=truth + (reach or 1), truth=truth),
        x_title=x_title,
    )


def spreads_chart(spreads: alt.Chart, window: alt.Chart, x_title: str) -> Chart:
    shares = {"p05": "5%", "p25": "25%", "p50": "Median", "p75": "75%", "p95": "95%"}
    tooltip = [alt.Tooltip(f"{name}:Q", title=title, format=".4~g") for name, title in shares.items()]
    rows = spreads.encode(alt.Y("estimator:N", title=None, sort=None), tooltip=tooltip)
    x = alt.X("p05:Q", title=f"Estimates of the {x_title}", scale=windowed()).axis(
        format=",.6~g", tickCount=5
    )
    colour = alt.Color("part:N", title=None).scale(
        domain=["middle 50% and 90%", "truth"], range=[ESTIMATE, TRUTH]
    )
    box = rows.transform_calculate(part="'middle 50% and 90%'").encode(colour)
    return alt.layer(
        box.mark_rule(strokeWidth=2, clip=True).encode(x, x2="p95:Q"),
        box.mark_bar(height={"band": 0.4}, opacity=0.5, clip=True).encode(x="p25:Q", x2="p75:Q"),
        box.mark_circle(size=70, opacity=1, clip=True).encode(x="p50:Q"),
        window.mark_rule(color=TRUTH, strokeWidth=2).encode(x="truth:Q"),
    ).properties(height=HEIGHT)
