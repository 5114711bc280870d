"""Time each lab at its defaults in Chromium: `python -m benchmarks.labs URL [lab ...]`, on a fresh server.

Key presses move the lab's first slider to values that no cache holds. The server's time runs from the
request to its last reply, and the repaint's from the key to the frame after the last change to a chart.
"""

import shutil
import sys
from statistics import median
from urllib.parse import urlencode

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
    send(message) { at.asked = performance.now(); super.send(message); }
};
const clear = CanvasRenderingContext2D.prototype.clearRect;
CanvasRenderingContext2D.prototype.clearRect = function (...box) { painting(); clear.apply(this, box); };
new MutationObserver(changes => changes.some(c => c.target.closest?.(".vega-embed")) && painting())
    .observe(document, {subtree: true, childList: true, attributes: true});
addEventListener("keydown", event => (at.pressed = event.timeStamp), true);
"""
AT_REST = """at.answered > (at.pressed ?? 0) && performance.now() - at.painted > 250
    && !!document.querySelector('[data-test-script-state="notRunning"]')"""


def timed(tab: Page, url: str, name: str) -> tuple[float, float]:
    """Median milliseconds on the server, and to the repaint."""
    page, lab = find_lab(name)
    tab.goto(f"{url}/{page.url_path}?{urlencode(lab.query)}")
    tab.wait_for_selector(".vega-embed .marks")
    tab.wait_for_function(AT_REST)
    slider = tab.get_by_test_id("stSlider").get_by_role("slider").first
    low, value, high = slider.evaluate("s => [s.min, s.value, s.max].map(Number)")
    steps = round(max(high - value, value - low) / float(slider.get_attribute("step") or 1))
    times = []
    for _ in range(min(CHANGES, steps)):
        slider.press("ArrowRight" if high - value > value - low else "ArrowLeft")
        tab.wait_for_function(AT_REST)
        times.append(tab.evaluate("[at.answered - at.asked, at.painted - at.pressed]"))
    server, repaint = map(median, zip(*times, strict=True))
    return server, repaint


def main(url: str, *names: str) -> None:
    print("| Lab | Server (ms) | Change to repaint (ms) |\n|---|--:|--:|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        tab = browser.new_page(viewport={"width": 1366, "height": 768})
        tab.add_init_script(WATCH)
        for name in names or lab_names():
            server, repaint = timed(tab, url, name)
            print(f"| {name} | {server:.0f} | {repaint:.0f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
