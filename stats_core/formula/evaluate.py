"""A tree's value on arrays, and its logarithm where the value itself would overflow."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from scipy.special import betaln, binom, gammaln, gammasgn

from stats_core.arrays import Real
from stats_core.formula.tree import Apply, Compare, Tree
from stats_core.formula.vocabulary import CONSTANTS, OPERATIONS, RELATIONS

Scope: TypeAlias = Mapping[str, Real]
SignedLog: TypeAlias = tuple[Real, Real]
"""log|v| and the sign of v. The sign is the one number 1.0 where no v is negative, which saves passes."""


def value(tree: Tree, scope: Scope) -> Real:
    if isinstance(tree, Apply):
        return OPERATIONS[tree.operation].apply(*[value(part, scope) for part in tree.arguments])
    if isinstance(tree, Compare):
        sides = [value(side, scope) for side in tree.arguments]
        holds: Real = 1.0
        for relation, left, right in zip(tree.relations, sides, sides[1:], strict=False):
            holds = holds * RELATIONS[relation].apply(left, right)
        return holds
    if isinstance(tree, str):
        return CONSTANTS[tree] if tree in CONSTANTS else scope[tree]
    return tree


def careful_value(tree: Tree, scope: Scope) -> Real:
    """The value, taken through logarithms where only a part overflows, as in exp(800)/exp(799)."""
    direct = value(tree, scope)
    if (finite := np.isfinite(direct)).all() or not _can_overflow(tree):
        return direct
    size, sign = _signed_log(tree, scope)
    return np.where(finite, direct, sign * np.exp(size))


def logarithm(tree: Tree, scope: Scope) -> Real:
    """-inf where the value is 0, and NaN where it is negative."""
    size, sign = _signed_log(tree, scope)
    return size if _positive(sign) else np.where((sign > 0) | (size == -np.inf), size, np.nan)


def log_size(tree: Tree, scope: Scope) -> Real:
    """The logarithm of the absolute value."""
    return _signed_log(tree, scope)[0]


def _signed_log(tree: Tree, scope: Scope) -> SignedLog:
    if not isinstance(tree, Apply):
        return _of_value(value(tree, scope))
    match tree.operation, tree.arguments:
        case ("exp", [power]) | ("^", ["e", power]):
            return value(power, scope), 1.0
        case "*" | "/", [left, right]:
            (a, s), (b, t) = _signed_log(left, scope), _signed_log(right, scope)
            return a + b if tree.operation == "*" else a - b, s * t
        case "^", [base, power]:
            return _power(_signed_log(base, scope), value(power, scope))
        case "sqrt", [base]:
            return _power(_signed_log(base, scope), 0.5)
        case "+" | "-", [left, right] if _can_overflow(tree):
            (a, s), (b, t) = _signed_log(left, scope), _signed_log(right, scope)
            return _sum(a, s, b, t if tree.operation == "+" else -t)
        case "negative" | "abs", [inner]:
            a, s = _signed_log(inner, scope)
            return a, -s if tree.operation == "negative" else np.abs(s)
        case "where", [condition, then, otherwise]:
            holds = value(condition, scope)
            (a, s), (b, t) = _signed_log(then, scope), _signed_log(otherwise, scope)
            return np.where(holds, a, b), np.where(holds, s, t)
        case "gamma" | "factorial", [inner]:
            z = value(inner, scope) + (tree.operation == "factorial")
            return gammaln(z), 1.0 if np.all(z > 0) else gammasgn(z)
        case "beta", [left, right]:
            a, b = value(left, scope), value(right, scope)
            return np.asarray(betaln(a, b), np.float64), gammasgn(a) * gammasgn(b) * gammasgn(a + b)
        case "choose", [top, bottom]:
            return _choose(value(top, scope), value(bottom, scope))
        case "cosh", [inner]:
            z = value(inner, scope)
            return np.logaddexp(z, -z) - np.log(2), 1.0
    return _of_value(value(tree, scope))


def _positive(sign: Real) -> bool:
    return isinstance(sign, float) and sign == 1


def _of_value(v: Real) -> SignedLog:
    negative = np.less(v, 0)
    return (np.log(np.abs(v)), 1.0 - 2 * negative) if negative.any() else (np.log(v), 1.0)


def _can_overflow(tree: Tree) -> bool:
    """False for a polynomial, whose terms are added more quickly and more exactly as they stand."""
    match tree:
        case Apply("^", [base, float(power)]) if power <= 16:
            return _can_overflow(base)
        case Apply("exp" | "^" | "gamma" | "factorial" | "beta" | "choose" | "cosh"):
            return True
    return isinstance(tree, Apply) and any(map(_can_overflow, tree.arguments))


def _power(base: SignedLog, power: Real) -> SignedLog:
    size, sign = base
    size = size * power if np.all(power) else np.where(power == 0, 0.0, size * power)  # 0^0 is 1.
    return size, sign if _positive(sign) else np.power(np.where(np.isinf(size), np.abs(sign), sign), power)


def _sum(a: Real, s: Real, b: Real, t: Real) -> SignedLog:
    if _positive(s) and _positive(t):
        return np.logaddexp(a, b), 1.0
    larger, gap = np.maximum(a, b), np.where(np.isinf(a) & (a == b) & ((a < 0) | (s == t)), 0, -np.abs(a - b))
    rest = np.where(s * t > 0, np.log1p(np.exp(gap)), np.log(np.expm1(gap) * s * t))
    return larger + rest, np.where(a >= b, s, t)


def _choose(n: Real, k: Real) -> SignedLog:
    inside, size = (k >= 0) & (k <= n), np.asarray(-np.log1p(n) - betaln(n - k + 1, k + 1), np.float64)
    if np.all(inside):
        return size, 1.0
    outside, sign = _of_value(np.asarray(binom(n, k), np.float64))
    return np.where(inside, size, outside), sign
