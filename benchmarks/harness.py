"""One workload, timed for stats_core and for a peer in the same run."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Race:
    """`peer` may do 1/`scale` of the workload. `target` is the least acceptable peer time over ours."""

    workload: str
    ours: Callable[[], object]
    peer_name: str
    peer: Callable[[], object]
    target: float
    scale: float = 1


def best_time(run: Callable[[], object], budget: float = 2.0, most: int = 15) -> float:
    """Seconds for the best of `most` runs, or of as many as fit the budget (at least two)."""
    times: list[float] = []
    while len(times) < 2 or (len(times) < most and sum(times) < budget):
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)
