"""The desk, as a club's organiser and an arbiter use it."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import simcore as sc
from conkers_site.links import fragment
from tests.browser.hosting import hosted
from tests.browser.test_every_page import PHONE, serious_findings
from tests.browser.test_forecast import NASTY, downloaded, part, press, tab
from tests.browser.test_forecast_formats import illegible
from tests.browser.test_offline import go_offline
from tests.desk.organiser import NAMES

SAVED = Path(__file__).parents[1] / "data" / "saved" / "run-v1.json"
CLUB = [NASTY, "Annabel Fairley-Montgomery", *NAMES[1:13]]
# A plan of the compare page's, for 14 players on 3 courts.
PLAN = {
    "title": "4 pools of 3 or 4, then a knockout for the top 4",
    "field": {"size": 14},
    "model": {"kind": "elo"},
    "venue": {"courts": 3, "minutes": 20, "start": "14:00"},
    "format": {
        "kind": "stages",
        "stages": [
            {"name": "Pools", "kind": "groups", "groups": 4, "draw": "random", "advance": 1},
            {"name": "Play-offs", "kind": "knockout"},
        ],
    },
}


def played(page, games):
    expect(part(page, "head")).to_contain_text(f" {games} game{'s' * (games != 1)} played")


def start(page, names, format, **fields):
    page.get_by_role("textbox", name="Players").fill("\n".join(names))
    page.get_by_role("combobox", name="Format").select_option(format)
    for label, text in fields.items():
        page.get_by_label(label, exact=True).fill(text)
    press(page, "Start the event")


@pytest.mark.own_python
def test_fourteen_names_to_a_champion_on_a_phone_with_no_network(new_page, site_folder):
    with hosted(site_folder) as host:
        page = new_page(base_url=host.url, service_workers="allow", viewport=PHONE, has_touch=True)
        page.goto("help/")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        go_offline(page, host)
        page.goto(f"run/{fragment({'scenario': PLAN})}")
        page.get_by_label("Their names").fill("\n".join(CLUB))
        press(page, "Start the event")
        page.get_by_role("button", name="Draw lots").dblclick()
        courts = page.locator("[data-court] [data-game]")
        expect(courts).to_have_count(3)
        expect(courts.last).to_be_in_viewport()

        courts.first.locator("[data-record]").first.dblclick()
        played(page, 1)
        on_court = courts.evaluate_all("(all) => all.map((game) => game.ariaLabel)")
        page.reload()
        played(page, 1)
        assert courts.evaluate_all("(all) => all.map((game) => game.ariaLabel)") == on_court
        press(page, "Undo")
        played(page, 0)

        # Whoever is earlier in the list wins, so no pool is level and the first is the champion.
        for total in range(1, 22):
            game = courts.nth(total % courts.count())
            first, second, *_ = json.loads(game.get_attribute("data-game"))
            winner = min(first, second, key=CLUB.index)
            if total == 2:
                game.get_by_role("button", name="Score").tap()
                page.get_by_label("Or the sets").fill("6-3 6-4" if winner == first else "3-6 4-6")
                page.keyboard.press("Enter")
            else:
                game.get_by_role("button", name=f"{winner} beat").press("Enter")
            played(page, total)
            if total == 19:
                assert serious_findings(page) == []
                assert illegible(page) == []
                tab(page, "Now")
        expect(page.locator("[data-champion]")).to_have_text(f"{NASTY} is the champion.")
        expect(part(page, "games")).to_contain_text("6–3 6–4")
        assert page.locator("[data-tool] img").count() == 0


@pytest.mark.extended
def test_a_dutch_swiss_from_a_pasted_list_to_a_trf(page, tmp_path):
    ratings = {name: 2200 - 35 * number for number, name in enumerate(NAMES)}
    page.goto("run/")
    start(page, [f"{name}, {rating}" for name, rating in ratings.items()][:22], "dutch", Rounds="5")

    def player(name):
        tab(page, "Players")
        part(page, "players").get_by_role("button", name=name, exact=True).click()
        expect(part(page, "player").get_by_role("heading")).to_have_text(name)

    total = 0
    for number in range(1, 6):
        if number == 2:
            tab(page, "Players")
            page.get_by_label("New player").fill("Wes")
            part(page, "players").get_by_label("Rating").fill(str(ratings["Wes"]))
            page.keyboard.press("Enter")
            expect(page.locator(".ck-undo")).to_contain_text("Wes joins from round 2.")
        elif number == 3:
            player("Cy")
            press(page, "Book the bye")
            expect(part(page, "player")).to_contain_text("Half-point bye in round 3")
        elif number == 4:
            player("Flo")
            press(page, "Withdraw…")
            press(page, "Withdraw")
        tab(page, "Now")
        press(page, f"Pair round {number}")
        boards = part(page, "now").locator("[data-game]")
        expect(boards).to_have_count(11)
        if number == 3:
            tab(page, "Pairings")
            expect(part(page, "sheet")).to_contain_text("Requested byes: Cy.")
            assert illegible(page) == []
            tab(page, "Now")
        # The presses come faster than the answers, and must all count.
        boards.evaluate_all(
            """(all, round) => all.forEach((board, at) =>
                board.querySelectorAll("[data-record]")[(at * round) % 3].click())""",
            number,
        )
        played(page, total := total + 11)

    report = downloaded(page, "Download the TRF", tmp_path)
    (tmp_path / "again.toml").write_text(f'results = "{report.name}"')
    scenario = sc.load_scenario(tmp_path / "again.toml")
    rounds = {row.name: row.rounds for row in sc.crosstable(scenario).rows}
    assert len(rounds) == 23
    assert [cell.opponent is None for cell in rounds["Flo"]][3:] == [True, True]
    assert (rounds["Wes"][0].points, rounds["Cy"][2].text) == (0, "bye ½")
    expect(page.locator("[data-champion]")).to_contain_text(sc.standings(scenario).table[0].name)
    for number in range(1, 6):
        before = sc.Scenario.from_dict(scenario.to_dict() | {"through_round": number - 1})
        assert {(g.first, g.second) for g in sc.next_games(before).games if g.second} == {
            (g.first, g.second) for g in scenario.results if g.round == number and g.second
        }


@pytest.mark.extended
def test_saved_work_a_ladder_a_season_and_the_big_screen(new_page):
    page = new_page(color_scheme="dark")
    store = "localStorage[`conkers:${location.pathname}:run`] ??= %s"
    page.add_init_script(store % json.dumps(SAVED.read_text()))
    page.goto("run/")
    played(page, 2)
    expect(page.get_by_role("region", name="Table 2")).to_contain_text("Closed")
    press(page, "Big screen")
    expect(part(page, "table")).to_be_visible()
    assert serious_findings(page) == []
    page.keyboard.press("Escape")
    expect(part(page, "table")).to_be_hidden()

    press(page, "New event")
    start(page, CLUB[:6], "ladder")
    press(page, "Ed challenges Cy")
    press(page, "Ed won")
    expect(part(page, "games")).to_contain_text("up from 6th to 4th")
    assert (serious_findings(page), illegible(page)) == ([], [])

    press(page, "New event")
    start(page, CLUB[:6], "conkers")
    part(page, "now").locator("[data-record]").first.click()
    played(page, 1)
    assert illegible(page) == []
    page.get_by_role("link", name="See the odds").click()
    expect(part(page, "answer")).to_contain_text("Annabel")
    press(page, "Open at the desk")
    played(page, 1)
