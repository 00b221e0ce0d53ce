import re

import pytest
from playwright.sync_api import expect

REPORT = "reports/web-languages/"
BUTTON = "Run the race in this browser"


def speeds(figure):
    rows = figure.locator("tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    )
    return {name.strip(): float(rate.replace(",", "")) for name, rate in rows}


@pytest.mark.extended
def test_the_race_runs_in_the_readers_browser_and_its_rivals_agree(page):
    page.goto(REPORT)
    race = page.locator("[data-tool=race]")
    expect(race).to_have_attribute("data-mounted", "")
    page.get_by_role("button", name=BUTTON).click()
    expect(race.locator("[data-status]")).to_contain_text("Finished", timeout=120_000)
    expect(race.locator(".ck-answer")).to_contain_text(
        re.compile(r"[\d.]+\stimes as fast as plain")
    )
    figures = race.locator("figure").all()
    assert len(figures) == 2
    for figure in figures:
        expect(figure).to_contain_text("All found the same chances")
        rates = speeds(figure)
        assert rates.keys() >= {"Plain Python", "Plain JavaScript", "Compiled Python"}
        assert min(rates.values()) > 0


def test_a_stopped_race_says_so(page):
    page.goto(REPORT)
    race = page.locator("[data-tool=race]")
    expect(race).to_have_attribute("data-mounted", "")
    page.get_by_role("button", name=BUTTON).click()
    race.get_by_role("button", name="Stop").click()
    expect(race.locator("[data-status]")).to_have_text("Stopped.")
    expect(race.locator("figure")).to_have_count(0)
