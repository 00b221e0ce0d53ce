"""Competitions in stages on the forecast page."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import PHONE, serious_findings
from tests.browser.test_forecast import opened, part, paste, press, settled, tab
from tests.browser.test_forecast_formats import chances, illegible
from tests.forecasting.test_page_stages import POOL_GAMES, POOLS


@pytest.mark.extended
def test_the_world_cup_example_on_a_phone(new_page):
    page = opened(new_page(viewport=PHONE))
    page.get_by_text("Examples", exact=True).click()
    press(page, "World Cup 2026, in the groups")
    settled(page, "event", "48 teams")
    assert chances(page, "Haiti")["Title"] == "out"
    tab(page, "Opponents")
    page.get_by_label("Likely opponents of").select_option("Scotland")
    expect(part(page, "opponents")).to_contain_text("in which Scotland comes")

    tab(page, "What if?")
    press(page, "Scotland wins")
    settled(page, "headline", "With your what-if")
    expect(part(page, "opponents")).to_contain_text("What if: Scotland beats Brazil")
    expect(part(page, "opponents")).to_contain_text("in which Scotland comes")
    assert illegible(page) == []


def test_a_drawmaster_builds_pools_and_a_page_play_off(new_page):
    page = opened(new_page(viewport=PHONE))
    paste(page, f"{POOLS}\n\n{POOL_GAMES}", "Pools and play-offs, or other stages")
    settled(page, "event", "6 games played")
    press(page, "Change the settings")
    page.get_by_label("Then", exact=True).select_option(label="a Page play-off")
    settled(page, "event", "Page play-off")
    tab(page, "Bracket")
    part(page, "bracket").get_by_role("button", name="Doune won").click()
    settled(page, "event", "7 games played")
    assert chances(page, "Doune")["Final"] == chances(page, "Ayr")["Semi-final"] == "✓certain"
    assert serious_findings(page) == []
