"""The program of a worker process: pickled calls in on stdin, and progress and answers out on stdout.

multiprocessing would not do. It imports `__main__` again in the child, and under Streamlit that is the app.
"""

import faulthandler
import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from typing import IO, Any

NICENESS = 5


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message, 5))
    pipe.flush()


def _answer(calls: IO[bytes], replies: IO[bytes]) -> None:
    """Replies with any number of shares done, and then a pair: the result and the error."""
    from stats_core import StatsError

    seconds, call = pickle.load(calls)
    # This watchdog is a C thread, so it ends even a run that holds the interpreter's lock.
    faulthandler.dump_traceback_later(seconds, exit=True)
    reply: tuple[Any, Exception | None]
    try:
        reply = pickle.loads(call)(lambda share: send(replies, float(share))), None
    except StatsError as error:
        reply = None, StatsError(str(error))
    except Exception:
        reply = None, RuntimeError(traceback.format_exc())
    faulthandler.cancel_dump_traceback_later()
    send(replies, reply)


def _serve() -> None:
    if sys.platform != "win32":  # Before any import starts a thread: on Linux each has its own priority.
        os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a run prints goes to the log.
    import dashboard.shell.work  # noqa: F401  Most of what a call needs, while the worker waits for one.

    with suppress(EOFError, BrokenPipeError), replies:
        while True:
            _answer(sys.stdin.buffer, replies)


if __name__ == "__main__":
    _serve()
