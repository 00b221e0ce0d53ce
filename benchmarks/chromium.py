"""The six events in Chromium, on the built site: plain JavaScript, plain Pyodide and ours."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.desktop import Places, check, places_of
from benchmarks.events import Event
from benchmarks.timing import Disagreement
from tests.browser.chromium import launch_chromium
from tests.browser.hosting import hosted

ROOT = Path(__file__).parents[1]
SCRIPTS = ("benchmarks/with_javascript.js", "site/app/race/plain.js")
HEATS = 3  # of three laps each
CHECKED_RUNS = 1_001

PYTHON_LAPS = """async (payload) => {
  const main = document.querySelector("script[src$='/main.js']").src;
  const { call } = await import(new URL("python.js", main));
  return call("race.laps", payload);
}"""
JAVASCRIPT_LAP = """async ([name, sheet]) => {
  const rivals = await import("./benchmarks/with_javascript.js");
  return rivals.lap(rivals[name], sheet);
}"""


def measure(site: Path, events: dict[str, Event], ours: dict[str, Places]) -> dict[str, Any]:
    """Runs a second by event and rival, in the best of several laps by the clock on the wall."""
    with TemporaryDirectory() as scratch:
        for script in SCRIPTS:
            Path(scratch, script).parent.mkdir(parents=True)
            shutil.copy(ROOT / script, Path(scratch, script))
        Path(scratch, "index.html").write_text("<!doctype html><title>Rivals</title>")
        with hosted(site) as lab, hosted(Path(scratch)) as bare, sync_playwright() as playwright:
            browser = launch_chromium(playwright)  # type: ignore[no-untyped-call]
            context = browser.new_context(service_workers="block")
            our_page, their_page = context.new_page(), context.new_page()
            our_page.goto(f"{lab.url}help/")
            rates, compiling = {}, {}
            for name, (scenario, sheet) in events.items():
                their_page.goto(bare.url)  # Afresh, so that one event's types cannot slow the next.
                payload = {"scenario": scenario.to_dict(), "checked_runs": CHECKED_RUNS}
                laps = [
                    our_page.evaluate(PYTHON_LAPS, payload)
                    | {"javascript": their_page.evaluate(JAVASCRIPT_LAP, [name, sheet])}
                    for _ in range(HEATS)
                ]
                last = laps[-1]
                if last["places"] != places_of(scenario, CHECKED_RUNS):
                    raise Disagreement(f"Chromium and the desktop differ on the {name}")
                theirs = last["javascript"]
                check("JavaScript", name, ours[name], theirs["places"], theirs["runs"])
                rates[name] = {
                    rival: max(lap[rival]["rate"] for lap in laps)
                    for rival in ("compiled", "together", "javascript", "python")
                }
                compiling[name] = min(lap["compiling"] for lap in laps)
            return {
                "version": browser.version,
                "workers": last["workers"],
                "rates": rates,
                "compiling_seconds": compiling,
            }
