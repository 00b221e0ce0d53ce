"""A day's plans, held against samples of their own scenarios."""

import json
from collections import defaultdict
from itertools import pairwise
from random import Random

import pytest

import simcore as sc
from simcore.cli.main import main
from simcore.engine.batches import finish
from simcore.engine.sample import one_run, timetable_of
from simcore.engine.work import Work
from simcore.files.scenario_file import parse_scenario
from simcore.planning.candidates import designs
from simcore.planning.day import Day
from simcore.planning.planner import Planner, drawn_club
from simcore.planning.sketches import FIELD_BITS, new_sketches
from tests.marks import first_and_extended

DAYS = [(14, 3, 4, 20, 3), (8, 2, 3, 15, 4), (22, 4, 6, 30, 3), (32, 8, 5, 50, 2)]


def assert_keeps_its_word(design, scenario, day, seeds):
    assert timetable_of(one_run(scenario, 1), scenario.venue).slots == design.slots <= day.slots
    for seed in seeds:
        sample, slots, met = sc.play(scenario, seed), defaultdict(list), defaultdict(set)
        games = sample.games
        assert len({(game.slot, game.court) for game in games}) == len(games)
        assert max(game.court for game in games) <= day.courts
        assert max(game.slot for game in games) <= design.slots
        for game in games:
            for own, other in (game.first, game.second), (game.second, game.first):
                slots[own].append(game.slot)
                met[own].add(other)
        waits = [b - a - 1 for own in slots.values() for a, b in pairwise(sorted(own))] or [0]
        assert len(slots) == day.players
        assert min(map(len, slots.values())) >= design.least_games >= day.at_least
        assert min(map(len, met.values())) >= design.least_opponents
        assert max(waits) <= design.longest_wait(day.venue)
        assert all(wait * day.minutes >= day.rest for wait in waits) or day.players == 2
        if design.draw.ties:
            final = [game for game in games if sample.table[0].name in (game.first, game.second)]
            assert final[-1].winner == sample.table[0].name
            assert sample.table[1].rank == 2


@pytest.mark.parametrize("numbers", first_and_extended(DAYS))
def test_the_first_plan_fits_and_beats_the_longest_swiss_that_fits(numbers):
    day = Day(*numbers)
    first = sc.plan(*numbers[:4], at_least=day.at_least, runs=8_000, workers=1).plans[0]
    assert_keeps_its_word(first.design, parse_scenario(first.scenario), day, range(10))
    rounds = day.slots // -(-(day.players // 2) // day.courts)
    rules = sc.Swiss(rounds, tiebreaks=["buchholz"], draw="random")
    swiss = sc.Scenario(field=sc.Field(day.players), model=sc.Elo(), format=rules)
    measured = sc.compare(swiss, 8_000, workers=1).formats[0]
    assert first.best_wins_interval[0] > measured.best_wins_interval[1]


@pytest.mark.parametrize("seed", range(25))
def test_any_design_keeps_its_word(seed):
    pick = Random(seed)
    players, courts = pick.choice([2, 3, 4, 5, 6, 7, 9, 10, 12, 13, 16, 19]), pick.randint(1, 6)
    hours = pick.randint(3, 8) * players / min(courts, players // 2) / 6 + 1
    day = Day(players, courts, hours, 20, pick.randint(1, 3), pick.choice([0, 0, 15]), "order")
    planner = Planner(drawn_club(players), day)
    assert planner.designs
    for design in pick.sample(planner.designs, min(len(planner.designs), 6)):
        assert_keeps_its_word(design, planner.scenario(design), day, range(3))


def test_the_search_has_every_kind_of_design():
    titles = " ".join(design.title for design in designs(Day(12, 4, 6, 20, goal="order"))).lower()
    kinds = [
        "3 pools of 4",
        "4 pools of 3",
        "page",
        "plate",
        "swiss of 4 rounds, then",
        "all play all",
    ]
    kinds += ["double knockout", "every place", "best of 3 in the semi-finals", "a league of 9"]
    assert [kind for kind in kinds if kind not in titles] == []


@pytest.mark.parametrize("goal", ["best", "order"])
def test_a_sketch_agrees_with_the_real_rules(goal):
    day, runs = Day(9, 3, 3, 20, goal=goal), 20_000
    planner = Planner(drawn_club(9, spread=200), day)
    wanted = ("Swiss and play-offs", "pools and play-offs", "double knockout")
    chosen = list({d.family: d for d in planner.designs if d.family in wanted}.values())
    sketches = new_sketches(chosen, planner.club.setup().contest, 1, True, goal == "order")

    class Each(Work):
        def goal(self):
            return min((self.done // runs + 1) * runs, self.runs)

        def run_number(self, done):
            return (done // runs << FIELD_BITS) + done % runs

    finish(Each(sketches, runs * len(wanted)), workers=1)
    real = sc.compare(map(planner.scenario, chosen), runs, workers=1).formats
    for design, total in zip(chosen, sketches.scores.totals.counts, strict=True):
        measured = next(each for each in real if each.title == design.title)
        if goal == "best":
            assert total / runs == pytest.approx(measured.best_wins, abs=0.02)
        else:
            assert total / runs / 36 == pytest.approx(measured.rank_agreement, abs=0.012)


def test_when_all_are_to_play_most_no_court_is_idle():
    first = sc.plan(12, 3, 4, 20, goal="play", runs=100, workers=1).plans[0]
    assert (first.least_games, first.slots) == (6, 12)


def test_when_nothing_fits_each_way_out_is_the_least_that_would():
    found = sc.plan(12, 1, 1, 20, at_least=2)
    assert found.plans == ()
    # Twelve matches are needed, in two rounds.
    ways = ["4 courts", "matches of 5 minutes", "4 hours"]
    assert found.notes == tuple(f"One would fit with {way}." for way in ways)


def test_more_than_128_players_are_refused():
    with pytest.raises(sc.InputError, match="up to 128 players, and there are 129"):
        sc.plan(129, 8, 8, 20)


def test_the_command_seeds_by_a_ranking_and_writes_a_scenario_that_stands_alone(tmp_path, capsys):
    names = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
    (tmp_path / "club.txt").write_text("".join(f"{n}, {r}\n" for r, n in enumerate(names, 1)))
    day = ["--courts", "2", "--hours", "2", "--minutes", "20", "--at-least", "2", "--runs", "500"]
    files = ["--players", str(tmp_path / "club.txt"), "-o", str(tmp_path / "day.toml")]
    assert main(["plan", *day, *files, "--json"]) == 0
    plans = json.loads(capsys.readouterr().out)["plans"]
    assert [plan["best_wins"] for plan in plans] == sorted(
        (p["best_wins"] for p in plans), reverse=True
    )
    scenario = sc.load_scenario(tmp_path / "day.toml")
    assert scenario == parse_scenario(plans[0]["scenario"])
    assert scenario.players[0].rating > scenario.players[5].rating
    assert "random" not in plans[0]["scenario"]
    assert all(player.uncertainty == 60 for player in scenario.players)
