"""What the slope and curvature of a log-likelihood are for: information, Newton's method and tests."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from dashboard.charts.explore import (
    CANDIDATE,
    DASHED,
    at_right,
    heights_of,
    labelled_rule,
    off_peak,
    point,
    span_of,
    tangent,
)
from dashboard.charts.palette import DATA, ESTIMATE, MISS, RIVALS
from dashboard.charts.panels import (
    INK,
    LEFT,
    RIGHT,
    Axis,
    Span,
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

WALD, SCORE, RATIO = RIVALS[2], RIVALS[1], ESTIMATE
_LOGLIK = "Log-likelihood ℓ"


def _line(y: str, axis: Span, colour: str = ESTIMATE, source: str = "curve", **style: Any) -> Spec:
    """A curve, kept near the panel so that a precipice cannot overflow the drawing."""
    room = 20 * (axis[1] - axis[0])
    height = f"isValid({y}) ? clamp({y}, {axis[0] - room}, {axis[1] + room}) : null"
    style.setdefault("strokeWidth", 3)
    return mark("line", source, x="datum.value", y=height, color=colour, **style)


def _parabola(row: str, curvature: str) -> str:
    """The quadratic that has the curve's height and slope at `row`, and this curvature."""
    gap = f"(datum.value - {row}.value)"
    height = f"{row}.loglik + {row}.score * {gap} - {curvature} * pow({gap}, 2) / 2"
    return f"(isValid({curvature}) ? {height} : null)"


def _legend(entries: Mapping[str, str], x: Span, y: Span, share: float = 0.5) -> list[Spec]:
    """Lines of coloured text, from expression to colour, down from the top of a panel."""
    place: Spec = {"x": x[0] + share * (x[1] - x[0]), "y": y[1], "fontWeight": 600, "fontSize": 14}
    return [
        mark("text", text=text, color=colour, dy=8 + 19 * line, **place)
        for line, (text, colour) in enumerate(entries.items())
    ]


def _bulk(values: pl.Series, headroom: float = 0.3) -> Span:
    """A range that includes 0 and most of the values, but not a pole."""
    finite = values.drop_nulls()
    low, high = (min(finite.quantile(0.08) or 0, 0), max(finite.quantile(0.92) or 0, 0))
    return (1.2 * low, high + headroom * (high - low)) if high > low else (0, 1)


