"""Reruns take turns. Dozens of threads in one interpreter spend their time handing it over."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

AT_A_TIME = 2
LONGEST_SECONDS = 0.25

_door = threading.Lock()
_inside: deque[tuple[threading.Event, float]] = deque()


@contextmanager
def turn() -> Iterator[None]:
    """Waits for an earlier rerun to end. One that is slow goes on, but no longer holds up the next."""
    ended = threading.Event()
    with _door:
        if len(_inside) == AT_A_TIME:
            earlier, expiry = _inside.popleft()
            earlier.wait(expiry - time.monotonic())
        _inside.append((ended, time.monotonic() + LONGEST_SECONDS))
    try:
        yield
    finally:
        ended.set()
