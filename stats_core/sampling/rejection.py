"""Rejection sampling: keep a proposal Y when U·c·g(Y) < f(Y)."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from stats_core.arrays import Bools, Floats, Numbers, whole_number
from stats_core.errors import StatsError
from stats_core.families import Family, law_range
from stats_core.frames import frame
from stats_core.generators import Rng, Source, as_source
from stats_core.sampling.comparison import require_resolved
from stats_core.sampling.ratio import Ratio
from stats_core.sampling.uniforms import BATCH, MOST_DRAWS, open_uniforms
from stats_core.simulated import Simulated
from stats_core.tallies import histogram

POINTS = pl.Schema({"x": pl.Float64, "height": pl.Float64, "accepted": pl.Boolean})
CURVES = pl.Schema(dict.fromkeys(["x", "target", "envelope", "sampled"], pl.Float64))
INTERVALS = pl.Schema({"left": pl.Float64, "right": pl.Float64})
MOST_PROPOSALS = 10**9
_SHOWN = 1500
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(4)


@dataclass(frozen=True)
class Trial:
    """What a fixed number of proposals gave, whether or not the envelope covers the target."""

    c: float
    draws: Floats
    acceptance: Simulated
    exact_acceptance: float
    """∫min(f, cg)/c, which is 1/c under a valid envelope."""
    violations: pl.DataFrame
    """Where f > cg (INTERVALS)."""
    due: float
    """The target's chance of those intervals."""
    given: float | None
    """Their chance under the law that is really sampled. None if nothing can be accepted."""
    sampled_mean: float | None
    """That law's mean. None unless the target or the proposal has a mean."""
    points: pl.DataFrame
    """Those of the first 1,500 proposals that lie within the curves' range (POINTS)."""
    curves: pl.DataFrame
    """f, cg, and the density that is really sampled (CURVES)."""
    bars: pl.DataFrame | None
    """The accepted draws, if there are any (HISTOGRAM)."""


class Envelope:
    """A continuous target and proposal, with the least constant c for which cg covers f."""

    def __init__(self, target: Family, proposal: Family) -> None:
        for law in (target, proposal):
            if law.discrete or np.ndim(law.median):
                raise StatsError(f"Rejection takes single continuous laws, and {law!r} is not one.")
        require_resolved(target, "target", tail=0.25)
        require_resolved(proposal, "proposal", tail=1e-4)
        self.target, self.proposal, self._ratio = target, proposal, Ratio(target, proposal)
        peak = self._ratio.peak
        self.best, self.touches_at, self.reason = peak.value, peak.at, peak.reason

    def sample(self, n: int, *, c: float | None = None, rng: Rng = None) -> Floats:
        """n draws from the target. An envelope that fails to cover it is refused."""
        if self.best is None:
            raise StatsError(f"No constant c exists, because {self.reason}. Choose another proposal.")
        c = self.best if c is None else _constant(c)
        if len(self._ratio.above(c)):
            raise StatsError(
                f"With c = {c:g} the envelope is below the target. Use {self.best:.10g} or more."
            )
        n, source = whole_number(n, "The number of draws n", most=MOST_DRAWS), as_source(rng)
        if n * c > MOST_PROPOSALS:
            raise StatsError(f"This needs about {n * c:.3g} proposals. Choose a closer law, or fewer draws.")
        # A sound source runs past this allowance with a chance below 1e-20.
        draws, filled, allowance = np.empty(n), 0, c * (2 * n + 100)
        while filled < n:
            if allowance <= 0:
                raise StatsError("Far too few proposals were accepted. Choose another generator or seed.")
            count = min(BATCH, math.ceil(1.1 * c * (n - filled)) + 10)
            y, _, accepted = self._propose(count, c, source)
            kept = y.compress(accepted)[: n - filled]
            draws[filled : filled + len(kept)] = kept
            filled, allowance = filled + len(kept), allowance - count
        return draws

    @np.errstate(over="ignore", invalid="ignore")
    def trial(self, proposals: int, c: float, *, rng: Rng = None) -> Trial:
        """Run with any c. What is accepted has a density in proportion to min(f, cg)."""
        c, proposals = _constant(c), whole_number(proposals, "proposals", most=MOST_DRAWS // 10)
        y, u, accepted = self._propose(proposals, c, as_source(rng))
        violations = self._ratio.above(c)
        due, offered = (float(np.diff(law.cdf(violations)).sum()) for law in (self.target, self.proposal))
        area = max(1 - due, 0) + c * offered

        low, high = self._span()
        x = np.union1d(np.linspace(low, high, 301)[1:-1], np.nextafter([low, high], [high, low]))
        x = np.union1d(x, violations[(violations > low) & (violations < high)][:100])
        f, cg = self.target.pdf(x), c * self.proposal.pdf(x)
        sampled = np.minimum(f, cg) / area if area else None
        shown = np.flatnonzero((y[:_SHOWN] >= low) & (y[:_SHOWN] <= high))
        height = u[shown] * c * self.proposal.pdf(y[shown])
        return Trial(
            c=c,
            draws=y[accepted],
            acceptance=Simulated.share(int(accepted.sum()), proposals),
            exact_acceptance=area / c,
            violations=frame(INTERVALS, left=violations[:, 0], right=violations[:, 1]),
            due=due,
            given=c * offered / area if area else None,
            sampled_mean=self._sampled_mean(c, violations) if area else None,
            points=frame(POINTS, x=y[shown], height=height, accepted=accepted[shown]),
            curves=frame(CURVES, x=x, target=f, envelope=cg, sampled=sampled),
            bars=histogram(y[accepted], np.linspace(low, high, 41)) if accepted.any() else None,
        )

    def _propose(self, count: int, c: float, source: Source) -> tuple[Floats, Floats, Bools]:
        y, u = self.proposal.sample(count, source), open_uniforms(source, count)
        with np.errstate(invalid="ignore"):
            return y, u, np.log(c * u) < self.target.logpdf(y) - self.proposal.logpdf(y)

    def _span(self) -> tuple[float, float]:
        """The target's range, widened by up to a third on each side to show more of the proposal."""
        (low, high), (start, stop) = law_range(self.target), law_range(self.proposal)
        margin = (high - low) / 3
        return min(low, max(start, low - margin)), max(high, min(stop, high + margin))

    def _sampled_mean(self, c: float, violations: Floats) -> float | None:
        """By Gauss-Legendre on each cell of the ratio's grid, cut where the two curves cross."""
        if not len(violations):
            return float(mean) if math.isfinite(mean := self.target.expectation) else None
        if not (math.isfinite(self.proposal.expectation) or math.isfinite(self.target.expectation)):
            return None
        cuts = np.union1d(np.r_[self._ratio.grid[0], *self._ratio.approaches], violations)
        cuts = cuts[np.isfinite(cuts)]
        half = np.diff(cuts)[:, None] / 2
        x = cuts[:-1, None] + half * (1 + _NODES)
        mass: Numbers = np.minimum(self.target.pdf(x), c * self.proposal.pdf(x)) * half * _WEIGHTS
        mass = np.where(np.isfinite(mass), mass, 0)
        return float((x * mass).sum() / mass.sum()) if mass.any() else None


def _constant(c: float) -> float:
    if not 0 < c < math.inf:
        raise StatsError(f"The constant c must be a positive number, not {c!r}.")
    return float(c)
