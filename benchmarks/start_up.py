"""A new visitor's first conker game, against stock Pyodide merely starting in a worker.

    python -m benchmarks.start_up [--rounds N] [--site DIR]

Both are timed in Chromium from the start of navigation, with nothing cached, over loopback, in
alternate turns. Our visitor presses each button as soon as it can be pressed.
"""

import argparse
import shutil
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.targets import FIRST_GAME
from conkers_site.command import build
from conkers_site.publishing.pyodide import fetch_pyodide
from tests.browser.chromium import launch_chromium
from tests.browser.hosting import hosted

ROUNDS = 15

STOCK_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
postMessage("started");
"""

STOCK_PAGE = """<!doctype html><script>
window.finished = new Promise((resolve) => {
  new Worker("worker.js", { type: "module" }).onmessage = () => resolve(performance.now());
});
</script>"""

EAGER_VISITOR = """
window.finished = new Promise((resolve) => {
  const toPress = ["Get next players", "Play the game(s)"];
  new MutationObserver(() => {
    const buttons = [...document.querySelectorAll("[data-tool] button:enabled")];
    const button = buttons.find((each) => each.textContent.trim() === toPress[0]);
    if (button) {
      toPress.shift();
      button.click();
    }
    const outputs = [...document.querySelectorAll("[data-tool] output")];
    if (outputs.some((output) => output.textContent.trim() === "1")) resolve(performance.now());
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
});
"""


def seconds_to_finish(browser: Browser, url: str, script: str = "") -> float:
    with browser.new_context() as context:
        page = context.new_page()
        if script:
            page.add_init_script(script)
        page.goto(url, wait_until="commit")
        finished = page.wait_for_function("window.finished", polling=200, timeout=120_000)
        return float(finished.json_value()) / 1000


def measure(site: Path, stock: Path, rounds: int = ROUNDS) -> list[tuple[float, float]]:
    """Seconds for ours and for stock Pyodide, in each round."""
    shutil.copytree(fetch_pyodide(), stock)
    (stock / "worker.js").write_text(STOCK_WORKER)
    (stock / "index.html").write_text(STOCK_PAGE)
    with hosted(site) as ours, hosted(stock) as theirs, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        return [
            (
                seconds_to_finish(browser, ours.url, EAGER_VISITOR),
                seconds_to_finish(browser, theirs.url),
            )
            for _ in range(rounds)
        ]


def main(arguments: Sequence[str] = ()) -> int:
    parser = argparse.ArgumentParser(description="Time a new visitor's first conker game.")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--site", type=Path, help="a site that is already built")
    options = parser.parse_args(arguments)
    with TemporaryDirectory() as scratch:
        site = options.site or Path(scratch, "site")
        if not options.site:
            build(site)
        times = measure(site, Path(scratch, "stock"), options.rounds)
    ratios = sorted(ours / stock for ours, stock in times)
    print(f"First conker game played  {median(ours for ours, _ in times):.2f} s")
    print(f"Stock Pyodide started     {median(stock for _, stock in times):.2f} s")
    print(
        f"Ratio                     {median(ratios):.2f}× (median of {len(ratios)} rounds, "
        f"{ratios[0]:.2f} to {ratios[-1]:.2f}; the target is at most {FIRST_GAME})"
    )
    return int(median(ratios) > FIRST_GAME)


if __name__ == "__main__":
    import sys

    raise SystemExit(main(sys.argv[1:]))
