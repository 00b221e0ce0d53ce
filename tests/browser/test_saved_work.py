"""The page kit's saved state, links and scenario files, tried on the conker table."""

import base64
import json
import zlib

import pytest
from playwright.sync_api import expect

import simcore as sc
from conkers_site.links import fragment, live_link
from simcore.base.figures import percent
from simcore.files.scenario_file import parse_scenario
from tests.browser.conker_table import (
    KEY,
    SAVED,
    button,
    cells,
    downloaded,
    reload,
    saved_table,
    stored,
    strength,
    visit,
    visit_with_stored,
    without_python,
)
from tests.browser.visiting import games_played, go_to_tab, play_a_game, reopen

# The scenario that the two version 1 fixtures were played under, to game 30.
CLUB = sc.Scenario(
    {"Zoë": 5, "B": 2.5, "C": 3}, format=sc.Conkers(games=40, takes=50, drift=0.5), seed=11
)


def expect_the_fixtures_season(page):
    expect(games_played(page)).to_have_text("30")
    expect(strength(page, "Zoë")).to_have_value("5")
    assert [row[2:] for row in cells(page)] == saved_table()["state"]["view"]["cells"]
    expect(page.get_by_role("radio", name="Winner takes 50%")).to_be_checked()
    expect(page.get_by_label("Strengths change")).to_be_checked()
    expect(page.locator("[data-champions] .ck-answer")).to_contain_text("of 1,000,000 seasons")
    best = sc.simulate(CLUB, runs=1_000_000).players[0]
    expect(page.locator("[data-champions]")).to_contain_text(percent(best.win, best.win_interval))
    expect(page.get_by_text("have changed since")).to_be_hidden()
    play_a_game(page, total=40)
    scores = {row[0]: int(row[4]) for row in cells(page)[:3]}
    assert scores == {row.name: row.points for row in sc.play(CLUB).table}


def open_files(page, **files):
    chosen = [
        {"name": name.replace("_", "."), "mimeType": "text/plain", "buffer": text.encode()}
        for name, text in files.items()
    ]
    page.get_by_label("Scenario file").set_input_files(chosen)


def test_a_table_stored_by_version_1_opens_whole(page):
    visit_with_stored(page, json.dumps(saved_table()))
    expect(page.locator("[data-notice]")).to_have_count(0)
    expect_the_fixtures_season(page)


def test_a_link_of_version_1_opens_whole_and_keeps_the_visitors_own_work(page):
    visit(page)
    strength(page, "A").fill("42")
    play_a_game(page, total=1)
    own = cells(page)
    page.goto((SAVED / "link-v1.txt").read_text().strip())
    expect_the_fixtures_season(page)
    assert "#" not in page.url, "the address no longer stands for the table"
    button(page, "Bring it back").click()
    assert cells(page) == own
    reload(page)
    reopen(page, "Conkers: 40 played")
    expect(games_played(page)).to_have_text("40")


