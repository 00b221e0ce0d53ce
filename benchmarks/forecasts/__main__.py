"""Backtests the forecasts, and saves the figures of the report "How good are our forecasts?"."""

import argparse
import json
import os
import subprocess
from collections import Counter
from dataclasses import replace
from datetime import date
from math import log
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import Any

import simcore as sc
from benchmarks.forecasts import data
from conkers_site.reports.forecast_accuracy import FIGURES
from simcore.base.printable import plain_data
from simcore.forecasting.backtest import Backtest, GameForecast
from simcore.models.learning.filter import implied_chances

RESULTS = ("1-0", "1/2-1/2", "0-1")
SEASON, OPENING_GAMES = 380, 60
RUNS = 10_000
Figures = dict[str, Any]


def log_loss(forecasts: list[GameForecast]) -> float:
    return fmean(-log((f.win, f.draw, f.loss)[RESULTS.index(f.result)]) for f in forecasts)


def constant_log_loss(forecasts: list[GameForecast]) -> float:
    times = Counter(forecast.result for forecast in forecasts)
    return fmean(-log(times[forecast.result] / len(forecasts)) for forecast in forecasts)


def summary(backtest: Backtest) -> Figures:
    keys = ("games", "log_loss", "rps", "baselines", "calibration")
    return {key: plain_data(getattr(backtest, key)) for key in keys}


def opening(forecasts: list[GameForecast]) -> list[GameForecast]:
    return [forecast for at, forecast in enumerate(forecasts) if at % SEASON < OPENING_GAMES]


def opening_log_loss(forecasts: list[GameForecast]) -> float:
    return log_loss(opening(forecasts))


def league(folder: Path) -> Figures:
    scenario, files = data.league(folder), data.seasons(folder)
    full = sc.backtest(scenario, data.LEAGUE_TEST)
    bare = sc.backtest(data.goals_alone(scenario), data.LEAGUE_TEST)
    tested = files[-full.games // SEASON :]
    alone = [f for file in tested for f in sc.backtest(data.scenario_of(results=file)).forecasts]
    odds = {(str(game.date), game.first): game.odds for game in scenario.history}
    priced = [
        GameForecast(f.date, f.first, f.second, *implied_chances(odds[f.date, f.first]), f.result)
        for f in full.forecasts
    ]
    return summary(full) | {
        "constant_opening": constant_log_loss(opening(full.forecasts)),
        "odds_opening": opening_log_loss(priced),
        "opening": opening_log_loss(full.forecasts),
        "goals_alone": {"log_loss": bare.log_loss, "opening": opening_log_loss(bare.forecasts)},
        "no_history": {"log_loss": log_loss(alone), "opening": opening_log_loss(alone)},
    }


def chess(folder: Path) -> Figures:
    """Each event in turn, with the others as its history."""
    files = sorted(map(str, folder.glob("chess/*.results.csv")))
    learned, fixed = [], []
    for file in files:
        keys = {"results": file, "players": file.replace(".results.", ".players.")}
        keys["model"] = {"kind": "chess"}
        fixed += sc.backtest(data.scenario_of(**keys)).forecasts
        others = [other for other in files if other != file]
        # These files have no dates, so any day leaves out the history and keeps the results.
        learned += sc.backtest(data.scenario_of(**keys, history=others), date.max).forecasts
    return {
        "events": len(files),
        "games": len(learned),
        "log_loss": log_loss(learned),
        "no_history": log_loss(fixed),
        "constant": constant_log_loss(learned),
    }


def ranges(folder: Path) -> list[Figures]:
    """How many teams ended within the range of points that they were given on 25 September."""
    files, seasons = data.seasons(folder), []
    for at, file in list(enumerate(files))[1:]:
        rules = {"kind": "round-robin", "rules": "premier-league"}
        whole = data.scenario_of(results=file, history=files[:at], format=rules)
        points = {row.name: row.points for row in sc.standings(whole).table}
        day = date(min(game.date for game in whole.results).year, 9, 25)
        early = replace(whole, through_date=day)
        season = {"year": day.year, "teams": len(points), "is_test": day > data.LEAGUE_TEST}
        for key, scenario in (("history", early), ("no_history", replace(early, history=()))):
            players = sc.simulate(scenario, RUNS).players
            season[key] = sum(
                p.score_range[0] <= points[p.name] <= p.score_range[1] for p in players
            )
        seasons.append(season)
    return seasons


def by_peer(scenario: sc.Scenario, python: str) -> tuple[Figures, list[GameForecast]]:
    """Its version and its processor time, and its forecasts of the games tested on."""
    games = sorted(scenario.history, key=lambda game: (game.date, game.first))
    rows = [(game.date.toordinal(), game.first, game.second, *game.goals) for game in games]
    done = subprocess.run(
        [python, "-I", str(Path(__file__).with_name("peer.py"))],
        input=json.dumps(rows).encode(),
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        stdout=subprocess.PIPE,
        check=True,
    )
    peer = json.loads(done.stdout)
    chances = zip(games, peer.pop("chances"), strict=True)
    tested = [(game, its) for game, its in chances if game.date >= data.LEAGUE_TEST]
    shares = [fmean(game.result == result for game, _ in tested) for result in RESULTS]
    theirs = [GameForecast(None, g.first, g.second, *(c or shares), g.result) for g, c in tested]
    return peer, theirs


def race(folder: Path, python: str) -> Figures:
    """Processor time for all the seasons. Ours includes reading the files, and the peer's not."""
    start = process_time()
    scenario = data.league(folder)
    ours = sc.backtest(scenario, date.min)
    seconds = process_time() - start
    peer, theirs = by_peer(scenario, python)
    return peer | {
        "games": ours.games,
        "our_seconds": seconds,
        "log_loss": log_loss(theirs),
        "opening": opening_log_loss(theirs),
    }


def other_league(scenario: sc.Scenario, python: str) -> Figures:
    full = sc.backtest(scenario, data.LEAGUE_TEST)
    return {
        "games": full.games,
        "log_loss": full.log_loss,
        "goals_alone": sc.backtest(data.goals_alone(scenario), data.LEAGUE_TEST).log_loss,
        "constant": full.baselines["constant"].log_loss,
        "peer": log_loss(by_peer(scenario, python)[1]),
    }


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.forecasts", description=__doc__)
    parser.add_argument("folder", type=Path, help=data.FOLDER_HELP)
    peer_help = "one that has penaltyblog (default: keep the last figures that are set beside it)"
    parser.add_argument("--peer", metavar="PYTHON", help=peer_help)
    options = parser.parse_args()
    folder = options.folder
    figures = json.loads(FIGURES.read_text()) | {
        "version": 1,
        "league": league(folder),
        "internationals": summary(
            sc.backtest(data.internationals(folder), data.INTERNATIONALS_TEST)
        ),
        "chess": chess(folder),
        "ranges": ranges(folder),
        "runs": RUNS,
    }
    if options.peer:
        figures["peer"] = race(folder, options.peer)
        figures["other_leagues"] = {
            name: other_league(scenario, options.peer)
            for name, scenario in data.leagues(folder / "leagues").items()
        }
    rounded = json.loads(json.dumps(figures), parse_float=lambda text: round(float(text), 5))
    FIGURES.write_text(json.dumps(rounded, indent=1) + "\n")
    print(f"Saved {FIGURES}")


if __name__ == "__main__":
    main()
