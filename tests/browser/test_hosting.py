"""The recipe in docs/hosting.md, run as it is written, on free loopback ports and with its password on."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

from dashboard.shell.picker.pick import UPLOAD

RECIPE = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
HEALTH = "/chancelab/_stcore/health"
LOGIN = {"username": "class", "password": "only for this test"}


def block(language):
    return re.search(rf"```{language}\n(.*?)```", RECIPE, re.DOTALL)[1]


def status(port, path):
    with suppress(OSError), closing(HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
        connection.request("GET", path)
        return connection.getresponse().status
    return None


@pytest.fixture(scope="module")
def ports():
    with ExitStack() as probes:
        free = (probes.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3))
        return {usual: s.getsockname()[1] for usual, s in zip(("8501", "8502", "8080"), free, strict=True)}


@pytest.fixture(scope="module")
def processes(ports, tmp_path_factory):
    """The two servers and nginx."""
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no nginx")
    folder = tmp_path_factory.mktemp("nginx")
    commands, site = (re.sub("|".join(ports), lambda m: str(ports[m[0]]), block(b)) for b in ("sh", "nginx"))
    site = site.replace("# auth_basic", "auth_basic").replace("/etc/nginx", str(folder))
    scratch = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {scratch}\n{site} }}"
    )
    hashed = subprocess.check_output(["openssl", "passwd", "-apr1", LOGIN["password"]], text=True)
    (folder / "chancelab.passwords").write_text(f"{LOGIN['username']}:{hashed}")
    chancelab = [sys.executable, "-c", "from dashboard.cli import main; main()"]
    lines = [[*chancelab, *shlex.split(line)[1:-1]] for line in commands.splitlines()]
    started = []
    with ExitStack() as running:
        for line, port in zip(
            [*lines, [nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]], ports.values(), strict=True
        ):
            started.append(process := running.enter_context(subprocess.Popen(line)))
            running.callback(process.kill)
            deadline = time.monotonic() + 90
            while status(port, HEALTH) != 200:
                assert process.poll() is None and time.monotonic() < deadline, f"{line} did not start"
                time.sleep(0.2)
        yield started


@pytest.fixture
def student(visitor_at, processes, ports):
    return lambda: visitor_at(f"http://127.0.0.1:{ports['8080']}/chancelab", http_credentials=LOGIN)


def test_only_the_health_check_is_open_without_the_password(processes, ports):
    assert status(ports["8080"], HEALTH) == 200
    for path in ("", "likelihood", "_stcore/stream", "media/x.csv"):
        assert status(ports["8080"], f"/chancelab/{path}") == 401


@pytest.mark.parametrize("attempt", range(3))
def test_a_file_goes_up_and_its_numbers_come_down(student, attempt):
    """Without stickiness each of the two transfers would fail half of the time."""
    visitor = student().open("likelihood.fit", data=UPLOAD)
    large = b"hours\n" + b"".join(b"%d.25\n" % (1 + i % 997) for i in range(200_000))
    assert len(large) > 2**20, "nginx's own limit"
    file = {"name": "hours.csv", "mimeType": "text/csv", "buffer": large}
    visitor.page.locator("input[type=file]").set_input_files(file)
    visitor.sees("200,000 used")
    if (run := visitor.settle().page.get_by_role("button", name="Run (")).count():
        run.click()
    visitor.page.get_by_test_id("stVegaLiteChart").first.wait_for()
    with visitor.click("The numbers").page.expect_download() as download:
        visitor.page.get_by_role("button", name="rows as CSV").click()
    assert download.value.path().read_text().count("\n") > 1


def test_the_site_outlives_one_of_its_processes(student, processes, ports):
    processes[0].kill()
    processes[0].wait()
    assert {status(ports["8080"], HEALTH) for _ in range(20)} == {200}
    student().open("monte_carlo.darts").sees("of the darts")
