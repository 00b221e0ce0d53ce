"""The forecast page, as a fan and a club secretary use it."""

import csv
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import simcore as sc
from conkers_site.links import live_link
from simcore.base.figures import percent
from tests.browser.conker_table import put_in_storage
from tests.browser.test_every_page import PHONE, serious_findings

SAVED = Path(__file__).parents[1] / "data" / "saved" / "forecast-v1.json"
NASTY = "<img src=x onerror=alert(1)>"


def opened(page, address="forecast/"):
    page.goto(address)
    expect(page.locator("[data-tool=forecast][data-mounted]")).to_be_visible()
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def part(page, name):
    return page.locator(f"[data-part={name}]")


def tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def paste(page, text, format=None):
    page.get_by_text("Type or paste").click()
    page.get_by_label("Names, a draw or results").fill(text)
    if format:
        page.get_by_label("Format of the event").select_option(label=format)
    press(page, "Forecast this")


def settled(page, name, text):
    """Wait for a part to say this, and then for its run to end."""
    expect(part(page, name)).to_contain_text(text)
    expect(page.locator("[data-event=done]")).to_be_visible()


def fill(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Tab")


def downloaded(page, button, folder):
    with page.expect_download() as started:
        press(page, button)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_the_example_reads_with_no_script(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("forecast/")
    expect(part(page, "headline")).to_contain_text("Goryachkina has the best chance of the title")
    expect(part(page, "answer")).to_contain_text("1,000,000 runs")
    assert part(page, "sample").locator(".ck-event-mark").count() == 2 * 56


def test_a_what_if_travels_in_the_link_and_the_file_with_the_same_figures(new_page, tmp_path):
    page = opened(new_page())
    tab(page, "What if?")
    part(page, "stakes").locator("[data-suppose='0-1']").first.click()
    settled(page, "headline", "With your what-if")
    expect(part(page, "table")).to_contain_text("was 21.")
    headline = part(page, "headline").inner_text()

    scenario = sc.load_scenario(downloaded(page, "Download scenario", tmp_path))
    best = max(sc.simulate(scenario).players, key=lambda player: player.win)
    assert len(scenario.format.what_if) == 1
    assert best.name in headline
    assert percent(best.win, best.win_interval) in headline

    press(page, "Copy link")
    expect(page.locator("[data-share] input[type=url]")).to_be_visible()
    friend = opened(new_page(), page.url)
    settled(friend, "headline", "With your what-if")
    assert part(friend, "headline").inner_text() == headline


def test_figures_sharpen_and_stop_keeps_them(page, tmp_path):
    opened(page)
    press(page, "Change the settings")
    fill(page, "Runs", "2,000,000,000")
    chart = part(page, "answer").locator("figcaption")
    expect(chart).not_to_contain_text("1,000,000 runs")
    expect(chart).not_to_have_text(chart.inner_text(), use_inner_text=True)
    press(page, "Stop")
    expect(page.locator("[data-event=done]")).to_be_visible()
    runs = sc.load_scenario(downloaded(page, "Download scenario", tmp_path)).runs
    assert runs < 2_000_000_000
    expect(chart).to_contain_text(f"{runs:,} runs")


def test_a_secretary_enters_results_by_keyboard_and_loses_nothing(page, tmp_path):
    opened(page)
    page.get_by_text("Type or paste").click()
    box = page.get_by_label("Names, a draw or results")
    box.fill("Ann,1900\nBob,strong\nCy,1700")
    press(page, "Forecast this")
    expect(page.get_by_role("alert")).to_contain_text("line 2")
    expect(part(page, "event")).to_contain_text("Women's Candidates")
    box.fill(f"name,rating\nAnn,1900\n{NASTY},1800\n=1+1,1700")
    press(page, "Forecast this")
    settled(page, "event", "3 players")

    tab(page, "Results")
    page.get_by_role("group", name="Crosstable of results").focus()
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("dialog", name=f"Ann v {NASTY}")).to_be_visible()
    assert serious_findings(page) == []
    page.keyboard.press("Enter")
    settled(page, "event", "1 of 3 games played")
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    press(page, "Ann won")
    settled(page, "headline", "Ann has clinched the title")
    assert page.locator("[data-tool] img").count() == 0
    tab(page, "Table")
    table = downloaded(page, "Download the table as CSV", tmp_path).read_text("utf-8-sig")
    proven = {row["name"]: row["title_proven"] for row in csv.DictReader(table.splitlines())}
    assert proven == {"Ann": "clinched", NASTY: "out", "'=1+1": "out"}

    press(page, "Undo")
    settled(page, "event", "1 of 3 games played")
    page.reload()
    expect(page.locator("[data-tool][data-mounted]")).to_be_visible()
    assert "Goryachkina has" not in page.locator("[data-event]").inner_text()
    settled(page, "event", "1 of 3 games played")


@pytest.mark.extended
def test_a_league_on_a_phone(new_page):
    page = opened(new_page(viewport=PHONE, color_scheme="dark"))
    page.get_by_text("Examples", exact=True).click()
    press(page, "A made-up league, mid-season")
    settled(page, "event", "60 of 90 games played")
    press(page, "Change the settings")
    fill(page, "Cycles", "1")
    expect(page.get_by_label("Cycles")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Deduct from").select_option("Oak United")
    page.get_by_label("Points to deduct").fill("6")
    press(page, "Deduct")
    settled(page, "table", "after −6")

    tab(page, "Results")
    press(page, "Result or what-if…")
    for key in ("3", "Tab", "1", "Enter"):
        page.keyboard.press(key)
    settled(page, "event", "61 of 90 games played")
    page.get_by_label("Chance of", exact=True).select_option(label="the bottom 3 (relegation)")
    settled(page, "stakes", "matter most for the bottom 3")
    expect(part(page, "headline")).to_contain_text("likeliest to finish in the bottom 3")
    expect(part(page, "race")).to_contain_text("Chance of the bottom 3, round by round")
    assert serious_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.extended
def test_a_fan_brings_a_broadcast_and_fits_the_model(page, shared_data):
    opened(page)
    broadcast = shared_data / "chess" / "candidates-2026-after-round-7.pgn"
    page.locator("[data-drop=event] input").set_input_files(broadcast)
    settled(page, "event", "28 of 56 games played")
    expect(part(page, "event")).to_contain_text("play-off for first")
    expect(part(page, "headline")).to_contain_text("Sindarov")
    press(page, "fit it to real games")
    press(page, "Fit the model to these games")
    expect(part(page, "fit")).to_contain_text("Fitted to 28 games")
    press(page, "Use this fit")
    expect(part(page, "model")).not_to_contain_text("draws too seldom")


@pytest.mark.parametrize("kept_in", ["storage", "link"])
def test_work_saved_by_the_first_version_opens(page, kept_in):
    state = json.loads(SAVED.read_text())["state"]
    if kept_in == "link":
        opened(page, live_link(state["scenario"], view={"band": state["band"]}))
    else:
        put_in_storage(page, "forecast/", "forecast", SAVED.read_text())
        opened(page)
    settled(page, "headline", "With your what-if")
    scenario = sc.Scenario.from_dict(state["scenario"])
    share, interval = sc.simulate(scenario).band(1, 2)["Cy"]
    expect(part(page, "table").get_by_role("row", name="Cy")).to_contain_text(
        percent(share, interval)
    )
