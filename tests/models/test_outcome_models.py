import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simcore as sc
from tests.known import near_share


def chances(model, first, second):
    odds = sc.odds(sc.Scenario({"A": first, "B": second, "unrated": None}, model), "A", "B")
    return odds.win, odds.draw, odds.loss


@pytest.mark.parametrize(
    ("white", "black", "expected"),
    [
        (2780, 2780, (0.267921, 0.564557, 0.167522)),
        (2803, 2632, (0.607545, 0.316900, 0.075555)),
        (2632, 2803, (0.108963, 0.409473, 0.481564)),
        (1500, 1500, (0.454482, 0.191435, 0.354083)),
    ],
)
def test_chess_gives_the_known_chances(white, black, expected):
    assert chances(sc.Chess(), white, black) == pytest.approx(expected, abs=1e-6)


@given(st.floats(0, 4000), st.floats(0, 4000))
def test_chess_keeps_the_elo_score_at_any_gap(white, black):
    win, draw, loss = chances(sc.Chess(), white, black)
    assert min(win, draw, loss) >= 0
    assert win + draw / 2 == pytest.approx(1 / (1 + 10 ** ((black - white - 35) / 400)), abs=1e-12)


@pytest.mark.parametrize(
    ("first", "second", "win"),
    [
        (5, 3, 5 / 8),
        (0, 1e-300, 0),
        (1e-300, 0, 1),
        (0, 0, 0.5),
        (1e308, 1e308, 0.5),
        (1.5e308, 0.5e308, 0.75),
    ],
)
def test_strengths_of_any_size(first, second, win):
    assert chances(sc.Strength(), first, second) == pytest.approx((win, 0, 1 - win), abs=1e-15)


def test_draws_come_first_and_the_rest_is_split():
    assert chances(sc.Strength(draw_rate=0.2), 3, 1) == pytest.approx((0.6, 0.2, 0.2))
    elo = sc.Elo(home_advantage=100, draw_rate=0.45)
    assert chances(elo, 1800, 1500) == pytest.approx((0.5, 0.45, 0.05))


def test_strength_zero_never_wins():
    result = sc.simulate(sc.Scenario({"A": 0, "B": 1e-9}, format=sc.Conkers(games=1)), 100_000)
    assert [player.win for player in result.players] == [0, 1]


def test_uncertain_ratings_average_the_chances():
    nodes, weights = np.polynomial.hermite_e.hermegauss(60)
    lead = 300 + nodes * np.hypot(200, 100)
    expected = (weights / (1 + 10 ** (-lead / 400))).sum() / weights.sum()
    players = {"A": {"rating": 1800, "uncertainty": 200}, "B": 1500}
    scenario = sc.Scenario(players, sc.Elo(uncertainty=100), sc.RoundRobin())
    assert sc.simulate(scenario, 200_000).players[0].win == near_share(expected, 200_000)


def test_a_drawn_field_is_reported_by_true_rank():
    gap = np.abs(np.random.default_rng(1).normal(0, 2**0.5, 4_000_000))
    expected = (1 / (1 + np.exp(-gap))).mean()
    result = sc.simulate(sc.Scenario(field=sc.Field(2, spread=1), format=sc.RoundRobin()), 200_000)
    assert result.players[0].name == "No. 1"
    assert result.players[0].win == near_share(expected, 190_000)


def test_a_forecast_refuses_an_unrated_player():
    with pytest.raises(sc.InputError, match='"Bob" has no rating'):
        sc.simulate(sc.Scenario({"Ann": 1500, "Bob": None}, sc.Chess(), sc.RoundRobin()), 10)
