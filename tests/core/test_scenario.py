import dataclasses
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import simcore as sc
from simcore.files.scenario_file import parse_scenario, scenario_toml

TWO = {"Ann": 3, "Bob": 1}
LEAGUE = {"kind": "round-robin"}


@pytest.mark.parametrize(
    "scenario",
    [
        sc.Scenario(TWO, title="Ours", seed=2**64 - 1, runs=5),
        sc.Scenario({"Ann": {"rating": 1850.5, "blitz": 1700}, "Bob": None}, sc.Chess(20, 1.0)),
        sc.Scenario(field=sc.Field(6, spread=0.2), model=sc.Goals(), format=sc.RoundRobin()),
        sc.Scenario(
            results=[sc.Game("X", "Y", goals=(2, 0), round=1), sc.Game("Y", "X", round=2)],
            format=sc.RoundRobin(rules="la-liga", deductions={"X": 3}),
            through_round=1,
        ),
    ],
)
def test_a_scenario_survives_json_and_pickle(scenario):
    again = sc.Scenario.from_dict(json.loads(json.dumps(scenario.to_dict())))
    assert again == scenario == pickle.loads(pickle.dumps(scenario)) == dataclasses.replace(again)
    assert hash(again) == hash(scenario)


def test_a_scenario_survives_javascript():
    scenario = sc.Scenario({"10": 1, "2": 5, "Ann": None}, seed=2**63 + 1)
    echo = "console.log(JSON.stringify(JSON.parse(process.argv[1])))"
    data = subprocess.check_output(["node", "-e", echo, json.dumps(scenario.to_dict())])
    assert sc.Scenario.from_dict(json.loads(data)) == scenario
    assert parse_scenario(scenario_toml(scenario)) == scenario


def test_a_scenario_is_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        sc.Scenario(TWO).title = "Another"


def test_keys_override_their_preset():
    league = sc.RoundRobin(rules="premier-league", cycles=4)
    assert (league.cycles, league.points) == (4, (3, 1, 0))


def test_the_loser_keeps_a_score_only_when_the_winner_takes_part_of_it():
    losers = [sc.Conkers(takes=takes).loser for takes in (0, 50, 100)]
    assert losers == ["resets", "keeps", "resets"]


@pytest.mark.parametrize(
    ("change", "key", "words"),
    [
        ({"players": {"Ann": "ten", "Bob": 1}}, ("players", "Ann"), '"Ann" cannot be "ten"'),
        ({"players": {"Ann": -1, "Bob": 1}}, ("players", "Ann"), "from 0 up"),
        ({"players": {"Ann": float("nan"), "Bob": 1}}, ("players", "Ann"), "nan"),
        ({"players": {"Ann": True, "Bob": 1}}, ("players", "Ann"), "true"),
        ({"players": {"Ann": 1}}, ("players",), "at least two"),
        ({"players": {str(n): 1 for n in range(1001)}}, ("players",), "1,001 players"),
        ({"players": "players.csv"}, ("players",), "Only a scenario file"),
        ({"format": {"gams": 3}}, ("format", "gams"), 'Did you mean "games"?'),
        ({"format": {"games": 10**15}}, ("format", "games"), "to 1,000,000"),
        ({"format": {"takes": 2.5}}, ("format", "takes"), "whole number"),
        ({"format": {"kind": "roundrobin"}}, ("format", "kind"), 'Did you mean "round-robin"?'),
        ({"format": {"kind": "table"}}, ("format", "kind"), "unknown format"),
        ({"format": {"kind": "bracket", "file": "x"}}, ("format", "file"), "cannot name a file"),
        ({"format": LEAGUE | {"tiebreaks": ["win"]}}, ("format", "tiebreaks"), '"wins"?'),
        ({"format": LEAGUE | {"points": [0, 1, 3]}}, ("format", "points"), "[3, 1, 0]"),
        ({"model": {"draw_rate": 1.5}}, ("model", "draw_rate"), "from 0 to 1"),
        ({"model": "chess"}, ("model",), "[model]"),
        ({"model": {"kind": "CHESS"}}, ("model", "kind"), 'Did you mean "chess"?'),
        ({"titel": "x"}, ("titel",), 'Did you mean "title"?'),
        ({"version": 2, "novel": 1}, ("version",), "Update Conkers"),
        ({"field": {"size": 4}}, ("field",), "not both"),
        ({"results": [{"first": "Anne", "second": "Bob"}]}, ("results",), 'Did you mean "Ann"?'),
    ],
)
def test_bad_input_names_its_key_cause_and_fix(change, key, words):
    with pytest.raises(sc.InputError) as caught:
        sc.Scenario.from_dict({"players": TWO} | change)
    assert caught.value.key == key
    assert words in str(caught.value)
    assert caught.value.fix


def test_an_error_keeps_its_place_between_processes():
    with pytest.raises(sc.InputError) as caught:
        sc.Conkers(games=-1)
    again = pickle.loads(pickle.dumps(caught.value))
    assert (str(again), again.key) == (str(caught.value), ("format", "games"))


def test_every_public_name_loads():
    assert [getattr(sc, name).__name__ for name in sc.__all__] == sc.__all__


def test_playing_a_season_needs_only_the_standard_library():
    code = "import simcore as sc; print(sc.play(sc.Scenario({'A': 1, 'B': 2})).table[0].played)"
    here = Path(sc.__file__).parents[1]
    bare = [sys.executable, "-S", "-c", code]  # -S hides every installed package
    assert subprocess.check_output(bare, cwd=here, text=True).strip() == "200"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: sc.simulate("club.toml"), "load_scenario"),
        (lambda: sc.play(TWO), "not a Scenario"),
        (lambda: sc.standings(None), "not a Scenario"),
        (lambda: sc.odds(sc.Scenario(TWO), 1, 2), "not a name"),
        (lambda: sc.odds(sc.Scenario(field=sc.Field()), "No. 1", "No. 8"), "no fixed ratings"),
        (lambda: sc.Scenario(TWO, sc.RoundRobin()), "Pass it as format="),
        (lambda: sc.Scenario(TWO, format=LEAGUE | {"takes": 50}), 'kind = "conkers"'),
    ],
)
def test_a_slip_in_a_call_is_an_input_error(call, words):
    with pytest.raises(sc.InputError, match=words):
        call()
