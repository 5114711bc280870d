"""A likelihood beside the sampling behind it: coins, twin samples, stopping rules and an ancillary."""

import polars as pl

from dashboard.charts.explore import CANDIDATE, DASHED, heights_of, labelled_rule, span_of
from dashboard.charts.palette import DATA, ESTIMATE, MISS, TRUTH
from dashboard.charts.panels import LEFT, RIGHT, Axis, Box, Spec, draw_panels, mark, panel, quoted

PAIR = ESTIMATE, CANDIDATE
_ROWS = Box.at((0, 1, 0, 0.15), (0, 1, 0, 0.08))
_LOWER_LEFT, _LOWER_RIGHT = (
    Box.at((0, 0.44, 0.28, 1), (0, 1, 0.18, 0.47)),
    Box.at((0.535, 1, 0.28, 1), (0, 1, 0.71, 1)),
)


def _paired(field: str, first: str) -> Spec:
    """The colour of a row that belongs to one of two things."""
    return {"expr": f"datum.{field} == {quoted(first)} ? '{PAIR[0]}' : '{PAIR[1]}'"}


def _names(names: tuple[str, ...], x: float, y: float, align: str) -> list[Spec]:
    return [
        mark(
            "text",
            x=x,
            y=y,
            dy=6 + 19 * line,
            align=align,
            text=quoted(name),
            color=colour,
            fontWeight=600,
            fontSize=14,
        )
        for line, (name, colour) in enumerate(zip(names, PAIR, strict=True))
    ]


def _lines(source: str, field: str, names: tuple[str, ...], **style: object) -> list[Spec]:
    options: Spec = {"strokeWidth": 3} | style
    return [
        mark("line", source, where=f"datum.{field} == {quoted(n)}", color=c, **options)
        for n, c in zip(names, PAIR, strict=True)
    ]


def draw_coins(
    tosses: pl.DataFrame, chances: pl.DataFrame, likelihoods: pl.DataFrame, coins: pl.DataFrame
) -> None:
    """Two coins' tosses, the law of each one's heads, and the likelihood of what each gave."""
    n, names = tosses.height // 2, tuple(coins["coin"])
    colour, shift = _paired("coin", names[0]), f"(datum.coin == {quoted(names[0])} ? -0.2 : 0.2)"
    y = (0, 1.3 * span_of(chances["chance"])[1])
    size = {"expr": f"min(330, pow(0.8 * width / {n}, 2))"}
    place: Spec = {"x": "datum.toss", "y": f"-{shift}", "color": colour, "size": size, "opacity": 1}
    rows = [
        mark("circle", "tosses", where="datum.head", **place),
        mark("point", "tosses", where="!datum.head", strokeWidth=1.5, **place),
    ]
    bars: Spec = {
        "x": "datum.heads",
        "x2": f"datum.heads + 2 * {shift}",
        "y": 0,
        "y2": "datum.chance",
        "color": colour,
    }
    left = [
        mark(
            "rect",
            "chances",
            opacity={"expr": "datum.seen ? 1 : 0.35"},
            tips={"Heads": "heads", "Chance": "chance"},
            **bars,
        ),
        *_names(
            tuple(f"{name}: p = {p:g}" for name, p in coins.select("coin", "p").rows()), n, y[1], "right"
        ),
    ]
    heights = (0, 1.3 * span_of(likelihoods["likelihood"])[1])
    right = [
        *_lines(
            "likelihoods",
            "coin",
            names,
            x="datum.p",
            y="datum.likelihood",
            tips={"p": "p", "Likelihood": "likelihood"},
        ),
        *(
            m
            for p, share in zip(coins["p"], (0.93, 0.86), strict=True)
            for m in labelled_rule(p, "truth", TRUTH, heights, share)
        ),
        mark(
            "circle",
            "coins",
            x="datum.estimate",
            y="datum.peak",
            color=colour,
            size=130,
            opacity=1,
            tips={"Estimate": "estimate"},
        ),
    ]
    draw_panels(
        [
            panel(
                _ROWS,
                Axis(None, (0.5, n + 0.5)),
                Axis(None, (-0.33, 0.33)),
                *rows,
                heading=quoted("The tosses: a filled disc is a head"),
            ),
            panel(
                _LOWER_LEFT,
                Axis("Number of heads", (-0.5, n + 0.5), whole=True),
                Axis("Probability", y),
                *left,
                heading=quoted("Probability: p is known, the heads are not"),
            ),
            panel(
                _LOWER_RIGHT,
                Axis("Chance of a head p", (0, 1)),
                Axis("Likelihood", heights),
                *right,
                heading=quoted("Statistics: the heads are known, p is not"),
            ),
        ],
        [],
        alt_text=(
            "Two rows of tosses, the distribution of each coin's heads, and the likelihood of each coin's p."
        ),
        height=460,
        tosses=tosses,
        chances=chances,
        likelihoods=likelihoods,
        coins=coins,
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
        color=_paired("sample", "first"),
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
        *_lines(
            "likelihoods",
            "rule",
            names,
            x="datum.p",
            y="datum.likelihood",
            tips={"p": "p", "Likelihood": "likelihood"},
        ),
        *_names(names, 0.02, y[1], "left"),
    ]
    right = [
        mark(
            "rect",
            "outcomes",
            x="datum.heads",
            x2=f"datum.heads + (datum.rule == {quoted(names[0])} ? -0.42 : 0.42)",
            y=0,
            y2="datum.chance",
            color=_paired("rule", names[0]),
            opacity={"expr": "datum.extreme ? 1 : 0.3"},
            tips={"Heads": "heads", "Chance": "chance"},
        ),
        *_names(tuple(f"{name}: p-value {p:.3g}" for name, p in p_values.items()), x[1], chances[1], "right"),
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
        *_names(names, 1, reach, "right"),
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
        "color": _paired("interval", names[0]),
        "where": "isValid(datum.coverage)",
    }
    right = [
        *_lines("bands", "interval", names, x="datum.band", y="datum.exact", strokeWidth=2),
        mark(
            "rule", "bands", y="datum.coverage - 2 * datum.mcse", y2="datum.coverage + 2 * datum.mcse", **spot
        ),
        mark("circle", "bands", y="datum.coverage", size=90, opacity=1, tips=tips, **spot),
        *_names(names, 10, y[0] + 0.25 * (y[1] - y[0]), "right"),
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
