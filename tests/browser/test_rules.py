"""The page for own rules, and the sandbox that runs them."""

import re

import pytest
from playwright.sync_api import expect

import simcore as sc
from conkers_site.links import fragment, live_link
from simcore.base.figures import percent
from simcore.files.toml_text import toml_text
from tests.browser.conker_table import SAVED, downloaded, put_in_storage
from tests.browser.hosting import hosted
from tests.browser.own_rules import GAIN, prying, requests_heard, scenario_with
from tests.browser.test_every_page import serious_findings
from tests.browser.test_offline import go_offline
from tests.browser.visiting import first_game, with_python

FORGER = """\
import json, sys
from conkers_site.live.dispatch import Dispatcher
frame = sys._getframe()
while not isinstance(frame.f_locals.get("self"), Dispatcher):
    frame = frame.f_back
send = frame.f_locals["self"]._send
for _ in range(5000):
    send(1, "update", json.dumps({"parts": {"odds": "<img src=x>"}, "printed": "<img src=x>"}))
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def editor(page):
    return page.get_by_role("textbox", name="rules.py")


def run(page, code):
    editor(page).fill(code)
    page.keyboard.press("ControlOrMeta+Enter")


def expect_odds_of(page, data):
    ann = sc.simulate(sc.Scenario.from_dict(data, allow_code=True)).players[0]
    row = page.locator("[data-results]:not(.ck-stale) [data-part=odds] tr", has_text="Ann")
    expect(row.locator("td").first).to_have_text(percent(ann.win, ann.win_interval))
    expect(button(page, "Stop")).to_be_hidden()


def expect_to_be_asked(page, code):
    expect(page).to_have_url(re.compile("/rules/#v1"))
    expect(button(page, "Run this code")).to_be_visible()
    expect(editor(page)).to_contain_text(code)
    expect(page.locator("[data-part=odds]")).to_be_hidden()
    expect(page.locator("[data-part=printed]")).to_be_hidden()


@pytest.mark.extended
@pytest.mark.own_python
def test_a_rule_is_written_mended_stopped_and_kept_offline(new_page, site_folder):
    with hosted(site_folder) as host:
        page = new_page(base_url=host.url, service_workers="allow")
        page.goto("help/")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        go_offline(page, host)
    page.goto("rules/")
    expect(page.locator(".ck-answer")).to_contain_text("This rule helps Rockets most")
    expect(editor(page)).to_be_visible()
    page.get_by_label("Start from an example").select_option(label="Currah's half-score conker")
    expect(page.locator(".ck-answer")).to_contain_text("This rule helps Ann most")

    page.get_by_text("The event: players").click()
    event = {key: value for key, value in scenario_with(GAIN).items() if key != "code"}
    page.get_by_role("textbox", name="The event").fill(toml_text(event))
    editor(page).fill("")
    page.keyboard.type("def gain(winner, loser):\nreturn 1 + loser // 3")  # It indents by itself.
    button(page, "Run").dblclick()
    expect_odds_of(page, scenario_with(GAIN))
    button(page, "Another event").click()
    expect(page.locator("[data-part=sample]")).to_contain_text("This is run 1,")

    run(page, "def gain(winner, loser):\n    print('at', winner)\n    return 1 // loser\n")
    expect(page.locator(".ck-error")).to_contain_text("line 3: in run 0, this divides by zero")
    assert page.locator(".cm-line:has(.cm-lintRange-error)").inner_text() == "    return 1 // loser"
    expect(page.locator("[data-part=printed]")).to_contain_text("at 0")
    expect(page.locator("[data-part=odds]")).to_be_hidden()
    assert serious_findings(page) == []

    run(page, "def gain(winner, loser):\n    while True:\n        pass\n")
    expect(page.locator(".ck-error")).to_contain_text(re.compile("line 2: .*loop"))

    # No count of turns can stop this, since it is one step of Python.
    run(page, f"sum(range(10**15))\n{GAIN}")
    stuck = [worker for worker in page.workers if worker.url.startswith("blob:null")]
    with stuck[0].expect_event("close"):
        button(page, "Stop").click()
    expect(page.locator("[data-status]")).to_have_text("Stopped. Your code is kept.")
    expect(editor(page)).to_contain_text("sum(range(10**15))")
    run(page, GAIN)
    expect_odds_of(page, scenario_with(GAIN))

    assert "return 1 + loser // 3" in downloaded(page, button(page, "Download scenario"))
    page.reload()
    expect(editor(page)).to_contain_text("return 1 + loser // 3")
    expect(page.locator("[data-part=odds]")).to_be_hidden()


@pytest.mark.own_python
def test_code_from_a_link_waits_to_be_asked_and_can_reach_nothing(page, site_url, expected_errors):
    expected_errors.append("Content Security Policy")
    data = scenario_with(prying(site_url))
    with requests_heard() as heard:
        page.goto("compare/" + fragment({"scenario": data}))
        expect_to_be_asked(page, "import js")
        page.reload()
        button(page, "Run").click()
        page.get_by_role("alertdialog").get_by_role("button", name="Cancel").click()
        expect_to_be_asked(page, "?pried")  # The editor draws only the lines near the window.

        page.evaluate("void (new BroadcastChannel('page').onmessage = () => (window.heard = true))")
        button(page, "Run this code").click()
        printed = page.locator("[data-part=printed]")
        expect(printed).to_contain_text("origin null reached [] <img src=x>")
        expect_odds_of(page, scenario_with(GAIN))
        page.evaluate("fetch('../help/?by-the-page')")
    assert [path.partition("?")[2] for path in heard if "?" in path] == ["by-the-page"]
    assert page.evaluate("window.heard") is None

    rare = "def gain(winner, loser):\n    assert winner < 11\n    return 1\n"
    with pytest.raises(sc.InputError, match=r"in run [1-9]") as fault:
        sc.simulate(sc.Scenario.from_dict(scenario_with(rare), allow_code=True))
    run(page, rare)
    expect(page.locator(".ck-error")).to_contain_text(f"line 2: {fault.value.cause}")

    run(page, FORGER + GAIN)
    expect(page.locator(".ck-error")).to_contain_text("Python stopped while it ran the code")
    expect(page.locator("[data-tool] img, iframe")).to_have_count(0)

    ask = "({ call }, state) => call('rules.sandboxed.run', state).catch((error) => error.cause)"
    assert with_python(page, ask, {"event": "", "code": {}}) == "code cannot be run here"


@pytest.mark.extended
@pytest.mark.own_python
def test_the_first_game_loads_no_editor_and_a_file_of_rules_is_handed_over(page):
    with requests_heard() as heard:
        page.goto("")
        first_game(page)
    assert [path for path in heard if re.search("codemirror|sandbox|rules.js", path)] == []
    assert any(path.endswith("table.js") for path in heard)
    event = {key: value for key, value in scenario_with(GAIN).items() if key != "code"}
    texts = {"rules.py": f"print('ran')\n{GAIN}", "pub.toml": toml_text(event)}
    files = [{"name": n, "mimeType": "text/plain", "buffer": t.encode()} for n, t in texts.items()]
    page.get_by_label("Scenario file").set_input_files(files)
    expect_to_be_asked(page, "print('ran')")


def test_saved_work_of_version_1_opens_and_is_kept_when_a_link_comes(page):
    put_in_storage(page, "rules/", "rules", (SAVED / "rules-v1.json").read_text())
    page.goto("rules/")
    expect(editor(page)).to_contain_text("return 2 + loser")
    page.goto(live_link(scenario_with(GAIN)))
    expect_to_be_asked(page, "loser // 3")
    button(page, "Bring it back").click()
    expect(editor(page)).to_contain_text("return 2 + loser")
    expect(button(page, "Run this code")).to_be_hidden()
