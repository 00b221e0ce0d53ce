import csv
import json
from pathlib import Path
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect

import simcore as sc
from conkers_site.links import live_link
from tests.browser.test_every_page import serious_findings
from tests.browser.visiting import ENDLESS

SAVED = Path(__file__).parents[1] / "data" / "saved" / "compare-v1.json"
HOSTILE = "<img src=x onerror=alert(1)>"


def verdict(page):
    return page.locator("[data-recommendation]:visible")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def downloaded(page, name, folder):
    with page.expect_download() as download:
        button(page, name).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_the_answer_and_both_aims_are_there_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("compare/")
    expect(page.locator("[data-plan]")).to_have_count(3)
    page.get_by_label("A number of games").check()
    expect(verdict(page)).to_contain_text("the strongest player wins")
    expect(page.get_by_role("table", name="Formats side by side").get_by_role("row")).to_have_count(
        8
    )
    expect(page.get_by_role("img", name="How often the best player wins")).to_be_visible()
    expect(page.get_by_role("list", name="Final", exact=True)).to_be_visible()
    page.get_by_label("The whole order is true").check()
    expect(verdict(page)).to_contain_text("the final order scores")


def test_own_players_get_the_figures_of_the_library_and_can_pass_them_on(new_page, tmp_path):
    page = new_page(viewport={"width": 360, "height": 740}, color_scheme="dark")
    page.goto("compare/")
    page.get_by_label("A number of games").check()
    page.get_by_label("Our own players").check()
    players = page.get_by_label("Names and ratings")
    players.fill(f"Ann, 1850\n{HOSTILE}, 1720\n=1+1, strong")
    page.get_by_text("More options").click()
    page.get_by_label("Runs of each format").fill("3000")
    page.get_by_label("Games available").fill("3")
    button(page, "Compare").click()
    expect(page.get_by_role("alert")).to_contain_text("line 3")
    expect(players).to_have_attribute("aria-invalid", "true")
    expect(page.locator("[data-caution]")).to_contain_text("for the earlier settings")

    players.fill(f"Ann, 1850\n{HOSTILE}, 1720\n=1+1, 1600")
    page.get_by_label("Games available").press("Enter")
    club = sc.Scenario({"Ann": 1850, HOSTILE: 1720, "=1+1": 1600}, sc.Elo(), runs=3000)
    expected = sc.compare(club, games=3)
    expect(page.get_by_role("status").filter(has_text=expected.recommendation)).to_have_count(1)
    expect(verdict(page)).to_have_text(expected.recommendation)
    expect(page.locator("[data-part=understood]")).to_have_text("Read: 3 players.")
    expect(page.locator("[data-board]")).to_contain_text(HOSTILE)
    assert page.locator("[data-tool] img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert serious_findings(page) == []

    with downloaded(page, "Download table", tmp_path).open(encoding="utf-8-sig") as table:
        figures = [float(row["best_wins"]) for row in csv.DictReader(table)]
    assert figures == [round(each.best_wins, 6) for each in expected.formats]
    scenario = sc.load_scenario(downloaded(page, "Download scenario", tmp_path))
    assert sc.compare(scenario).formats[0].best_wins == expected.formats[1].best_wins

    button(page, "Copy link").click()
    expect(link := page.locator("[data-share] input[type=url]")).to_be_visible()
    friend = new_page()
    friend.goto(link.input_value())
    expect(verdict(friend)).to_have_text(expected.recommendation)


def test_saved_work_opens_and_starting_again_can_be_undone(page, site_url):
    key = f"conkers:{urlparse(site_url).path}compare/:compare"
    page.goto("reports/")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, SAVED.read_text()])
    page.goto("compare/")
    ratings = {"Ann": 1850, "Bob": 1720, "Cy": 1600, "Di": 1500}
    expected = sc.compare(
        sc.Scenario(ratings, sc.Elo(draw_rate=0.1)), 2000, 7, games=6, aim="order"
    )
    expect(verdict(page)).to_have_text(expected.recommendation)
    expect(page.get_by_role("list", name="The ladder")).to_contain_text("Ann")

    button(page, "Start again").click()
    expect(page.get_by_role("heading", name="For 12 players on 3 courts")).to_be_visible()
    button(page, "Undo").click()
    expect(verdict(page)).to_have_text(expected.recommendation)
    stored = page.evaluate("(key) => localStorage.getItem(key)", key)
    first_version = json.loads(SAVED.read_text())["state"]
    kept = first_version | {"run": "0", "step": "0"}
    assert json.loads(stored)["state"].items() >= kept.items()


