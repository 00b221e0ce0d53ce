"""The events in Chromium, on the built site: plain JavaScript, plain Pyodide and ours."""

import shutil
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import BrowserContext, sync_playwright

from benchmarks.desktop import Places, check, places_of
from benchmarks.events import Event
from benchmarks.timing import Disagreement, engines, lap, runs_in_a_lap
from benchmarks.waits import WAIT_RUNS
from simcore.scenario import Scenario
from tests.browser.chromium import launch_chromium
from tests.browser.hosting import hosted

ROOT = Path(__file__).parents[1]
SCRIPTS = ("benchmarks/with_javascript.js", "site/app/race/plain.js")
ROUNDS = 7
CHECKED_RUNS = 1_001

ASK_PYTHON = """async ([action, payload]) => {
  const main = document.querySelector("script[src$='/main.js']").src;
  const { call } = await import(new URL("python.js", main));
  return call(action, payload);
}"""
JAVASCRIPT_LAP = """async ([name, sheet]) => {
  const rivals = await import("./benchmarks/with_javascript.js");
  return name in rivals ? rivals.lap(rivals[name], sheet) : null;
}"""


def measure(
    site: Path, events: dict[str, Event], ours: dict[str, Places], awaited: dict[str, Scenario]
) -> dict[str, Any]:
    """Runs a second by event, rival and round, and the waits, all by the clock on the wall."""
    with TemporaryDirectory() as scratch:
        for script in SCRIPTS:
            Path(scratch, script).parent.mkdir(parents=True)
            shutil.copy(ROOT / script, Path(scratch, script))
        Path(scratch, "index.html").write_text("<!doctype html><title>Rivals</title>")
        with hosted(site) as lab, hosted(Path(scratch)) as bare, sync_playwright() as playwright:
            browser = launch_chromium(playwright)  # type: ignore[no-untyped-call]
            context, page = browser.new_context(service_workers="block"), f"{lab.url}help/"
            waits = {
                name: [_wait(context, page, scenario) for _ in range(3)]
                for name, scenario in awaited.items()
            }
            raced = _race(context, page, bare.url, events, ours)
            return {"version": browser.version, "waits": waits, **raced}


def _wait(context: BrowserContext, url: str, scenario: Scenario) -> dict[str, float]:
    """In a new page, whose Python has started but has compiled nothing."""
    with context.new_page() as page:
        page.goto(url)
        payload = {"scenario": scenario.to_dict(), "runs": WAIT_RUNS}
        seconds: dict[str, float] = page.evaluate(ASK_PYTHON, ["race.wait", payload])
        return seconds


def _race(
    context: BrowserContext,
    our_url: str,
    their_url: str,
    events: dict[str, Event],
    ours: dict[str, Places],
) -> dict[str, Any]:
    our_page, their_page = context.new_page(), context.new_page()
    our_page.goto(our_url)
    rates: dict[str, dict[str, list[float]]] = {name: defaultdict(list) for name in events}
    compiling = {}
    for name, (scenario, sheet) in events.items():
        their_page.goto(their_url)  # Afresh, so that one event's types cannot slow the next.
        on_the_desktop = engines(scenario)["compiled"]
        runs = runs_in_a_lap(on_the_desktop)
        payload = {"scenario": scenario.to_dict(), "together": name == "conkers"}
        places = our_page.evaluate(ASK_PYTHON, ["race.places", payload | {"runs": CHECKED_RUNS}])
        if places != places_of(scenario, CHECKED_RUNS):
            raise Disagreement(f"Chromium and the desktop differ on the {name}")
        for _ in range(ROUNDS):
            laps = our_page.evaluate(ASK_PYTHON, ["race.laps", payload])
            # The best of three, as in the browser.
            laps["desktop"] = {"rate": max(lap(on_the_desktop, runs)[0] for _ in range(3))}
            if theirs := their_page.evaluate(JAVASCRIPT_LAP, [name, sheet]):
                check("JavaScript", name, ours[name], theirs["places"], theirs["runs"])
                laps["javascript"] = theirs
            for rival in ("compiled", "desktop", "together", "javascript", "python"):
                if rival in laps:
                    rates[name][rival].append(laps[rival]["rate"])
            compiling[name] = laps["compiling"]
    return {"workers": laps["workers"], "rates": rates, "compiling_seconds": compiling}
