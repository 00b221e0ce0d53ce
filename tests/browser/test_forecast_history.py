"""Earlier games on the forecast page."""

import pytest
from playwright.sync_api import expect

import simcore as sc
from conkers_site.links import live_link
from tests.browser.test_every_page import PHONE, serious_findings
from tests.browser.test_forecast import downloaded, opened, part, press, settled, tab
from tests.learning.leagues import csv_of, season

pytestmark = pytest.mark.own_python


def choose(page, picker, **games):
    files = [
        {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": text.encode()}
        for name, text in games.items()
    ]
    page.locator(f"[data-drop={picker}] input").set_input_files(files)


@pytest.mark.extended
def test_a_fan_adds_last_season_tests_the_model_and_stops_a_long_fit(new_page, tmp_path):
    games = season(2024)[:6]
    event = sc.Scenario(results=games, model=sc.Goals(), format=sc.RoundRobin(cycles=2), runs=500)
    page, new = opened(new_page(viewport=PHONE), live_link(event.to_dict())), csv_of(games)
    settled(page, "answer", "knows nothing of last season")
    press(page, "add earlier games")
    old = {f"y{year}": csv_of(season(year)).replace("Elgin", "City") for year in (2022, 2023)}
    choose(page, "history", y2022=old["y2022"])
    settled(page, "past", "30 earlier games")
    choose(page, "history", y2023=old["y2023"])
    settled(page, "past", "60 earlier games, in y2022.csv and y2023.csv")
    page.get_by_label("Elgin", exact=True).select_option("City")
    expect(part(page, "past")).not_to_contain_text("newcomer")
    settled(page, "past", "60 earlier games")

    for name, text in (old | {"new": new}).items():
        (tmp_path / f"{name}.csv").write_text(text)
    (tmp_path / "whole.toml").write_text(
        'results = "new.csv"\nhistory = ["y2022.csv", "y2023.csv"]\naliases.City = "Elgin"\n'
        'model.kind = "goals"'
    )
    whole = sc.load_scenario(tmp_path / "whole.toml")
    press(page, "Test the model")
    expect(part(page, "checked")).to_contain_text(f"{sc.backtest(whole).log_loss:.4f}")
    assert serious_findings(page) == []
    saved = sc.load_scenario(downloaded(page, "Download scenario", tmp_path))
    assert saved.players == sc.without_history(whole).players

    choose(
        page,
        "history",
        **{f"z{year}": csv_of(season(year, cycles=20)) for year in range(1980, 2020)},
    )
    page.locator("[data-run=learn] [data-stop]").click()
    expect(page.locator("[data-run=learn] progress")).to_be_hidden()
    page.reload()
    tab(page, "Model")
    settled(page, "past", "from 60 earlier games")
    press(page, "Remove the history")
    settled(page, "answer", "knows nothing of last season")
