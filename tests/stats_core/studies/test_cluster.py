"""Studies on a real Dask cluster, whose worker processes listen on loopback only."""

import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from operator import add
from pathlib import Path

import psutil
import pytest
from distributed import Client, LocalCluster
from polars.testing import assert_frame_equal

import stats_core as sc
from stats_core.families import Exponential, Gamma
from stats_core.generators import PRESETS
from stats_core.parallel import map_batches

BATCHED = {"truth": Exponential(1), "methods": [sc.wald], "n": 2**17, "reps": 520, "rng": 1}
"""260 chunks, which go two to a task."""


@pytest.fixture(scope="module")
def client():
    addresses = {"dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", **addresses
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_the_cluster_listens_on_loopback_only(client):
    processes = [psutil.Process(), *(psutil.Process(nanny.pid) for nanny in client.cluster.workers.values())]
    listening = {c.laddr.ip for p in processes for c in p.net_connections() if c.status == "LISTEN"}
    assert listening == {"127.0.0.1"}


@pytest.mark.parametrize("study", [sc.simulate, sc.simulate_summary])
@pytest.mark.parametrize("source", [lambda: 7, lambda: next(iter(PRESETS.values())).stream(7)])
def test_the_frame_is_the_same_on_any_number_of_workers(client, study, source):
    def on(executor):
        methods = [sc.wald, sc.profile]
        return study(Gamma(2.5, 1.5), methods, n=[5, 20], reps=11_000, rng=source(), executor=executor)

    here, workers = on(None), list(client.nthreads())
    for some in (workers[:1], workers):
        assert_frame_equal(on(client.get_executor(pure=False, workers=some)), here, check_exact=True)


def test_a_worker_lost_in_mid_run_changes_nothing(client):
    victim, shares = psutil.Process(next(iter(client.cluster.workers.values())).pid), []

    def lose_a_worker(share):
        shares.append(share)
        if len(shares) == 5:
            assert all(client.processing().values()), "both workers should still have tasks"
            victim.kill()

    found = sc.simulate_summary(**BATCHED, executor=client.get_executor(pure=False), progress=lose_a_worker)
    assert len(shares) == 130 and not victim.is_running()
    assert_frame_equal(found, sc.simulate_summary(**BATCHED), check_exact=True)


def test_a_hundred_million_replications_go_as_few_small_tasks():
    class Enough(Exception):
        pass

    class Counting(ThreadPoolExecutor):
        def submit(self, work, batch):
            sent.append(len(pickle.dumps((work, batch))))
            return super().submit(work if len(sent) == 1 else len, batch)

    def stop(share):
        raise Enough(round(1 / share))

    sent = []
    with Counting(1) as executor, pytest.raises(Enough) as stopped:
        sc.simulate_summary(
            Exponential(1), [sc.wald], n=10, reps=10**8, rng=1, executor=executor, progress=stop
        )
    assert len(sent) < stopped.value.args[0] < 400 and max(sent) < 30_000


@pytest.mark.parametrize("count", [1, 255, 257, 20_001])
def test_batches_keep_every_chunk_in_order(count):
    shares = []
    batches = list(map_batches(lambda i: [i], add, iter(range(count)), count, progress=shares.append))
    assert [i for batch in batches for i in batch] == list(range(count))
    assert len(shares) == len(batches) and shares[-1] == 1


def test_the_documented_example_runs(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "hosting.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    (script := tmp_path / "example.py").write_text(example.replace("10**8", "12_345"))
    assert b"12345" in subprocess.check_output([sys.executable, script], timeout=300)
