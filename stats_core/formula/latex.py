"""A tree as LaTeX, with the brackets that its reading needs."""

import math
import re

from stats_core.formula.tree import Apply, Compare, Tree
from stats_core.formula.vocabulary import GREEK, OPERATIONS, RELATIONS

_SUM, _PRODUCT, _FRACTION, _POWER, _ATOM = range(5)
_BINDS = {"+": _SUM, "-": _SUM, "negative": _SUM, "*": _PRODUCT, "/": _FRACTION, "^": _POWER}
_BINDS |= {"factorial": _POWER, "where": -1}
_NEEDS = {"+": (_SUM, _PRODUCT), "-": (_SUM, _PRODUCT), "*": (_PRODUCT, _PRODUCT), "^": (_ATOM, -1)}


def latex(tree: Tree) -> str:
    if isinstance(tree, float):
        return _number(tree)
    if isinstance(tree, str):
        return _name(tree)
    if isinstance(tree, Compare) or tree.operation in ("and", "or"):
        return rf"\mathbf{{1}}\left[{_condition(tree)}\right]"
    template, parts = OPERATIONS[tree.operation].latex, list(map(latex, tree.arguments[_is_where(tree) :]))
    if _is_where(tree):
        parts.insert(0, _condition(tree.arguments[0]))
    for i, need in enumerate(_needs(tree)):
        if _binds(tree.arguments[i]) < need:
            parts[i] = rf"\left({parts[i]}\right)"
    if tree.operation == "*" and re.match(r"[0-9]|\\frac|\\mathbf", parts[1]):
        template = r"#1 \cdot #2"
    return re.sub(
        r"#(.)", lambda slot: ", ".join(parts) if slot[1] == "*" else parts[int(slot[1]) - 1], template
    )


def _is_where(tree: Apply) -> bool:
    return tree.operation == "where"


def _needs(tree: Apply) -> tuple[int, ...]:
    """How tightly each argument must bind to go without brackets."""
    match tree:
        case Apply("*", [Apply("negative"), _]):
            return _SUM, _PRODUCT
        case Apply("negative"):
            return (_PRODUCT,)
        case Apply("factorial"):
            return (_ATOM,)
    return _NEEDS.get(tree.operation, ())


def _binds(tree: Tree) -> int:
    match tree:
        case Apply("*", [left, _]) if _starts_with_minus(left):
            return _SUM
        case Apply(operation):
            return _BINDS.get(operation, _ATOM)
    return _PRODUCT if isinstance(tree, float) and "^" in _number(tree) else _ATOM


def _starts_with_minus(tree: Tree) -> bool:
    return isinstance(tree, Apply) and tree.operation == "negative"


def _condition(tree: Tree) -> str:
    match tree:
        case Compare(relations, [first, *others]):
            links = (f"{RELATIONS[r].latex} {latex(side)}" for r, side in zip(relations, others, strict=True))
            return " ".join([latex(first), *links])
        case Apply("and" | "or" as word, sides):
            mixed = [isinstance(s, Apply) and {s.operation, word} == {"and", "or"} for s in sides]
            a, b = (f"({c})" if m else c for c, m in zip(map(_condition, sides), mixed, strict=True))
            return OPERATIONS[word].latex.replace("#1", a).replace("#2", b)
    return rf"{latex(tree)} \ne 0"


def _number(x: float) -> str:
    digits, _, power = f"{x:.15g}".partition("e")
    return r"\infty" if math.isinf(x) else rf"{digits} \times 10^{{{int(power)}}}" if power else digits


def _name(name: str) -> str:
    stem, index = re.split(r"_|(?=[0-9])|$", name, maxsplit=1)
    if stem == "inf" and not index:
        return r"\infty"
    letter = "\\" + stem if stem in GREEK.values() else stem if len(stem) == 1 else rf"\mathrm{{{stem}}}"
    return letter + ("_{" + index.replace("_", ",") + "}" if index else "")