@pytest.mark.extended
def test_a_linked_scenario_has_its_own_figures_and_steps_by_keyboard(page, tmp_path):
    rules = {"kind": "groups", "groups": 2, "draw": "random"}
    cup = sc.Scenario(field=sc.Field(6), format=rules, title=HOSTILE, runs=1000, seed=4)
    page.goto(live_link(cup))
    own = sc.compare(cup).text_tables()[0].rows[0]
    expect(
        page.get_by_text(f"The strongest player wins {own[1]} of the time, in 9")
    ).to_be_visible()
    expect(page.get_by_role("heading", name=HOSTILE)).to_be_visible()

    sample, commentary = sc.play(cup), page.locator("[data-commentary]")
    expect(commentary).to_have_text("9 games to play.")
    button(page, "Next game").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(commentary).to_contain_text(f"Game 2 of 9, group round 1: {sample.games[1].winner} beat")
    page.get_by_role("slider", name="Games played").press("End")
    expect(commentary).to_contain_text(f"{sample.table[0].name} is champion.")
    expect(page.get_by_text("through", exact=True)).to_have_count(4)
    assert serious_findings(page) == []
    button(page, "Another event").click()
    expect(commentary).to_contain_text(f"{sc.play(cup, run=1).games[-1].winner} beat")

    file = tmp_path / "club.toml"
    file.write_text(f'title = "League"\n{ENDLESS}[format]\nkind = "round-robin"')
    page.get_by_label("Scenario file").set_input_files(file)
    expect(page.get_by_role("heading", name="League")).to_be_visible()
    button(page, "Stop").click()
    expect(page.locator("[data-caution]")).to_have_text(
        "Stopped. These figures rest on the runs so far."
    )
    expect(page.locator("[data-method]")).to_contain_text("At least")
    expect(button(page, "Compare")).to_be_focused()


def test_an_organiser_gets_plans_for_her_ranking_and_advice_when_none_fits(new_page, tmp_path):
    page = new_page(viewport={"width": 390, "height": 844})
    page.goto("compare/")
    page.get_by_label("Our own players").check()
    page.get_by_label("Names and ratings").fill(f"Ann, 4\n{HOSTILE}, 3.5\nCy, 3\nDi, 3\nEd, 2.5")
    page.get_by_role("textbox", name="Hours").fill("2:30")
    page.keyboard.press("Enter")
    expect(page.get_by_text("not clear what the numbers mean").first).to_be_visible()
    page.get_by_label("The numbers are").select_option(label="Tennis: NTRP")
    expect(page.locator("[data-plan-method]")).to_contain_text("read as NTRP tennis levels")
    with page.expect_download() as download:
        button(page, "Download").first.click()
    plan = sc.load_scenario(download.value.path())
    expect(page.locator("[data-plan] h3").first).to_have_text(plan.title)
    assert sc.plan(plan, 3, 2.5, 20, at_least=3).plans[0].title == plan.title
    assert plan.names[1] == HOSTILE
    assert serious_findings(page) == []

    page.get_by_role("textbox", name="Hours").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator("[data-no-plan] + ul")).to_contain_text("One would fit with matches of")
    page.reload()
    expect(page.locator("[data-no-plan]")).to_be_visible()
