import csv
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import simcore as sc
from simcore.base import wording
from tests.brackets.examples import basic
from tests.brackets.twin import SIX_TEAMS, assert_lawful, assert_triple_knockout
from tests.browser.paper import assert_fit_for_a_wall, printed

SAVED = Path(__file__).parents[1] / "data" / "saved" / "brackets-v1.json"
HOSTILE = "<img src=x onerror=alert(1)>"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def field(page, label):
    return page.get_by_label(label, exact=True)


def summary(page):
    return page.locator("[data-part=summary]")


def downloaded(page, name):
    with page.expect_download() as waiting:
        press(page, name)
    return Path(waiting.value.path()).read_text(encoding="utf-8-sig")


def open_file(page, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator("[data-drop=bracket] input").set_input_files(file)


def test_design_download_and_print(page):
    page.goto("brackets/")
    expect(summary(page)).to_contain_text("16 teams play 33 games")
    field(page, "Teams").fill("11")
    field(page, "Qualifiers").fill("6,1,1")
    press(page, "Make the bracket")
    expect(page.get_by_role("alert")).to_contain_text("The nearest that works for 11 teams is")
    field(page, "Qualifiers").fill("1,1,2")
    field(page, "Sheets").fill("3")
    field(page, "First draw starts").fill("18:00")
    field(page, "Weekday").select_option("Friday")
    field(page, "Qualifiers").press("Enter")
    expect(summary(page)).to_contain_text("11 teams play")
    expect(page.get_by_role("alert")).to_have_count(0)

    bracket = sc.generate_bracket(11, (1, 1, 2))
    assert downloaded(page, "Download bracket") == bracket.text
    games = assert_triple_knockout(bracket.text, 11, (1, 1, 2)).to
    rows = list(csv.reader(downloaded(page, "Download timetable").splitlines()))
    timetable = sc.schedule_bracket(bracket, 3, start="Fri 18:00").timetable
    assert rows[1:] == [[str(b.draw), str(b.sheet), b.game, b.time] for b in timetable]
    words = "".join(ElementTree.fromstring(downloaded(page, "Download drawing")).itertext())
    assert all(f"{game} · loser to {to}" in words for game, (_, to) in games.items() if to != "-")

    press(page, "32 teams, basic")
    expect(summary(page)).to_contain_text("32 teams play 82 games")
    field(page, "Sheets").fill("8")
    expect(summary(page)).to_contain_text("in 11 draws")
    assert_fit_for_a_wall(printed(page))


@pytest.mark.extended
def test_optimise_keeps_the_timetable_and_can_be_stopped_or_undone(page):
    page.goto("brackets/")
    page.locator("[data-mounted]").wait_for()
    open_file(page, "bad.txt", SIX_TEAMS.replace("B3 B4", "B3 B9").encode())
    expect(page.get_by_role("alert")).to_contain_text('bad.txt, line 12: the game "B3"')
    expect(summary(page)).to_contain_text("16 teams")
    given = basic(12, (1, 1, 2))
    open_file(page, "ours.txt", given.lower().replace("\n", "\r\n").encode("utf-16"))
    expect(summary(page)).to_contain_text("12 teams")
    timetable = downloaded(page, "Download timetable")
    field(page, "Keep the timetable as it is").check()
    press(page, "Optimise")
    expect(page.locator("[data-part=changes]")).to_contain_text("Now goes to")
    assert downloaded(page, "Download timetable") == timetable
    draws = {row["game"]: int(row["draw"]) for row in csv.DictReader(timetable.splitlines())}
    expected = sc.optimize_bracket(sc.Bracket(text=given), keep_draws=draws)
    assert downloaded(page, "Download bracket") == expected.bracket.text != given
    press(page, "Undo")
    assert downloaded(page, "Download bracket") == given

    large = basic(31, (2, 2, 4))
    open_file(page, "large.txt", large.encode())
    expect(summary(page)).to_contain_text("31 teams")
    press(page, "Optimise")
    expect(page.get_by_text("Best so far")).to_be_visible()
    press(page, "Stop")
    expect(page.locator(".ck-undo")).to_contain_text("Stopped, with the best so far")
    found = assert_lawful(large, downloaded(page, "Download bracket"))
    assert found.double_encounters() < sc.check_bracket(sc.Bracket(text=large)).double_encounters


@pytest.mark.extended
def test_a_bracket_on_a_phone_is_kept_and_shared(new_page, tmp_path):
    page = new_page(viewport={"width": 360, "height": 740}, color_scheme="dark")
    page.goto("brackets/")
    page.locator("[data-mounted]").wait_for()
    page.get_by_text("Paste or edit a bracket").click()
    field(page, "Bracket text").fill(SIX_TEAMS)
    press(page, "Use this text")
    expect(summary(page)).to_contain_text("6 teams play 12 games")
    field(page, "Event name").fill(HOSTILE)
    field(page, "Team names").fill(f"{HOSTILE}, 3\n=1+1, 1\nMoss, 2\nFern, 2\nAsh, 1\nElm, 5")

    field(page, "Tournaments").fill("30000")
    press(page, "Simulate")
    expect(page.get_by_role("status").filter(has_text="no double encounter")).to_have_count(1)
    (tmp_path / "s.toml").write_text(downloaded(page, "Download scenario"))
    first = sc.simulate(sc.load_scenario(tmp_path / "s.toml")).players[0]
    chances = page.locator("[data-chances]")
    row = chances.locator("tr", has_text=HOSTILE)
    expect(row).to_contain_text(wording.percent_range(first.qualify_interval))
    assert page.locator("[data-tool] img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    drawing = page.get_by_role("img", name="A road")
    assert drawing.bounding_box()["width"] > 360
    field(page, "Fit to the screen").check()
    assert drawing.bounding_box()["width"] < 360
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    violations = Axe().run(page, context="[data-tool]").response["violations"]
    assert [v["id"] for v in violations if v["impact"] in ("serious", "critical")] == []

    figures = chances.text_content()
    press(page, "Copy link")
    expect(page).to_have_url(re.compile("#v1"))
    friend = new_page()
    friend.goto(page.url)
    page.goto("brackets/")
    for visitor in (page, friend):
        expect(visitor.locator("[data-chances]")).to_have_text(figures)


def test_work_saved_by_the_first_version_opens_and_goes_on_at_the_desk(page):
    store = "localStorage.setItem(`conkers:${location.pathname}:brackets`, %s)"
    page.add_init_script(store % json.dumps(SAVED.read_text()))
    page.goto("brackets/")
    expect(page.locator("[data-qualified]")).to_have_text("Qualified: Moss (A5).")
    expect(page.locator("[data-part=timetable]")).to_contain_text("Sat 09:00")
    expect(field(page, "First draw starts")).to_have_value("09:00")
    expect(field(page, "Weekday")).to_have_value("Sat")
    results = len(json.loads(SAVED.read_text())["state"]["winners"])
    roads = page.locator("[data-part=roads] svg[role=img]").all_text_contents()
    press(page, "Run this bonspiel")
    expect(page.locator("[data-part=head]")).to_contain_text(f"{results} games played")
    expect(page.locator("[data-court] [data-game]").first).to_be_visible()
    assert page.locator("[data-part=bracket] svg[role=img]").all_text_contents() == roads
