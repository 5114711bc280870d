"""A fit in words."""

import math
from typing import TYPE_CHECKING

from stats_core.inference.cases import Case

if TYPE_CHECKING:
    from stats_core.inference.fit import Fit


def notes_for(fit: "Fit") -> list[str]:
    notes = []
    for name, j in fit.fits.free.items():
        value, parameter = float(fit.estimate.values[name]), fit.family.parameters[name]
        if j in fit.fits.likelihood.corners:
            if fit.maxima:
                low, high = (f"{end:.{figures_for(value, *fit.maxima, 4)}g}" for end in fit.maxima)
                notes.append(f"Every {name} from {low} to {high} is a maximum. The estimate is the midpoint.")
            notes.append(
                f"The likelihood has corners in {name}, so its standard error uses expected information."
            )
        elif not fit.fits.maximum.held[j, 0]:
            continue
        elif parameter.endpoint:
            notes.append(
                f"The estimate of {name} rests on the edge of the data. It has no standard error, and its "
                "profile interval is cut at chi-square with 2 degrees of freedom."
            )
        elif math.isinf(value):
            notes.append(
                f"There is no finite estimate of {name}: the likelihood rises all the way to "
                f"{parameter.limit or 'infinity'}. Only a lower limit can be given."
            )
        else:
            notes.append(
                f"The maximum is on the boundary, at {name} = {value:g}. There is no standard error, "
                "and the interval is one-sided."
            )
    return notes


def summary(fit: "Fit") -> str:
    censored = f" ({fit.n_censored:,} censored)" if fit.n_censored else ""
    special = "" if fit.case is Case.ORDINARY else f": {fit.case.meaning}"
    table = [["", "estimate", "std. error", "95% profile interval"]]
    for name, estimate, se, low, high in (
        fit.interval().select("parameter", "estimate", "se", "low", "high").rows()
    ):
        digits = figures_for(estimate, low, high)
        limits = " to ".join("none" if limit is None else f"{limit:.{digits}g}" for limit in (low, high))
        table.append([name, f"{estimate:.{digits}g}", "none" if se is None else f"{se:.5g}", limits])
    table += [[name, f"{value:g}", "known", ""] for name, value in fit.known.items()]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join(
        [
            f"{fit.family.title} fit to {fit.n:,} value{'s' * (fit.n != 1)}{censored}{special}",
            *("  ".join(map(str.ljust, line, widths)).rstrip() for line in table),
            f"log-likelihood {fit.loglik:.3f}, AIC {fit.aic:.2f}, BIC {fit.bic:.2f}",
            *fit.notes,
        ]
    )


def figures_for(estimate: float, low: float | None, high: float | None, least: int = 6) -> int:
    """Significant figures enough to tell an estimate from its limits."""
    width = math.inf if low is None or high is None else high - low
    if not (0 < width < math.inf and 0 < abs(estimate) < math.inf):
        return least
    return min(max(least, 3 + math.floor(math.log10(abs(estimate) / width))), 15)
