"""Newton's steps on a log-likelihood and on its score."""

import polars as pl

from dashboard.charts.explore.marks import (
    CANDIDATE,
    DASHED,
    LOGLIK,
    bulk,
    curve_line,
    heights_of,
    off_peak,
    parabola,
    point,
    span_of,
)
from dashboard.charts.palette import DATA, ESTIMATE, MISS
from dashboard.charts.panels import (
    INK,
    LEFT,
    RIGHT,
    Axis,
    Spec,
    dragged,
    draw_panels,
    let,
    mark,
    panel,
    quoted,
    row_of,
    shown,
)


def draw_newton(
    curve: pl.DataFrame,
    steps: pl.DataFrame,
    *,
    title: str,
    top: float,
    start: float | None = None,
    roots: pl.DataFrame | None = None,
    deepest: float = 12,
    taken: int = 1,
) -> None:
    """NEWTON_STEPS from each value of a LIKELIHOOD_CURVE, with any STATIONARY_POINTS."""
    x, y, slopes = span_of(curve["value"]), heights_of(curve["loglik"], top, deepest), bulk(curve["score"])
    count = steps.height // curve.height
    visit, following = (row_of("steps", f"theta_at * {count} + datum.j{more}") for more in ("", " + 1"))
    past, alive = "datum.j < taken", f"datum.j <= taken && isValid({visit}.loglik)"
    dots: Spec = {"where": alive, "x": f"{visit}.value", "color": CANDIDATE, "size": 90, "opacity": 1}
    numbers: Spec = {
        "where": f"{alive} && datum.j == 0",
        "x": f"{visit}.value",
        "text": quoted("start"),
        "dy": -20,
        "color": INK,
    }
    left = [
        curve_line("datum.loglik", y, tips={title: "value", "Log-likelihood": "loglik"}),
        curve_line(parabola("before", "before.information"), y, CANDIDATE, strokeWidth=2, strokeDash=DASHED),
        mark("rule", x="now.value", color=CANDIDATE),
        mark("circle", "nodes", y=f"{visit}.loglik", **dots),
        mark("text", "nodes", y=f"{visit}.loglik", **numbers),
        point("now.value", "now.loglik"),
    ]
    right = [
        mark("rule", y=0, color=DATA),
        curve_line("datum.score", slopes, tips={title: "value", "Score": "score"}),
        mark(
            "rule",
            "nodes",
            where=f"{past} && isValid({following}.value)",
            x=f"{visit}.value",
            y=f"{visit}.score",
            x2=f"{following}.value",
            y2=0,
            color=CANDIDATE,
            strokeWidth=2.5,
        ),
        mark(
            "rule",
            "nodes",
            where=alive,
            x=f"{visit}.value",
            y=0,
            y2=f"{visit}.score",
            color=CANDIDATE,
            strokeDash=[2, 3],
        ),
        mark("circle", "nodes", y=f"{visit}.score", **dots),
        point("now.value", "now.score"),
    ]
    frames: Spec = {}
    if roots is not None:
        frames["roots"] = roots
        colour = {"expr": f"datum.kind == 'highest peak' ? '{ESTIMATE}' : '{MISS}'"}
        found: Spec = {"x": "datum.value", "color": colour, "size": 110, "strokeWidth": 2.5, "opacity": 1}
        left[1:1] = [
            mark(
                "point", "roots", y="datum.loglik", tips={title: "value", "Log-likelihood": "loglik"}, **found
            )
        ]
        right[2:2] = [mark("point", "roots", y=0, **found)]
    # Figures are added as they settle: one or two beyond the size of the next step.
    settled = "log(abs(now.value * now.information / now.score)) / LN10"
    figures = f"clamp(ceil({settled}) + 1 || 3, 3, 8)"
    value = f"format(now.value, ',.' + (taken ? {figures} : 8) + '~g')"
    reached = f"(taken ? 'Step ' + taken + ' reaches ' : 'Start at ') + {value}"
    lost = "(isValid(now.value) ? " + reached + " + ': lost' : 'Lost before step ' + taken)"
    slope = f"'Score ' + {shown('now.score', ',.3~g')} + ',  information ' + {shown('now.information')}"
    slider = {"input": "range", "min": 0, "max": count - 1, "step": 1, "name": "Steps"}
    draw_panels(
        [
            panel(
                LEFT,
                Axis(title, x),
                Axis(LOGLIK, y),
                *left,
                heading=f"isValid(now.loglik) ? {reached} : {lost}",
            ),
            panel(RIGHT, Axis(title, x), Axis("Score ℓ′", slopes), *right, heading=slope),
        ],
        [
            *dragged(
                "theta",
                "Start",
                curve["value"],
                off_peak(curve, 1.1) if start is None else start,
                (LEFT, x),
                (RIGHT, x),
            ),
            {"name": "taken", "value": taken, "bind": slider},
            *let(
                now=row_of("steps", f"theta_at * {count} + taken"),
                before=row_of("steps", f"theta_at * {count} + max(taken - 1, 0)"),
            ),
        ],
        alt_text=f"Newton's steps on the log-likelihood of {title}, and on its score.",
        curve=curve,
        steps=steps.drop("start", "step"),
        nodes=pl.DataFrame({"j": range(count)}, {"j": pl.Int32}),
        **frames,
    )
