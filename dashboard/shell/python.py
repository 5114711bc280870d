"""The Python that reproduces a lab's numbers, made from `run`'s own source and arguments."""

import ast
import dataclasses
import importlib
import inspect
import math
import symtable
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import polars as pl

from dashboard.shell.lab import Settings


@dataclass(frozen=True)
class Given:
    """A setting that brings its own Python, because its value cannot or should not be written out."""

    value: Any
    code: str
    setup: tuple[str, ...] = ()
    """Statements that `code` needs first."""
    digest: str = ""
    """Identifies the value, where the code does not: a file's contents, say."""


def values_of(settings: Settings) -> Settings:
    return {name: s.value if isinstance(s, Given) else s for name, s in settings.items()}


def call_to(run: Callable[..., Any], arguments: Settings) -> tuple[list[str], str]:
    """The statements that a call needs first, and the call."""
    setup: list[str] = []
    lines = "".join(f"    {name}={_literal(value, setup)},\n" for name, value in arguments.items())
    return setup, f"result = {run.__name__}(\n{lines})"


def script(run: Callable[..., Any], arguments: Settings) -> str:
    """A program that needs only stats_core, and leaves the lab's numbers in `result`."""
    imports, definitions = _needed_by(run.__module__, run.__name__)
    setup, call = call_to(run, arguments)
    setup = list(dict.fromkeys([*imports, *setup]))
    header = sorted((s for s in setup if s.startswith(("import ", "from "))), key=lambda s: (s[0] != "i", s))
    body = "\n".join([*(s for s in setup if s not in header), call, "print(result)"])
    return "\n\n\n".join(["\n".join(header), *definitions, body]) + "\n"


def _literal(value: Any, setup: list[str]) -> str:
    """An expression equal to `value`. The imports that it needs are added to `setup`."""

    def each(items: Any) -> str:
        return ", ".join(_literal(item, setup) for item in items)

    match value:
        case Given():
            setup.extend(value.setup)
            return value.code
        case np.generic():
            return _literal(value.item(), setup)
        case float() if not math.isfinite(value):
            return f'float("{value}")'
        case None | bool() | int() | float() | str():
            return repr(value)
        case list():
            return f"[{each(value)}]"
        case tuple():
            return f"({each(value)}{',' * (len(value) == 1)})"
        case dict():
            return "{" + ", ".join(f"{each([k])}: {each([v])}" for k, v in value.items()) + "}"
        case np.ndarray():
            setup.append("import numpy as np")
            return f"np.array({each([value.tolist()])})"
        case pl.DataFrame():
            setup.append("import polars as pl")
            return f"pl.DataFrame({each([value.to_dict(as_series=False)])})"
    if inspect.isclass(value) or inspect.isfunction(value):
        setup.append(f"from {_public_home(value)} import {value.__name__}")
        return value.__name__
    fields = (field.name for field in dataclasses.fields(value) if field.init)
    return f"{each([type(value)])}({', '.join(f'{f}={each([getattr(value, f)])}' for f in fields)})"


def _public_home(thing: Any) -> str:
    """The shortest module path that exports `thing`."""
    parts = thing.__module__.split(".")
    homes = (".".join(parts[:end]) for end in range(1, len(parts) + 1))
    return next(home for home in homes if getattr(sys.modules[home], thing.__name__, None) is thing)


@cache
def _needed_by(module: str, name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The imports and the top-level definitions that `name` rests on, those of sibling modules included."""
    lines, statements = _parsed(module)
    imports: list[str] = []
    definitions: list[str] = []
    for node in statements:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in (alias for alias in node.names if (alias.asname or alias.name) == name):
                origin = getattr(node, "module", "")
                if origin.startswith("dashboard."):
                    return _needed_by(origin, alias.name)
                imports.append(f"from {origin} " * bool(origin) + f"import {ast.unparse(alias)}")
        elif name in _defined_by(node):
            for used in _free_names(node):
                more_imports, more_definitions = _needed_by(module, used)
                imports += more_imports
                definitions += more_definitions
            first = min(line.lineno for line in [node, *getattr(node, "decorator_list", [])])
            definitions.append("\n".join(lines[first - 1 : node.end_lineno]))
    return tuple(dict.fromkeys(imports)), tuple(dict.fromkeys(definitions))


def _defined_by(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def _free_names(node: ast.stmt) -> list[str]:
    """The module-level names that a definition uses."""
    tables, names = [symtable.symtable(ast.unparse(node), "<lab>", "exec")], []
    for table in tables:
        tables += table.get_children()
        names += [s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()]
    return [name for name in dict.fromkeys(names) if name not in _defined_by(node)]


@cache
def _parsed(module: str) -> tuple[list[str], list[ast.stmt]]:
    source = inspect.getsource(importlib.import_module(module))
    return source.splitlines(), ast.parse(source).body
