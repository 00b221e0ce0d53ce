import pytest

import simcore as sc
from tests.known import CANDIDATE_RATINGS, CANDIDATES, KNOWN, near_share


@pytest.mark.parametrize("answer", KNOWN["answers"], ids=lambda answer: answer["name"])
def test_known_answer(answer):
    scenario = sc.Scenario.from_dict(answer["scenario"])
    runs = 20_000 if answer["scenario"]["format"].get("games", 0) > 1000 else 400_000
    result = sc.simulate(scenario, runs, seed=11)
    # A known figure that was itself simulated adds its own noise, and is rounded to five places.
    runs_in_effect = 1 / (1 / runs + 1 / answer.get("runs", float("inf")))

    def near(share):
        return near_share(share, runs_in_effect, slack=5e-6)

    def near_mean(mean, interval):
        return pytest.approx(mean, abs=interval[1] - interval[0])  # about four standard errors

    found = {
        "win": [player.win for player in result.players],
        "mean_score": [player.mean_score for player in result.players],
        "tied_first": result.tied_first,
        "mean_games": result.mean_games,
    }
    expected = {
        "win": lambda shares: [near(share) for share in shares],
        "mean_score": lambda means: [
            near_mean(mean, player.mean_score_interval)
            for mean, player in zip(means, result.players, strict=True)
        ],
        "tied_first": near,
        "mean_games": lambda games: games,
    }
    for field, value in answer["values"].items():
        assert found[field] == expected[field](value), field


def test_the_womens_candidates_2024():
    scenario = sc.Scenario(CANDIDATE_RATINGS, sc.Chess(), sc.RoundRobin(cycles=2))
    result = sc.simulate(scenario, runs=1_000_000, seed=11)
    for player, (_, share) in zip(result.players, CANDIDATES.values(), strict=True):
        assert player.win == near_share(share, 950_000, slack=5e-5)
    assert result.tied_first == near_share(0.204, 950_000, slack=5e-4)
    assert result.mean_games == 56
