from dataclasses import replace
from itertools import permutations
from math import exp, factorial, log

import numpy as np
import pytest

import simcore as sc
from simcore.models import goals
from simcore.models.goals_fit import Match, Prior, fit_goals
from tests.known import near_share

MODEL = sc.Goals(home_advantage=0.3, away_goals=1.1)
PRIOR = Prior(rating_spread=0.4, tilt_spread=0.25, home_advantage=None, away_goals=None)


def poisson(count, mean):
    return exp(-mean) * mean**count / factorial(count)


def made_up_matches(ratings, cycles, rng):
    return [
        Match(h, a, *map(int, rng.poisson([1.1 * exp(0.3 + lead), 1.1 * exp(-lead)])))
        for h, a in list(permutations(range(len(ratings)), 2)) * cycles
        for lead in [(ratings[h] - ratings[a]) / 2]
    ]


def test_odds_and_simulation_agree_with_summing_every_score():
    home, away = 1.1 * exp(0.3 + 0.35), 1.1 * exp(-0.35)
    grid = np.outer([poisson(g, home) for g in range(40)], [poisson(g, away) for g in range(40)])
    expected = np.tril(grid, -1).sum(), np.trace(grid), np.triu(grid, 1).sum()
    scenario = sc.Scenario({"H": 0.5, "A": -0.2}, MODEL, sc.RoundRobin())
    odds = sc.odds(scenario, "H", "A")
    assert (odds.win, odds.draw, odds.loss) == pytest.approx(expected, abs=1e-9)
    result = sc.simulate(scenario, 400_000)
    assert result.tied_first == near_share(expected[1], 400_000)
    assert result.players[0].win == near_share(expected[0] + expected[1] / 2, 400_000)


@pytest.mark.parametrize("away_goals", [0.05, 1.1, 28, 90])
def test_listed_thresholds_give_the_same_scores_as_working_them_out(monkeypatch, away_goals):
    model = replace(MODEL, away_goals=away_goals)
    scenario = sc.Scenario({"A": 0.4, "B": 0, "C": -0.3}, model, sc.RoundRobin(cycles=200))
    listed = sc.play(scenario)
    monkeypatch.setattr(goals, "LARGEST_TABLE", 0)
    assert sc.play(scenario) == listed


def test_the_fit_is_the_summit_that_a_full_newton_search_finds():
    teams, matches = 6, made_up_matches([0.6, 0.3, 0, 0, -0.2, -0.7], 1, np.random.default_rng(3))
    design, scores = np.zeros((2 * len(matches), 2 * teams + 2)), []
    for match in matches:
        for at_home, scorer, conceder in ((1, *match[:2]), (0, *match[1::-1])):
            row = design[len(scores)]
            row[[scorer, conceder, teams + scorer, teams + conceder]] = 0.5, -0.5, 0.5, 0.5
            row[-2:] = 1, at_home
            scores.append(match.home_goals if at_home else match.away_goals)
    centre = np.array([0] * 2 * teams + [log(1.15), 0.25])
    precision = np.array([0.4] * teams + [0.25] * teams + [0.5, 0.1]) ** -2.0
    best = centre.copy()
    for _ in range(30):
        means = np.exp(design @ best)
        slope = design.T @ (scores - means) - precision * (best - centre)
        best += np.linalg.solve(design.T * means @ design + np.diag(precision), slope)
    fit = fit_goals([None] * teams, matches, PRIOR)
    assert [*fit.ratings, *fit.tilts, fit.level, fit.home_advantage] == pytest.approx(
        best, abs=1e-4
    )


def test_the_fits_errors_cover_the_truth_as_often_as_they_should():
    rng, misses = np.random.default_rng(5), []
    for _ in range(12):
        truth = rng.normal(0, 0.4, 12)
        fit = fit_goals([None] * 12, made_up_matches(truth, 1, rng), PRIOR)
        misses += list((truth - truth.mean() - fit.ratings) / fit.rating_errors)
    assert np.std(misses) == pytest.approx(1, abs=0.2)  # over three standard errors


def test_a_given_rating_is_not_fitted():
    fit = fit_goals([0.7, None], [Match(0, 1, 0, 5)], PRIOR)
    assert fit.ratings[0] == 0.7
    assert fit.ratings[1] > 0


@pytest.fixture
def premier_league(shared_data, tmp_path):
    results = shared_data / "leagues" / "premier-league-2023-24.json"
    file = tmp_path / "league.toml"
    file.write_text(
        f"results = '{results}'\nmodel.kind = 'goals'\n"
        "format = { kind = 'round-robin', rules = 'premier-league' }"
    )
    return sc.load_scenario(file)


def test_three_matchdays_give_no_wild_odds(premier_league):
    result = sc.simulate(replace(premier_league, through_round=3), 20_000)
    assert max(player.win for player in result.players) < 0.4


def test_allowing_for_the_fits_uncertainty_widens_the_race(premier_league):
    halfway = replace(premier_league, through_round=19)
    unsure = replace(halfway, model=sc.Goals(fit_uncertainty=True))
    sure_wins, unsure_wins = (sc.simulate(s, 20_000).to_numpy()[:, 0] for s in (halfway, unsure))
    assert (unsure_wins**2).sum() < (sure_wins**2).sum() - 0.02
