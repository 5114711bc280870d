"""The midrange's error against the sample's range."""

import polars as pl

from dashboard.charts.explore.marks import (
    span_of,
)
from dashboard.charts.explore.pairs import PAIR, pair_lines, pair_names, paired
from dashboard.charts.palette import DATA, MISS
from dashboard.charts.panels import (
    LEFT,
    RIGHT,
    Axis,
    Spec,
    draw_panels,
    mark,
    panel,
    quoted,
)


def draw_ancillary(samples: pl.DataFrame, by_range: pl.DataFrame, *, margin: float, level: float) -> None:
    """MIDRANGES inside their triangle, beside COVERAGE_BY_RANGE."""
    names = tuple(by_range["interval"].unique(maintain_order=True))
    x = (max(span_of(samples["range"])[0] - margin / 3, 0), 1)
    reach = max(1 - x[0], 2.2 * margin) / 2
    missed = {"expr": f"abs(datum.error) > {margin} ? '{MISS}' : '{DATA}'"}
    left = [
        mark(
            "circle",
            "samples",
            x="datum.range",
            y="datum.error",
            color=missed,
            size=16,
            opacity=0.7,
            tips={"Range": "range", "Error": "error"},
        ),
        *(mark("rule", y=side * margin, color=PAIR[0], strokeWidth=2.5) for side in (-1, 1)),
        *(
            mark("rule", x=x[0], x2=1, y=side * level * (1 - x[0]) / 2, y2=0, color=PAIR[1], strokeWidth=2.5)
            for side in (-1, 1)
        ),
        *pair_names(names, 1, reach, "right"),
    ]
    bands = by_range.with_columns(band=pl.int_range(1, 11, dtype=pl.Int32).over("interval"))
    y = (max(span_of(pl.concat([bands["coverage"], bands["exact"]]))[0] - 0.08, 0), 1.01)
    tips = {
        "Range from": "low",
        "to": "high",
        "Coverage": "coverage",
        "Monte Carlo error": "mcse",
        "Exact": "exact",
    }
    spot: Spec = {
        "x": "datum.band",
        "color": paired("interval", names[0]),
        "where": "isValid(datum.coverage)",
    }
    right = [
        *pair_lines("bands", "interval", names, x="datum.band", y="datum.exact", strokeWidth=2),
        mark(
            "rule", "bands", y="datum.coverage - 2 * datum.mcse", y2="datum.coverage + 2 * datum.mcse", **spot
        ),
        mark("circle", "bands", y="datum.coverage", size=90, opacity=1, tips=tips, **spot),
        *pair_names(names, 10, y[0] + 0.25 * (y[1] - y[0]), "right"),
    ]
    draw_panels(
        [
            panel(
                LEFT,
                Axis("Range of the sample", x),
                Axis("Midrange − θ", (-reach, reach)),
                *left,
                heading=quoted("A wide sample pins θ down"),
            ),
            panel(
                RIGHT,
                Axis("Tenth of the samples, by range", (0.5, 10.5), whole=True),
                Axis("Coverage", y, format=".0%"),
                *right,
                heading=quoted("Coverage: dots simulated, lines exact"),
            ),
        ],
        [],
        alt_text="The midrange's error against the sample's range, beside two intervals' coverage by range.",
        samples=samples,
        bands=bands,
    )
