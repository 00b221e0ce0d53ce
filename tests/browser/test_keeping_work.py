"""Ordinary slips lose nothing: the list of events, Undo, questions, and whole links and files."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.conker_table import (
    SAVED,
    button,
    cells,
    downloaded,
    put_in_storage,
    reload,
    saved_table,
    strength,
    visit,
    without_python,
)
from tests.browser.test_brackets import field, summary
from tests.browser.test_every_page import PHONE, serious_findings
from tests.browser.visiting import event_names, games_played, play_a_game, reopen, your_events

DAY_MS = 86_400_000


def store(page, tool, text, suffix=""):
    path = "" if tool == "table" else f"{tool}/"
    put_in_storage(page, path, tool + suffix, text)
    visit(page, path)


def spring_spiel(page):
    store(page, "brackets", (SAVED / "brackets-v1.json").read_text())
    expect_the_spiel(page)


def expect_the_spiel(page):
    expect(page.locator("[data-qualified]")).to_have_text("Qualified: Moss (A5).")


def open_scenario(page, text):
    file = {"name": "saved.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Scenario file").set_input_files(file)


def copied_link(page):
    button(page, "Copy link").click()
    expect(link := page.locator("[data-share] input[type=url]")).to_be_visible()
    return link.input_value()


@pytest.mark.extended
def test_an_example_adds_an_event_to_a_list_that_can_be_edited(page):
    spring_spiel(page)
    for _ in range(2):
        button(page, "24 teams, basic").click()
        expect(summary(page)).to_contain_text("24 teams")
        button(page, "Undo").click()
        expect_the_spiel(page)
    button(page, "Redo").click()
    reload(page)
    events = your_events(page)
    assert event_names(events) == ["Bracket for 24 teams", "Spring spiel"]
    assert serious_findings(page) == []
    events.get_by_label("Name").last.fill("<b>Ours</b>")
    page.keyboard.press("Escape")
    reopen(page, "<b>Ours</b>")
    expect_the_spiel(page)

    for choice, names in [("Cancel", 2), ("Delete", 1)]:
        your_events(page).get_by_role("button", name="Delete").last.click()
        page.get_by_role("alertdialog").get_by_role("button", name=choice).click()
        expect(events.get_by_label("Name")).to_have_count(names)
        reload(page)
    assert event_names(your_events(page)) == ["<b>Ours</b>"]


def test_a_copy_that_version_1_set_aside_is_in_the_list(page):
    store(without_python(page), "table", json.dumps(saved_table()), ":link:1700000000000")
    reopen(page, "Conkers: 30 played, Zoë")
    expect(games_played(page)).to_have_text("30")


def test_an_event_that_cannot_be_kept_is_not_overwritten(page):
    store(without_python(page), "table", json.dumps(saved_table()))
    page.evaluate(
        """() => { const set = Storage.prototype.setItem;
            Storage.prototype.setItem = function (key, text) {
              if (key.includes(":kept:")) throw new DOMException("", "QuotaExceededError");
              set.call(this, key, text) } }"""
    )
    your_events(page).get_by_role("button", name="New event").click()
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    expect(games_played(page)).to_have_text("0")
    reload(page)
    expect(games_played(page)).to_have_text("30")


@pytest.mark.extended
def test_undo_and_redo_survive_a_reload_and_name_their_steps(page):
    visit(page)
    play_a_game(page, total=1)
    play_a_game(page, total=2)
    season = cells(page)
    button(page, "Reset all").click()
    play_a_game(page, total=1)
    strength(page, "A").press_sequentially("23")
    for step, total in [("Changed “Strength of A”.", 1), ("Game 1.", 0), ("Reset all.", 2)]:
        reload(page)
        expect(button(page, "Undo")).to_have_accessible_description(step)
        button(page, "Undo").click()
        expect(games_played(page)).to_have_text(str(total))
    assert cells(page) == season
    reload(page)
    expect(button(page, "Redo")).to_have_accessible_description("Reset all.")
    for _ in range(2):
        button(page, "Redo").click()
    expect(games_played(page)).to_have_text("1")
    expect(strength(page, "A")).to_have_value("1")


def test_undo_takes_one_step_at_a_time(page):
    visit(page, "brackets/")
    expect(page.locator("[data-tool]")).to_have_attribute("data-python", "ready")
    field(page, "Team names").fill("Granite")
    field(page, "Event name").press_sequentially("Cup")
    expect(page.locator("[data-part=roads]")).to_contain_text("Cup: A road")
    button(page, "Undo").click()
    expect(field(page, "Event name")).to_have_value("")
    expect(page.locator("[data-part=roads]")).not_to_contain_text("Cup")
    expect(page.locator("[data-part=roads]")).to_contain_text("Granite")
    expect(button(page, "Undo")).to_have_accessible_description("Changed “Team names”.")


def test_whatever_would_discard_results_asks_first(page):
    spring_spiel(page)
    question = page.get_by_role("alertdialog")
    field(page, "Sheets").fill("3")
    field(page, "Sheets").press("Enter")
    field(page, "Teams").fill("8")
    for control in (field(page, "Teams"), button(page, "Optimise"), button(page, "Clear results")):
        control.press("Enter")
        expect(question).to_contain_text(re.compile(r"\d results"))
        page.keyboard.press("Enter")
        expect(question).to_have_count(0)
        expect_the_spiel(page)
    field(page, "Qualifiers").fill("4")
    button(page, "Make the bracket").click()
    button(page, "Start a new event").click()
    expect(summary(page)).to_contain_text("8 teams")
    button(page, "Undo").click()
    expect_the_spiel(page)
    button(page, "Make the bracket").click()
    button(page, "Clear the results").click()
    expect(page.locator("[data-part=results]")).to_be_hidden()


def test_deleting_a_name_hands_no_result_to_another_team(page):
    spring_spiel(page)
    field(page, "Team names").fill("Thistle\nHeather\nBracken\nMoss\nFern")
    expect(page.get_by_role("alert")).to_contain_text('"Granite" has a result')
    expect_the_spiel(page)
    field(page, "Team names").fill("Granite\nThistle\nHeather\nBracken\nMoss Side\nFern")
    expect(page.locator("[data-qualified]")).to_have_text("Qualified: Moss Side (A5).")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_served_bracket_is_hidden_until_the_visitors_own_is_drawn(page):
    store(without_python(page), "brackets", (SAVED / "brackets-v1.json").read_text())
    expect(page.get_by_text("Opening your bracket…").first).to_be_visible()
    expect(summary(page)).to_be_hidden()
    page.route("**/tools/brackets.js", lambda route: None)
    page.reload(wait_until="commit")
    expect(button(page, "Make the bracket")).to_be_visible()
    expect(summary(page)).to_be_hidden()


@pytest.mark.extended
def test_a_brackets_file_holds_its_sheets_and_times(new_page):
    page, friend = new_page(), new_page()
    spring_spiel(page)
    visit(friend)
    open_scenario(friend, downloaded(page, button(page, "Download scenario")))
    expect_the_spiel(friend)
    timetable = page.locator("[data-part=timetable]").text_content()
    expect(friend.locator("[data-part=timetable]")).to_have_text(timetable)
    assert "Sat 09:00" in timetable


@pytest.mark.extended
def test_a_tables_file_and_link_hold_idle_members_and_a_greyed_chart(new_page):
    page = new_page()
    store(page, "table", json.dumps(saved_table()))
    strength(page, "C").fill("9")
    expect(page.get_by_text("have changed since")).to_be_visible()
    chart = page.locator("[data-champions] .ck-answer").inner_text()
    by_file, by_link = new_page(), new_page()
    visit(by_file)
    open_scenario(by_file, downloaded(page, button(page, "Download scenario")))
    visit(by_link, copied_link(page))
    for friend in (by_file, by_link):
        expect(friend.locator("[data-champions] .ck-answer")).to_have_text(chart)
        expect(friend.get_by_text("have changed since")).to_be_visible()
        assert cells(friend) == cells(page)


@pytest.mark.extended
def test_a_link_holds_the_sample_being_watched(new_page):
    page, friend = new_page(), new_page()
    visit(page, "compare/")
    page.get_by_label("A number of games").check()
    for name in ("Another event", "Next game", "Next game"):
        button(page, name).click()
    expect(page.locator("[data-commentary]")).to_contain_text("Game 2 of")
    visit(friend, copied_link(page))
    expect(friend.locator("[data-commentary]")).to_contain_text("Game 2 of")
    expect(friend.locator("[data-board]")).to_have_text(page.locator("[data-board]").text_content())


def test_the_clipboard_is_written_during_the_tap_as_safari_demands(page):
    page.add_init_script(
        """navigator.clipboard.writeText = () => Promise.reject();
        navigator.clipboard.write = async ([item]) => {
          if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
          window.copied = await (await item.getType("text/plain")).text();
        }"""
    )
    visit(page)
    assert copied_link(page) == page.evaluate("window.copied")
    expect(page.get_by_label("Link copied")).to_be_visible()


@pytest.mark.extended
def test_a_long_event_asks_for_persistent_storage_and_prompts_for_a_download(page):
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    spring_spiel(page)
    assert page.evaluate("window.asked") is None
    page.get_by_text("Fill in from the bracket shown").dispatch_event("click")
    page.wait_for_function("() => window.asked")
    prompt = page.locator("[data-notice=download]")
    reload(page)
    expect(prompt).to_have_count(0)
    page.clock.set_system_time((page.evaluate("Date.now()") + 2 * DAY_MS) / 1000)
    reload(page)
    assert "Spring spiel" in downloaded(page, button(page, "Download a copy"))
    reload(page)
    expect(prompt).to_have_count(0)


@pytest.mark.extended
def test_on_a_phone_messages_are_clear_of_the_header_and_the_undo_bar(new_page):
    page = new_page(viewport=PHONE)
    spring_spiel(page)
    page.get_by_text("Fill in from the bracket shown").dispatch_event("click")
    expect(page.locator(".ck-undo")).to_be_in_viewport()
    field(page, "Seed").fill("x")
    field(page, "Teams").fill("x")
    for control, about in [("Copy link", "Seed"), ("Make the bracket", "Teams")]:
        button(page, control).dispatch_event("click")  # From afar, so that the page must scroll.
        alert = page.get_by_role("alert").filter(has_text=about)
        expect(alert).to_be_in_viewport(ratio=1)
        box, header, bar = (
            each.bounding_box()
            for each in (alert, page.locator(".md-header"), page.locator(".ck-undo"))
        )
        assert header["y"] + header["height"] <= box["y"] <= bar["y"] - box["height"]


@pytest.mark.parametrize(
    ("tool", "step"),
    [
        ("table", "Removed B."),
        ("brackets", "Changed “Event name”."),
        ("compare", "Changed “Players”."),
        ("forecast", "Result entered: Cy beat Bob."),
    ],
)
def test_work_of_version_2_opens_with_its_undo(page, tool, step):
    store(page, tool, (SAVED / f"{tool}-v2.json").read_text())
    expect(button(page, "Undo")).to_have_accessible_description(step)
    assert event_names(your_events(page)) == ["Saved by version 2"]
