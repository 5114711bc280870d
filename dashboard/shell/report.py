"""The pieces of a self-contained HTML report. Every word that passes through is escaped."""

import base64
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

import polars as pl

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2733; max-width: 62rem; margin: auto; padding: 1rem }
h2 { border-bottom: 1px solid #d5dbe2; margin-top: 2rem }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
th, td { border-bottom: 1px solid #d5dbe2; padding: 0.2rem 1.2rem 0.2rem 0; text-align: left }
img { max-width: 100%; margin: 0.5rem 1rem 0.5rem 0; vertical-align: bottom }
pre { background: #f3f5f8; padding: 1rem; white-space: pre-wrap; overflow-wrap: anywhere; font-size: 13px }
"""


def document(title: str, *parts: str) -> str:
    head = f'<meta charset="utf-8"><meta name="viewport" content="width=device-width">{_tag("title", title)}'
    return f'<!doctype html><html lang="en">{head}<style>{_STYLE}</style>\n' + "\n".join(
        [_tag("h1", title), *parts]
    )


def section(heading: str, *sentences: str) -> str:
    return _tag("h2", heading) + paragraph(*sentences)


def paragraph(*sentences: str) -> str:
    return _tag("p", " ".join(sentences)) if sentences else ""


def code(text: str) -> str:
    return _tag("pre", text)


def table(rows: Iterable[Mapping[str, str]]) -> str:
    """Headed by the first row's keys."""
    first, *rest = rows
    lines = [("th", first), *(("td", row.values()) for row in (first, *rest))]
    body = "".join("<tr>" + "".join(_tag(tag, cell) for cell in cells) for tag, cells in lines)
    return f"<table>{body}</table>"


def chart(spec: dict[str, Any], about: str) -> str:
    """A specification from `charts.draw`, as an image: nothing in one can run or be fetched."""
    import vl_convert

    datasets = {
        name: data.with_columns(pl.selectors.float().replace([-float("inf"), float("inf")], None)).to_dicts()
        for name, data in spec["datasets"].items()
    }
    svg = vl_convert.vegalite_to_svg(spec | {"datasets": datasets, "width": 390}, allowed_base_urls=[])
    image = base64.b64encode(svg.encode()).decode()
    return f'<img alt="{escape(about)}" src="data:image/svg+xml;base64,{image}">'


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"
