"""A formula in named variables."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from stats_core.arrays import Floats, Real
from stats_core.errors import StatsError
from stats_core.formula.evaluate import Scope, careful_value, log_size, logarithm
from stats_core.formula.landmarks import landmarks
from stats_core.formula.latex import latex
from stats_core.formula.tree import Tree, free_names, parse
from stats_core.formula.vocabulary import CONSTANTS, FUNCTIONS


@dataclass(frozen=True)
class Formula:
    """Typed mathematics, such as Formula("theta x^(theta-1)", ("x", "theta")), checked when it is made."""

    text: str
    variables: tuple[str, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "variables", tuple(self.variables))
        if taken := [name for name in self.variables if name in CONSTANTS]:
            raise StatsError(f"{taken[0]} is a constant. Give the variable another name.")
        if unknown := [name for name in names_in(self.text) if name not in self.variables]:
            raise StatsError(
                f"The formula uses {unknown[0]}, which has no meaning here. It may use "
                f"{', '.join([*self.variables, *CONSTANTS])} and the functions {', '.join(FUNCTIONS)}. "
                "Put a space or * between names that multiply."
            )

    @cached_property
    def used(self) -> tuple[str, ...]:
        """The variables that occur, in the order of `variables`."""
        occurring = names_in(self.text)
        return tuple(name for name in self.variables if name in occurring)

    @property
    def latex(self) -> str:
        """The formula as it was understood."""
        return latex(parse(self.text))

    def __call__(self, /, **variables: ArrayLike) -> Floats:
        """A new array of values, broadcast over all the arguments: NaN where undefined, inf on overflow."""
        return self._evaluate(careful_value, variables)

    def log(self, /, **variables: ArrayLike) -> Floats:
        """The logarithm, taken factor by factor so that nothing overflows: -inf at 0, NaN where negative."""
        return self._evaluate(logarithm, variables)

    def log_size(self, /, **variables: ArrayLike) -> Floats:
        """Like `log`, of the absolute value."""
        return self._evaluate(log_size, variables)

    def landmarks(self, name: str) -> Floats:
        """The values of a variable near which a narrow peak or a jump may lie."""
        return np.array(landmarks(parse(self.text), name))

    def _evaluate(self, how: Callable[[Tree, Scope], Real], variables: dict[str, ArrayLike]) -> Floats:
        if missing := [name for name in self.used if name not in variables]:
            raise StatsError(f"The formula needs a value for {missing[0]}. Pass it by name.")
        scope = {name: np.asarray(given, dtype=np.float64) for name, given in variables.items()}
        with np.errstate(all="ignore"):
            result = np.asarray(how(parse(self.text), scope), dtype=np.float64)
        if all(array.shape == result.shape and array is not result for array in scope.values()):
            return result
        shape = np.broadcast_shapes(*(array.shape for array in scope.values()))
        return np.broadcast_to(result, shape).copy()


def names_in(text: str) -> tuple[str, ...]:
    """The names that are neither functions nor constants, in order of first appearance."""
    return free_names(parse(text))


def constant(text: str) -> float:
    """The value of a formula with no variables, such as pi/2 or -inf."""
    if names := names_in(text):
        raise StatsError(f"A number is needed here, such as 2, pi/2 or inf, but {names[0]} has no value.")
    if math.isnan(number := float(Formula(text, ())())):
        raise StatsError(f"{text} has no value. Give a number, such as 2, pi/2 or inf.")
    return number
