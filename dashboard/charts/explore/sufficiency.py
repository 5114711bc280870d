"""Different data with one likelihood: twin samples, and two stopping rules."""

import polars as pl

from dashboard.charts.explore.marks import (
    DASHED,
    heights_of,
    span_of,
)
from dashboard.charts.explore.pairs import PAIR, pair_lines, pair_names, paired
from dashboard.charts.palette import DATA
from dashboard.charts.panels import (
    LEFT,
    RIGHT,
    Axis,
    draw_panels,
    mark,
    panel,
    quoted,
)


def draw_twins(samples: pl.DataFrame, curves: pl.DataFrame, *, title: str, discrete: bool) -> None:
    """Two samples as stacked dots, beside their TWIN_CURVES."""
    x, both = span_of(samples["x"], 0.06), pl.concat([curves["first"], curves["second"]])
    tops = sorted(span_of(curves[name])[1] for name in ("first", "second") if curves[name].count())
    y = min(heights_of(both, top, 8)[0] for top in tops), tops[-1] + 0.25 * (tops[-1] - tops[0]) + 1.6
    stacked = samples.with_columns(level=pl.int_range(pl.len(), dtype=pl.Int32).over("sample", "x"))
    rise = 0.7 / max(span_of(stacked["level"])[1], 7)
    dots = mark(
        "circle",
        "samples",
        x="datum.x",
        y=f"(datum.sample == 'first') + datum.level * {rise}",
        color=paired("sample", "first"),
        size=150,
        opacity=0.8,
        tips={"Value": "x"},
    )
    left = [
        *(mark("rule", y=level, color=DATA, opacity=0.5) for level in (0, 1)),
        dots,
        *(
            mark(
                "text",
                x=x[0],
                y=level,
                dy=20,
                align="left",
                text=quoted(f"{name} sample"),
                color=c,
                fontWeight=600,
                fontSize=14,
            )
            for level, name, c in zip((1, 0), ("first", "second"), PAIR, strict=True)
        ),
    ]
    values, tips = (
        span_of(curves["value"]),
        {title: "value", "First sample": "first", "Second sample": "second"},
    )
    right = [
        mark("line", "curves", x="datum.value", y="datum.first", color=PAIR[0], strokeWidth=6, tips=tips),
        mark(
            "line",
            "curves",
            x="datum.value",
            y="datum.second",
            color=PAIR[1],
            strokeWidth=3,
            strokeDash=DASHED,
            tips=tips,
        ),
    ]
    draw_panels(
        [
            panel(
                LEFT,
                Axis("Value", x, discrete),
                Axis(None, (-0.35, 1.8)),
                *left,
                heading=quoted("Two samples with one statistic"),
            ),
            panel(
                RIGHT,
                Axis(title, values),
                Axis("Log-likelihood ℓ", y),
                *right,
                heading=quoted("Their log-likelihoods"),
            ),
        ],
        [],
        alt_text=f"Two samples as dots, and the log-likelihood of {title} from each.",
        height=400,
        samples=stacked,
        curves=curves,
    )


def draw_stopping(likelihoods: pl.DataFrame, outcomes: pl.DataFrame, p_values: dict[str, float]) -> None:
    """RULE_LIKELIHOODS beside RULE_OUTCOMES, with the outcomes that make each p-value in full colour."""
    names = tuple(p_values)
    y, chances = (0, 1.25 * span_of(likelihoods["likelihood"])[1]), (0, 1.25 * span_of(outcomes["chance"])[1])
    x = span_of(outcomes["heads"])
    left = [
        *pair_lines(
            "likelihoods",
            "rule",
            names,
            x="datum.p",
            y="datum.likelihood",
            tips={"p": "p", "Likelihood": "likelihood"},
        ),
        *pair_names(names, 0.02, y[1], "left"),
    ]
    right = [
        mark(
            "rect",
            "outcomes",
            x="datum.heads",
            x2=f"datum.heads + (datum.rule == {quoted(names[0])} ? -0.42 : 0.42)",
            y=0,
            y2="datum.chance",
            color=paired("rule", names[0]),
            opacity={"expr": "datum.extreme ? 1 : 0.45"},
            tips={"Heads": "heads", "Chance": "chance"},
        ),
        *pair_names(
            tuple(f"{name}: p-value {p:.3g}" for name, p in p_values.items()), x[1], chances[1], "right"
        ),
    ]
    draw_panels(
        [
            panel(
                LEFT,
                Axis("Chance of a head p", (0, 1)),
                Axis("Likelihood", y),
                *left,
                heading=quoted("What happened: one shape"),
            ),
            panel(
                RIGHT,
                Axis("Number of heads", (-0.5, x[1] + 0.5), whole=True),
                Axis("Probability under the null", chances),
                *right,
                heading=quoted("What might have happened: two tails"),
            ),
        ],
        [],
        alt_text="The likelihood under two stopping rules, beside the distribution of heads under each.",
        likelihoods=likelihoods,
        outcomes=outcomes,
    )
