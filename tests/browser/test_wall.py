"""Times, print and calendars."""

import csv
from datetime import datetime

import pytest
from icalendar import Calendar
from playwright.sync_api import expect

from conkers_site.links import fragment
from tests.brackets.examples import basic
from tests.brackets.twin import Twin
from tests.browser.paper import assert_fit_for_a_wall, printed
from tests.browser.test_brackets import downloaded, field, open_file, press

LONG = ["Royal Caledonian Ladies A", "Royal Caledonian Ladies B"]
ODD = "=Granite <b>City</b> & Seniors Curling Club"
TEAMS = [*LONG, ODD, *(f"Perth {letter}" for letter in "ABCDEFGHIJKLMNOPQ")]


def test_a_bonspiel_is_timed_printed_and_put_in_a_calendar(page):
    page.goto("brackets/")
    page.locator("[data-mounted]").wait_for()
    open_file(page, "ours.txt", (text := basic(20, (2, 3, 3))).encode())
    expect(page.locator("[data-part=summary]")).to_contain_text("20 teams")
    field(page, "Team names").fill("\n".join(TEAMS))
    field(page, "First draw starts").fill("18:30")
    field(page, "Weekday").select_option("Friday")
    starts = page.locator("[data-part=timetable] tbody th")
    expect(starts.nth(2)).to_have_text("3 Sat 08:00")
    press(page, "Download calendar")
    expect(page.get_by_role("alert")).to_contain_text("needs to know the date")

    press(page, "Set a later draw’s start")
    field(page, "Starts").fill("09:15")
    field(page, "First day").fill("2030-01-18")
    expect(starts.nth(3)).to_have_text("4 Sat 19 Jan 11:45")
    field(page, "Each day’s latest start").fill("07:00")
    field(page, "Minutes between draws").fill("soon")
    expect(page.locator(".ck-error:visible")).to_contain_text(["Minutes cannot", "Hours cannot"])
    expect(starts.nth(3)).to_have_text("4 Sat 19 Jan 11:45")
    field(page, "Each day’s latest start").fill("21:00")
    field(page, "Minutes between draws").fill("120")
    expect(starts.nth(3)).to_have_text("4 Sat 19 Jan 11:15")

    games = Twin(text).to
    rows = {
        r["game"]: r for r in csv.DictReader(downloaded(page, "Download timetable").splitlines())
    }
    assert (rows["A01"]["first"], rows["A02"]["first"]) == (LONG[0], f"'{ODD}")
    events = Calendar.from_ical(downloaded(page, "Download calendar")).events
    assert {e["summary"][:3]: (e.start, e["location"]) for e in events} == {
        game: (datetime.fromisoformat(rows[game]["time"]), f"Sheet {rows[game]['sheet']}")
        for game in games
    }
    assert f"A02: {ODD} v Perth A" in [event["summary"] for event in events]

    for name in LONG:
        expect(page.get_by_role("img", name="A road")).to_contain_text(name)
    for paper in ("A4", "Letter"):
        assert_fit_for_a_wall(sheets := printed(page, paper))
        roads = [sheet for sheet in sheets if sheet.holds("road")]
        timetable = [sheet for sheet in sheets if sheet.holds("Timetable")]
        assert len(roads) + len(timetable) == len(sheets) <= 8
        assert all(sum(sheet.holds(f"{game} · loser") for sheet in roads) == 1 for game in games)
        for part in (roads, timetable):
            assert all(any(sheet.holds(team) for sheet in part) for team in TEAMS)


@pytest.mark.extended
def test_the_desk_prints_its_pools_bracket_and_timetable(page):
    stages = [
        {"name": "Pools", "kind": "groups", "groups": 5, "advance": 4},
        {"name": "Play-offs", "kind": "knockout"},
    ]
    scenario = {
        "title": "Club day",
        "players": {name: 30 - seed for seed, name in enumerate(TEAMS)},
        "format": {"kind": "stages", "stages": stages},
        "venue": {"courts": 4, "minutes": 20, "start": "14:00"},
    }
    page.goto(f"run/{fragment({'scenario': scenario})}")
    page.get_by_role("tab", name="Settings").click()
    field(page, "First day").fill("2030-01-18")
    field(page, "Each day’s latest start").fill("17:00")
    expect(field(page, "Each day’s first start")).to_have_value("14:00")
    page.get_by_role("tab", name="Now").click()
    events = Calendar.from_ical(downloaded(page, "Download calendar")).events
    assert len({(event.start, event["location"]) for event in events}) == 30 + 19
    assert (events[0].start, events[-1].start.day) == (datetime(2030, 1, 18, 14), 19)
    rows = list(csv.DictReader(downloaded(page, "Download timetable").splitlines()))
    assert sum(f"'{ODD}" in (row["first"], row["second"]) for row in rows) == 3

    page.evaluate("() => { window.print = () => (window.isPrinting = true); }")
    press(page, "Print for a wall")
    page.wait_for_function("() => window.isPrinting")
    assert_fit_for_a_wall(sheets := printed(page))
    assert sheets[0].holds("Round of 32 to Quarter-finals")
    assert sheets[1].holds("Semi-finals to Final")
    for heading in ("The groups", "Club day: timetable"):
        found = [sheet for sheet in sheets if sheet.holds(heading)]
        assert all(any(sheet.holds(team) for sheet in found) for team in TEAMS)
