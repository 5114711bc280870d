"""Print the benchmark table: `python -m benchmarks [module ...]`. Exits 1 if a row misses its target."""

import importlib
import pkgutil
import sys
import warnings

from benchmarks import races
from benchmarks.harness import best_time


def main(chosen: list[str]) -> int:
    warnings.simplefilter("ignore")
    print("| Workload | Ours | Peer | Peer's time | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
    missed = False
    for name in chosen or [module.name for module in pkgutil.iter_modules(races.__path__)]:
        for race in importlib.import_module(f"benchmarks.races.{name}").races():
            ours, peer = best_time(race.ours), best_time(race.peer) * race.scale
            ratio, short = peer / ours, peer / ours < race.target
            missed |= short
            print(
                f"| {race.workload} | {ours * 1000:,.1f} ms | {race.peer_name} | {peer * 1000:,.1f} ms "
                f"| {ratio:,.{2 if ratio < 10 else 0}f}x | {race.target:g}x{' (missed)' * short} |",
                flush=True,
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
