"""The Wald, score and likelihood-ratio tests of a null value that is dragged."""

import polars as pl

from dashboard.charts.explore.marks import (
    DASHED,
    LOGLIK,
    curve_line,
    heights_of,
    legend,
    off_peak,
    point,
    span_of,
    tangent,
)
from dashboard.charts.palette import DATA, INTERVAL_COLOURS, MISS
from dashboard.charts.panels import (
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

WALD, SCORE, RATIO = (INTERVAL_COLOURS[name] for name in ("Wald", "Score", "Profile"))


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
        curve_line("datum.loglik", y, DATA),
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
            curve_line(f"datum.{test}", sizes, colour, strokeWidth=2.5, tips={title: "value", name: test})
            for test, (name, colour) in tests.items()
        ),
        mark("rule", x="theta", color=DATA),
        *(
            mark("circle", x="theta", y=f"here.{test}", color=colour, size=110, opacity=1)
            for test, (_, colour) in tests.items()
        ),
        *legend(readings, x, sizes, min(max((peak - x[0]) / (x[1] - x[0]), 0.3), 0.7)),
    ]
    null = f"{quoted(f'Null hypothesis: {symbol} = ')} + {shown('theta', ',.12~g')}"
    rejecting = " + ".join(f"(here.{test} > {critical})" for test in tests)
    draw_panels(
        [
            panel(LEFT, Axis(title, x), Axis(LOGLIK, y), *left, heading=null),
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
