from itertools import permutations, product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

import simcore as sc
from tests.known import near_share

THREE = {"Ann": 3, "Bob": 2, "Cy": 1}


def scores_after(games, **keys):
    results = [sc.Game(winner, loser, "1-0") for winner, loser in games]
    table = sc.standings(sc.Scenario(results=results, format=sc.Conkers(**keys))).table
    return {row.name: row.points for row in table}


def titles(seasons):
    """From (chance, games as (winner, loser)), under the traditional rule."""
    won = dict.fromkeys(THREE, 0.0)
    for chance, games in seasons:
        score = dict.fromkeys(THREE, 0)
        for winner, loser in games:
            score[winner], score[loser] = score[winner] + score[loser] + 1, 0
        top = [name for name in THREE if score[name] == max(score.values())]
        for name in top:
            won[name] += chance / len(top)
    return [near_share(share, 200_000) for share in won.values()]


def luck(games):
    return prod(THREE[winner] / (THREE[winner] + THREE[loser]) for winner, loser in games)


def simulated_titles(**keys):
    return [player.win for player in sc.simulate(sc.Scenario(THREE, **keys), 200_000).players]


@pytest.mark.parametrize(
    ("keys", "winner", "loser"),
    [
        ({}, 9, 0),
        ({"takes": 50}, 6, 3),
        ({"takes": 50, "loser": "resets"}, 6, 0),
        ({"takes": 0}, 4, 0),
        ({"takes": 0, "loser": "keeps"}, 4, 5),
    ],
)
def test_a_three_er_beats_a_five_er(keys, winner, loser):
    scores = scores_after([("A", "x")] * 3 + [("B", "x")] * 5 + [("A", "B")], **keys)
    assert (scores["A"], scores["B"]) == (winner, loser)


@given(
    st.lists(st.floats(0, 1e308), min_size=2, max_size=9), st.integers(0, 60), st.integers(0, 99)
)
def test_each_game_adds_one_point(strengths, games, seed):
    players = {str(number): strength for number, strength in enumerate(strengths)}
    season = sc.play(sc.Scenario(players, format=sc.Conkers(games, takes=seed + 1)), seed)
    assert sum(row.points for row in season.table) == len(season.games) == games


def test_a_fixed_order_agrees_with_listing_every_season():
    ways = product(*[[pair, pair[::-1]] for pair in permutations(THREE, 2)])
    fixed = sc.Conkers(pairing="each-plays-all", order="fixed")
    assert simulated_titles(format=fixed) == titles((luck(games), games) for games in ways)


def test_a_season_carries_on_from_its_results():
    so_far = (("Cy", "Ann"), ("Cy", "Bob"))
    rest = product(permutations(THREE, 2), repeat=2)
    results = [sc.Game(*game, "1-0") for game in so_far]
    assert simulated_titles(format=sc.Conkers(games=4), results=results) == titles(
        (luck(games) / 9, so_far + games) for games in rest
    )


def test_nobody_drops_out_in_the_past():
    season = sc.Conkers(games=200, champion="wins", dropout=0.3)
    scenario = sc.Scenario(THREE, format=season, results=[sc.Game("Cy", "Ann", "1-0")] * 199)
    assert sc.simulate(scenario, 1000).players[2].win == 1


def test_a_length_that_does_not_apply_gets_a_note():
    def notes(**keys):
        return " ".join(sc.play(sc.Scenario(THREE, format=sc.Conkers(**keys))).notes)

    assert "not games" in notes(pairing="each-plays-all", games=100)
    assert "not rounds" in notes(rounds=5)
    assert notes(games=100) == notes(pairing="each-plays-all", rounds=5) == ""


def test_each_round_is_shuffled_afresh_and_holds_every_ordered_pair():
    season = sc.play(sc.Scenario(THREE, format=sc.Conkers(pairing="each-plays-all", rounds=5)))
    rounds = [tuple((g.first, g.second) for g in season.games if g.round == n) for n in range(1, 6)]
    assert all(sorted(games) == list(permutations(THREE, 2)) for games in rounds)
    assert len(set(rounds)) > 1


@pytest.mark.parametrize("champion", ["score", "wins", "win-rate"])
def test_with_no_games_everyone_shares_the_title(champion):
    result = sc.simulate(sc.Scenario(THREE, format=sc.Conkers(games=0, champion=champion)), 10)
    assert [player.win for player in result.players] == pytest.approx([1 / 3] * 3)


def test_a_drawn_game_changes_no_score():
    season = sc.play(sc.Scenario(THREE, sc.Strength(draw_rate=1), sc.Conkers(games=9)))
    assert {game.winner for game in season.games} == {None}
    assert {row.points for row in season.table} == {0}
