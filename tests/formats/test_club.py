"""Changing strengths, drop-outs and keen members, against sums and a twin that share no code."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest

import simcore as sc
from tests.known import near_share

RUNS = 100_000
FOUR = {"A": 1, "B": 2, "C": 4, "D": 8}


def forecast(players=FOUR, **keys):
    return sc.simulate(sc.Scenario(players, format=sc.Conkers(**keys)), RUNS)


def twin_titles(games, drift, dropout, keenness, seasons=60_000):
    """Every season at once, under the traditional rule."""
    luck, rows = np.random.default_rng(1), np.arange(seasons)
    standing, start = np.linspace(0, 1, 4), np.log(list(FOUR.values()))
    trend = drift * luck.standard_normal((seasons, 4))
    present, score = np.ones((seasons, 4), bool), np.zeros((seasons, 4), int)
    for stage in range(10):
        stays = (1 - dropout) ** (stage / 45 * (1.5 - standing))
        called_first = luck.integers(4, size=seasons)
        for member in ((called_first + turn) % 4 for turn in range(4)):
            leaves = (luck.random(seasons) > stays[member]) & (present.sum(1) > 2)
            present[rows, member] &= ~leaves
        strength = np.exp(start + trend * stage / 9)
        for _ in range(games // 10):
            # The first to arrive, of those who come at rates in proportion to their keenness.
            arrival = luck.exponential(size=(seasons, 4)) / (1 + keenness * standing)
            a, b = np.argsort(np.where(present, arrival, np.inf))[:, :2].T
            won = luck.random(seasons) * (strength[rows, a] + strength[rows, b]) < strength[rows, a]
            winner, loser = np.where(won, a, b), np.where(won, b, a)
            score[rows, winner] += score[rows, loser] + 1
            score[rows, loser] = 0
    score[~present] = -1
    top = score == score.max(1, keepdims=True)
    return (top / top.sum(1, keepdims=True)).mean(0)


@pytest.mark.parametrize("keys", [(2, 0, 0), (0, 0.6, 0), (0, 0, 3), (1, 0.4, 2)])
def test_titles_agree_with_a_twin(keys):
    drift, dropout, keenness = keys
    result = forecast(games=20, drift=drift, dropout=dropout, keenness=keenness)
    # The twin's noise and ours together are those of 37,500 runs.
    assert [p.win for p in result.players] == [
        near_share(s, 37_500) for s in twin_titles(20, *keys)
    ]


def test_keen_members_are_picked_in_proportion():
    weight, exact = dict(zip(FOUR, (1, 2, 3, 4), strict=True)), Counter()
    for a, b in permutations(FOUR, 2):
        picked = weight[a] / 10 * weight[b] / (10 - weight[a])
        exact[a] += picked * FOUR[a] / (FOUR[a] + FOUR[b])
        exact[b] += picked * FOUR[b] / (FOUR[a] + FOUR[b])
    wins = [player.win for player in forecast(games=1, keenness=3).players]
    assert wins == [near_share(exact[name], RUNS) for name in FOUR]


def test_members_drop_out_at_the_stated_rate_and_most_of_all_late():
    rules = sc.Conkers(pairing="each-plays-all", rounds=10, dropout=0.3)
    strengths = range(1, 22)
    scenario = sc.Scenario({str(strength): strength for strength in strengths}, format=rules)
    risk = 1.5 - np.linspace(0, 1, 21)
    stays = [0.7 ** (risk * stage * (stage + 1) / 90) for stage in range(10)]
    games = sum(here.sum() ** 2 - (here**2).sum() for here in stays)
    assert sc.simulate(scenario, 2_000).mean_games == pytest.approx(games, rel=0.01)


def test_no_change_favours_one_of_several_equals():
    result = forecast(dict.fromkeys("ABCDE", 1), games=30, drift=1, dropout=0.95, keenness=5)
    assert [player.win for player in result.players] == [near_share(0.2, RUNS)] * 5
    assert result.mean_games == 30
