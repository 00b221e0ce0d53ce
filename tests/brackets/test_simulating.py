from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

import simcore as sc
from simcore.brackets.spread import Tournaments, even_teams
from simcore.engine.batches import finish
from tests.brackets.examples import basic
from tests.brackets.twin import DOUBLE_KNOCKOUT, SIX_TEAMS, Twin

RUNS = 200_000
TOLERANCE = 4 * 0.5 / RUNS**0.5  # four standard errors of a share, at their largest


def scenario(text, strengths, **model):
    teams = {f"T{n}": strength for n, strength in enumerate(strengths)}
    return sc.Scenario(teams, sc.Strength(**model), sc.Bracket(text=text))


@pytest.mark.parametrize("draw_rate", [0, 0.3])
@pytest.mark.parametrize(
    ("text", "strengths"), [(SIX_TEAMS, [9, 1, 4, 2, 7, 3]), (DOUBLE_KNOCKOUT, [1, 2, 3, 8])]
)
def test_unequal_teams_agree_with_every_tournament(text, strengths, draw_rate):
    qualify, spread = [0] * len(strengths), Counter()
    for chance, rematches, qualified in Twin(text).tournaments(strengths):
        spread[len(rematches)] += chance
        for team in qualified:
            qualify[team] += chance
    tournaments = Tournaments(scenario(text, strengths, draw_rate=draw_rate), RUNS, seed=1)
    finish(tournaments)
    players = tournaments.result().players
    assert [player.qualify for player in players] == pytest.approx(qualify, abs=TOLERANCE)
    assert sum(player.win for player in players) == pytest.approx(1)
    shares = [row.share for row in tournaments.spread().spread]
    assert shares == pytest.approx([spread[n] for n in range(max(spread) + 1)], abs=TOLERANCE)


def test_a_field_of_over_32_agrees_with_the_exact_mean_on_both_engines():
    bracket = sc.Bracket(text=basic(70, (2, 3, 3)))
    check = sc.check_bracket(bracket, runs=50_000, seed=2)
    low, high = check.simulated.interval
    assert check.simulated.mean == pytest.approx(check.double_encounters, abs=high - low)
    both = [Tournaments(even_teams(bracket), 101, seed=2) for _ in range(2)]
    finish(both[0], "python")
    finish(both[1], "compiled", workers=2)
    assert (both[0].spread(), both[0].result()) == (both[1].spread(), both[1].result())


def test_a_sample_event_puts_the_qualifiers_first():
    sample = sc.play(scenario(SIX_TEAMS, [1] * 6), seed=3)
    assert [(game.first, game.second) for game in sample.games[:2]] == [("T0", "T1"), ("T2", "T3")]
    assert [row.rank for row in sample.table] == [1, 1, 1, 4, 5, 6]
    assert sorted(row.losses for row in sample.table[:3]) == [0, 1, 2]
    assert [row.losses for row in sample.table[3:]] == [3, 3, 3]
    assert all(row.points == row.wins for row in sample.table)


def test_a_scenario_with_a_file_becomes_one_that_stands_alone(tmp_path):
    (tmp_path / "b.txt").write_text(DOUBLE_KNOCKOUT.lower())
    (tmp_path / "s.toml").write_text(
        '[players]\nA = 1\nB = 2\nC = 3\nD = 4\n[format]\nkind = "bracket"\nfile = "b.txt"\n'
    )
    loaded = sc.load_scenario(tmp_path / "s.toml")
    built = replace(loaded, format=sc.Bracket(file=tmp_path / "b.txt"))
    assert built.to_dict()["format"] == {"kind": "bracket", "text": DOUBLE_KNOCKOUT}
    assert sc.Scenario.from_dict(built.to_dict()) == built == loaded


def test_plain_data_never_opens_a_file(tmp_path):
    (tmp_path / "b.txt").write_text(DOUBLE_KNOCKOUT)
    keys = {"kind": "bracket", "file": str(tmp_path / "b.txt")}
    players = dict.fromkeys("ABCD", 1)
    with pytest.raises(sc.InputError, match="cannot name a file"):
        sc.Scenario.from_dict({"players": players, "format": keys})
    with pytest.raises(sc.InputError, match="cannot name a file"):
        sc.Scenario(players, format=keys)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: scenario(SIX_TEAMS, [1] * 5), "seats 6 teams, but there are 5"),
        (lambda: scenario(SIX_TEAMS, [1] * 6, draw_rate=1), "every game would be drawn"),
        (lambda: scenario("*A - -\nB", [1, 1]), "line 2 of the bracket"),
        (lambda: scenario(7, [1, 1]), "the bracket is missing"),
    ],
)
def test_what_cannot_be_played_is_refused(make, words):
    with pytest.raises(sc.InputError, match=words):
        sc.simulate(make(), runs=1)


def test_results_so_far_agree_with_every_tournament_that_begins_so():
    strengths = [9, 1, 4, 2, 7, 3]
    # The twin plays A1, A2, A3, A4, A5 and B1 first, and its first 2⁶ tournaments all begin alike.
    endings = list(islice(Twin(SIX_TEAMS).tournaments(strengths), 2**6))
    whole = sum(chance for chance, _, _ in endings)
    qualify = [sum(p for p, _, through in endings if team in through) / whole for team in range(6)]
    repeats = sum(chance * len(rematches) for chance, rematches, _ in endings) / whole
    played = [sc.Game("T0", "T1", "1/2-1/2")] + [
        sc.Game(f"T{loser}", f"T{winner}", "0-1")
        for winner, loser in [(0, 1), (2, 3), (4, 0), (5, 2), (4, 5), (1, 0)]
    ]
    tournaments = Tournaments(replace(scenario(SIX_TEAMS, strengths), results=played), RUNS, seed=1)
    finish(tournaments)
    players = tournaments.result().players
    assert [player.qualify for player in players] == pytest.approx(qualify, abs=TOLERANCE)
    assert (players[4].qualify, players[4].mean_score) == (1, 2)
    assert tournaments.result().notes == ("Already qualified: T4.",)
    assert tournaments.spread().mean == pytest.approx(repeats, abs=2 * TOLERANCE)


@pytest.mark.parametrize("engine", ["python", "compiled"])
@pytest.mark.parametrize("left", [0, 1])
def test_an_event_may_be_over_or_nearly(engine, left):
    start = scenario(SIX_TEAMS, [1] * 6)
    sample = sc.play(start, seed=3)
    played = [sc.Game(game.first, game.second, game.result) for game in sample.games[: 12 - left]]
    result = sc.simulate(replace(start, results=played), runs=100, engine=engine)
    through = {player.name for player in result.players if player.qualify == 1}
    assert len(through) == 3 - left
    assert through <= {row.name for row in sample.table[:3]}
    assert result.mean_games == 12


@pytest.mark.parametrize(
    ("game", "words"),
    [(("T0", "T2", "1-0"), 'is in A1 and "T2" is in A2'), (("T0", "T1", "0-0"), "cannot lose A1")],
)
def test_a_result_that_does_not_fit_is_refused(game, words):
    with pytest.raises(sc.InputError, match=words):
        sc.simulate(replace(scenario(SIX_TEAMS, [1] * 6), results=[sc.Game(*game)]), runs=1)