def test_a_copied_link_gives_a_friend_the_same_table_and_the_same_games_to_come(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    visit(page)
    page.get_by_role("radio", name="10 games per click").check()
    play_a_game(page, total=10)
    button(page, "Copy link").click()
    expect(page.get_by_label("Link copied")).to_be_visible()
    friend = new_page()
    visit(friend, page.evaluate("navigator.clipboard.readText()"))
    play_a_game(friend, total=20)  # Without waiting for the link to open.
    play_a_game(page, total=20)
    assert cells(friend) == cells(page)
    expect(friend.locator("[data-notice]")).to_have_count(0)


@pytest.mark.extended
def test_a_reports_link_and_scenario_files_open(page, site_url):
    scenario = sc.Scenario({"Ann": 3, "Bob": 1}, format=sc.Conkers(games=20), seed=4, runs=5000)
    page.goto("help/")
    link = page.locator("article a:not(.headerlink)").first
    link.evaluate("(link, href) => (link.href = href)", site_url + live_link(scenario))
    link.click()
    ann = sc.simulate(scenario).players[0]
    answer = f"Ann, the strongest, is champion in {percent(ann.win, ann.win_interval)} of 5,000"
    expect(page.locator("[data-champions]")).to_contain_text(answer)

    page.goto(fragment({"scenario": {"players": "players.csv"}}))
    expect(page.get_by_role("alert")).to_contain_text("Only a scenario file on disk can name")
    button(page, "Close").click()
    open_files(page, club_toml="[players]\nA = 1\nB = 2\n[format]\ngams = 3")
    expect(page.get_by_role("alert")).to_contain_text('club.toml, line 5: unknown key "gams"')
    expect(strength(page, "Ann")).to_have_value("3")

    club = 'players = "players.csv"\nruns = 100\n[format]\ntakes = 25'
    open_files(page, club_toml=club, players_csv="name,rating\nCy,4\nDi,6\nEd,")
    understood = page.locator("[data-notice=understood]")
    expect(understood).to_contain_text("Read club.toml: 2 players, 1 row left out. Not playing")
    expect(strength(page, "Di")).to_have_value("6")
    expect(page.get_by_label("Any other share")).to_have_value("25")
    button(page, "Undo").click()
    expect(strength(page, "Ann")).to_have_value("3")

    # JavaScript would sort these names and round this seed.
    numbered = f"seed = {2**63 - 1}\nruns = 100\n[players]\n10 = 1\n2 = 3"
    open_files(page, numbered_toml=numbered)
    expect(strength(page, "10")).to_have_value("1")
    back = parse_scenario(downloaded(page, button(page, "Download scenario")))
    assert (back.names, back.seed) == (["10", "2"], 2**63 - 1)

    open_files(
        page, x_toml='runs = 100\n[players]\nEd = 1\nFay = 2\n[format]\nkind = "round-robin"'
    )
    expect(page.locator("[data-tool=forecast]")).to_contain_text("Fay")
    expect(understood).to_contain_text("Read x.toml: 2 players.")


def test_links_that_cannot_be_opened_say_why_and_change_nothing(page):
    def packed(data):
        return "#v1." + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")

    good = (SAVED / "link-v1.txt").read_text().strip()
    visit_with_stored(without_python(page), json.dumps(saved_table()))
    before = stored(page)
    for link, why in [
        (good[:-20], "damaged or cut short"),
        (good.replace("#v1.", "#v2."), "later version"),
        (packed(b" " * 50_000_000), "unpacks to over 4 MB"),
        (packed(b'{"scenario":{"a":' + b"[" * 100_000 + b"]" * 100_000 + b"}}"), "damaged"),
        (packed(b"[]"), "damaged"),
    ]:
        page.goto(link)
        expect(page.get_by_role("alert")).to_contain_text(why)
        button(page, "Close").click()
        assert stored(page) == before


def test_damaged_storage_is_reported_and_a_copy_is_kept(page):
    broken = saved_table()
    broken["state"]["form"]["members"][1] = None
    without_python(page)
    for text in (json.dumps(saved_table())[:200], "null", '{"version":1}', json.dumps(broken)):
        visit_with_stored(page, text)
        expect(page.locator("[data-notice]")).to_contain_text("was damaged")
        expect(strength(page, "J")).to_have_value("10")
        assert downloaded(page, button(page, "Download what is left")) == text
        button(page, "Discard it").click()


def test_work_from_a_later_version_is_left_alone(page):
    later = '{"version":99,"state":"of a form not yet known"}'
    visit_with_stored(without_python(page), later)
    strength(page, "A").fill("42")
    expect(page.get_by_role("alert")).to_contain_text("later version")
    assert stored(page) == later
    assert downloaded(page, button(page, "Download it and save here instead")) == later
    reload(page)
    expect(strength(page, "A")).to_have_value("42")


def test_full_storage_is_reported_until_there_is_room(page):
    visit(without_python(page))
    page.evaluate(
        """() => { let text = "";
            for (let size = 2 ** 23; size >= 1; size /= 2) {
              try { localStorage.filler = text + "x".repeat(size) } catch {}
              text = localStorage.filler ?? "";
            } }"""
    )
    strength(page, "A").fill("42")
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    page.evaluate("localStorage.removeItem('filler')")
    strength(page, "B").fill("43")
    expect(page.get_by_role("alert")).to_have_count(0)
    reload(page)
    expect(strength(page, "A")).to_have_value("42")


@pytest.mark.extended
def test_blocked_storage_is_reported_and_work_lasts_between_pages(page):
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(
            window, name, { get() { throw new DOMException("Denied", "SecurityError") } })"""
    )
    visit(without_python(page))
    strength(page, "A").fill("42")
    expect(page.get_by_role("alert")).to_contain_text("blocks storage")
    go_to_tab(page, "Help")
    go_to_tab(page, "Conkers")
    expect(strength(page, "A")).to_have_value("42")


def test_two_tabs_build_on_each_other_and_a_clash_keeps_both(page):
    visit(without_python(page))
    other = page.context.new_page()
    visit(other)
    strength(page, "A").fill("42")
    expect(strength(other, "A")).to_have_value("42")
    expect(other.locator("[data-notice]")).to_contain_text("another tab")
    strength(other, "B").fill("43")
    expect(strength(page, "B")).to_have_value("43")
    other.close()

    # A write that this tab hears nothing of, as when it was asleep.
    page.evaluate(f"(text) => localStorage.setItem({KEY}, text)", json.dumps(saved_table()))
    strength(page, "C").fill("44")
    expect(page.locator("[data-notice=kept]")).to_contain_text("at the same time")
    reopen(page, "Conkers: 30 played")
    expect(games_played(page)).to_have_text("30")
    reopen(page, "Conkers: 0 played")
    assert [row[1] for row in cells(page)[:3]] == ["42", "43", "44"]


def test_a_redraw_keeps_the_focus_and_open_folds(page):
    page.goto("help/")
    kept = page.evaluate(
        """async () => {
            const main = document.querySelector("script[src$='/main.js']").src;
            const { redraw } = await import(new URL("kit/dom.js", main));
            const box = document.body.appendChild(document.createElement("div"));
            const view = (keys) => `<details><summary>${keys}</summary></details>` +
                keys.map((key) => `<button data-key="${key}">${key}</button>`).join("");
            redraw(box, view(["a", "b"]));
            box.firstChild.open = true;
            box.lastChild.focus();
            redraw(box, view(["b", "c", "a"]));
            return [box.textContent, box.firstChild.open, document.activeElement.textContent];
        }"""
    )
    assert kept == ["b,c,abca", True, "b"]
