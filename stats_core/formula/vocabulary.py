"""Everything that a formula may name."""

import math
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

import numpy as np
from scipy import special

from stats_core.arrays import Real


class Function(NamedTuple):
    apply: Callable[..., Real]
    latex: str
    """With #1, #2 and #3 for the arguments, or #* for all of them."""
    arguments: int | None = 1
    """None for two or more."""


def _named(apply: Callable[..., Real], latex: str, arguments: int | None = 1) -> Function:
    return Function(apply, latex + r"\left(#*\right)", arguments)


CONSTANTS = {"pi": math.pi, "e": math.e, "inf": math.inf}

FUNCTIONS = {
    "exp": _named(np.exp, r"\exp"),
    "expm1": _named(np.expm1, r"\operatorname{expm1}"),
    "log": _named(np.log, r"\log"),
    "ln": _named(np.log, r"\ln"),
    "log2": _named(np.log2, r"\log_2"),
    "log10": _named(np.log10, r"\log_{10}"),
    "log1p": _named(np.log1p, r"\operatorname{log1p}"),
    "sqrt": Function(np.sqrt, r"\sqrt{#1}"),
    **{
        name: _named(getattr(np, name), "\\" + name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")
    },
    **{
        prefix + name: _named(getattr(np, "arc" + name), r"\arc" + name)
        for prefix in ("a", "arc")
        for name in ("sin", "cos", "tan")
    },
    "erf": _named(special.erf, r"\operatorname{erf}"),
    "abs": Function(np.abs, r"\left|#1\right|"),
    "sign": _named(np.sign, r"\operatorname{sign}"),
    "floor": Function(np.floor, r"\left\lfloor #1\right\rfloor"),
    "ceil": Function(np.ceil, r"\left\lceil #1\right\rceil"),
    "gamma": _named(special.gamma, r"\Gamma"),
    "lgamma": _named(special.gammaln, r"\log\Gamma"),
    "factorial": Function(lambda x: special.gamma(x + 1), "#1!"),
    "choose": Function(special.binom, r"\binom{#1}{#2}", 2),
    "beta": _named(special.beta, r"\mathrm{B}", 2),
    "min": _named(lambda *values: reduce(np.minimum, values), r"\min", None),
    "max": _named(lambda *values: reduce(np.maximum, values), r"\max", None),
    "where": Function(np.where, r"\begin{cases}#2 & \text{if } #1 \\ #3 & \text{otherwise}\end{cases}", 3),
}

OPERATORS = {
    "+": Function(np.add, "#1 + #2", 2),
    "-": Function(np.subtract, "#1 - #2", 2),
    "*": Function(np.multiply, r"#1\,#2", 2),
    "/": Function(np.divide, r"\frac{#1}{#2}", 2),
    "^": Function(np.power, "#1^{#2}", 2),
    "negative": Function(np.negative, "-#1"),
    "and": Function(lambda a, b: 1.0 * np.logical_and(a, b), r"#1 \text{ and } #2", 2),
    "or": Function(lambda a, b: 1.0 * np.logical_or(a, b), r"#1 \text{ or } #2", 2),
}

OPERATIONS = FUNCTIONS | OPERATORS

RELATIONS = {
    "<": Function(np.less, "<", 2),
    "<=": Function(np.less_equal, r"\le", 2),
    ">": Function(np.greater, ">", 2),
    ">=": Function(np.greater_equal, r"\ge", 2),
    "==": Function(np.equal, "=", 2),
    "!=": Function(np.not_equal, r"\ne", 2),
}

_LETTERS = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon "
    "phi chi psi omega Delta Theta Lambda Sigma Phi Psi Omega theta phi epsilon mu"
)
GREEK = dict(zip("αβγδεζηθικλμνξπρστυφχψωΔΘΛΣΦΨΩϑϕϵµ", _LETTERS.split(), strict=True))
