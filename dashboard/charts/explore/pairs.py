"""Two things told apart by colour."""

from dashboard.charts.explore.marks import (
    CANDIDATE,
)
from dashboard.charts.palette import ESTIMATE
from dashboard.charts.panels import (
    Spec,
    mark,
    quoted,
)

PAIR = ESTIMATE, CANDIDATE


def paired(field: str, first: str) -> Spec:
    """The colour of a row that belongs to one of two things."""
    return {"expr": f"datum.{field} == {quoted(first)} ? '{PAIR[0]}' : '{PAIR[1]}'"}


def pair_names(names: tuple[str, ...], x: float, y: float, align: str) -> list[Spec]:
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


def pair_lines(source: str, field: str, names: tuple[str, ...], **style: object) -> list[Spec]:
    options: Spec = {"strokeWidth": 3} | style
    return [
        mark("line", source, where=f"datum.{field} == {quoted(n)}", color=c, **options)
        for n, c in zip(names, PAIR, strict=True)
    ]
