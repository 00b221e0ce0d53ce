"""Knockouts and the other formats on the forecast page, and the slips that must lose nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.legibility import WIDTHS, hidden_text
from tests.browser.test_every_page import PHONE, serious_findings
from tests.browser.test_forecast import downloaded, fill, opened, part, paste, press, settled, tab
from tests.browser.visiting import event_names, your_events
from tests.forecasting import club_draw
from tests.forecasting.test_page_files import GAMES_IN_FINNISH
from tests.forecasting.test_page_formats import RATED, SIX, THREE


def chances(page, name):
    """A player's row of the answer, by its headings."""
    table = part(page, "answer").locator("table", has_text=name)
    cells = table.locator("tr", has_text=name).locator("td").all_text_contents()
    return dict(zip(table.locator("thead th").all_text_contents()[1:], cells, strict=True))


def illegible(page):
    """In every tab at once, and with every fold open."""
    panels = page.locator("[role=tabpanel]")
    panels.evaluate_all("(all) => all.forEach((panel) => (panel.dataset.shown = ''))")
    size = page.viewport_size
    faults = [(width, fault) for width in WIDTHS for fault in hidden_text(page, width)]
    page.evaluate("document.querySelectorAll('article details').forEach((d) => (d.open = false))")
    page.set_viewport_size(size)
    return faults


def test_a_half_played_tennis_draw_on_a_phone(new_page):
    page = opened(new_page(viewport=PHONE))
    paste(page, f"{club_draw.DRAW}\n{club_draw.RESULTS}")
    settled(page, "event", "28 players")
    expect(page.get_by_text("28 players, 14 games played")).to_be_visible()
    games = part(page, "next").locator("li")
    shown = {frozenset(li.locator("[data-record]").all_inner_texts()) for li in games.all()}
    assert shown == set(map(frozenset, club_draw.NEXT))

    # Nobody is rated, so each match to be won halves a chance.
    hugo = {name: float(text.strip("%")) for name, text in chances(page, "Hugo Brandt").items()}
    exact = {"Title": 6.25, "Final": 12.5, "Semi-finals": 25, "Quarter-finals": 50}
    assert hugo == pytest.approx(exact, abs=0.6)
    assert chances(page, "Ada Marsh")["Quarter-finals"] == "✓certain"
    assert chances(page, "Gita Rao")["Title"] == "out"
    expect(part(page, "answer").get_by_role("row", name="Ada Marsh")).to_be_in_viewport()

    tab(page, "Bracket")
    part(page, "bracket").get_by_role("button", name="Dev Patel won").dblclick()
    settled(page, "event", "15 games played")
    assert chances(page, "Ada Marsh")["Title"] == "out"
    press(page, "Change: Ada Marsh v Dev Patel, Quarter-finals")
    press(page, "Take the result out")
    settled(page, "event", "14 games played")

    press(page, "Score or what-if: Ada Marsh v Dev Patel, Quarter-finals")
    expect(page.get_by_label("Penalties for Ada Marsh")).to_be_hidden()
    press(page, "Ada Marsh wins")
    settled(page, "headline", "With your what-if")
    assert chances(page, "Ada Marsh")["Semi-finals"] == "✓certain"
    expect(part(page, "event")).to_contain_text("14 games played")
    assert serious_findings(page) == []
    assert illegible(page) == []


@pytest.mark.extended
def test_a_week_at_a_club_loses_nothing(new_page, tmp_path):
    page = opened(new_page())
    paste(page, f"{RATED}\n{SIX}".replace("Bob", "Jonse"))
    expect(part(page, "event")).to_contain_text("6 of 15 games played")
    press(page, "Change the settings")
    fill(page, "Runs", "2,000")
    settled(page, "answer", "2,000 runs")
    paste(page, THREE.replace("Bob", "Jonse"))
    press(page, "Add them")
    settled(page, "event", "9 of 15 games played")
    paste(page, RATED.replace("Bob", "Jones"))
    press(page, "Correct it, and keep its 9 results")
    settled(page, "table", "Jones")
    page.get_by_label("Chance of", exact=True).select_option(label="the top 2")
    settled(page, "answer", "Chance of the top 2")
    tab(page, "Sample")
    press(page, "Play another")
    expect(part(page, "sample")).to_contain_text("In run 2,")
    sample, file = (
        part(page, "sample").inner_text(),
        downloaded(page, "Download scenario", tmp_path),
    )

    page.get_by_text("Examples", exact=True).click()
    press(page, "A made-up club knockout")
    settled(page, "event", "14 players")
    assert len(event_names(your_events(page))) == 2
    page.reload()
    press(page, "Undo")
    settled(page, "event", "9 of 15 games played")

    page = opened(new_page())
    page.locator("[data-drop=event] input").set_input_files(file)
    settled(page, "answer", "Chance of the top 2")
    expect(part(page, "sample")).to_have_text(sample, use_inner_text=True)


@pytest.mark.extended
def test_every_format_and_the_column_picker_are_legible(page):
    opened(page)
    paste(page, GAMES_IN_FINNISH)
    for heading, meaning in (
        ("koti", "first"),
        ("vieras", "second"),
        ("km", "first_goals"),
        ("vm", "second_goals"),
    ):
        page.get_by_label(heading, exact=True).select_option(meaning)
    faults = {"columns": illegible(page)}
    press(page, "Read these columns")
    settled(page, "event", "2 of 6 games played")
    expect(part(page, "columns")).to_be_hidden()
    faults["league"] = illegible(page)

    page.get_by_text("Examples", exact=True).click()
    press(page, "A made-up cup, with groups")
    settled(page, "event", "groups, then a knockout")
    faults["groups"] = illegible(page)
    for format, words in (("Swiss", "Swiss"), ("Ladder", "ladder of")):
        paste(page, f"{RATED}\nCy beat Ann".replace("Ann", "Annabel Featherstonehaugh"), format)
        settled(page, "event", words)
        faults[format] = illegible(page)
    assert {state: found for state, found in faults.items() if found} == {}
