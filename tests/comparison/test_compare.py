import json
from pathlib import Path

import pytest

import simcore as sc
from simcore.cli.main import main

EIGHT = "[players]\n" + "".join(f"{name} = {8 - n}\n" for n, name in enumerate("ABCDEFGH"))


@pytest.fixture
def conkers(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cup.toml").write_text(f'title = "Cup"\n{EIGHT}[format]\nkind = "knockout"\n')
    Path("drawn.toml").write_text(f'{EIGHT}[format]\nkind = "knockout"\ndraw = "random"\n')
    Path("bad.toml").write_text(f'{EIGHT}[format]\nkind = "swiss"\nrounds = 8\n')

    def run(line):
        code = main(["compare", *line.split()])
        return code, *capsys.readouterr()

    return run


def test_each_scenario_has_an_entry_in_the_order_given(conkers):
    code, out, err = conkers("drawn.toml cup.toml drawn.toml --runs 200000 --seed 5 --json")
    data = json.loads(out)
    assert (code, err, data["runs"], data["seed"], data["recommended"]) == (0, "", 200_000, 5, 1)
    assert [each["title"] for each in data["formats"]] == ["drawn.toml", "Cup", "drawn.toml"]
    # The exact chances are among the known answers. The margin is four standard errors.
    for each, exact in zip(data["formats"], (0.273674, 0.333647, 0.273674), strict=True):
        assert each["best_wins"] == pytest.approx(exact, abs=0.0043)
        assert each["best_wins_interval"][0] < each["best_wins"] < each["best_wins_interval"][1]
        assert (each["mean_games"], each["fewest_games"], each["rounds"]) == (7, 1, 3)
        assert 0 < each["rank_agreement"] < 1
    assert [each["knows_order"] for each in data["formats"]] == [False, True, False]


def test_fitted_formats_say_how_they_miss_the_games_and_the_seeded_one_is_never_chosen(conkers):
    data = json.loads(conkers("cup.toml --games 24 --runs 20000 --aim order --json")[1])
    formats = {each["title"].split(":")[0]: each for each in data["formats"]}
    chosen = data["formats"][data["recommended"]]
    assert chosen == formats["Swiss"]
    assert formats["Seeded knockout"]["rank_agreement"] > chosen["rank_agreement"]
    assert not formats["Round-robin"]["fits"]
    assert formats["Round-robin"]["remarks"] == ["It needs 4 more games than there is time for."]
    assert "With 4 more games, a single round-robin would reach" in data["recommendation"]
    assert formats["Knockout"]["remarks"][0].startswith("It leaves 7 games unused")
    again = sc.Scenario(sc.load_scenario("cup.toml").players, format=chosen["format"])
    assert sc.compare([again], 20_000).formats[0].rank_agreement == chosen["rank_agreement"]


def test_a_number_of_players_is_a_drawn_field(conkers):
    _, out, _ = conkers("--players 4 --spread 300 --games 6 --runs 50 --engine python")
    scenario = sc.Scenario(field=sc.Field(4, spread=300), model=sc.Elo())
    assert out == f"{sc.compare(scenario, 50, games=6, engine='python')}\n"
    assert "50 runs of each, seed 1" in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "there is nothing to compare"),
        ("cup.toml bad.toml", "bad.toml:12: 8 rounds are too many"),
        ("cup.toml drawn.toml --games 9", "the players of one scenario, and there are 2"),
        ("cup.toml --players 4 --games 9", "a scenario has players of its own"),
        ("cup.toml --spread 50", "--spread goes with --players"),
        ("--players 4", "--players needs --games"),
        ("--players 4 --games 9 --spread nan", "spread cannot be nan"),
    ],
)
def test_bad_input_is_refused_with_its_cause(conkers, line, message):
    code, out, err = conkers(line)
    assert (code, out) == (2, "")
    assert message in err


def test_scenarios_keep_their_own_runs_and_seeds_and_unlike_players_are_pointed_out():
    one = sc.Scenario({"Ann": 2, "Bob": 1}, format=sc.Conkers(3), runs=20, seed=4, title="\x1b[2J")
    other = sc.Scenario({"Ann": 9, "Bob": 1}, format=sc.Conkers(3), runs=30, seed=4)
    comparison = sc.compare([one, other], engine="python")
    assert (comparison.runs, [each.runs for each in comparison.formats]) == (None, [20, 30])
    assert "Conkers. 30 runs, seed 4." in str(comparison)
    assert "The players or models differ" in comparison.notes[0]
    assert "\x1b" not in str(comparison)


def test_between_equals_no_format_is_called_fairer():
    comparison = sc.compare(sc.Scenario(dict.fromkeys("ABCD", 1)), 10, games=6, engine="python")
    assert comparison.recommendation.startswith("The players are all equally strong")


@pytest.mark.parametrize("scenarios", [[], "club.toml", None, [{"players": {}}]])
def test_the_library_refuses_what_is_not_a_scenario(scenarios):
    with pytest.raises(sc.InputError, match="no scenarios"):
        sc.compare(scenarios)
