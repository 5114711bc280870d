"""The digits of π. Long runs of them are computed once, and kept in the user's cache directory."""

import math
import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import polars as pl

from stats_core.arrays import whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame

MOST_SKIP = 32_000_000
PI_SEARCH = pl.Schema({"digits": pl.String, "position": pl.Int64, "expected": pl.Float64})

_RUNS = (20_000, 1_001_000, 4_001_000, MOST_SKIP + 1000)
"""The lengths that are ever computed. The first is too quick to store, and other bases stop at the second."""
_precision_lock = threading.Lock()  # FLINT has one working precision for all threads.


def pi_digits(count: int, *, skip: int = 0, base: int = 10) -> str:
    """The `count` digits of π that follow the first `skip` places after the point."""
    count, skip = whole_number(count, "count", 0), whole_number(skip, "skip", 0, MOST_SKIP)
    base = whole_number(base, "base", 2, 16)
    length = _run_for(skip + count, base)
    if length == _RUNS[0]:
        return _short_run(base)[skip : skip + count]
    if not (path := _stored(length, base)):
        with _in_turn(_path(length, base)):
            if not (path := _stored(length, base)):
                digits = _compute(length, base)
                _store(digits, _path(length, base))
                return digits[skip : skip + count]
    with path.open("rb") as file:
        file.seek(skip)
        return file.read(count).decode()


def pi_seconds(places: int, *, base: int = 10) -> float:
    """Roughly how long one core takes to get the first `places` digits, given what is stored.

    FLINT holds Python's global lock throughout, so a server should leave a long wait to another process.
    """
    base = whole_number(base, "base", 2, 16)
    length = _run_for(whole_number(places, "places", 0), base)
    if length == _RUNS[0] or _stored(length, base):
        return 4e-9 * places
    return 0.3 + 0.35 * math.pow(length * math.log10(base) / 1e6, 1.2)


def find_in_pi(digits: str, *, within: int = 1_000_000) -> pl.DataFrame:
    """Where the first 1, 2, … of these digits first start among `within` decimals of π (PI_SEARCH).

    The first decimal is position 1, and null means not found. `expected` is the mean position in random
    digits: Σ 10ʲ − (k − 1) for k digits, over each j whose first j digits are also their last j.
    """
    if not (isinstance(digits, str) and digits.isascii() and digits.isdigit() and len(digits) <= 20):
        raise StatsError("Give 1 to 20 of the digits 0 to 9 to look for, with nothing between them.")
    decimals, starts = pi_digits(within), [digits[:k] for k in range(1, len(digits) + 1)]
    positions: list[int | None] = []
    at = 0
    for start in starts:
        at = decimals.find(start, at) if at >= 0 else at
        positions.append(at + 1 or None)
    waits = [sum(10**j for j in range(1, len(s) + 1) if s[:j] == s[-j:]) - len(s) + 1.0 for s in starts]
    return frame(PI_SEARCH, digits=starts, position=positions, expected=waits)


def _run_for(places: int, base: int) -> int:
    runs = _RUNS if base == 10 else _RUNS[:2]
    if places > runs[-1]:
        raise StatsError(f"The digits of π in base {base} stop at place {runs[-1]:,}. Ask for earlier ones.")
    return next(length for length in runs if length >= places)


def _compute(length: int, base: int) -> str:
    """⌊(π − 3) baseˡᵉⁿᵍᵗʰ⌋ in ball arithmetic, which proves every digit."""
    from flint import arb, ctx, fmpz

    with _precision_lock, ctx.workprec(math.ceil(length * math.log2(base)) + 256):
        whole = ((arb.pi() - 3) * fmpz(base) ** length).floor().unique_fmpz()
    assert whole is not None, "the spare bits settle the last digit"
    return str(whole.str(base)).zfill(length)


@cache
def _short_run(base: int) -> str:
    return _compute(_RUNS[0], base)


def _path(length: int, base: int) -> Path:
    from platformdirs import user_cache_dir

    return Path(os.environ.get("CHANCELAB_CACHE") or user_cache_dir("chancelab")) / f"pi-{base}-{length}.txt"


def _stored(least: int, base: int) -> Path | None:
    """A complete file of at least that many digits."""
    for length in _RUNS[_RUNS.index(least) :]:
        with suppress(OSError):
            if (path := _path(length, base)).stat().st_size == length:
                return path
    return None


@contextmanager
def _in_turn(path: Path) -> Iterator[None]:
    """Waits for any thread or process that is making this file. One that is killed gives up its turn."""
    from filelock import FileLock

    with ExitStack() as held:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(path.with_suffix(".lock")))
        yield


def _store(digits: str, path: Path) -> None:
    """Readers see the whole file or none. If it cannot be written, it is computed again next time."""
    draft = path.with_suffix(".part")
    with suppress(OSError):
        try:
            draft.write_text(digits, "ascii")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
