"""From what was typed to a checked family, or to a refusal that names the fault."""

import copyreg
import math
from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from typing import Any, cast

import numpy as np

from stats_core.arrays import Floats
from stats_core.errors import StatsError
from stats_core.families.typed.law import Rebuilt, Typed
from stats_core.families.typed.model import Model
from stats_core.formula import Formula, names_in


def typed_family(
    text: str,
    low: str | float = "-inf",
    high: str | float = "inf",
    ranges: Mapping[str, tuple[float, float]] | None = None,
    *,
    discrete: bool = False,
) -> type[Typed]:
    """The family with this density in x, or this mass function, once it is seen to integrate to 1.

    Every other name is a parameter, positive unless `ranges` says otherwise. An end may use one of them.
    """
    names, ranges = parameter_names(text, low, high), ranges or {}
    if not 1 <= len(names) <= 2:
        raise StatsError(
            f"A model needs one or two parameters beside x, and this has {', '.join(names) or 'none'}. "
            "Put a space or * between names that multiply, as in theta x^(theta - 1)."
        )
    if taken := [
        name for name in names if hasattr(Typed, name) or name in ("model", "formula", "parameters")
    ]:
        raise StatsError(f"A parameter cannot be called {taken[0]}. Give it another name.")
    for name, (least, most) in ranges.items():
        if name not in names or not least < most:
            raise StatsError(
                f"A range must run upwards, for one of {', '.join(names)}, unlike that of {name}."
            )
    declared = tuple((name, *map(float, ranges.get(name, (0, math.inf)))) for name in names)
    return _family(_model(text, low, high, declared, discrete))


def typed_law(
    text: str, low: str | float = "-inf", high: str | float = "inf", *, discrete: bool = False
) -> Typed:
    """The law whose density is proportional to a formula in x. Its `constant` is the formula's area."""
    return _family(_model(text, low, high, (), discrete)).unchecked(())


def parameter_names(text: str, low: str | float = "-inf", high: str | float = "inf") -> tuple[str, ...]:
    """The names other than x in a formula and its ends, in alphabetical order."""
    return tuple(sorted({name for part in (text, low, high) for name in names_in(str(part))} - {"x"}))


def _model(text: str, low: str | float, high: str | float, ranges: tuple[Any, ...], discrete: bool) -> Model:
    names = tuple(name for name, *_ in ranges)
    return Model(
        Formula(text, ("x", *names)), Formula(str(low), names), Formula(str(high), names), ranges, discrete
    )


@lru_cache(maxsize=128)
def _family(model: Model) -> type[Typed]:
    parameters = {name: model.parameter(name) for name, _, _ in model.ranges}
    sheet = {"model": model, "parameters": parameters, "data": model.data, "discrete": model.discrete}
    family = cast(type[Typed], Rebuilt("Typed", (Typed,), sheet | {"formula": model.latex}))
    for end in (model.low, model.high):
        if end.used:
            model.direction(end)
    example = family.unchecked(parameter.usual for parameter in parameters.values())
    if not parameters:
        example.require_total(None)
        family.log_constant = float(example._table.log_total[0])
        return family
    example.require_total(1)
    trials = np.array(list(product(*map(model.trials, parameters)))).T
    least, most = family.unchecked(trials).support
    family.unchecked(trials[:, (least < most) & np.isfinite(trials[0])]).require_total(1)
    x = example.quantile((np.arange(20) + 0.37) / 20)
    family.corners = tuple(
        j for j, name in enumerate(parameters) if model.has_corners(name, example.values, x)
    )
    _require_identified(example, x)
    if len(family.corners) > 1:
        raise StatsError(
            "The likelihood has corners in both parameters, and one is the limit. Fix one of them."
        )
    return family


@np.errstate(all="ignore")
def _require_identified(law: Typed, x: Floats) -> None:
    """Each parameter that leaves the support alone must change the density, and in its own way."""
    inner, scores = [name for name, parameter in law.parameters.items() if not parameter.endpoint], []
    x = np.r_[x, x + 1, x + 2].clip(*law.support) if law.discrete else x
    for name in inner:
        step = 1e-6 * np.ptp(law.parameters[name].typical)
        up, down = (
            law.unchecked((law.values | {name: law.values[name] + h}).values()) for h in (step, -step)
        )
        scores.append(np.nan_to_num(up.log_formula(x) - down.log_formula(x), posinf=0, neginf=0))
    if inner and np.linalg.matrix_rank(scores, 1e-11) < len(inner):
        raise StatsError(
            f"Different values of {' and '.join(inner)} give the same law, so no data can tell them apart. "
            "Fix a parameter, or combine the two into one."
        )


copyreg.pickle(Rebuilt, lambda family: (_family, (family.model,)))  # type: ignore[attr-defined]
