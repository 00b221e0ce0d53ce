import json
from dataclasses import replace
from datetime import date, timedelta
from math import log
from statistics import fmean

import pytest

import simcore as sc
from benchmarks.forecasts import data
from conkers_site.reports.forecast_accuracy import compute
from simcore.cli.main import main
from tests.learning.leagues import csv_of, league, season

RESULTS = ("1-0", "1/2-1/2", "0-1")


def chances(forecast):
    return forecast.win, forecast.draw, forecast.loss


@pytest.mark.parametrize("keys", [{}, {"history": ()}, {"model": sc.Elo(draw_rate=0.2)}])
def test_a_forecast_is_the_odds_that_the_day_before_gave(keys):
    scenario = replace(league(), format=sc.RoundRobin(cycles=2), **keys)
    for forecast in sc.backtest(scenario, "2024-08-01").forecasts[::7]:
        eve = replace(scenario, through_date=date.fromisoformat(forecast.date) - timedelta(1))
        odds = sc.odds(eve, forecast.first, forecast.second)
        assert chances(forecast) == pytest.approx(chances(odds), abs=1e-6)


def test_nothing_of_a_games_own_day_reaches_its_forecast():
    scenario = league()
    day = scenario.results[10].date
    loud = {"goals": (9, 0), "result": None, "shots": (40, 1), "odds": (1.05, 20, 40)}
    changed = [replace(g, **loud) if g.date >= day else g for g in scenario.results]
    before, after = (
        sc.backtest(s, day).forecasts for s in (scenario, replace(scenario, results=changed))
    )
    same = [chances(a) == chances(b) for a, b in zip(before, after, strict=True)]
    assert same == [forecast.date == str(day) for forecast in before]


def test_the_scores_are_those_of_the_forecasts():
    priced = [replace(game, odds=(2, 4, 4)) for game in season(2024)]
    backtest = sc.backtest(league(results=priced), "2023-08-01")
    outcomes = [RESULTS.index(forecast.result) for forecast in backtest.forecasts]
    pairs = list(zip(map(chances, backtest.forecasts), outcomes, strict=True))
    assert backtest.games == len(pairs) == 120
    assert backtest.log_loss == pytest.approx(fmean(-log(c[how]) for c, how in pairs))
    ranked = [sum((sum(c[:n]) - (how < n)) ** 2 for n in (1, 2)) / 2 for c, how in pairs]
    assert backtest.rps == pytest.approx(fmean(ranked))
    constant, odds = backtest.baselines["constant"], backtest.baselines["odds"]
    assert constant.log_loss == pytest.approx(
        fmean(-log(outcomes.count(o) / 120) for o in outcomes)
    )
    assert odds.games == 30
    assert odds.log_loss == pytest.approx(fmean(log(4 if o else 2) for o in outcomes[90:]))
    assert sum(each.count for each in backtest.calibration) == 360
    assert sum(each.count * each.observed for each in backtest.calibration) == pytest.approx(120)


def test_a_start_after_the_last_game_is_refused():
    with pytest.raises(sc.InputError, match="no games to forecast from 2030-01-01 on"):
        sc.backtest(league(), "2030-01-01")


def test_the_commands(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_text(csv_of(season(2023)))
    (tmp_path / "new.csv").write_text(csv_of(season(2024)[:12]))
    (tmp_path / "a.toml").write_text(
        'results = "new.csv"\nhistory = "old.csv"\nmodel.kind = "goals"\nformat.cycles = 2'
    )

    def run(*words):
        assert main([*words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    assert len(run("backtest", "a.toml", "--from", "2024-01-01")["forecasts"]) == 12 + sum(
        game.date.year == 2024 for game in season(2023)
    )
    first = run("ratings", "a.toml", "-o", "b.toml")["players"][0]
    assert first.keys() >= {"name", "rating", "error", "attack", "defence"}
    assert run("ratings", "b.toml")["players"][0]["name"] == first["name"]
    assert len(run("odds", "a.toml")["games"][0]["scores"]) == 3
    for words, said in [
        (["fit", "a.toml"], "use `conkers ratings`"),
        (["ratings", "a.toml", "-o", "old.csv"], "named twice"),
        (["backtest", "a.toml", "--from", "May"], "--from cannot be"),
        (["odds", "a.toml", "Ayr"], "needs two players"),
    ]:
        assert main(words) == 2
        assert said in capsys.readouterr().err


def test_the_report_has_todays_figures(shared_data):
    saved = compute()
    found = sc.backtest(data.league(shared_data), data.LEAGUE_TEST)
    assert found.log_loss == pytest.approx(saved["league"]["log_loss"], abs=1e-5)
    assert found.log_loss < 0.956
    assert found.baselines["odds"].log_loss == pytest.approx(0.9485, abs=1e-4)
    found = sc.backtest(data.goals_alone(data.league(shared_data)), data.LEAGUE_TEST)
    assert found.log_loss == pytest.approx(saved["league"]["goals_alone"]["log_loss"], abs=1e-5)
    assert found.log_loss < 0.958
    found = sc.backtest(data.internationals(shared_data), data.INTERNATIONALS_TEST)
    assert found.log_loss == pytest.approx(saved["internationals"]["log_loss"], abs=1e-5)
    assert found.log_loss < 0.860
