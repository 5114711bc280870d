"""A student's sheet: one HTML file with its mathematics in MathML, so that it prints with no network."""

from collections.abc import Mapping
from html import escape

from stats_core.exercises.kind import Exercise

_STYLE = """
body { font: 12pt/1.55 Georgia, serif; color: #000; background: #fff; max-width: 42rem; margin: 2rem auto }
body { padding: 0 1rem } h1 { font-size: 1.5rem; margin-bottom: 0 }
h2 { font-size: 1.1rem; margin-top: 1.6rem }
math { font-family: "Cambria Math", "STIX Two Math", "Latin Modern Math", "DejaVu Math TeX Gyre", math }
section { break-inside: avoid } li { margin: 0.7rem 0 } li div { display: flex; gap: 1rem; align-items: end }
li span { flex: 0 0 9rem; margin-left: auto; border-bottom: 1px solid } @page { margin: 18mm }
"""


def sheet(title: str, code: str, exercises: Mapping[str, Exercise]) -> str:
    """The statements and the questions, under their headings. There are no answers in it."""
    sections = (
        f"<section><h2>{number}. {escape(heading)}</h2><p>{_with_mathml(exercise.problem.statement)}</p>"
        '<ol type="a">'
        + "".join(f"<li><div>{escape(q.prompt)}<span></span></div></li>" for q in exercise.problem.questions)
        + "</ol></section>"
        for number, (heading, exercise) in enumerate(exercises.items(), 1)
    )
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width">',
            f"<title>{escape(title)}: {escape(code)}</title><style>{_STYLE}</style>",
            f"<h1>{escape(title)}</h1><p>Student <b>{escape(code)}</b>. Use the numbers on this sheet. Round "
            "only at the end, to at least three significant figures.</p>",
            *sections,
        ]
    )


def _with_mathml(text: str) -> str:
    from latex2mathml.converter import convert

    # HTML needs no namespace, and without it the sheet holds no address at all.
    return "".join(
        convert(part).replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "") if i % 2 else escape(part)
        for i, part in enumerate(text.split("$"))
    )
