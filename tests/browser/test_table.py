"""The conker table and its help, in the browser."""

import json
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import simcore as sc
from simcore.base.figures import percent
from simcore.files.scenario_file import parse_scenario
from tests.browser.conker_table import (
    button,
    cells,
    downloaded,
    reload,
    saved_table,
    strength,
    visit,
    visit_with_stored,
    without_python,
)
from tests.browser.test_every_page import PHONE, serious_findings
from tests.browser.visiting import games_played, play_a_game

COLUMNS = [
    *("Group member", "Member's strength", "Players in this game", "Result"),
    *("Member's score", "Total wins", "Total games"),
]
FIRST_ROWS = [
    [name, str(n) if n <= 10 else "", *[""] * 5] for n, name in enumerate("ABCDEFGHIJKLM", start=1)
]
NASTY = "<img src=x onerror=alert(1)>"


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def rename(page, old, new):
    button(page, old).click()
    page.keyboard.type(new)
    page.keyboard.press("Enter")


def test_the_table_is_drawn_without_any_script(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("")
    expect(page.get_by_role("columnheader")).to_have_text(COLUMNS)
    expect(strength(page, "J")).to_have_value("10")
    expect(games_played(page)).to_have_text("0")
    expect(button(page, "Play the game(s)")).to_be_disabled()
    for name in ("1 game per click", "Winner takes 100%"):
        expect(page.get_by_role("radio", name=name)).to_be_checked()
    expect(page.locator("[type=checkbox][name]:checked")).to_have_count(0)


def test_the_controls_of_the_original(page):
    visit(page)
    button(page, "Get next players").click()
    expect(button(page, "Get next players")).to_be_disabled()
    expect(page.get_by_role("cell", name=re.compile("^PL[12]$"))).to_have_count(2)
    pair = [row[0] for row in cells(page) if row[2]]
    page.keyboard.press("Enter")  # The focus has passed to Play.
    expect(games_played(page)).to_have_text("1")
    expect(button(page, "Get next players")).to_be_focused()
    played = [row for row in cells(page) if row[3]]
    assert [row[0] for row in played] == pair
    assert sorted(row[3:] for row in played) == [["L", "0", "0", "1"], ["W", "1", "1", "1"]]
    expect(page.locator("body > [role=status]")).to_contain_text("with a one-er")

    choose(page, "10 games per click")
    play_a_game(page, total=11)
    choose(page, "Each plays all")
    play_a_game(page, total=101)
    rows = cells(page)[:10]
    assert [sum(int(row[column]) for row in rows) for column in (4, 5, 6)] == [101, 101, 202]
    expect(page.locator("[data-scores] tbody tr").last).to_have_text(
        "101" + "".join(row[4] for row in rows)
    )

    strength(page, "K").fill("4")
    before = cells(page)
    button(page, "Clear scores").click()
    assert cells(page) == [[*row[:2], *[""] * 5] for row in before]
    expect(page.get_by_role("radio", name="Each plays all")).to_be_checked()
    button(page, "Reset all").click()
    assert cells(page) == FIRST_ROWS
    expect(page.get_by_role("radio", name="1 game per click")).to_be_checked()
    button(page, "Undo").click()
    button(page, "Undo").click()
    assert cells(page) == before
    play_a_game(page, total=101 + 11 * 10)


@pytest.mark.own_python
def test_clicks_before_any_script_or_python_are_played_in_order(page):
    held = []
    for file in ("**/tools/table.js", "**/*.wasm"):
        page.context.route(file, lambda route: held.append(route))

    def release(ending):
        while not (found := [route for route in held if route.request.url.endswith(ending)]):
            page.wait_for_timeout(20)
        for route in found:
            route.continue_()

    page.goto("", wait_until="commit")
    strength(page, "K").fill("3")
    button(page, "Get next players").click()
    release("table.js")
    button(page, "Play the game(s)").click()
    choose(page, "Each plays all")
    button(page, "Get next players").click()
    button(page, "Play the game(s)").click()
    choose(page, "10 games per click")
    expect(page.get_by_text("Your 4 clicks are kept")).to_be_visible()
    release(".wasm")
    expect(games_played(page)).to_have_text(str(1 + 11 * 10))


def test_bad_input_is_explained_beside_its_cause_and_the_season_is_kept(new_page):
    page = new_page(viewport=PHONE, color_scheme="dark")
    visit(page)
    play_a_game(page, total=1)
    before = cells(page)
    for typed in ("strong", "-2"):
        strength(page, "C").fill(typed)
        button(page, "Get next players").click()
        expect(page.locator("tr[data-row='2'] + tr")).to_contain_text(f'cannot be "{typed}"')
        expect(button(page, "Get next players")).to_be_enabled()
    expect(strength(page, "C")).to_have_accessible_description(re.compile("Use a number"))
    assert serious_findings(page) == []
    assert page.locator(".ck-conkers-play .ck-scroll").evaluate(
        "(e) => e.scrollWidth <= e.clientWidth"
    )

    for name in "BCDEFGHIJ":
        strength(page, name).fill("")
    button(page, "Get next players").click()
    expect(page.get_by_role("alert")).to_contain_text("Give at least two members a strength")
    assert [row[2:] for row in cells(page)] == [row[2:] for row in before]

    strength(page, "B").fill("2,5")
    page.get_by_label("Members drop out").check()
    page.get_by_label("Drop-out").fill("30")
    button(page, "Get next players").click()
    expect(page.get_by_label("Drop-out")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Drop-out").fill("0.3")
    play_a_game(page, total=2)
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(
    ("font", "name"),
    [
        ("", "Charlotte"),
        ("font-family: serif", "Charlotte"),
        ("font-family: monospace", "Charlotte"),
        ("letter-spacing: 0.15em", "Cy"),  # A quarter wider than the system's own.
    ],
)
def test_the_table_fits_a_phone_in_any_font_and_keeps_first_names_whole(new_page, font, name):
    page = new_page(viewport=PHONE)
    visit_with_stored(without_python(page), json.dumps(saved_table()))
    page.locator(".ck-conkers-play *").evaluate_all(
        "(all, font) => all.forEach((each) => (each.style.cssText = font))", font
    )
    one_line = button(page, "C").bounding_box()["height"]
    rename(page, "C", name)
    assert button(page, name).bounding_box()["height"] == one_line
    rename(page, "B", "Wolfeschlegelsteinhausenbergerdorff")
    assert page.locator(".ck-conkers-play .ck-scroll").evaluate(
        "(e) => e.scrollWidth <= e.clientWidth"
    )


def test_members_are_added_and_renamed_and_names_stay_text(page):
    visit(page)
    for name in "ABCDEFGHI":
        strength(page, name).fill("")
    button(page, "Add a member").click()
    page.keyboard.type("1e308")
    rename(page, "N", "J")
    expect(page.get_by_text('"J" is already a member')).to_be_visible()
    page.keyboard.press("Escape")
    rename(page, "N", NASTY)
    choose(page, "10 games per click")
    play_a_game(page, total=10)
    assert cells(page)[13][0] == NASTY
    expect(page.locator("[data-leader]")).to_have_text(f"In the lead: {NASTY}, with a ten-er.")
    expect(page.locator("[data-scores] svg[role=img]")).to_contain_text(NASTY)
    chart = downloaded(page, page.locator("[data-scores] [data-download-chart]"))
    assert NASTY in [text.text for text in ElementTree.fromstring(chart).findall(".//{*}text")]
    expect(page.locator("[data-tool] img")).to_have_count(0)


def test_a_refused_name_keeps_its_message_and_a_member_can_be_removed(page):
    visit(page)
    button(page, "B").click()
    page.keyboard.type("C")
    choose(page, "Each plays all")
    play_a_game(page, total=90)
    expect(page.get_by_role("alert")).to_contain_text('"C" is already a member')
    expect(page.locator("[data-leader]")).to_contain_text("Champion: ")
    page.get_by_label("Name of B").fill("")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("cannot be blank")
    page.keyboard.press("Escape")
    before = cells(page)

    button(page, "B").dblclick()
    button(page, "Remove B").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("B has played 18 games")
    button(page, "Remove").click()
    expect(button(page, "C")).to_be_focused()
    assert cells(page) == [before[0], *before[2:]]
    button(page, "Undo").click()
    assert cells(page) == before


def test_a_million_seasons_give_the_figures_of_the_downloaded_scenario(page):
    visit(page)
    choose(page, "Winner takes 50%")
    page.get_by_text("More settings").click()
    page.get_by_label("Games in a season").fill("20")
    page.get_by_label("Strengths change").check()
    page.get_by_label("Strengths change").uncheck()
    page.get_by_label("The strong play more").check()
    button(page, "Play a million seasons").click()
    answer = page.locator("[data-champions] .ck-answer")
    expect(answer).to_contain_text("of 1,000,000 seasons")
    scenario = parse_scenario(downloaded(page, button(page, "Download scenario")))
    assert scenario.format == sc.Conkers(games=20, takes=50, order="fixed", keenness=2)
    shown = page.locator("[data-champions] tbody td:nth-child(2)").all_text_contents()
    players = sorted(sc.simulate(scenario).players, key=lambda player: -player.win)
    assert shown == [percent(player.win, player.win_interval) for player in players]
    assert serious_findings(page) == []

    reload(page)
    expect(answer).to_contain_text(f"J, the strongest, is champion in {shown[0]} of 1,000,000")
    page.get_by_text("More settings").click()
    page.get_by_label("Games in a season").fill("50000")
    expect(page.get_by_text("have changed since")).to_be_visible()
    button(page, "Play a million seasons").click()
    expect(answer).not_to_contain_text("1,000,000")
    button(page, "Stop").click()
    expect(page.locator("body > [role=status]")).to_contain_text("Stopped.")
    expect(button(page, "Play a million seasons")).to_be_focused()


def test_the_help_window_holds_the_help_page_and_moves_by_mouse_and_keys(page):
    without_python(page).goto("help/")
    expect(page.locator("math mfrac")).to_have_count(2)
    expect(page.locator("article")).to_contain_text("def new_score(")
    headings = [text.rstrip("¶") for text in page.locator("article h2").all_text_contents()]

    visit(page)
    button(page, "Help").press("Enter")
    window = page.get_by_role("dialog", name="Conker table help")
    expect(window.locator(".ck-window-text h2")).to_have_text(headings)
    assert serious_findings(page) == []
    window.get_by_role("link", name="Credit and disclaimer").click()
    expect(window.get_by_role("link", name="www.currah.co.uk")).to_be_in_viewport()

    def moved():
        return tuple(window.bounding_box()[side] - start[side] for side in "xy")

    start = window.bounding_box()
    page.mouse.move(start["x"] + 60, start["y"] + 20)
    page.mouse.down()
    page.mouse.move(start["x"] + 10, start["y"] + 50)
    page.mouse.up()
    assert moved() == (-50, 30)
    button(page, "Move").press("ArrowUp")
    assert moved() == (-50, 6)
    strength(page, "A").fill("7")
    button(page, "Get next players").click()
    expect(button(page, "Play the game(s)")).to_be_enabled()
    button(page, "Close").press("Escape")
    expect(window).to_be_hidden()
    expect(button(page, "Help")).to_be_focused()


@pytest.mark.extended
def test_the_menu_and_the_tabs_work_on_a_phone(new_page):
    page = without_python(new_page(viewport=PHONE))
    page.goto("manual/saved-work/")
    expect(page.locator(".md-tabs").get_by_role("link", name="Manual")).to_be_in_viewport()
    drawer = page.locator(".md-sidebar--primary")
    expect(drawer).to_be_hidden()
    page.locator(".md-header").get_by_text("Menu").locator("..").press("Enter")
    expect(drawer).to_be_in_viewport()
