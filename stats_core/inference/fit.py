"""One fit, and what can be asked of it."""

import html
import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from stats_core.arrays import Numbers, proper_fraction
from stats_core.errors import StatsError
from stats_core.families import Family
from stats_core.families.numerical import log_terms
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.inference.cases import Case
from stats_core.inference.censoring import Censoring
from stats_core.inference.derived import range_over_region
from stats_core.inference.fits import Fits, lazy
from stats_core.inference.goodness import goodness_of_fit
from stats_core.inference.methods import Method, name_of, notes_on, require
from stats_core.inference.profile import profile
from stats_core.inference.refits import over_refits
from stats_core.inference.wording import notes_for, summary
from stats_core.parallel import Progress

_LIMITS = {"low": pl.Float64, "high": pl.Float64, "level": pl.Float64, "method": pl.String, "note": pl.String}
INTERVALS = pl.Schema({"parameter": pl.String, "estimate": pl.Float64, "se": pl.Float64} | _LIMITS)
DERIVED = pl.Schema({"quantity": pl.String, "estimate": pl.Float64} | _LIMITS)
DESCRIPTION = pl.Schema({"statistic": pl.String, "value": pl.Float64})
RESAMPLES = pl.Schema(
    {"resample": pl.Int64, "parameter": pl.String, "estimate": pl.Float64, "note": pl.String}
)


