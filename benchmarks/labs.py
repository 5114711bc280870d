"""Time each lab at its defaults in Chromium: `python -m benchmarks.labs [lab ...]`.

Key presses move the lab's first slider to values that no cache holds. The server's time is its processor time
for a change, on all threads. The repaint's runs from the key to the frame after the last change to a chart.
"""

import shutil
import socket
import sys
from statistics import median
from subprocess import PIPE
from urllib.parse import urlencode

import psutil
from playwright.sync_api import Page, sync_playwright

from dashboard.shell.catalog import find_lab, lab_names

CHANGES = 5
WATCH = """
const at = (window.at = {});
const painting = () => requestAnimationFrame(() => (at.painted = performance.now()));
window.WebSocket = class extends WebSocket {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", event => { at.answered = event.timeStamp; painting(); });
    }
};
const clear = CanvasRenderingContext2D.prototype.clearRect;
CanvasRenderingContext2D.prototype.clearRect = function (...box) { painting(); clear.apply(this, box); };
new MutationObserver(changes => changes.some(c => c.target.closest?.(".vega-embed")) && painting())
    .observe(document, {subtree: true, childList: true, attributes: true});
addEventListener("keydown", event => (at.pressed = event.timeStamp), true);
"""
AT_REST = """at.answered > (at.pressed ?? 0) && performance.now() - at.painted > 250
    && !!document.querySelector('[data-test-script-state="notRunning"]')"""


def timed(tab: Page, server: psutil.Process, url: str, name: str) -> tuple[float, float]:
    """Milliseconds: the server's mean, and the repaint's median."""
    page, lab = find_lab(name)
    tab.goto(f"{url}/{page.url_path}?{urlencode(lab.query)}")
    tab.wait_for_selector(".vega-embed .marks")
    tab.wait_for_function(AT_REST)
    slider = tab.get_by_test_id("stSlider").get_by_role("slider").first
    low, value, high = slider.evaluate("s => [s.min, s.value, s.max].map(Number)")
    steps = round(max(high - value, value - low) / float(slider.get_attribute("step") or 1))
    times, before = [], sum(server.cpu_times()[:2])
    for _ in range(min(CHANGES, steps)):
        slider.press("ArrowRight" if high - value > value - low else "ArrowLeft")
        tab.wait_for_function(AT_REST)
        tab.wait_for_timeout(50)  # A long task in the browser can pass for rest, until the frame after it.
        tab.wait_for_function(AT_REST)
        times.append(tab.evaluate("at.painted - at.pressed"))
    return 1000 * (sum(server.cpu_times()[:2]) - before) / len(times), median(times)


def main(*names: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-u", "-m", "streamlit", "run", "dashboard/app.py", "--server.headless=true"]
    with (
        psutil.Popen([*command, f"--server.port={port}"], stdout=PIPE) as server,
        sync_playwright() as driver,
    ):
        try:
            next(line for line in server.stdout if b"URL" in line)
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
            tab = browser.new_page(viewport={"width": 1366, "height": 768})
            tab.add_init_script(WATCH)
            print("| Lab | Server (ms) | Change to repaint (ms) |\n|---|--:|--:|")
            for name in names or lab_names():
                processor, repaint = timed(tab, server, f"http://127.0.0.1:{port}", name)
                print(f"| {name} | {processor:.0f} | {repaint:.0f} |", flush=True)
        finally:
            server.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
