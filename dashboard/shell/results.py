"""The cache of results, shared by all visitors and bounded in bytes."""

import hashlib
import pickle
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cachetools import TTLCache

from dashboard.shell.lab import Settings
from dashboard.shell.python import Given, call_to

_cache: TTLCache[str, tuple["Outcome", int]] = TTLCache(200 * 2**20, ttl=3600, getsizeof=lambda kept: kept[1])
_lock = threading.Lock()


@dataclass(frozen=True)
class Outcome:
    result: Any
    caveat: str | None


def fingerprint(run: Callable[..., Any], arguments: Settings) -> str:
    """Equal only for equal calls: the call as Python, and a digest of any data that it does not spell out."""
    digests = [given.digest for given in arguments.values() if isinstance(given, Given)]
    return hashlib.sha256(repr((run.__module__, call_to(run, arguments), digests)).encode()).hexdigest()


def recall(key: str) -> Outcome | None:
    with _lock:
        return kept[0] if (kept := _cache.get(key)) else None


def remember(key: str, outcome: Outcome) -> None:
    arrays: list[pickle.PickleBuffer] = []
    size = len(pickle.dumps(outcome, 5, buffer_callback=arrays.append))
    size += sum(memoryview(array).nbytes for array in arrays)
    with _lock:
        if size <= _cache.maxsize:
            _cache[key] = outcome, size