@dataclass(frozen=True, repr=False)
class Fit:
    """What `stats_core.fit` returns. It prints as a summary."""

    fits: Fits
    """A batch of one."""

    @property
    def family(self) -> type[Family]:
        return self.fits.family

    @property
    def known(self) -> dict[str, float]:
        return dict(self.fits.known)

    @property
    def n(self) -> int:
        return int(self.fits.sample.n[0])

    @property
    def n_censored(self) -> int:
        return self.n - int(self.fits.sample.events.n[0])

    @property
    def estimate(self) -> Family:
        return self.family.unchecked(np.asarray(value).item() for value in self.fits.law.values.values())

    @property
    def se(self) -> dict[str, float | None]:
        """From the observed information. None where there is none."""
        return {name: float(se[0]) if np.isfinite(se[0]) else None for name, se in self.fits.se.items()}

    @property
    def case(self) -> Case:
        return Case(self.fits.maximum.case[0])

    @property
    def notes(self) -> list[str]:
        """Whatever is out of the ordinary, in sentences."""
        return notes_for(self)

    @property
    def maxima(self) -> tuple[float, float] | None:
        """The interval that the maxima fill, if they do. `estimate` holds its midpoint."""
        ends = self.fits.likelihood.plateau() if self.case is Case.PLATEAU else None
        return (ends[0].item(), ends[1].item()) if ends else None

    @lazy
    def loglik(self) -> float:
        """With every constant of the density."""
        value = (
            log_terms(self.fits.law, self.fits.sample)
            if self.family.discrete
            else self.fits.maximum.jet.value
        )
        return float(value[0])

    @property
    def aic(self) -> float:
        return 2 * len(self.fits.free) - 2 * self.loglik

    @property
    def bic(self) -> float:
        return math.log(self.n) * len(self.fits.free) - 2 * self.loglik

    @lazy
    def censoring(self) -> Censoring | None:
        """The censoring seen in the data, for simulating more like them."""
        return None if self.fits.sample.censored is None else Censoring.seen_in(self.fits.sample)

    @np.errstate(all="ignore")
    def describe(self) -> pl.DataFrame:
        """The extremes, quartiles and mean, with censored values as recorded (DESCRIPTION)."""
        sample = self.fits.sample
        quartiles, mean = np.mean(sample.quantiles(0.25, 0.5, 0.75), axis=0), sample.sum(sample.x) / sample.n
        return frame(
            DESCRIPTION,
            statistic=["least", "lower quartile", "median", "upper quartile", "greatest", "mean"],
            value=np.vstack([sample.least(), quartiles, sample.greatest(), mean])[:, 0],
        )

    def interval(self, method: Method = profile, level: float = 0.95, *, rng: Rng = None) -> pl.DataFrame:
        """A row for each estimated parameter (INTERVALS). `rng` is for methods that resample."""
        require(method, self.family, self.known, censored=self.n_censored > 0)
        fits = self._ready_to_resample(rng)
        with np.errstate(all="ignore"):
            answers = method(fits, proper_fraction(level))
            notes = [notes_on(answer, name, fits)[0] for name, answer in answers.items()]
        estimate, low, high = (
            [
                np.nan if (column := getattr(answer, part)) is None else column[0]
                for answer in answers.values()
            ]
            for part in ("estimate", "low", "high")
        )
        return frame(
            INTERVALS,
            parameter=list(answers),
            estimate=estimate,
            se=[None if answer.low is None else self.se.get(name) for name, answer in answers.items()],
            low=low,
            high=high,
            level=level,
            method=name_of(method),
            note=notes,
        )

    def derived(
        self, quantity: Callable[[Family], Numbers], level: float = 0.95, *, name: str = ""
    ) -> pl.DataFrame:
        """The estimate and profile interval of a function of the distribution (DERIVED).

        The function is called with arrays of parameters, as in `lambda law: 1 / law.rate`.
        """
        with np.errstate(all="ignore"):
            estimate = float(quantity(self.estimate))
        low, high, note = math.nan, math.nan, "it is undefined for the fitted law"
        if not math.isnan(estimate):
            low, high = range_over_region(self.fits, quantity, proper_fraction(level))
            note = "the data set no limit on one side" if math.isinf(low) or math.isinf(high) else ""
        return frame(
            DERIVED,
            quantity=name or "derived",
            estimate=estimate,
            low=low,
            high=high,
            level=level,
            method="profile",
            note=note or None,
        )

    def quantile(self, share: float, level: float = 0.95) -> pl.DataFrame:
        """The value below which that share lies: when 10% will have failed is `quantile(0.1)`."""
        proper_fraction(share, "The share")
        return self.derived(lambda law: law.quantile(share), level, name=f"{100 * share:g}% quantile")

    def probability(
        self, *, below: float | None = None, above: float | None = None, level: float = 0.95
    ) -> pl.DataFrame:
        """P(X ≤ below) or P(X > above)."""
        if above is None and below is not None:
            return self.derived(lambda law: law.cdf(below), level, name=f"P(X ≤ {below:.10g})")
        if below is None and above is not None:
            return self.derived(lambda law: law.sf(above), level, name=f"P(X > {above:.10g})")
        raise StatsError("Give one of below= and above=.")

    def mean(self, level: float = 0.95) -> pl.DataFrame:
        return self.derived(lambda law: law.expectation, level, name="mean")

    def bootstrap(
        self,
        resamples: int = 2000,
        *,
        parametric: bool = False,
        rng: Rng = None,
        progress: Progress | None = None,
    ) -> pl.DataFrame:
        """The estimates from each resample (RESAMPLES). For intervals, pass a `Bootstrap` to `interval`."""
        drawn = over_refits(
            self._ready_to_resample(rng),
            lambda refits, _: [*refits.estimates.values(), refits.maximum.case],
            resamples=resamples,
            parametric=parametric,
            rng=rng,
            progress=progress,
        )[:, 0]
        names, estimate = pl.Series(list(self.fits.free)), drawn[:-1].T.ravel()
        resample, place = np.divmod(np.arange(estimate.size), len(names))
        case = np.where(np.isfinite(estimate), 0, drawn[-1].astype(int)[resample])
        notes = pl.Series([None, *(case.meaning for case in Case if case)]).gather(case)
        return frame(
            RESAMPLES, resample=resample + 1, parameter=names.gather(place), estimate=estimate, note=notes
        )

    def goodness_of_fit(
        self, resamples: int = 2000, *, rng: Rng = None, progress: Progress | None = None
    ) -> pl.DataFrame:
        """Anderson-Darling and Kolmogorov-Smirnov tests, or chi-square for counts (GOODNESS)."""
        return goodness_of_fit(self._ready_to_resample(None), resamples, rng, progress)

    def _ready_to_resample(self, rng: Rng) -> Fits:
        fits = replace(self.fits, censoring=self.censoring, source=as_source(rng))
        vars(fits).update(vars(self.fits) | {"censoring": fits.censoring, "source": fits.source})
        return fits

    def __repr__(self) -> str:
        return summary(self)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(summary(self))}</pre>"
