#!/usr/bin/env python3
"""Measures the game in Chromium, on its software renderer: `browser.py PROGRAM FOLDER`.

PROGRAM is `gridlock`, which serves the web FOLDER. It needs Playwright, and `chromium` on the PATH.
"""

import base64
import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from statistics import median

from playwright.sync_api import Page, Playwright, sync_playwright

Span = tuple[float, float]

STARTS = 5
# Enough to come to blows, and too few for a match to end.
ROUNDS = {"skirmish": 6, "legions": 12}
FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"]
# Notes when the title shows, the page's long tasks, and when a worker is asked and answers.
WATCH = """
    Object.assign(window, { tasks: [], thoughts: [] });
    requestAnimationFrame(function tick() {
        if (document.getElementById("loading")?.hidden) window.shown ??= performance.now();
        requestAnimationFrame(tick);
    });
    new PerformanceObserver((list) => {
        for (const { startTime, duration } of list.getEntries()) tasks.push([startTime, startTime + duration]);
    }).observe({ type: "longtask" });
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
        const asked = performance.now();
        const note = () => thoughts.push([asked, performance.now()]);
        const isMeasured = Array.isArray(message) && JSON.parse(message[1]).question.bot !== "greedy";
        if (isMeasured) this.addEventListener("message", note, { once: true });
        postMessage.call(this, message);
    };
"""


@contextmanager
def fresh_page(playwright: Playwright, address: str, settings: dict[str, object]) -> Iterator[Page]:
    """In a browser that has just started, with nothing in its cache."""
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
    page = browser.new_page(viewport={"width": 1024, "height": 768})
    packed = base64.b64encode(gzip.compress(json.dumps(settings).encode())).decode()
    page.add_init_script(f'{WATCH}; localStorage["gridlock/settings.json"] = "0 " + atob("{packed}")')
    page.goto(address)
    page.wait_for_function("window.shown")
    yield page
    browser.close()


def measure_start(playwright: Playwright, address: str) -> None:
    times = []
    for _ in range(STARTS):
        with fresh_page(playwright, address, {}) as page:
            times.append(page.evaluate("shown") / 1000)
            size = sum(page.evaluate("performance.getEntries().map(it => it.transferSize ?? 0)"))
    print(f"download: {size / 1e6:.2f} MB")
    print(f"title: {median(times):.1f} s, and {max(times):.1f} s at worst")


def longest(tasks: list[Span]) -> str:
    """The browser reports only the tasks that take 50 ms or more."""
    return f"{max(end - start for start, end in tasks):.0f} ms" if tasks else "under 50 ms"


def measure_thinking(playwright: Playwright, address: str, scenario: str, bot: str) -> None:
    """It plays against `greedy`, with each round's animation skipped."""
    seats = {"Red": "greedy", "Blue": bot}
    settings: dict[str, object] = {"speed": 100, "setups": {scenario: {"seats": seats}}}
    with fresh_page(playwright, f"{address}#play={scenario}", settings) as page:
        page.wait_for_timeout(2000)
        page.keyboard.press("Enter")
        page.wait_for_function(f"thoughts.length > {ROUNDS[scenario]}", timeout=300_000)
        # The first is asked while the match's art is being drawn.
        tasks, thoughts = page.evaluate("[tasks, thoughts.slice(1)]")
    asking = [(start, end) for start, end in tasks if any(start <= asked <= end for asked, _ in thoughts)]
    during = [(start, end) for start, end in tasks if any(asked < start <= answered for asked, answered in thoughts)]
    thinking = max(answered - asked for asked, answered in thoughts)
    print(f"{scenario}, {bot}: thinks for up to {thinking:.0f} ms")
    print(f"    the page's longest task: {longest(asking)} to end a round and ask, {longest(during)} until the answer")


def main() -> None:
    program, folder = sys.argv[1:]
    command = [program, "server", "--listen", "127.0.0.1:0", "--web", folder]
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        env = os.environ | {"GRIDLOCK_HOME": home}
        server = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        try:
            assert server.stdout
            address = f"http://{server.stdout.readline().split()[-1]}/"
            measure_start(playwright, address)
            for scenario, bot in product(ROUNDS, ["random", "search:hard"]):
                measure_thinking(playwright, address, scenario, bot)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
