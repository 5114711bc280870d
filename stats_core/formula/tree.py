"""The whitelist: the few kinds of syntax that become a formula's tree. Nothing is compiled or executed."""

import ast
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import TypeAlias

from stats_core.errors import StatsError
from stats_core.formula.tokens import as_python
from stats_core.formula.vocabulary import CONSTANTS, FUNCTIONS


@dataclass(frozen=True)
class Apply:
    operation: str
    arguments: tuple["Tree", ...]


@dataclass(frozen=True)
class Compare:
    """A chain such as 0 < x <= 1, worth 1 where it holds and 0 elsewhere."""

    relations: tuple[str, ...]
    arguments: tuple["Tree", ...]


Tree: TypeAlias = float | str | Apply | Compare
"""A number, a name, or an operation on trees."""

_SYMBOLS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "^",
    ast.USub: "negative",
    ast.Invert: "sqrt",
    ast.And: "and",
    ast.Or: "or",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}


@lru_cache(maxsize=1024)
def parse(text: str) -> Tree:
    python = as_python(text)
    if python.count("(") != python.count(")"):
        raise StatsError("The formula's brackets do not match. Close each one that you open.")
    try:
        return _allowed(ast.parse(python, mode="eval").body)
    except (SyntaxError, MemoryError) as error:  # The parser reports very deep nesting as MemoryError.
        raise StatsError(
            "The formula cannot be read. Check that each operator has something to work on."
        ) from error


def free_names(tree: Tree) -> tuple[str, ...]:
    """The names other than constants, in order of first appearance."""
    if isinstance(tree, Apply | Compare):
        return tuple(dict.fromkeys(sum(map(free_names, tree.arguments), ())))
    return (tree,) if isinstance(tree, str) and tree not in CONSTANTS else ()


def _allowed(node: ast.expr) -> Tree:
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.Name(name):
            return name[1:]
        case ast.UnaryOp(ast.UAdd(), operand):
            return _allowed(operand)
        case ast.UnaryOp(op, operand):
            return Apply(_SYMBOLS[type(op)], (_allowed(operand),))
        case ast.BinOp(left, op, right):
            return Apply(_SYMBOLS[type(op)], (_allowed(left), _allowed(right)))
        case ast.BoolOp(op, values):
            return reduce(lambda a, b: Apply(_SYMBOLS[type(op)], (a, b)), map(_allowed, values))
        case ast.Compare(left, ops, others):
            return Compare(tuple(_SYMBOLS[type(op)] for op in ops), tuple(map(_allowed, [left, *others])))
        case ast.Subscript(value):
            return Apply("factorial", (_allowed(value),))
        case ast.Call(ast.Name(name), arguments, []):
            _check_count(name[1:], len(arguments))
            return Apply(name[1:], tuple(map(_allowed, arguments)))
        case ast.Tuple([_, *_]):
            raise StatsError(
                "A comma only separates a function's arguments. Write decimals with a point: 0.5."
            )
    raise SyntaxError


def _check_count(name: str, given: int) -> None:
    wanted = FUNCTIONS[name].arguments
    if given < 2 if wanted is None else given != wanted:
        count = {None: "two or more arguments", 1: "one argument"}.get(wanted, f"{wanted} arguments")
        raise StatsError(f"The function {name} takes {count}, not {given}. Separate arguments with commas.")
