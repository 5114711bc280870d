"""Sufficiency by experiment: build a second sample with the same statistic, and compare the likelihoods."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import expit, logit

from stats_core.arrays import Floats, Numbers
from stats_core.errors import StatsError
from stats_core.families import Family, Sample
from stats_core.families.numerical import log_terms
from stats_core.frames import frame
from stats_core.generators import Rng, Source, as_source
from stats_core.inference.fit import Fit
from stats_core.likelihood.paths import Path

TWIN_CURVES = pl.Schema(dict.fromkeys(("value", "first", "second"), pl.Float64))
VERDICTS = pl.Schema({"statistic": pl.String, "size": pl.Int64, "sufficient": pl.Boolean, "note": pl.String})
MOST_VALUES = 200
_TRIES = 8


@dataclass(frozen=True)
class Term:
    """What is summed over a sample, its derivative, and the open interval on which it is defined."""

    value: Callable[[Floats], Numbers]
    slope: Callable[[Floats], Numbers]
    low: float = -np.inf
    high: float = np.inf


X, SQUARE = Term(np.positive, np.ones_like), Term(np.square, lambda x: 2 * x)
LOG, LOG_SQUARE = (
    Term(np.log, np.reciprocal, 0),
    Term(lambda x: np.log(x) ** 2, lambda x: 2 * np.log(x) / x, 0),
)
LOG_REST = Term(lambda x: np.log1p(-x), lambda x: 1 / (x - 1), high=1)


@dataclass(frozen=True)
class Statistic:
    sums: tuple[Term, ...] = ()
    least: bool = False
    greatest: bool = False
    everything: bool = False

    def size(self, n: int) -> int:
        """How many numbers it keeps."""
        return n if self.everything else len(self.sums) + self.least + self.greatest

    def applies_to(self, family: type[Family]) -> bool:
        """Counts can be moved between observations to keep their sum, but not to keep other sums."""
        if family.discrete:
            return self.sums in ((), (X,))
        return all(term.low <= family.data.low and family.data.high <= term.high for term in self.sums)


STATISTICS: Mapping[str, Statistic] = {
    "the sum": Statistic((X,)),
    "the product": Statistic((LOG,)),
    "the maximum": Statistic(greatest=True),
    "the sum and the sum of squares": Statistic((X, SQUARE)),
    "the sum and the product": Statistic((X, LOG)),
    "the sums of log x and of its square": Statistic((LOG, LOG_SQUARE)),
    "the products of x and of 1 − x": Statistic((LOG, LOG_REST)),
    "the minimum and the maximum": Statistic(least=True, greatest=True),
    "the minimum and the product": Statistic((LOG,), least=True),
    "the ordered sample": Statistic(everything=True),
}


@np.errstate(all="ignore")
def twin(values: Floats, statistic: Statistic, law: Family, rng: Rng = None) -> Floats | None:
    """Another sample from the law's support with the same statistic, or None if none turned up.

    It differs in more than its order, unless the statistic keeps everything else.
    """
    source, x = as_source(rng), np.sort(values)
    if statistic.everything:
        return values[np.argsort(source.random(len(values)))]
    loose = slice(int(statistic.least), len(x) - statistic.greatest)
    low, high = law.cdf(x[0] - law.discrete) * statistic.least, law.cdf(x[-1]) if statistic.greatest else 1
    for _ in range(_TRIES if len(x) > statistic.size(len(x)) else 0):
        other, u = x.copy(), source.random(len(x[loose])).clip(1e-9, 1 - 1e-9)
        if law.discrete and statistic.sums:
            other = _traded(x, law.support[1], source)
        else:
            other[loose] = _matched(x[loose], statistic.sums, law, low, high, logit(u))
        if np.abs(np.sort(other) - x).max() > 1e-6 * np.ptp(x):
            return other
    return None


def compare_likelihoods(fit: Fit, other: Floats, parameter: str) -> pl.DataFrame:
    """The log-likelihoods of the fit's data and of another sample, along one parameter (TWIN_CURVES)."""
    path = Path.along(fit, parameter, refit=False)
    first, second = (_loglik(path.laws, sample) for sample in (fit.fits.sample, Sample(other[:, None])))
    return frame(TWIN_CURVES, value=path.values, first=first, second=second)


@dataclass(frozen=True)
class Sufficiency:
    verdicts: pl.DataFrame
    """VERDICTS, smallest statistic first. `sufficient` is null where no second sample was found."""
    twins: dict[str, Floats | None]

    @property
    def smallest(self) -> str:
        """The first of the statistics tried that kept the likelihood."""
        return str(self.verdicts.filter("sufficient")["statistic"][0])


