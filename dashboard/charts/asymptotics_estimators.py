"""Estimators compared: shots at a target, mean squared errors and sampling distributions."""

from typing import Any

import altair as alt
import numpy as np
import polars as pl

from dashboard.charts.asymptotics_curves import windowed
from dashboard.charts.draw import Chart, draw, row
from dashboard.charts.palette import DATA, ESTIMATE, HEIGHT, MISS, TRUTH

_PARTS = {"variance": ESTIMATE, "bias²": MISS}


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
    keys = _PARTS | {"exact": TRUTH} | ({"bound": DATA} if bounded else {})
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
        bar("bias²", "datum.variance", "datum.mse"),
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
