"""A served app on loopback, and Chromium to drive it. Run with `pytest -m browser`."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from dashboard.shell.catalog import find_lab

HERE = Path(__file__).parent
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=60_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if HERE in item.path.parents:
            item.add_marker("browser")


def healthy(port):
    with suppress(OSError), closing(HTTPConnection("127.0.0.1", port, timeout=2)) as connection:
        connection.request("GET", "/_stcore/health")
        return connection.getresponse().status == 200
    return False


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The app's URL. CHANCELAB_COMMAND names an installed command to test in place of the checkout."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    installed = os.environ.get("CHANCELAB_COMMAND")
    command = [installed] if installed else [sys.executable, "-m", "streamlit", "run", "dashboard/app.py"]
    folder = tmp_path_factory.mktemp("elsewhere") if installed else HERE.parents[1]
    with subprocess.Popen(
        [*command, f"--server.port={port}", "--server.headless=true"], cwd=folder
    ) as process:
        try:
            deadline = time.monotonic() + 90
            while not healthy(port):
                assert process.poll() is None and time.monotonic() < deadline, "the server did not start"
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH or in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


class Visitor:
    """One browser tab. `page` is Playwright's."""

    def __init__(self, page, server):
        self.page, self.server, self.outside = page, server, []
        page.set_default_timeout(60_000)
        page.route(lambda url: not url.startswith(server), self._block)

    def _block(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def open(self, name, **values):
        """Follow a link to the lab in module `name`, with those controls set."""
        page, lab = find_lab(name)
        query = lab.query | {lab.key.of(control): value for control, value in values.items()}
        self.page.goto(f"{self.server}/{page.url_path}?{urlencode(query, doseq=True)}")
        expect(self.page.get_by_role("heading", name=lab.question)).to_be_visible()
        return self.settle()

    def settle(self):
        """Wait until the script has been at rest for a moment."""
        self.page.evaluate("delete window.restingSince")
        self.page.wait_for_function(
            """() => {
                const resting = document.querySelector('[data-test-script-state="notRunning"]');
                window.restingSince = resting ? window.restingSince ?? Date.now() : undefined;
                return Date.now() - window.restingSince > 500;
            }"""
        )
        return self

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label).first
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option).first.click()
        return self.settle()

    def click(self, text):
        self.page.get_by_text(text).filter(visible=True).first.click()
        return self.settle()

    def sees(self, *texts):
        for text in texts:
            expect(self.page.get_by_test_id("stMain")).to_contain_text(text)


@pytest.fixture
def visitor_at(browser):
    """visitor_at(url, **options) is a new visitor, with cookies of their own."""
    visitors = []

    def arrive(url, **options):
        context = browser.new_context(viewport={"width": 1366, "height": 768}, **options)
        visitors.append(Visitor(context.new_page(), url))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
    assert not any(visitor.outside for visitor in visitors), "the page asked for something outside the server"


@pytest.fixture
def visitor(visitor_at, server):
    return visitor_at(server)
