import random
from dataclasses import replace
from datetime import date, timedelta
from math import exp, log, sqrt

import numpy as np
import pytest

import simcore as sc
from simcore.base.notes import kind_of
from simcore.files.scenario_file import parse_scenario, scenario_toml
from simcore.models.learning.goals_tuning import TUNED
from simcore.models.learning.team import Team
from tests.known import near_share
from tests.learning.leagues import HOME, TRUTH, league, season


def by_name(scenario):
    return {player.name: player for player in sc.ratings(scenario).players}


def club_games(truth, count, draws=0.0):
    dice, games = random.Random(1), []
    for at in range(count):
        first, second = dice.sample(list(truth), 2)
        won = dice.random() < 1 / (1 + 10 ** ((truth[second] - truth[first]) / 400))
        result = "1/2-1/2" if dice.random() < draws else "1-0" if won else "0-1"
        games.append(sc.Game(first, second, result, date=date(2024, 1, 1) + timedelta(at // 6)))
    return games


def test_goals_find_the_true_ratings_within_their_errors():
    scenario = sc.Scenario(history=season(2024, cycles=40), model=sc.Goals(drift=0))
    for name, team in by_name(scenario).items():
        assert team.rating == pytest.approx(TRUTH[name], abs=3 * team.error)
        assert team.rating == pytest.approx(team.attack + team.defence)
        # A game tells of the lead with an information of a quarter of its goals.
        assert team.error == pytest.approx(1 / sqrt(400 * 2.8 / 4), rel=0.25)
    assert sc.ratings(scenario).model["home_advantage"] == pytest.approx(HOME, abs=0.07)


@pytest.mark.parametrize("model", [sc.Elo(drift=0), sc.Strength(drift=0), sc.Chess(drift=0)])
def test_a_club_gets_ratings_from_its_own_results(model):
    truth = {"Ann": 1700, "Bob": 1550, "Cy": 1450, "Di": 1300}
    for name, player in by_name(sc.Scenario(history=club_games(truth, 800), model=model)).items():
        rating = (
            1500 + log(player.rating) * 400 / log(10) if model.kind == "strength" else player.rating
        )
        assert rating == pytest.approx(truth[name], abs=55)


def test_one_game_moves_a_given_elo_as_bayes_says():
    players = {
        "Ann": {"rating": 1600, "uncertainty": 100},
        "Bob": {"rating": 1500, "uncertainty": 0},
    }
    lost = [sc.Game("Ann", "Bob", "0-1", date=date(2024, 1, 1))]
    ann = by_name(sc.Scenario(players, sc.Elo(learn=True, drift=0), results=lost))["Ann"]
    grid = range(1000, 2201)
    weights = [exp(-(((r - 1600) / 100) ** 2) / 2) / (1 + 10 ** ((r - 1500) / 400)) for r in grid]
    mean = sum(r * w for r, w in zip(grid, weights, strict=True)) / sum(weights)
    spread = sqrt(
        sum((r - mean) ** 2 * w for r, w in zip(grid, weights, strict=True)) / sum(weights)
    )
    assert (ann.rating, ann.error) == pytest.approx((mean, spread), abs=1)


def test_a_history_moves_given_ratings_only_as_far_as_it_goes():
    def lead(games):
        won = [
            sc.Game("Bob", "Ann", "1-0", date=date(2024, 1, 1) + timedelta(n)) for n in range(games)
        ]
        rated = by_name(sc.Scenario({"Ann": 1800, "Bob": 1400}, sc.Elo(), history=won))
        return rated["Ann"].rating - rated["Bob"].rating

    assert 300 < lead(1) < 400
    assert lead(60) < 0


def test_the_share_of_draws_is_learned():
    games = club_games(dict.fromkeys("ABCD", 1500), 600, draws=0.7)
    for model in (sc.Elo(), sc.Chess()):
        odds = sc.odds(sc.Scenario(history=games, model=model), "A", "B")
        assert odds.draw == pytest.approx(0.7, abs=0.08 if model.kind == "elo" else 0.25)
        assert odds.draw > 0.45


def test_a_list_with_the_winner_first_teaches_no_home_advantage():
    games = club_games(dict.fromkeys("ABCD", 1500), 200)
    games = [
        g if g.result == "1-0" else sc.Game(g.second, g.first, "1-0", date=g.date) for g in games
    ]
    scenario = sc.Scenario(history=games, model=sc.Elo())
    assert sc.odds(scenario, "A", "B").win == pytest.approx(sc.odds(scenario, "B", "A").loss)


def test_neutral_grounds_give_nobody_the_home_advantage():
    def rating_after(neutral):
        drawn = [sc.Game("A", "B", goals=(1, 1), date=date(2024, 1, 1), neutral=neutral)]
        return by_name(sc.Scenario(history=drawn, model=sc.Goals()))["A"].rating

    assert rating_after(True) == pytest.approx(0)
    assert rating_after(False) < -0.02
    cup = replace(league(results=()), format=sc.Knockout(neutral=True))
    assert sc.odds(cup, "Ayr", "Elgin").win == pytest.approx(sc.odds(cup, "Elgin", "Ayr").loss)


def test_errors_grow_with_time_by_the_drift_that_lasts():
    def error(year):
        scenario = sc.Scenario(history=season(2020), model=sc.Goals(drift=0.3))
        return by_name(replace(scenario, through_date=date(year, 1, 1)))["Ayr"].error

    lasting = TUNED.lasting_share * 0.3**2
    assert error(2044) ** 2 - error(2040) ** 2 == pytest.approx(4 * lasting, rel=0.01)


def test_a_teams_form_is_filtered_as_by_kalmans_matrices():
    """The twin's state is the lasting part and the form, which the rating adds up."""
    luck, team = random.Random(1), Team(0.2, 0.29, form_variance=0.04, covariance=0.04)
    state, spread, both = np.array([0.2, 0.0]), np.diag([0.25, 0.04]), np.ones(2)
    for _ in range(50):
        kept, seen, noise = luck.uniform(0.6, 1), luck.gauss(0, 1), luck.uniform(0.1, 2)
        team.fade_form(kept, 0.04)
        team.move((seen - team.rating) / (team.variance + noise), 1 / (team.variance + noise))
        fading = np.diag([1, kept])
        state, spread = (
            fading @ state,
            fading @ spread @ fading + np.diag([0, 0.04 * (1 - kept**2)]),
        )
        gain = spread @ both / (both @ spread @ both + noise)
        state, spread = state + gain * (seen - both @ state), spread - np.outer(gain, both @ spread)
    assert (team.rating, team.form) == pytest.approx((state.sum(), state[1]))
    assert (team.variance, team.form_variance) == pytest.approx((spread.sum(), spread[1, 1]))


def test_one_great_season_fades_towards_a_teams_own_past():
    past = [game for year in range(2014, 2022) for game in season(year, cycles=6)]
    great = season(2022, TRUTH | {"Elgin": 1.5}, cycles=6)

    def elgin(games, year):
        scenario = sc.Scenario(history=games, model=sc.Goals(), through_date=date(year, 12, 1))
        return by_name(scenario)["Elgin"].rating

    assert elgin(past, 2022) < elgin(past + great, 2028) < elgin(past + great, 2023) - 0.1


def test_a_promoted_team_starts_below_the_mean_and_is_named():
    teams = ["Ayr", "Brora", "Crieff", "Doune", "Elgin Cty", "Wick"]
    ratings = sc.ratings(league(players=dict.fromkeys(teams), results=()))
    wick = next(team for team in ratings.players if team.name == "Wick")
    others = [team for team in ratings.players if team.games]
    assert wick.rating < sum(team.rating for team in others) / len(others) - 0.4
    assert wick.error > max(team.error for team in others)
    notes = [note for note in ratings.notes if kind_of(note) == "no-history"]
    assert len(notes) == 2
    assert '"Elgin" = "Elgin Cty"' in notes[0]


def test_shots_and_odds_teach_too():
    def lead(**figures):
        games = [
            sc.Game(*pair, goals=(1, 1), date=date(2024, 1, 1) + timedelta(n), neutral=True, **keys)
            for n in range(30)
            for pair, keys in ((("A", "B"), figures),)
        ]
        return by_name(sc.Scenario(history=games, model=sc.Goals()))["A"].rating

    assert lead() == pytest.approx(0)
    assert lead(shots=(20, 5)) > 0.05
    assert lead(on_target=(8, 2)) > 0.05
    assert lead(odds=(1.5, 4, 7)) > 0.2


def test_the_order_of_rows_does_not_matter():
    scenario = league()
    turned = replace(scenario, history=scenario.history[::-1], results=scenario.results[::-1])
    assert sc.ratings(turned) == sc.ratings(scenario)


def test_learned_ratings_travel_without_their_history():
    scenario = league(through_date="2024-09-15")
    text = scenario_toml(sc.without_history(scenario))
    assert "history" not in text and "uncertainty" in text
    carried, direct = by_name(parse_scenario(text)), by_name(scenario)
    for name, team in direct.items():
        lead = carried[name].rating - carried["Ayr"].rating
        assert lead == pytest.approx(team.rating - direct["Ayr"].rating, abs=0.01)
        # How much of a rating is form does not travel.
        assert carried[name].error == pytest.approx(team.error, abs=0.005)
    assert parse_scenario(scenario_toml(scenario)) == scenario


@pytest.mark.parametrize("model", [sc.Goals(drift=0), sc.Elo(drift=0, home_advantage=50)])
def test_simulated_games_have_the_exact_odds(model):
    game = [sc.Game("Doune", "Brora", None)]
    format = sc.RoundRobin(fixtures="listed", points=(1, 0, 0))
    scenario = sc.Scenario(results=game, history=season(2023), model=model, format=format)
    odds, forecast = sc.odds(scenario, "Doune", "Brora"), sc.simulate(scenario, 400_000)
    brora, doune = (player.mean_score for player in forecast.players)
    # The odds are averaged over the ratings at three points, and leave out the tilts' errors.
    assert doune == near_share(odds.win, forecast.runs, slack=0.004)
    assert brora == near_share(odds.loss, forecast.runs, slack=0.004)


def test_low_scores_get_dixon_and_coles_correction():
    known = {"rating": 0, "uncertainty": 0}
    model = sc.Goals(home_advantage=0, away_goals=1.2, learn=True, drift=0)
    scenario = sc.Scenario({"A": known, "B": known}, model, sc.RoundRobin())
    rho = -0.06
    likeliest = sc.odds(scenario, "A", "B").scores[0]
    assert likeliest.goals == (1, 1)
    assert likeliest.chance == pytest.approx(1.2 * 1.2 * exp(-2.4) * (1 - rho))
    forecast = sc.simulate(scenario, 400_000)
    assert forecast.tied_first == near_share(sc.odds(scenario, "A", "B").draw, forecast.runs)


@pytest.mark.parametrize("model", [sc.Goals(), sc.Elo(), sc.Chess(), sc.Strength()])
def test_both_engines_agree(model):
    scenario = replace(
        league(through_date="2024-10-01"), model=model, format=sc.RoundRobin(cycles=2)
    )
    compiled = sc.simulate(scenario, 40)
    assert replace(sc.simulate(scenario, 40, engine="python"), engine="compiled") == compiled


def test_ratings_drift_as_a_random_walk():
    """Over n games, a lead's mean has a third of its final variance."""
    known, games, drift = {"rating": 1500, "uncertainty": 0}, 104, 60
    model, format = sc.Elo(learn=True, drift=drift), sc.RoundRobin(cycles=games)
    low, high = (
        sc.simulate(sc.Scenario({"A": known, "B": known}, model, format)).players[0].score_range
    )
    lead_variance = 2 * drift**2 * (games * 7 / 365.25) / 3
    variance = games / 4 + (games * log(10) / 1600) ** 2 * lead_variance
    assert high - low == pytest.approx(2 * 1.2816 * sqrt(variance), abs=2)


def test_an_unrated_knockout_is_seeded_by_its_history():
    truth = {"Ann": 1200, "Bob": 1800, "Cy": 1400, "Di": 1600}
    cup = sc.Scenario(history=club_games(truth, 300), model=sc.Elo(), format=sc.Knockout())
    games = sc.next_games(cup).games
    assert [(game.first, game.second) for game in games] == [("Bob", "Ann"), ("Di", "Cy")]


def test_the_next_games_have_odds_and_likely_scores():
    scenario = league(
        results=[
            sc.Game("Ayr", "Forres", round=1),
            sc.Game("Brora", "Elgin", round=1, neutral=True),
        ]
    )
    scenario = replace(scenario, format=sc.RoundRobin(fixtures="listed"))
    at_home, neutral = sc.next_odds(scenario).games
    assert replace(sc.odds(scenario, "Ayr", "Forres"), notes=None) == at_home
    assert at_home.scores[0].goals[0] > at_home.scores[0].goals[1]
    assert neutral.win < sc.odds(scenario, "Brora", "Elgin").win - 0.03


def test_a_few_games_between_two_regions_move_all_their_teams():
    regions = [{f"{region}{n}": lead for n in range(20)} for region, lead in (("N", 1), ("S", 0))]
    games = [game for region in regions for game in season(2022, region)]
    games += season(2022, {"N0": 1, "N1": 1, "N2": 1, "S0": 0, "S1": 0, "S2": 0}, cycles=4)
    rated = by_name(sc.Scenario(history=games, model=sc.Goals()))
    stay_at_home = [rated[f"N{n}"].rating - rated[f"S{n}"].rating for n in range(3, 20)]
    assert sum(stay_at_home) / 17 == pytest.approx(1, abs=0.35)


@pytest.mark.parametrize("model", [sc.Goals(), sc.Elo(home_advantage=60)])
def test_the_next_games_have_odds_with_no_history(model):
    players = dict.fromkeys(TRUTH) if model.has_goals else {n: 400 * r for n, r in TRUTH.items()}
    scenario = sc.Scenario(players, model, sc.RoundRobin(cycles=2), results=season(2024)[:9])
    expected = [sc.odds(scenario, g.first, g.second) for g in sc.next_games(scenario).games]
    assert expected and list(sc.next_odds(scenario).games) == expected


def test_a_century_of_drift_leaves_a_rating_that_can_be_saved():
    scenario = sc.Scenario(history=season(1900), results=season(2024)[:9], model=sc.Goals(drift=3))
    assert max(player.uncertainty for player in sc.without_history(scenario).players) == 1.5
