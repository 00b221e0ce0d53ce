from dataclasses import replace

import pytest

import simcore as sc
from simcore.files.scenario_file import parse_scenario
from tests.known import near_share

PLAYOFF = sc.RoundRobin(first_place="playoff", tiebreaks=["wins-with-black"])
# A and B are level, and B would be first on the tie-break.
LEVEL = [
    sc.Game("A", "B", "1/2-1/2", round=1),
    sc.Game("A", "C", "1-0", round=2),
    sc.Game("C", "B", "0-1", round=3),
]


def test_two_players_win_as_often_as_the_stages_say():
    def two_games(win, draw, loss):
        return win * win + 2 * win * draw, draw * draw + 2 * win * loss

    rapid, level_at_rapid = two_games(0.375, 0.5, 0.125)  # strengths 3 and 1, half drawn
    blitz, level_at_blitz = two_games(0.1, 0.5, 0.4)  # strengths 1 and 4
    expected = rapid + level_at_rapid * (blitz + level_at_blitz * 0.2)
    players = {
        "A": {"rating": 1, "rapid": 3, "blitz": 1},
        "B": {"rating": 1, "blitz": 4},
        "C": 1,
    }
    scenario = sc.Scenario(players, sc.Strength(draw_rate=0.5), PLAYOFF, results=LEVEL)
    result = sc.simulate(scenario, 200_000)
    assert result.players[0].win == near_share(expected, 200_000)
    games = 3 + 2 + level_at_rapid * (2 + level_at_blitz * 2)
    assert result.mean_games == pytest.approx(games, abs=0.02)  # over four standard errors
    assert result.tied_first == 1


@pytest.mark.parametrize("leaders", [3, 5])
def test_it_ends_fairly_even_if_every_game_is_drawn(leaders):
    scenario = sc.Scenario(dict.fromkeys("ABCDE"[:leaders], 1), sc.Strength(draw_rate=1), PLAYOFF)
    result = sc.simulate(scenario, 20_000)
    assert [player.win for player in result.players] == [near_share(1 / leaders, 20_000)] * leaders
    stages = [game.stage for game in sc.play(scenario).games]
    assert stages.count("rapid") == stages.count("blitz") == leaders * (leaders - 1) // 2


def test_a_sample_keeps_playoff_games_out_of_the_table():
    sample = sc.play(sc.Scenario({"A": 1, "B": 0, "C": 1}, format=PLAYOFF, results=LEVEL))
    assert [game.stage for game in sample.games[3:]] == ["rapid", "rapid"]
    top = sample.table[0]
    assert (top.name, top.points, top.played, top.decided_by) == ("A", 1.5, 2, "playoff")


def test_real_leaders_share_first_until_they_have_played_off():
    scenario = sc.Scenario(dict.fromkeys("ABC", 1), format=PLAYOFF, results=LEVEL)
    assert [row.rank for row in sc.standings(scenario).table] == [1, 1, 3]

    rapid = [sc.Game("A", "B", "1-0", round=4), sc.Game("B", "A", "1/2-1/2", round=5)]
    over = replace(scenario, results=LEVEL + rapid)
    top = sc.standings(over).table[0]
    assert (top.name, top.points, top.decided_by) == ("A", 1.5, "playoff")
    assert sc.simulate(over, 100).players[0].win == 1
    assert [row.rank for row in sc.standings(replace(over, through_round=4)).table] == [1, 1, 3]


@pytest.mark.parametrize(
    ("results", "champion"),
    [
        ("W", None),
        ("WD", "A"),
        ("DDW", None),  # The second blitz game is still to come.
        ("DDWL", None),
        ("DDLD", "B"),
        ("DDDDW", "A"),
        ("DDDDDL", "B"),
        ("WD*", None),
    ],
)
def test_a_real_playoff_has_a_winner_only_once_it_is_over(results, champion):
    written = {"W": "1-0", "D": "1/2-1/2", "L": "0-1", "*": None}
    games = [sc.Game("A", "B", written[r], round=4 + n) for n, r in enumerate(results)]
    scenario = sc.Scenario(dict.fromkeys("ABC", 1), format=PLAYOFF, results=LEVEL + games)
    forecast = sc.simulate(scenario, 100)
    clinched = [player.name for player in forecast.players if player.proven == "clinched"]
    assert clinched == ([champion] if champion else [])
    assert any("not over" in note for note in forecast.notes) == (champion is None)


def test_uzchess_2025_is_open_until_its_last_playoff_game(shared_data):
    text = "results = 'uzchess-2025.pgn'\nmodel.kind = 'chess'\nformat.first_place = 'playoff'"
    event = parse_scenario(text, files=shared_data / "chess")
    for last_round in range(9, 19):
        table = sc.standings(replace(event, through_round=last_round)).table
        first = [row.name for row in table if row.rank == 1]
        assert first == ["Praggnanandhaa R"] if last_round == 18 else len(first) == 3
