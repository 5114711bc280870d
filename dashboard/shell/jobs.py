"""Slow calls, taken in turn by a few low-priority processes that can be killed."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeAlias

from dashboard.shell import worker
from dashboard.shell.limits import LIMITS
from stats_core import StatsError
from stats_core.parallel import Progress

Worker: TypeAlias = subprocess.Popen[bytes]

IDLE_SECONDS = 120
"""After this long without a job a worker ends, and its memory goes back."""

_lock = threading.RLock()
_jobs: list["Job"] = []
_idle: dict[Worker, threading.Timer] = {}
_attendants = ThreadPoolExecutor(LIMITS.workers, "job")


class Job:
    """`call(progress)` in a worker. `answer` gives its result, or raises TimeoutError at the time limit."""

    def __init__(self, call: Callable[[Progress], Any]) -> None:
        self.share: float | None = None
        self.started: float | None = None
        self._worker: Worker | None = None
        self._stopped = False
        self.answer: Future[Any] = _attendants.submit(self._attend, pickle.dumps(call, 5))

    @property
    def place(self) -> int:
        """In the queue, from 1. It is 0 once a worker is free for this job."""
        with _lock:
            return max(_jobs.index(self) + 1 - LIMITS.workers, 0)

    def stop(self) -> None:
        with _lock:
            self._stopped = True
            self.answer.cancel()
            if self._worker:
                self._worker.kill()

    def _attend(self, call: bytes) -> Any:
        with _lock:
            if self._stopped:
                return None
            process = self._worker = _free_worker()
        assert process.stdin and process.stdout
        self.started = time.monotonic()
        try:
            worker.send(process.stdin, (LIMITS.seconds, call))
            while isinstance(reply := pickle.load(process.stdout), float):
                self.share = reply
        except Exception as error:
            _end(process)
            if time.monotonic() - self.started >= LIMITS.seconds:
                raise TimeoutError from None
            raise StatsError("The run ended early, perhaps for want of memory. Ask for less.") from error
        with _lock:
            self._worker = None
            (_end if self._stopped else _rest)(process)
        if reply[1]:
            raise reply[1]
        return reply[0]


@contextmanager
def queued(call: Callable[[Progress], Any]) -> Iterator[Job]:
    """A job that is stopped, waiting or running, when the block is left."""
    with _lock:
        if len(_jobs) >= LIMITS.workers + LIMITS.queue:
            raise StatsError(
                f"The server's queue of {LIMITS.queue} long runs is full. Try again in a minute, "
                "ask for less, or run “The Python” below on your own computer."
            )
        _jobs.append(job := Job(call))
    try:
        yield job
    finally:
        with _lock:
            job.stop()
            _jobs.remove(job)


def warm_up() -> None:
    """Start a worker if there is none, so that its imports are done by the time that it is needed."""
    with _lock:
        if not (_idle or _jobs):
            _rest(_free_worker())


def _free_worker() -> Worker:
    while _idle:
        process, timer = _idle.popitem()
        timer.cancel()
        if process.poll() is None:
            return process
        _end(process)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", worker.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )


def _rest(process: Worker) -> None:
    def retire() -> None:
        with _lock:
            if _idle.pop(process, None):
                _end(process)

    timer = _idle[process] = threading.Timer(IDLE_SECONDS, retire)
    timer.daemon = True
    timer.start()


def _end(process: Worker) -> None:
    with suppress(OSError), process:  # Leaving the block closes its pipes and waits for it.
        process.kill()
