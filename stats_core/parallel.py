"""Chunks of work spread over threads or any executor, with results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial, reduce
from itertools import islice
from typing import TypeAlias, TypeVar

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")
Progress: TypeAlias = Callable[[float], object]
"""Called with the share of the work that is done. An exception raised in it stops the work."""

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_REMOTE_WINDOW = 256
_LEAST_BATCHES, _LARGEST_BATCH = 128, 64


def map_chunks(
    work: Callable[[Chunk], Result],
    chunks: Iterable[Chunk],
    count: int,
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """`work` of each of `count` chunks, on the local cores unless an executor is given.

    Only a window of chunks exists at a time, so memory does not grow with `count`.
    """
    if executor is not None:
        results = _windowed(executor, work, iter(chunks), _REMOTE_WINDOW)
    else:
        results = _on_threads(work, iter(chunks)) if min(count, CORES) > 1 else (work(c) for c in chunks)
    for done, result in enumerate(results, 1):
        if progress:
            progress(done / count)
        yield result


def map_batches(
    work: Callable[[Chunk], Result],
    combine: Callable[[Result, Result], Result],
    chunks: Iterator[Chunk],
    count: int,
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """As `map_chunks`, with the results of neighbouring chunks combined where they ran.

    A chunk takes milliseconds, which is what a cluster spends on sending a task. The batches depend on
    `count` alone, so rounding in `combine` is the same on any number of workers.
    """
    size = min(max(count // _LEAST_BATCHES, 1), _LARGEST_BATCH)
    batches = iter(lambda: list(islice(chunks, size)), [])
    task = partial(_combined, work, combine)
    return map_chunks(task, batches, -(-count // size), executor=executor, progress=progress)


def _combined(
    work: Callable[[Chunk], Result], combine: Callable[[Result, Result], Result], batch: list[Chunk]
) -> Result:
    return reduce(combine, map(work, batch))


def _on_threads(work: Callable[[Chunk], Result], chunks: Iterator[Chunk]) -> Iterator[Result]:
    with ThreadPoolExecutor(CORES) as threads:
        yield from _windowed(threads, work, chunks, 2 * CORES)


def _windowed(
    executor: Executor, work: Callable[[Chunk], Result], chunks: Iterator[Chunk], window: int
) -> Iterator[Result]:
    pending: deque[Future[Result]] = deque(executor.submit(work, chunk) for chunk in islice(chunks, window))
    try:
        while pending:
            result = pending.popleft().result()
            pending.extend(executor.submit(work, chunk) for chunk in islice(chunks, 1))
            yield result
    finally:
        for future in pending:
            future.cancel()
