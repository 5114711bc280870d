"""Handwritten mathematics respelled in Python's grammar, so that `ast` can parse it.

Only these tokens reach the parser. Every name gains an underscore, so that `lambda` is no keyword.
`x!` becomes `x[0]` and `√x` becomes `~x`, which bind as they should.
"""

import re
from collections.abc import Iterator

from stats_core.errors import StatsError
from stats_core.formula.vocabulary import FUNCTIONS, GREEK

MOST_CHARACTERS = 200
"""The longest formula. It bounds the depth of nesting, and the work per point."""

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_PLAIN = str.maketrans(
    dict(zip(_RAISED + "₀₁₂₃₄₅₆₇₈₉−–×·⋅∗÷[]{}", "0123456789-0123456789--****/()()", strict=True))
    | {"≤": "<=", "≥": ">=", "≠": "!=", "∞": " inf ", "Γ": " gamma"}
)
_TOKEN = re.compile(
    rf"""(?P<number>([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?)
      | (?P<greek>[{"".join(GREEK)}](_?[0-9]+)?)
      | (?P<name>[A-Za-z][A-Za-z0-9_]*)(?P<bracket>\s*\()?
      | (?P<symbol>\*\*|[<>=!]=|[-+*/^()<>=,!|√])
      | (?P<other>\S)""",
    re.VERBOSE,
)
_RESPELLED = {"^": "**", "=": "==", "!": "[0]", "√": "~"}


def as_python(text: str) -> str:
    """`text` with its implied products written out: 2x(1-x) is 2 * _x * ( 1 - _x )."""
    if len(text) > MOST_CHARACTERS:
        raise StatsError(f"The formula has {len(text):,} characters. Shorten it to {MOST_CHARACTERS}.")
    written: list[str] = []
    open_bars = 0
    for token in _tokens(text):
        after_value = bool(written) and bool(re.fullmatch(r"[_0-9.][^(]*|\)|\[0\]", written[-1]))
        if token == "|":
            closes = after_value and open_bars > 0
            token, open_bars = (")", open_bars - 1) if closes else ("_abs(", open_bars + 1)
        if after_value and _is_number(token) and _is_number(written[-1]):
            raise StatsError(f"The numbers {written[-1]} and {token} stand side by side. Put * or + between.")
        if after_value and (token[0] in "_(~" or _is_number(token)):
            written.append("*")
        written.append(token)
    if not written:
        raise StatsError("The formula is empty. Type one, such as 2x(1 - x).")
    return " ".join(written)


def _is_number(token: str) -> bool:
    return token[0] in "0123456789."


def _tokens(text: str) -> Iterator[str]:
    for found in _TOKEN.finditer(re.sub(f"[{_RAISED}]+", r"^(\g<0>)", text).translate(_PLAIN)):
        if number := found["number"]:
            yield re.sub(r"^0+(?=[0-9])", "", number)
        elif greek := found["greek"]:
            yield f"_{GREEK[greek[0]]}{greek[1:]}"
        elif name := found["name"]:
            yield from _name(name, bracket=bool(found["bracket"]))
        elif symbol := found["symbol"]:
            yield _RESPELLED.get(symbol, symbol)
        else:
            raise StatsError(
                f"A formula cannot contain {found['other']!r}. Use numbers, names and + - * / ^."
            )


def _name(name: str, *, bracket: bool) -> list[str]:
    if name in FUNCTIONS and bracket:
        return [f"_{name}("]
    if name in FUNCTIONS and name not in GREEK.values():
        raise StatsError(f"{name} is a function. Put its argument in brackets: {name}(x).")
    return [name if name in ("and", "or") else f"_{name}", *"(" * bracket]