def draw_information(curve: pl.DataFrame, *, symbol: str, title: str, top: float, estimate: float) -> None:
    """An INFORMATION_CURVE: the parabolas that J and I describe, beside J and I themselves."""
    x, y = span_of(curve["value"]), heights_of(curve["loglik"], top)
    amounts = _bulk(pl.concat([curve["observed"], curve["expected"]]), 0.45)
    seen = x[0] <= estimate <= x[1]
    names = {
        quoted("observed J: from these data"): CANDIDATE,
        quoted("expected I: the model's average"): WALD,
    }
    tips = {title: "value", "Observed J": "observed", "Expected I": "expected"}
    left = [
        _line("datum.loglik", y),
        _line(_parabola("here", "here.observed"), y, CANDIDATE, strokeWidth=2.5),
        _line(_parabola("here", "here.expected"), y, WALD, strokeWidth=2.5, strokeDash=DASHED),
        *(labelled_rule(estimate, "MLE", ESTIMATE, y, left=at_right(estimate, x)) if seen else ()),
        point("theta", "here.loglik"),
    ]
    right = [
        mark("rule", y=0, color=DATA),
        _line("datum.observed", amounts, CANDIDATE, tips=tips),
        _line("datum.expected", amounts, WALD, strokeDash=DASHED, tips=tips),
        point("theta", "here.expected", WALD),
        point("theta", "here.observed"),
        *_legend(names, x, amounts, 0.55),
    ]
    reading = f"'J = ' + {shown('here.observed')} + ',  I = ' + {shown('here.expected')}"
    draw_panels(
        [
            panel(
                LEFT,
                Axis(title, x),
                Axis(_LOGLIK, y),
                *left,
                heading=quoted("The curve, and parabolas as bent as J and I"),
            ),
            panel(
                RIGHT,
                Axis(title, x),
                Axis("Information, whole sample", amounts),
                *right,
                heading=reading,
            ),
        ],
        dragged(
            "theta", f"Drag a curve, or {symbol}", curve["value"], min(estimate, x[1]), (LEFT, x), (RIGHT, x)
        )
        + let(here=row_of("curve", "theta_at")),
        alt_text=(
            f"The log-likelihood of {title} with its osculating parabola, beside the observed and expected "
            "information."
        ),
        height=380,
        curve=curve,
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
    x, y, slopes = span_of(curve["value"]), heights_of(curve["loglik"], top, deepest), _bulk(curve["score"])
    count = steps.height // curve.height
    visit, following = (row_of("steps", f"theta_at * {count} + datum.j{more}") for more in ("", " + 1"))
    past, alive = "datum.j < taken", f"datum.j <= taken && isValid({visit}.loglik)"
    dots: Spec = {"where": alive, "x": f"{visit}.value", "color": CANDIDATE, "size": 90, "opacity": 1}
    numbers: Spec = {
        "where": f"{alive} && datum.j == 0",
        "x": f"{visit}.value",
        "text": quoted("start"),
        "dy": -17,
        "color": INK,
    }
    left = [
        _line("datum.loglik", y, tips={title: "value", "Log-likelihood": "loglik"}),
        _line(_parabola("before", "before.information"), y, CANDIDATE, strokeWidth=2, strokeDash=DASHED),
        mark("rule", x="now.value", color=CANDIDATE),
        mark("circle", "nodes", y=f"{visit}.loglik", **dots),
        mark("text", "nodes", y=f"{visit}.loglik", **numbers),
        point("now.value", "now.loglik"),
    ]
    right = [
        mark("rule", y=0, color=DATA),
        _line("datum.score", slopes, tips={title: "value", "Score": "score"}),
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
    reached = f"(taken ? 'Step ' + taken + ' reaches ' : 'Start at ') + {shown('now.value', ',.8~g')}"
    lost = "(isValid(now.value) ? " + reached + " + ': lost' : 'Lost before step ' + taken)"
    slope = f"'Score ' + {shown('now.score', ',.3~g')} + ',  information ' + {shown('now.information')}"
    slider = {"input": "range", "min": 0, "max": count - 1, "step": 1, "name": "Steps"}
    draw_panels(
        [
            panel(
                LEFT,
                Axis(title, x),
                Axis(_LOGLIK, y),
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


def _verdict(name: str, statistic: str) -> str:
    p_value = f"({statistic}_p < 0.001 ? ', p < 0.001' : ', p = ' + format({statistic}_p, '.3f'))"
    return f"'{name} ' + {shown(statistic, ',.2f')} + (isValid({statistic}) ? {p_value} : '')"


def draw_tests(
    curve: pl.DataFrame, *, symbol: str, title: str, top: float, estimate: float, critical: float
) -> None:
    """A TESTS_CURVE: what each test measures, beside the three statistics and their critical value."""
    x, y, sizes = span_of(curve["value"]), heights_of(curve["loglik"], top), (0, 3.2 * max(critical, 2))
    tests = {
        "wald": ("Wald", WALD),
        "likelihood_ratio": ("Likelihood ratio", RATIO),
        "score_test": ("Score", SCORE),
    }
    peak = min(estimate, x[1])
    room = 0.16 * (x[1] - x[0])
    outwards = f"(theta < {x[0] + room} || (theta > {peak} && theta < {x[1] - room}))"
    bar: Spec = {"strokeWidth": 4, "strokeCap": "round"}
    named: Spec = {"fontWeight": 600, "fontSize": 14}
    left = [
        _line("datum.loglik", y, DATA),
        mark("rule", x=peak, x2="theta", y=top, color=WALD, **bar),
        mark(
            "text",
            x=f"({peak} + theta) / 2",
            y=top,
            dy=-13,
            text=quoted("Wald: how far"),
            color=WALD,
            **named,
        ),
        mark("rule", x="theta", y=top, y2="here.loglik", color=RATIO, **bar),
        mark(
            "text",
            x="theta",
            y=top - 0.05 * (y[1] - y[0]),
            text=quoted("ratio:|how low"),
            lineBreak="|",
            color=RATIO,
            align={"expr": f"{outwards} ? 'left' : 'right'"},
            dx={"expr": f"{outwards} ? 8 : -8"},
            **named,
        ),
        tangent("theta", "here.loglik", "here.score", (x, y), SCORE),
        mark(
            "text",
            x="theta",
            y="here.loglik",
            dy=26,
            text=quoted("score: how steep"),
            color=SCORE,
            align={"expr": f"theta > {peak} ? 'right' : 'left'"},
            **named,
        ),
        point("theta", "here.loglik", DATA),
    ]
    readings = {_verdict(name, f"here.{test}"): colour for test, (name, colour) in tests.items()}
    right = [
        mark("rule", y=critical, color=MISS, strokeDash=DASHED),
        mark(
            "text",
            x=f"clamp({peak}, {x[0] + room}, {x[1] - room})",
            y=critical,
            dy=-9,
            text=quoted(f"reject above {critical:.2f}"),
            color=MISS,
        ),
        *(
            _line(f"datum.{test}", sizes, colour, strokeWidth=2.5, tips={title: "value", name: test})
            for test, (name, colour) in tests.items()
        ),
        mark("rule", x="theta", color=DATA),
        *(
            mark("circle", x="theta", y=f"here.{test}", color=colour, size=110, opacity=1)
            for test, (_, colour) in tests.items()
        ),
        *_legend(readings, x, sizes, min(max((peak - x[0]) / (x[1] - x[0]), 0.3), 0.7)),
    ]
    null = f"{quoted(f'Null hypothesis: {symbol} = ')} + {shown('theta', ',.12~g')}"
    rejecting = " + ".join(f"(here.{test} > {critical})" for test in tests)
    draw_panels(
        [
            panel(LEFT, Axis(title, x), Axis(_LOGLIK, y), *left, heading=null),
            panel(
                RIGHT,
                Axis(title, x),
                Axis("Test statistic", sizes),
                *right,
                heading=f"'Rejected by ' + ['none', 'one', 'two', 'all three'][{rejecting}]",
            ),
        ],
        dragged(
            "theta",
            f"Drag a curve, or the null {symbol}",
            curve["value"],
            off_peak(curve),
            (LEFT, x),
            (RIGHT, x),
        )
        + let(here=row_of("curve", "theta_at")),
        alt_text=(
            f"The Wald, score and likelihood-ratio tests of {title} on its log-likelihood, and their "
            "statistics."
        ),
        curve=curve,
    )


def draw_invariance(
    curves: tuple[pl.DataFrame, pl.DataFrame],
    intervals: tuple[pl.DataFrame, pl.DataFrame],
    *,
    titles: tuple[str, str],
    top: float,
    delta: Span | None,
) -> None:
    """A parameter's curve beside a function's, each with its profile interval, and the delta method's."""
    y, panels = (top - 4.5, top + 0.7), []
    for name, box, curve, interval, title in zip(
        ("first", "second"), (LEFT, RIGHT), curves, intervals, titles, strict=True
    ):
        rival = delta if name == "second" else None
        x = span_of(
            pl.concat(
                [curve.filter(pl.col("loglik") >= y[0])["value"], pl.Series(rival or [], dtype=pl.Float64)]
            ),
            0.04,
        )
        estimate, low, high = (
            None if v is None else min(max(v, x[0]), x[1])
            for v in interval.select("estimate", "low", "high").row(0)
        )
        marks = [_line("datum.loglik", y, source=name, tips={title: "value", "Log-likelihood": "loglik"})]
        if low is not None and high is not None:
            marks.insert(0, mark("rect", x=low, x2=high, color=ESTIMATE, opacity=0.12))
            marks.append(
                mark(
                    "text", x=(low + high) / 2, y=y[1], dy=9, text=quoted("profile interval"), color=ESTIMATE
                )
            )
        if estimate is not None and estimate == interval["estimate"][0]:
            marks += labelled_rule(estimate, "MLE", ESTIMATE, y, top=top, left=at_right(estimate, x))
        if rival:
            marks.append(mark("rule", x=rival[0], x2=rival[1], y=top - 3.4, color=WALD, strokeWidth=4))
            marks.append(
                mark(
                    "text",
                    x=sum(rival) / 2,
                    y=top - 3.4,
                    dy=-11,
                    dx=5,
                    align="left",
                    text=quoted("delta method"),
                    color=WALD,
                    fontWeight=600,
                )
            )
        heading = quoted("The parameter" if name == "first" else "The function: a new axis, the same peak")
        panels.append(panel(box, Axis(title, x), Axis(_LOGLIK, y), *marks, heading=heading))
    draw_panels(
        panels,
        [],
        alt_text=f"The log-likelihood against {titles[0]}, and against {titles[1]}.",
        first=curves[0],
        second=curves[1],
    )
