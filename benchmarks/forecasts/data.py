"""The past results, and where each set is split into games to tune on and games to test on."""

from dataclasses import replace
from datetime import date
from pathlib import Path

from simcore.files.scenario_file import parse_scenario
from simcore.files.toml_text import toml_text
from simcore.scenario import Scenario

LEAGUE_TEST, INTERNATIONALS_TEST = date(2015, 7, 1), date(2022, 1, 1)
FOLDER_HELP = (
    "a folder with history/premier-league-2009-10.csv to -2019-20.csv from football-data.co.uk, "
    "history/internationals.csv from github.com/martj42/international_results, "
    "chess/NAME.players.csv and NAME.results.csv for each chess event, "
    "for --peer, leagues/NAME/*.csv for 2009-10 to 2024-25 of each other league, "
    "and for tuning, earlier/NAME/*.csv for 2000-01 to 2014-15 of each league, both "
    "from github.com/datasets/football-datasets"
)


def scenario_of(**keys: object) -> Scenario:
    return parse_scenario(toml_text({"model": {"kind": "goals"}, **keys}), files=".")


def seasons(folder: Path) -> list[str]:
    return sorted(map(str, folder.glob("history/premier-league-*.csv")))


def league(folder: Path) -> Scenario:
    return scenario_of(history=seasons(folder))


def leagues(folder: Path) -> dict[str, Scenario]:
    return {
        each.name: scenario_of(history=sorted(map(str, each.glob("*.csv"))))
        for each in sorted(folder.iterdir())
    }


def internationals(folder: Path) -> Scenario:
    return scenario_of(history=str(folder / "history/internationals.csv"))


def without_odds(scenario: Scenario) -> Scenario:
    return replace(scenario, history=[replace(game, odds=None) for game in scenario.history])


def goals_alone(scenario: Scenario) -> Scenario:
    bare = [replace(game, shots=None, on_target=None, odds=None) for game in scenario.history]
    return replace(scenario, history=bare)
