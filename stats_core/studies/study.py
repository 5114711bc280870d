"""Running a study: the same samples for every method, in chunks with their own streams."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial, reduce
from typing import Self

import numpy as np
import polars as pl

from stats_core.arrays import blocks, proper_fraction, whole_number
from stats_core.errors import StatsError
from stats_core.families import Family, Sample
from stats_core.families.likelihood import Known
from stats_core.frames import frame
from stats_core.generators import Rng, Source, as_source, split
from stats_core.inference.censoring import Censoring
from stats_core.inference.draws import chunk_width, draw_samples, rows_drawn
from stats_core.inference.fits import Fits, checked_known
from stats_core.inference.methods import Method, name_of, notes_on, require
from stats_core.parallel import Progress, map_batches
from stats_core.studies.summary import measures, merge, tally

RUNS = pl.Schema(
    {
        "n": pl.Int64,
        "rep": pl.Int64,
        "method": pl.String,
        "parameter": pl.String,
        "truth": pl.Float64,
        "estimate": pl.Float64,
        "low": pl.Float64,
        "high": pl.Float64,
        "note": pl.String,
    }
)
SAMPLES = pl.Schema({"rep": pl.Int64, "value": pl.Float64, "censored": pl.Boolean})
MOST_REPLICATIONS = 5 * 10**7
"""Kept in one frame. `simulate_summary` has no limit."""


def simulate(
    truth: Family,
    methods: Sequence[Method],
    *,
    n: int | Sequence[int],
    reps: int,
    rng: Rng = None,
    level: float = 0.95,
    known: Known | Sequence[str] = (),
    censoring: Censoring | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> pl.DataFrame:
    """A row for each n, replication, method and parameter (RUNS). It is the same on any number of workers.

    `known` names the parameters that the methods are told, or gives the values that they are to assume.
    """
    study = _Study.checked(truth, methods, n, reps, level, known, censoring)
    if study.reps * len(study.sizes) > MOST_REPLICATIONS:
        raise StatsError(f"One frame holds up to {MOST_REPLICATIONS:,} replications. Use simulate_summary.")
    return pl.concat(study.each(study.runs, pl.DataFrame.vstack, rng, executor, progress), rechunk=False)


def simulate_summary(
    truth: Family,
    methods: Sequence[Method],
    *,
    n: int | Sequence[int],
    reps: int,
    rng: Rng = None,
    level: float = 0.95,
    known: Known | Sequence[str] = (),
    censoring: Censoring | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> pl.DataFrame:
    """`summarise(simulate(...))` in constant memory: each chunk is reduced where it ran (SUMMARY)."""
    study = _Study.checked(truth, methods, n, reps, level, known, censoring)
    return measures(reduce(merge, study.each(partial(_tallied, study), merge, rng, executor, progress)))


def study_samples(
    truth: Family,
    *,
    n: int,
    reps: int,
    rng: Rng,
    censoring: Censoring | None = None,
    first: int = 100,
    most: int = 50,
) -> pl.DataFrame:
    """The sorted samples behind the `first` replications of the study with these settings (SAMPLES).

    A sample of more than `most` values is thinned to that many, evenly spaced in rank.
    """
    parts = []
    for chunk in _Study(truth, (), (n,), reps, 0.95, {}, censoring).chunks(as_source(rng)):
        if chunk.reps.start >= first:
            break
        drawn = chunk.draw(truth, censoring).take(slice(first - chunk.reps.start))
        shown = drawn.sorted().thinned(most)
        if drawn.counts is not None:
            shown = Sample(drawn.quantiles(*(np.arange(most) + 0.5) / most)[0])
        rep = np.repeat(np.arange(shown.width) + chunk.reps.start + 1, len(shown.x))
        censored = False if shown.censored is None else shown.censored.T.ravel()
        parts.append(frame(SAMPLES, rep=rep, value=shown.x.T.ravel(), censored=censored))
    return pl.concat(parts)


@dataclass(frozen=True)
class _Chunk:
    n: int
    reps: slice
    source: Source
    spare: Source | None
    """For methods that resample."""

    def draw(self, truth: Family, censoring: Censoring | None) -> Sample:
        return draw_samples(truth, self.n, self.reps.stop - self.reps.start, self.source, censoring)


@dataclass(frozen=True)
class _Study:
    truth: Family
    methods: tuple[Method, ...]
    sizes: tuple[int, ...]
    reps: int
    level: float
    known: Known
    censoring: Censoring | None

    @classmethod
    def checked(
        cls,
        truth: Family,
        methods: Sequence[Method],
        n: int | Sequence[int],
        reps: int,
        level: float,
        known: Known | Sequence[str],
        censoring: Censoring | None,
    ) -> Self:
        if not isinstance(truth, Family) or any(np.ndim(value) for value in truth.values.values()):
            raise StatsError("The truth must be one distribution, such as Gamma(shape=2.5, rate=1.5).")
        if censoring and truth.discrete:
            raise StatsError(f"{truth.title} is a law of counts. Censoring needs a continuous family.")
        methods = (methods,) if callable(methods) else tuple(methods)
        if not methods or len({name_of(method) for method in methods}) < len(methods):
            raise StatsError("Give at least one method, and no two with the same name.")
        if not isinstance(known, Mapping):
            names = [known] if isinstance(known, str) else known or ()
            known = {name: float(truth.values.get(name, 0)) for name in names}
        fixed = {name: float(truth.values[name]) for name, p in truth.parameters.items() if not p.estimable}
        told = checked_known(type(truth), {**fixed, **known})
        for method in methods:
            require(method, type(truth), told, censored=censoring is not None)
        sizes = tuple(dict.fromkeys(whole_number(size, "n") for size in np.atleast_1d(n).tolist()))
        if not sizes:
            raise StatsError("Give at least one sample size n.")
        return cls(truth, methods, sizes, whole_number(reps, "reps"), proper_fraction(level), told, censoring)

    def each(
        self,
        work: Callable[[_Chunk], pl.DataFrame],
        combine: Callable[[pl.DataFrame, pl.DataFrame], pl.DataFrame],
        rng: Rng,
        executor: Executor | None,
        progress: Progress | None,
    ) -> Iterator[pl.DataFrame]:
        source = as_source(rng)
        count = sum(-(-self.reps // self.width(n, source)) for n in self.sizes)
        return map_batches(work, combine, self.chunks(source), count, executor=executor, progress=progress)

    def width(self, n: int, source: Source) -> int:
        return chunk_width(rows_drawn(self.truth, n, source), self.reps)

    def chunks(self, source: Source) -> Iterator[_Chunk]:
        """The samples' streams are split off first, so that they do not depend on the methods."""
        per_value, resamples = (
            2 if self.censoring else 1,
            sum(getattr(m, "resamples", 0) for m in self.methods),
        )
        samples = split(source, per_value * sum(self.sizes) * self.reps)
        for n in self.sizes:
            for reps in blocks(self.reps, self.width(n, samples)):
                draws = per_value * n * (reps.stop - reps.start)
                yield _Chunk(
                    n, reps, split(samples, draws), split(source, resamples * draws) if resamples else None
                )

    def runs(self, chunk: _Chunk) -> pl.DataFrame:
        with np.errstate(all="ignore"):
            fits = Fits(
                type(self.truth),
                chunk.draw(self.truth, self.censoring),
                self.known,
                self.censoring,
                chunk.spare,
            )
            answers = {
                (name_of(method), target): answer
                for method in self.methods
                for target, answer in method(fits, self.level).items()
            }
            notes = pl.concat([notes_on(answer, target, fits) for (_, target), answer in answers.items()])
        k, m = len(answers), chunk.reps.stop - chunk.reps.start
        numbers = np.full((3, m, k), np.nan)
        for i, answer in enumerate(answers.values()):
            numbers[0, :, i] = np.where(np.isinf(answer.estimate), np.nan, answer.estimate)
            if answer.low is not None and answer.high is not None:
                numbers[1:, :, i] = answer.low, answer.high
        rep, series = np.repeat(np.arange(m), k), np.tile(np.arange(k, dtype=np.uint32), m)
        methods, targets = (pl.Series(names) for names in zip(*answers, strict=True))
        return frame(
            RUNS,
            n=chunk.n,
            rep=rep + chunk.reps.start + 1,
            method=methods.gather(series),
            parameter=targets.gather(series),
            truth=np.tile([getattr(self.truth, target) for target in targets], m),
            estimate=numbers[0].ravel(),
            low=numbers[1].ravel(),
            high=numbers[2].ravel(),
            note=notes.gather(series * m + rep) if notes.null_count() < len(notes) else None,
        )


def _tallied(study: _Study, chunk: _Chunk) -> pl.DataFrame:
    return tally(study.runs(chunk))
