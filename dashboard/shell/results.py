"""Caches bounded in bytes. What comes of a visitor's own data is theirs alone, and goes when they leave."""

import hashlib
import sys
import threading
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl
import streamlit as st
from cachetools import TTLCache

from dashboard.shell.lab import Settings
from dashboard.shell.limits import LIMITS
from dashboard.shell.python import Given, call_to

_VISITOR = "visitor"
_COLUMN_BYTES = 1000
"""What polars holds for a column beside its values."""


@dataclass(frozen=True)
class Outcome:
    result: Any
    caveat: str | None


class Key(NamedTuple):
    visitor: uuid.UUID | None
    """None for what anyone may be served."""
    name: str


class Store:
    """Keeps a value for up to an hour. The least recently used go first when it is full."""

    def __init__(self, megabytes: int) -> None:
        self._kept: TTLCache[Key, tuple[Any, int]] = TTLCache(
            megabytes * 2**20, ttl=3600, getsizeof=lambda entry: entry[1]
        )
        self._lock = threading.Lock()

    def get(self, key: Key) -> Any:
        with self._lock:
            return self._kept.get(key, (None,))[0]

    def put(self, key: Key, value: object) -> None:
        size = size_of((key, value), set())
        with self._lock, suppress(ValueError):  # Too large to keep.
            self._kept[key] = value, size

    def forget(self, visitor: uuid.UUID, prefix: str = "") -> None:
        with self._lock:
            for key in [key for key in self._kept if key.visitor == visitor and key.name.startswith(prefix)]:
                self._kept.pop(key, None)


RESULTS, TABLES = Store(LIMITS.results_mb), Store(LIMITS.tables_mb)


def size_of(thing: object, seen: set[int]) -> int:
    """Roughly the bytes that keeping `thing` holds on to."""
    if id(thing) in seen or callable(thing):
        return 0
    seen.add(id(thing))
    match thing:
        case pl.DataFrame():  # Each cell of text also has a 16-byte view.
            views = 16 * thing.height * thing.dtypes.count(pl.String())
            return int(thing.estimated_size()) + views + _COLUMN_BYTES * thing.width
        case pl.Series():
            return size_of(thing.to_frame(), set())
        case np.ndarray():  # A view keeps all of its base.
            return size_of(thing.base, seen) if isinstance(thing.base, np.ndarray) else thing.nbytes + 128
        case tuple() | list():
            parts = thing
        case dict():
            parts = list(thing.values())
        case _:
            parts = list(getattr(thing, "__dict__", {}).values())
    return sys.getsizeof(thing) + sum(size_of(part, seen) for part in parts)


def visitor() -> uuid.UUID:
    """Names this session. What is kept under the name is forgotten when its browser disconnects."""
    name: uuid.UUID = st.session_state.setdefault(_VISITOR, uuid.uuid4())
    return _lease(name.hex)


def _release(name: uuid.UUID) -> None:
    RESULTS.forget(name)
    TABLES.forget(name)


@st.cache_resource(scope="session", on_release=_release, show_spinner=False)
def _lease(name: str) -> uuid.UUID:
    return uuid.UUID(name)


def fingerprint(run: Callable[..., Any], arguments: Settings) -> Key:
    """Equal only for equal calls: the call as Python, and a digest of any data that it does not spell out."""
    digests = [given.digest for given in arguments.values() if isinstance(given, Given)]
    call = hashlib.sha256(repr((run.__module__, call_to(run, arguments), digests)).encode()).hexdigest()
    return Key(visitor() if any(digests) else None, call)
