"""Ordinary files that could be taken for something else, and what they truly say."""

import pytest

import simcore as sc
from simcore.cli.main import main
from simcore.files.scenario_file import parse_scenario, scenario_toml

CHESS = "round,white,black,result\n"


def standings(results, keys=""):
    scenario = parse_scenario(f'results = "r.csv"\n[format]\n{keys}', files={"r.csv": results})
    assert parse_scenario(scenario_toml(scenario)) == scenario
    return {row.name: (row.points, row.played) for row in sc.standings(scenario).table}


@pytest.mark.parametrize("kind", ["swiss", "round-robin"])
def test_games_labelled_as_a_playoff_are_in_no_table(kind):
    games = "1,Al,Bo,1-0\n1,Cy,Di,1-0\n2,Al,Cy,1/2-1/2\n2,Bo,Di,1-0\nTiebreak 1,Al,Di,1-0\n"
    assert standings(CHESS + games, f'kind = "{kind}"')["Al"] == (1.5, 2)


def test_a_match_of_two_may_have_a_playoff():
    games = "1,Al,Bo,1-0\nFinal round 2,Bo,Al,1-0\nTiebreak 1,Al,Bo,1-0\nTiebreak 2,Bo,Al,0-1\n"
    assert standings(CHESS + games, "cycles = 2") == {"Al": (1, 2), "Bo": (1, 2)}


@pytest.mark.parametrize(
    ("heading", "cell", "points"),
    [
        ("result", "1/2-1/2", 0.5),
        ("result", "draw", 0.5),
        ("score", "2-2", 0.5),
        ("score", "6-4 6-3", 1),
    ],
)
def test_a_table_of_winners_may_hold_a_draw(heading, cell, points):
    assert standings(f"winner,loser,{heading}\nAl,Bo,{cell}\n")["Al"] == (points, 1)


def test_a_table_of_winners_has_no_colours():
    assert standings("winner,loser\nAl,Bo\nAl,Bo\n", "cycles = 2") == {"Al": (2, 2), "Bo": (0, 2)}


def test_a_result_letter_is_not_a_teams_name():
    assert standings("home,away,result\nA,B,A\n")["B"] == (1, 1)
    with pytest.raises(sc.InputError, match=r'r\.csv:2: "B" could be the winner'):
        standings("white,black,result\nB,C,B\n")


def test_a_swiss_bye_with_no_result_is_a_win():
    assert standings(CHESS + "1,Al,Bo,1-0\n1,Cy,bye,\n", 'kind = "swiss"')["Cy"] == (1, 0)


def test_a_postponed_match_counts_once():
    games = "round,home,away,home_goals,away_goals\n1,Al,Bo,,\n5,Al,Bo,2,0\n"
    assert standings(games)["Al"] == (1, 1)


def test_elo_ratings_read_as_strengths_get_a_caution():
    def notes(model):
        return sc.play(parse_scenario(f"players = {{ Al = 2700, Bo = 2500 }}\n{model}")).notes

    assert 'kind = "chess"' in notes("")[0]
    assert notes('model.kind = "chess"') == ()


@pytest.mark.parametrize("table", ["", "[format]\n"])
def test_a_key_below_a_heading_is_not_taken_for_one_of_its_own(table):
    with pytest.raises(sc.InputError, match="Move it above") as caught:
        parse_scenario(f"[players]\nAl = 1850\nBo = 1700\n{table}runs = 5000\n")
    assert caught.value.line == 4 + bool(table)
    named_so = sc.Scenario({"runs": 1, "seed": 2})
    assert parse_scenario(scenario_toml(named_so)) == named_so


def test_the_command_takes_any_spelling_and_spares_the_scenarios_files(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    players = '"Ding, Liren",3\nAl,1\n'
    (tmp_path / "p.csv").write_text(players)
    (tmp_path / "s.toml").write_text('players = "p.csv"')
    assert main(["odds", "s.toml", "Liren Ding", "al"]) == 0
    assert "Ding, Liren wins  75.0%" in capsys.readouterr().out
    assert main(["sweep", "s.toml", "--vary", "format.games=1,2", "-o", "p.csv"]) == 2
    assert (tmp_path / "p.csv").read_text() == players
