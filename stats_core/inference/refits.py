"""Refitting resampled or simulated data, chunk by chunk: what the bootstrap and the fit tests share."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from stats_core.arrays import Floats, Ints, Numbers, whole_number
from stats_core.generators import Rng, Source, as_source, split
from stats_core.inference.draws import chunks_of, draw_samples, expanded, laws_of, resample, rows_drawn
from stats_core.inference.fits import Fits
from stats_core.parallel import Progress, map_chunks

MOST_RESAMPLES = 10**6


def over_refits(
    fits: Fits,
    measure: Callable[[Fits, Ints], list[Numbers]],
    *,
    resamples: int,
    parametric: bool,
    rng: Rng,
    progress: Progress | None = None,
    n: int | None = None,
) -> Floats:
    """`measure(refits, owners)` for new samples like each of the batch's: (measures, samples, resamples).

    Parametric samples may be given another size `n`.
    """
    resamples, source = whole_number(resamples, "resamples", 1, MOST_RESAMPLES), as_source(rng)
    n, m = n or int(fits.sample.n[0]), fits.sample.width
    sample = fits.sample if parametric or isinstance(source, np.random.Generator) else expanded(fits.sample)
    law = laws_of(fits.law, np.arange(m))
    parts = chunks_of(rows_drawn(law, n, source) if parametric else len(sample.x), m * resamples)
    draws = n * (2 if parametric and fits.censoring else 1)

    def work(chunk: tuple[slice, Source]) -> Floats:
        owners, stream = np.arange(chunk[0].start, chunk[0].stop) // resamples, chunk[1]
        with np.errstate(all="ignore"):
            if parametric:
                drawn = draw_samples(laws_of(law, owners), n, len(owners), stream, fits.censoring)
            else:
                drawn = resample(sample, owners, stream)
            return np.array(measure(replace(fits, sample=drawn), owners), dtype=np.float64)

    chunks = ((part, split(source, draws * (part.stop - part.start))) for part in parts)
    return np.hstack(list(map_chunks(work, chunks, len(parts), progress=progress))).reshape(-1, m, resamples)