@np.errstate(all="ignore")
def sufficiency(fit: Fit, rng: Rng = None) -> Sufficiency:
    """For each of STATISTICS that applies, whether a twin's likelihood is a constant multiple of the data's.

    One twin with another likelihood disproves sufficiency. One with the same is evidence for it, not proof.
    """
    sample, source = fit.fits.sample, as_source(rng)
    if fit.n_censored or fit.n > MOST_VALUES:
        raise StatsError(f"Second samples are built for at most {MOST_VALUES} values, none of them censored.")
    x = np.repeat(sample.x[:, 0], 1 if sample.counts is None else sample.counts[:, 0].astype(int))
    chosen = {name: statistic for name, statistic in STATISTICS.items() if statistic.applies_to(fit.family)}
    law, probes = _roomy(fit, x), _probes(fit)
    ours = _loglik(probes, sample)

    def same(other: Floats) -> bool:
        theirs = _loglik(probes, Sample(other[:, None]))
        if (np.isnan(ours) != np.isnan(theirs)).any() or _edges(fit, other) != _edges(fit, x):
            return False
        return bool(np.nanmax(ours - theirs) - np.nanmin(ours - theirs) < 1e-7)

    def tried(statistic: Statistic) -> tuple[Floats | None, bool | None]:
        """Counts often agree in more than the statistic by luck, so several twins must pass."""
        found: tuple[Floats | None, bool | None] = None, None
        for _ in range(_TRIES if fit.family.discrete else 1):
            if (other := twin(x, statistic, law, source)) is None:
                break
            if not (found := (other, same(other)))[1]:
                break
        return found

    twins, verdicts = zip(*map(tried, chosen.values()), strict=True)
    return Sufficiency(
        frame(
            VERDICTS,
            statistic=list(chosen),
            size=[statistic.size(fit.n) for statistic in chosen.values()],
            sufficient=list(verdicts),
            note=["no other sample with this statistic was found" if v is None else None for v in verdicts],
        ),
        dict(zip(chosen, twins, strict=True)),
    )


def _matched(
    x: Floats, sums: tuple[Term, ...], law: Family, low: Numbers, high: Numbers, z: Floats
) -> Numbers:
    """The quantiles at expit(z), moved by the shortest Newton steps until their sums are those of x."""
    target, sizes = (np.array([f(term.value(x)).sum() for term in sums]) for f in (np.positive, np.abs))
    for _ in range(30):
        p = expit(z)
        other = law.quantile(low + (high - low) * p)
        gap = (target - [term.value(other).sum() for term in sums]) / sizes
        if (np.abs(gap) < 1e-13).all():
            return other
        slopes = np.array([term.slope(other) for term in sums]) * (high - low) * p * (1 - p) / law.pdf(other)
        if not np.isfinite(slopes.sum() + gap.sum()):
            break
        step = np.linalg.lstsq(slopes / sizes[:, None], gap)[0]
        z = z + step * min(1, 1.5 / np.abs(step).max())
    return x


def _traded(x: Floats, most: Numbers, source: Source) -> Floats:
    """Counts after random pairs have shared out their total afresh."""
    x, half = x[np.argsort(source.random(len(x)))], len(x) // 2
    total = x[:half] + x[half : 2 * half]
    least = np.maximum(total - most, 0)
    x[:half] = least + np.floor(source.random(half) * (total - 2 * least + 1))
    x[half : 2 * half] = total - x[:half]
    return x


def _roomy(fit: Fit, x: Floats) -> Family:
    """The fitted law, with any estimated endpoint moved a little beyond the data."""
    theta = fit.estimate.values
    for name in fit.fits.free:
        if (parameter := fit.family.parameters[name]).endpoint:
            link, side = parameter.domain.link, 1 if theta[name] > x.mean() else -1
            theta[name] = parameter.domain.inverse(link(theta[name]) + side * np.ptp(link(x)) / len(x))
    return fit.family.unchecked(theta.values())


def _probes(fit: Fit) -> Family:
    """Parameter values along each axis through the estimate."""
    paths = [Path.along(fit, name, refit=False).laws.values.values() for name in fit.fits.free]
    return fit.family.unchecked(np.concatenate(parts)[::8] for parts in zip(*paths, strict=True))


def _edges(fit: Fit, x: Floats) -> list[float]:
    """Where a sample's likelihood drops to 0, which a grid of probes could miss."""
    likelihood = fit.family.likelihood(Sample(x[:, None]), fit.known)
    ends = [j for name, j in fit.fits.free.items() if fit.family.parameters[name].endpoint]
    return [bound[j].item() for j in ends for bound in (likelihood.lowest, likelihood.highest)]


def _loglik(laws: Family, sample: Sample) -> Numbers:
    loglik = log_terms(laws, sample)
    return np.where(np.isfinite(loglik), loglik, np.nan)
